"""Paragraphs from the lines of a PDF file, which records only where each line stands."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple

from ...annotations import Range
from ...layout.characters import HAN
from ...layout.languages import detect_language

# Ends a line whose last word goes on, after a hyphen, in the next.
SPLIT_WORD = "\x02"

_PAGE_NUMBER = re.compile(
    r"[-–—(\[| ]*(?:page|p\.|第|صفحة)?\s*\d{1,4}\s*(?:页|(?:of|/|من)\s*\d+)?[-–—)\]| ]*", re.I
)
_NOTE_MARK = re.compile(r"[(\[]?\d{1,3}(?![\d%]|[.,]\d)|[*†‡¹²³⁴-⁹①-⑳]")
_UNSPACED = re.compile(f"[{HAN}\u3001-\u303f\uff01-\uff60]")
_FIRST_WORD = re.compile(f"[{HAN}].?|\\S+")
_SPLIT = re.compile(rf"(\w{{0,40}}){SPLIT_WORD}(\w*)")
_FINISHED = re.compile(r"[.!?:؟。！？…][\"'”’»)）]*$")
_MARGIN_LINES = 2
# Word processors set heads and feet within this many points of the edge.
_MARGIN = 60


class Line(NamedTuple):
    """In points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    page: int = 0


class Page(NamedTuple):
    lines: list[Line]
    # The paragraphs that were typed into a form.
    fields: list[Line]
    height: float


def join_pages(pages: list[Page]) -> tuple[str, list[Range]]:
    """The text, a blank line between paragraphs, and where its headings and notes are.

    Running heads and page numbers are left out, and footnotes come last.
    """
    arabic = detect_language(" ".join(line.text for page in pages for line in page.lines)) == "ar"

    def placed(line: Line, page: int) -> Line:
        left, right = (-line.right, -line.left) if arabic else (line.left, line.right)
        return line._replace(left=left, right=right, page=page)

    pages = [
        page._replace(lines=[placed(line, number) for line in page.lines])
        for number, page in enumerate(pages, start=1)
    ]
    layout = _Layout([line for page in pages for line in page.lines])
    heads = _repeated_heads(pages)
    body, notes = [], []
    for page in pages:
        lines, aside = layout.split_page(page, heads)
        for field in sorted(page.fields, key=lambda field: -field.baseline):
            below = (i for i, line in enumerate(lines) if line.baseline < field.baseline)
            lines.insert(next(below, len(lines)), field)
        body += lines
        notes += aside
    layout = _Layout(body)
    paragraphs = [
        (lines, layout.is_heading(lines)) for lines in _group(body, layout.ends_paragraph)
    ]
    paragraphs += [(lines, True) for lines in _group(notes, _ends_note)]
    texts = _mend_split_words([_join(lines) for lines, _ in paragraphs])
    asides, start = [], 0
    for text, (_, is_aside) in zip(texts, paragraphs, strict=True):
        if is_aside:
            asides.append((start, start + len(text)))
        start += len(text) + 2
    return "\n\n".join(texts), asides


def _group(lines: list[Line], ends: Callable[[Line, Line], bool]) -> list[list[Line]]:
    groups = [lines[:1]] if lines else []
    for line, following in pairwise(lines):
        if not line.text.endswith(SPLIT_WORD) and ends(line, following):
            groups.append([])
        groups[-1].append(following)
    return groups


def _ends_note(line: Line, following: Line) -> bool:
    return line.page != following.page or bool(_NOTE_MARK.match(following.text))


def _join(lines: list[Line]) -> str:
    pieces = [lines[0].text]
    for line, following in pairwise(lines):
        last = line.text[-1]
        glued = last in f"([{SPLIT_WORD}" or _UNSPACED.search(last + following.text[0])
        pieces += ["" if glued else " ", following.text]
    return "".join(pieces)


def _repeated_heads(pages: list[Page]) -> set[Line]:
    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.baseline / 4)

    margins = []
    for page in pages:
        upward = sorted(page.lines, key=lambda line: line.baseline)
        margins.append({*upward[:_MARGIN_LINES], *upward[-_MARGIN_LINES:]})
    repeats = Counter(name for margin in margins for name in set(map(key, margin)))
    # Books set one head on the left pages and another on the right.
    often = max(2, len(pages) / 3)
    return {line for margin in margins for line in margin if repeats[key(line)] >= often}


def _is_finished(line: Line) -> bool:
    return bool(_FINISHED.search(line.text))


class _Layout:
    """A document's usual line spacing, and how far the lines of each column reach."""

    def __init__(self, lines: list[Line]) -> None:
        lines = [line for line in lines if line.size] or [Line("", 0, 0, 0, 12)]
        # Long lines count for more, so that a title or many notes do not set the usual size.
        usual = [line for line in lines for _ in range(1 + len(line.text) // 20)]
        self._size = max(median(line.size for line in usual), 4)
        self._bold = median(line.bold for line in usual) == 1
        self._start = min(line.left for line in lines)
        self._width = widest = max(line.right - line.left for line in lines)
        drops = [
            (a.baseline - b.baseline, _is_finished(a) or a.right - a.left < widest / 3)
            for a, b in pairwise(lines)
            if a.baseline - b.baseline > self._size / 2
        ]
        within_sentences = [drop for drop, may_end in drops if not may_end]
        self._spacing = median_low(within_sentences) if within_sentences else 0
        self._reach: dict[int, float] = {}
        for line in lines:
            column = self._column(line)
            self._reach[column] = max(self._reach.get(column, line.right), line.right)

    def _column(self, line: Line) -> int:
        return round(line.left / (3 * self._size))

    def _is_label(self, line: Line) -> bool:
        return line.right - line.left < 0.6 * self._width and not _is_finished(line)

    def _stands_out(self, line: Line) -> bool:
        return line.size > 1.12 * self._size or line.bold and not self._bold

    def _is_small(self, line: Line) -> bool:
        return line.size < 0.93 * self._size

    def _may_be_head(self, line: Line, *, is_first: bool) -> bool:
        if _NOTE_MARK.match(line.text) and not is_first or self._stands_out(line):
            return False
        return self._is_small(line) or self._is_label(line) and not (is_first and line.page == 1)

    def split_page(self, page: Page, heads: set[Line]) -> tuple[list[Line], list[Line]]:
        """A page's body, and its footnotes with whatever else stands in its margins."""
        down = sorted(page.lines, key=lambda line: -line.baseline)
        dropped, aside = set(), []
        for line in dict.fromkeys(down[:_MARGIN_LINES] + down[-_MARGIN_LINES:]):
            gaps = (abs(line.baseline - other.baseline) for other in down)
            nearest = min((gap for gap in gaps if gap > self._size / 2), default=page.height)
            apart = nearest > 1.3 * (self._spacing or self._size)
            at_edge = min(line.baseline, page.height - line.baseline) < _MARGIN
            if _PAGE_NUMBER.fullmatch(line.text):
                # A number that is set like the line above goes on with its sentence.
                if apart or line.left - self._start > 6 * self._size:
                    dropped.add(line)
            elif line in heads and (apart or at_edge or self._is_label(line)):
                dropped.add(line)
            elif apart and at_edge and self._may_be_head(line, is_first=line == down[0]):
                dropped.add(line)
                # Without the page's number it could be the writer's own, and so is kept.
                if not re.search(rf"\b{line.page}(?:\s*(?:/|of)\s*\d+)?$", line.text):
                    aside.append(line)
        down = [line for line in down if line not in dropped]
        notes = self._footnotes(down, page.height)
        dropped.update(notes)
        return [line for line in page.lines if line not in dropped], notes + aside

    def _footnotes(self, down: list[Line], height: float) -> list[Line]:
        """The last lines, from a note's mark on, if they are small or far below the rest."""
        first, small = len(down), True
        for index in range(len(down) - 1, 0, -1):
            line, above = down[index], down[index - 1]
            small &= self._is_small(line)
            far = above.baseline - line.baseline > 4 * (self._spacing or self._size)
            low = down[-1].baseline < height / 7 and line.baseline < height / 4
            if _NOTE_MARK.match(line.text) and (small or far and low):
                first = index
        return down[first:]

    def is_heading(self, lines: list[Line]) -> bool:
        first, last = lines[0], lines[-1]
        if len(lines) > 2 or not first.size or _is_finished(last) and last.text[-1] not in "?؟？:":
            return False
        indent, room = first.left - self._start, self._start + self._width - first.right
        centred = indent > 4 * self._size and abs(indent - room) < 3 * self._size
        return all(map(self._stands_out, lines)) or centred and not _is_finished(last)

    def ends_paragraph(self, line: Line, following: Line) -> bool:
        # A form's fields have no size.
        if not (line.size and following.size):
            return True
        turned = line.page != following.page
        drop = 0 if turned else line.baseline - following.baseline
        if not turned and abs(drop) < self._size / 2:
            return False
        finished = _is_finished(line)
        if not finished and following.text[0].islower():
            return False
        if abs(line.size - following.size) > 0.12 * self._size:
            return True
        if finished and self._is_label(following) and (turned or self._stands_out(following)):
            return True
        if drop > self._spacing + 0.35 * self._size:
            return True
        indent = following.left - line.left
        # A line far to the side of the one above is centred, unless it tops a new column.
        if abs(indent) > 6 * self._size and drop > 0:
            return True
        if finished and 0.8 * self._size < indent <= 6 * self._size:
            return True
        # A line that stops where the next word would have fitted was ended by the writer.
        word = _FIRST_WORD.match(following.text)
        letter = (following.right - following.left) / len(following.text)
        column = self._column(line)
        reach = max(self._reach.get(column + step, line.right) for step in (-1, 0, 1))
        room = max(reach, following.right if drop > 0 else reach) - line.right
        return room > letter * (len(word[0] if word else "") + (3 if finished else 8))


def _mend_split_words(texts: list[str]) -> list[str]:
    """Hyphens at line ends go if the document hyphenates, unless it has the word with one."""
    lower = " ".join(texts).lower()
    words = set(re.findall(rf"[\w{SPLIT_WORD}-]+", lower))
    hyphenates = any(start + end in words for start, end in _SPLIT.findall(lower))

    def mend(split: re.Match[str]) -> str:
        with_hyphen = f"{split[1]}-{split[2]}"
        return (
            split[1] + split[2] if hyphenates and with_hyphen.lower() not in words else with_hyphen
        )

    return [_SPLIT.sub(mend, text) for text in texts]
