"""Between nested EDUs and flat segments, in which a host's parts are linked as the same unit."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..annotations import Range, Unit, find_hosts, label_by_nesting
from ..layout.paragraphs import strip_range

SAME_UNIT = re.compile(r"same[-_ ]?unit", re.IGNORECASE)


def nest_segments(
    text: str, paragraphs: Iterable[Range], starts: Iterable[int], links: Iterable[tuple[int, int]]
) -> list[Unit]:
    """EDUs from the offsets at which segments start, and the pairs of those that are one unit.

    Every start stays, as an EDU's or as the place where a host resumes. So parts are left as
    EDUs of their own where nothing stands between them, where they lie in different paragraphs,
    and where they would cross a host that resumed earlier.
    """
    unit_of = _first_parts(links)
    ordered = sorted(set(starts))
    edus: list[list[int]] = []
    for first, last in paragraphs:
        inner = ordered[bisect_left(ordered, first + 1) : bisect_left(ordered, last)]
        # The EDUs that may still resume. When one does, it closes those after it, so none cross.
        resumable: dict[int, list[int]] = {}
        previous = None
        for start, end in pairwise([first, *inner, last]):
            unit = unit_of.get(start, start)
            start, end = strip_range(text, start, end)
            if start == end:
                continue
            if unit in resumable and unit != previous:
                while next(reversed(resumable)) != unit:
                    resumable.popitem()
                resumable[unit][1] = end
            else:
                resumable[unit] = [start, end]
                edus.append(resumable[unit])
            previous = unit
    return label_by_nesting((start, end) for start, end in edus)


def _first_parts(links: Iterable[tuple[int, int]]) -> dict[int, int]:
    """For each linked part, the first of those that it is linked to, however indirectly."""
    earlier: dict[int, int] = {}

    def first_of(part: int) -> int:
        while part in earlier:
            part = earlier[part]
        return part

    for link in links:
        first, later = sorted(map(first_of, link))
        if first != later:
            earlier[later] = first
    return {part: first_of(part) for part in earlier}


def flatten_edus(text: str, edus: Sequence[Unit]) -> list[tuple[Range, int]]:
    """The segments in order, each with the index of the first segment of its EDU."""
    edus = sorted(edus, key=lambda edu: (edu.start, -edu.end))
    edges = [[edu.start] for edu in edus]
    for edu, host in zip(edus, find_hosts(edus), strict=True):
        if host is not None:
            edges[host] += edu[:2]
    parts = sorted(
        (strip_range(text, start, end), number)
        for number, (edu, own) in enumerate(zip(edus, edges, strict=True))
        for start, end in zip(own[::2], [*own[1::2], edu.end], strict=True)
        if text[start:end].strip()
    )
    firsts: dict[int, int] = {}
    return [(part, firsts.setdefault(number, index)) for index, (part, number) in enumerate(parts)]


def mark_tokens(text: str, tokens: Sequence[Range], edus: Sequence[Unit]) -> dict[int, int]:
    """The tokens that begin segments, each with the token that begins its EDU.

    A token that lies across an edge goes to the segment in which it starts.
    """
    marks: dict[int, int] = {}
    firsts: dict[int, int] = {}
    for (start, end), first in flatten_edus(text, edus):
        index = bisect_left(tokens, start, key=lambda token: token[0])
        if index < len(tokens) and tokens[index][0] < end:
            marks[index] = firsts.setdefault(first, index)
    return marks
