"""Packing the parts of a text into even pieces within a budget."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby, pairwise

import regex

from ..annotations import Range
from .paragraphs import strip_range

Length = Callable[[str], float]
# The offsets at which one may cut, in order, strictly between a start and an end.
Level = Callable[[int, int], Sequence[int]]

_GRAPHEME = regex.compile(r"\X")


class Packer:
    """Pieces are packed to `max_length - overlap`, which leaves room for what they repeat."""

    def __init__(self, text: str, max_length: int, length: Length, overlap: int) -> None:
        self.text = text
        self.max_length = max_length
        self.length = length
        self.overlap = overlap
        self._starts_grapheme = bytearray(len(text)) + b"\1"
        for grapheme in _GRAPHEME.finditer(text):
            self._starts_grapheme[grapheme.start()] = 1

    def size(self, start: int, end: int) -> float:
        return self.length(self.text[start:end])

    def fits(self, start: int, end: int) -> bool:
        return self.size(start, end) <= self.max_length

    def grapheme_start(self, offset: int) -> int:
        return self._starts_grapheme.rfind(1, 0, offset + 1)

    def parts(self, start: int, end: int, cuts: Sequence[int]) -> list[Range]:
        """What lies between the cuts, without white space, unless that belongs to a grapheme."""
        parts = []
        for first, last in pairwise([start, *cuts, end]):
            left, right = strip_range(self.text, first, last)
            if left < right:
                right = self._starts_grapheme.find(1, right)
                parts.append((max(first, self.grapheme_start(left)), min(last, right)))
        return parts

    def cut(self, start: int, end: int, levels: Sequence[Level]) -> list[Range]:
        """Pack the first level's parts together, and hand those too long to the next level."""
        if not levels:
            raise self._too_small(start)
        pieces: list[Range] = []
        parts = self.parts(start, end, levels[0](start, end))
        for fit, group in groupby(parts, key=lambda part: self.fits(*part)):
            run = list(group)
            batches = [self._balance(run)] if fit else [self.cut(*x, levels[1:]) for x in run]
            for batch in batches:
                if pieces and self._leaves_room(pieces[-1][0], batch[0][1]):
                    batch[0] = pieces.pop()[0], batch[0][1]
                pieces += batch
        return pieces

    def _balance(self, parts: list[Range]) -> list[Range]:
        """The fewest pieces that hold the parts, each as near to an even share as it can be."""
        # The first part from which the rest fits into 0, 1, 2... pieces.
        earliest = [len(parts)]
        while stop := earliest[-1]:
            earliest.append(stop - self._count_packed(parts, range(stop - 1, -1, -1)))
        if len(earliest) == 2:
            return [(parts[0][0], parts[-1][1])]
        edges = pairwise([parts[0][0], *(end for _, end in parts)])
        totals = [0, *accumulate(self.size(*edge) for edge in edges)]
        pieces: list[Range] = []
        index = 0
        while index < len(parts):
            left = max(len(earliest) - 1 - len(pieces), 1)
            latest = index + self._count_packed(parts, range(index, len(parts)))
            even = totals[index] + (totals[-1] - totals[index]) / left
            choices = range(latest, max(earliest[left - 1] - 1, index), -1)
            misses = {choice: abs(totals[choice] - even) for choice in choices}
            stop = min(misses, key=misses.__getitem__, default=latest)
            # A tokenizer may count more tokens in a shorter text.
            stop = stop if self.fits(parts[index][0], parts[stop - 1][1]) else latest
            pieces.append((parts[index][0], parts[stop - 1][1]))
            index = stop
        return pieces

    def _count_packed(self, parts: list[Range], order: range) -> int:
        """How many parts make one piece, taken forwards or backwards. The first always does."""

        def hold(count: int) -> bool:
            first, last = sorted((order[0], order[count - 1]))
            return self._leaves_room(parts[first][0], parts[last][1])

        return _most(hold, len(order)) or 1

    def _leaves_room(self, start: int, end: int) -> bool:
        return self.size(start, end) <= self.max_length - self.overlap

    def share_white_space(self, contents: list[Range]) -> list[Range]:
        """White space joins the piece before it, else the next, else stands alone."""
        pieces: list[Range] = []
        position, size = 0, len(self.text)
        for start, end in [*contents, (size, size)]:
            if pieces:
                first = pieces.pop()[0]
                position = max(position, self.grapheme_start(self._reach(first, position, start)))
                pieces.append((first, position))
            while position < start and not self.fits(position, end):
                if (reach := self._reach(position, position, start)) == position:
                    raise self._too_small(position)
                whole = self.grapheme_start(reach)
                pieces.append((position, whole if whole > position else reach))
                position = pieces[-1][1]
            if position < end:
                pieces.append((position, end))
            position = end
        return pieces

    def _reach(self, start: int, end: int, limit: int) -> int:
        """How far towards the limit a piece's end can move."""
        return end + _most(lambda count: self.fits(start, end + count), limit - end)

    def add_overlap(self, pieces: list[Range], unit_starts: Level) -> list[Range]:
        """Open each piece with as many of the last units of the one before as there is room for."""
        joined = pieces[:1]
        for start, end in pieces[1:]:
            # Room for an overlap is not worth a piece that is no longer than one.
            shorter = min(self.size(*joined[-1]), self.size(start, end))
            joins = shorter <= self.overlap and self.fits(joined[-1][0], end)
            joined.append((joined.pop()[0] if joins else start, end))
        overlapping = joined[:1]
        for (before, _), (start, end) in pairwise(joined):
            units = self.parts(before, start, unit_starts(before, start))[1:]
            overlapping.append((self._repeat_from([first for first, _ in units], start, end), end))
        return overlapping

    def _repeat_from(self, choices: list[int], start: int, end: int) -> int:
        def hold(count: int) -> bool:
            first = choices[-count]
            return self.size(first, start) <= self.overlap and self.fits(first, end)

        count = _most(hold, len(choices))
        return choices[-count] if count else start

    def _too_small(self, offset: int) -> ValueError:
        return ValueError(
            f"The character {self.text[offset]!r} at offset {offset} is alone longer than "
            f"{self.max_length}. Raise `max_length`."
        )


def _most(holds: Callable[[int], bool], limit: int) -> int:
    """The largest count that holds, or 0. It doubles and then halves, as `length` may be slow."""
    good = 0
    while (step := 2 * good or 1) <= limit and holds(step):
        good = step
    return good + bisect_left(
        range(good + 1, min(step, limit + 1)), True, key=lambda n: not holds(n)
    )
