"""Finding paragraphs, whichever way a text marks them."""

import re
from collections import Counter
from itertools import pairwise
from typing import Literal, NamedTuple

from spacy.tokens import Doc

from ..annotations import PARAGRAPHS_KEY, Range, Unit, units_of
from .tokens import set_spans

Convention = Literal["auto", "lines", "blank_lines", "indents"]

_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
LINE_BREAK = re.compile(f"\r*\n|[{_BREAKS}]")
LIST_MARKER = re.compile(r"(?:\(?\d{1,2}[.)、]|\(?[a-z]\)|[-–•*●▪◦·])(?=\s)")
_LINE = re.compile(rf"\S(?:[^{_BREAKS}]*\S)?")
_STOPS = ".!?:;…。！？：；؟؛"
_CLOSERS = "\"'”’»)]）」』\u200e\u200f"
# Pasted text often keeps its indents and loses its line breaks.
_INLINE_INDENT = re.compile(rf"(?<=[{re.escape(_STOPS + _CLOSERS)}]) ?(?:\t|\u3000\u3000)\s*")
_WIDE = re.compile("[\u2e80-\ud7a3\uf900-\ufaff\uff01-\uff60]+")
_ZERO_WIDTH = re.compile("[\u0300-\u036f\u064b-\u065f\u0670\u200b-\u200f]")
_INNER_PUNCTUATION = re.compile(r"[.!?,،؛؟。，]\s*\w")
_FIRST_WORD = re.compile(r"[\u2e80-\uffef]|\S+")

# Columns between which people and programs wrap lines.
_NARROWEST, _WIDEST = 36, 170
# A wrapped line fills at least this much of the page, even in a proportional font.
_FILLED = 0.72


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    breaks_before: int
    indent: int
    width: int

    @property
    def finished(self) -> bool:
        return self.text.rstrip(_CLOSERS)[-1:] in _STOPS


def find_paragraphs(text: str, convention: Convention = "auto") -> list[Range]:
    """The paragraphs as character offsets, without the white space around them."""
    lines = _read_lines(text, inline_indents=convention in ("auto", "indents"))
    if not lines:
        return []
    if convention == "auto":
        opens = _detect_openings(lines)
    elif convention == "lines":
        opens = [True] * (len(lines) - 1)
    elif convention == "blank_lines":
        opens = [line.breaks_before > 1 for line in lines[1:]]
    elif convention == "indents":
        margin = min(line.indent for line in lines)
        opens = [line.indent > margin for line in lines[1:]]
    else:
        raise ValueError(
            f"Unknown paragraph convention {convention!r}. "
            "Use 'auto', 'lines', 'blank_lines' or 'indents'."
        )
    paragraphs = [(lines[0].start, lines[0].end)]
    for line, opening in zip(lines[1:], opens, strict=True):
        paragraphs.append((line.start if opening else paragraphs.pop()[0], line.end))
    return paragraphs


def doc_paragraphs(
    doc: Doc, text: str, convention: Convention = "auto", key: str = PARAGRAPHS_KEY
) -> list[Range]:
    """The paragraphs that a Doc already has, or else those of its text.

    Text that its own paragraphs leave out becomes further ones, so that nothing is skipped.
    """
    given = doc.spans.get(key)
    if not given:
        return find_paragraphs(text, convention)
    edges = sorted({0, len(text), *(offset for unit in units_of(given) for offset in unit[:2])})
    stripped = (strip_range(text, start, end) for start, end in pairwise(edges))
    return [(start, end) for start, end in stripped if start < end]


def keep_paragraphs(doc: Doc, paragraphs: list[Range]) -> None:
    """Store paragraphs on a Doc that has none."""
    if not doc.spans.get(PARAGRAPHS_KEY):
        set_spans(doc, PARAGRAPHS_KEY, [Unit(*paragraph) for paragraph in paragraphs])


def strip_range(text: str, start: int, end: int) -> Range:
    """The range without the white space at its edges."""
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    return start, end


def _read_lines(text: str, *, inline_indents: bool) -> list[_Line]:
    lines, previous_end = [], 0
    for match in _LINE.finditer(text):
        edges = [match.start(), match.end()]
        if inline_indents and ("\t" in match[0] or "\u3000" in match[0]):
            gaps = _INLINE_INDENT.finditer(text, *match.span())
            edges[1:1] = [offset for gap in gaps for offset in gap.span()]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            gap = text[previous_end:start]
            *breaks, indent = LINE_BREAK.split(gap)
            count = len(breaks) + 2 * gap.count("\u2029")
            content = text[start:end]
            lines.append(_Line(start, end, content, count, _columns(indent), _columns(content)))
            previous_end = end
    return lines


def _columns(text: str) -> int:
    columns = len(text) + 3 * text.count("\t")
    if text.isascii() or len(text) > 3 * _WIDEST:
        return columns
    return columns + sum(map(len, _WIDE.findall(text))) - len(_ZERO_WIDTH.findall(text))


def _detect_openings(lines: list[_Line]) -> list[bool]:
    """Whether each line after the first opens a paragraph."""
    pairs = list(pairwise(lines))
    if not pairs:
        return []
    widths = sorted(line.indent + line.width for line in lines)
    # The very widest lines may be addresses that could not be broken.
    page = widths[-1 - len(widths) // 20]

    def reach(line: _Line, following: _Line) -> int:
        word = _FIRST_WORD.match(following.text)
        return line.indent + line.width + 1 + _columns(word[0] if word else "")

    full = [(a, b) for a, b in pairs if reach(a, b) > _FILLED * page]
    cut_off = [b for a, b in full if not a.finished and not LIST_MARKER.match(b.text)]
    # Verses and list items are also alike in length, but their clauses end with their lines.
    is_prose = any(b.text[0].islower() or _INNER_PUNCTUATION.search(b.text) for b in cut_off)
    if not (is_prose and _NARROWEST <= page <= _WIDEST and len(cut_off) >= max(2, len(full) / 2)):
        return [not _continues(a, b) for a, b in pairs]

    spacing = Counter(line.breaks_before for line in cut_off).most_common(1)[0][0]
    margin = Counter(line.indent for line in cut_off).most_common(1)[0][0]
    marked = [b.breaks_before > spacing or b.indent > margin + 1 for _, b in pairs]
    # With no blank lines or indents, only a line that stops early ends a paragraph.
    unmarked = not any(mark and a.finished for mark, (a, _) in zip(marked, pairs, strict=True))
    return [
        (mark and (b.breaks_before > spacing or not _continues(a, b)))
        or (reach(a, b) <= _FILLED * page and not _continues(a, b))
        or (a.finished and unmarked and reach(a, b) <= page)
        or (a.finished and bool(LIST_MARKER.match(b.text)))
        for mark, (a, b) in zip(marked, pairs, strict=True)
    ]


def _continues(line: _Line, following: _Line) -> bool:
    """Whether a sentence plainly runs on over one line break."""
    return (
        following.breaks_before == 1
        and _NARROWEST <= line.width <= _WIDEST
        and not line.finished
        and following.text[0].islower()
        and not LIST_MARKER.match(following.text)
    )
