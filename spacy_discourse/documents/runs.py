"""Whole elements beside the paragraphs and the sentences that they cut across."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from ..annotations import OTHER, Range, Unit
from ..layout.paragraphs import strip_range

_Stretch = TypeVar("_Stretch", bound=tuple)


def overlapping(stretches: Sequence[_Stretch], start: int, end: int) -> Sequence[_Stretch]:
    """Of stretches that are in order and apart, those that have a part of this one."""
    first = bisect_right(stretches, start, key=lambda stretch: stretch[1])
    return stretches[first : bisect_left(stretches, end, key=lambda stretch: stretch[0])]


def parts_in(text: str, stretches: Sequence[tuple], start: int, end: int) -> Iterator[Range]:
    """The text that each of the stretches has between two offsets, if it has any."""
    for first, last, *_ in overlapping(stretches, start, end):
        first, last = strip_range(text, max(first, start), min(last, end))
        if first < last:
            yield first, last


def unlabelled(text: str, runs: Sequence[tuple], sentences: Sequence[tuple]) -> Iterator[Unit]:
    """The text of sentences that lies between runs, as `Other`."""
    for before, after in pairwise([(0, 0), *runs, (len(text), len(text))]):
        if parts := list(parts_in(text, sentences, before[1], after[0])):
            yield Unit(parts[0][0], parts[-1][1], OTHER)
