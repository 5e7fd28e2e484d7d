"""Tools count offsets in different ways, and their exports do not say which.

Python counts code points. doccano, and Label Studio in its early versions, count as JavaScript
does, where most emoji are two. A browser may also count a Windows line end as one.
"""

import re
from collections.abc import Sequence
from itertools import product

from ..layout.paragraphs import strip_range
from .offset_records import Marked

# How much an emoji and a Windows line end count for. Python's way comes first, and wins a tie.
_COUNTINGS = list(product((1, 2), (2, 1)))
_COUNTED_APART = re.compile("[\U00010000-\U0010ffff]|\r\n")


def in_code_points(texts: Sequence[tuple[str, list[Marked]]]) -> list[list[Marked]]:
    """Each text's spans, counted in the way that fits the file best.

    A text is counted in another way only if that fits it without fault, and the file's does not.
    """
    readings = [[_recount(text, spans, *way) for way in _COUNTINGS] for text, spans in texts]
    faults = [
        [sum(_faults(text, span) for span in spans) for spans in ways]
        for (text, _), ways in zip(texts, readings, strict=True)
    ]
    totals = [sum(column) for column in zip(*faults, strict=True)]
    return [
        ways[min((own[way] > 0, total, way) for way, total in enumerate(totals))[2]]
        for ways, own in zip(readings, faults, strict=True)
    ]


def _recount(text: str, spans: list[Marked], emoji: int, line_end: int) -> list[Marked]:
    if not _COUNTED_APART.search(text):
        return spans
    places: list[int] = []
    for offset, char in enumerate(text):
        if line_end == 2 or char != "\n" or text[offset - 1 : offset] != "\r":
            places += [offset] * (emoji if ord(char) > 0xFFFF else 1)

    def place(offset: int) -> int:
        if offset >= len(places):
            return len(text) + offset - len(places)
        return places[offset] if offset >= 0 else offset

    return [span._replace(start=place(span.start), end=place(span.end)) for span in spans]


def quotes_truly(text: str, span: Marked) -> bool:
    """Label Studio writes a line break in a span's own text as a backslash and an n."""

    def letters(words: str) -> str:
        return re.sub(r"\s|\\[nr]", "", words)

    return span.quoted is None or letters(span.quoted) == letters(text[span.start : span.end])


def _faults(text: str, span: Marked) -> int:
    """Signs that a span has slipped. People select whole words, and seldom start on a space."""
    if not 0 <= span.start < span.end <= len(text) or not quotes_truly(text, span):
        return 4
    if span.quoted is not None:
        return 0
    start, end = strip_range(text, span.start, span.end)
    inside = [0 < at < len(text) and text[at - 1 : at + 1].isalnum() for at in (start, end)]
    return sum(inside) + (start != span.start)
