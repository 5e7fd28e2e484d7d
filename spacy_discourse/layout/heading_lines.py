"""The paragraphs of plain text that read as headings."""

import re
from collections.abc import Sequence

from ..annotations import Range
from .characters import HAN
from .paragraphs import LINE_BREAK, LIST_MARKER

_MARKDOWN = re.compile(r"#{1,6}\s")
_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\s{HAN}]+")
_CLOSERS = "\"'”’»)]）」』*_\u200e\u200f"
# A short question, or a line that ends in a colon, belongs with what follows as a heading does.
_STOPS = tuple(".!…。！,;،؛，；")
_LEADS_ON = tuple("?؟？:：")
_MOST_WORDS, _MOST_CHARACTERS = 16, 200


def find_heading_lines(text: str, paragraphs: Sequence[Range]) -> list[int]:
    """The numbers of the short lines without a full stop that have a paragraph after them."""
    lines = [
        text[start:end] if end - start <= _MOST_CHARACTERS else "" for start, end in paragraphs
    ]
    short = [False, *map(_is_short_line, lines)]
    listed = [False, *(bool(LIST_MARKER.match(line)) for line in lines)]
    return [
        number
        for number, line in enumerate(lines[:-1])
        if _MARKDOWN.match(line)
        or (
            short[number + 1]
            # Among others of its kind, it is a line of verse or an item of a list.
            and not (short[number] and short[number + 2] and not listed[number + 2])
            and not (listed[number + 1] and (listed[number] or listed[number + 2]))
        )
    ]


def ends_as_prose(paragraph: str) -> bool:
    return paragraph.rstrip(_CLOSERS).endswith(_STOPS + _LEADS_ON)


def _is_short_line(line: str) -> bool:
    return (
        0 < len(_WORD.findall(line)) <= _MOST_WORDS
        and not line.rstrip(_CLOSERS).endswith(_STOPS)
        and not LINE_BREAK.search(line)
    )
