"""Paragraphs from the lines of a PDF file, which records only where each line stands."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ...layout.languages import HAN, detect_language

# Ends a line whose last word goes on, after a hyphen, in the next.
SPLIT_WORD = "\x02"

_PAGE_NUMBER = re.compile(
    r"\W*(?:page|p\.|第|صفحة)?\s*\d{1,4}\s*(?:页|(?:of|/|من)\s*\d+)?\W*", re.I
)
_UNSPACED = re.compile(f"[{HAN}\u3001-\u303f\uff01-\uff60]")
_FIRST_WORD = re.compile(f"[{HAN}].?|\\S+")
_SPLIT = re.compile(rf"(\w{{0,40}}){SPLIT_WORD}(\w*)")
_FINISHED = re.compile(r"[.!?:؟。！？…][\"'”’»)）]*$")
_MARGIN_LINES = 2


class Line(NamedTuple):
    """In points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    bottom: float
    height: float


def join_lines(pages: list[list[Line]]) -> str:
    """The text without running heads and page numbers, a blank line between paragraphs."""
    lines = [line for page in _without_running_heads(pages) for line in page]
    if not lines:
        return ""
    if detect_language(" ".join(line.text for line in lines)) == "ar":
        lines = [line._replace(left=-line.right, right=-line.left) for line in lines]
    layout, pieces = _Layout(lines), [lines[0].text]
    for line, following in pairwise(lines):
        if line.text.endswith(SPLIT_WORD):
            gap = ""
        elif layout.ends_paragraph(line, following):
            gap = "\n\n"
        else:
            gap = "" if _UNSPACED.search(line.text[-1] + following.text[0]) else " "
        pieces += [gap, following.text]
    return _mend_split_words("".join(pieces))


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.bottom / 4)

    margins = []
    for page in pages:
        upward = sorted(page, key=lambda line: line.bottom)
        margins.append({*upward[:_MARGIN_LINES], *upward[-_MARGIN_LINES:]})
    repeats = Counter(name for margin in margins for name in set(map(key, margin)))
    # Books set one head on the left pages and another on the right.
    often = max(2, len(pages) / 3)
    return [
        [
            line
            for line in page
            if line not in margin
            or not (repeats[key(line)] >= often or _PAGE_NUMBER.fullmatch(line.text))
        ]
        for page, margin in zip(pages, margins, strict=True)
    ]


class _Layout:
    """A document's usual line spacing, and how far the lines of each column reach."""

    def __init__(self, lines: list[Line]) -> None:
        self._size = max(median(line.height for line in lines), 4)
        widest = max(line.right - line.left for line in lines)
        drops = [
            (a.bottom - b.bottom, bool(_FINISHED.search(a.text)) or a.right - a.left < widest / 3)
            for a, b in pairwise(lines)
            if a.bottom - b.bottom > self._size / 2
        ]
        within_sentences = [drop for drop, may_end in drops if not may_end]
        self._spacing = median(within_sentences) if within_sentences else 0
        self._reach: dict[int, float] = {}
        for line in lines:
            column = self._column(line)
            self._reach[column] = max(self._reach.get(column, line.right), line.right)

    def _column(self, line: Line) -> int:
        return round(line.left / (3 * self._size))

    def ends_paragraph(self, line: Line, following: Line) -> bool:
        drop = line.bottom - following.bottom
        if abs(drop) < self._size / 2:
            return False
        finished = bool(_FINISHED.search(line.text))
        if not finished and following.text[0].islower():
            return False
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


def _mend_split_words(text: str) -> str:
    """Hyphens at line ends go if the document hyphenates, unless it has the word with one."""
    lower = text.lower()
    words = set(re.findall(rf"[\w{SPLIT_WORD}-]+", lower))
    hyphenates = any(start + end in words for start, end in _SPLIT.findall(lower))

    def mend(split: re.Match[str]) -> str:
        with_hyphen = f"{split[1]}-{split[2]}"
        return (
            split[1] + split[2] if hyphenates and with_hyphen.lower() not in words else with_hyphen
        )

    return _SPLIT.sub(mend, text)
