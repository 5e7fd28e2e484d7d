"""Orders in which to go through many sequences, whose rows lie end to end."""

from bisect import bisect_left
from collections.abc import Iterator
from heapq import heapreplace
from itertools import accumulate

import numpy

_MOST_LANES = 32
# The LSTM's kernel is compiled anew for each shape, so there should be few.
_ROUND_STEPS = 16


def by_step(counts: list[int]) -> tuple[numpy.ndarray, list[int]]:
    """The rows step by step, and how many each step has.

    The longest come first, so each step's sequences are the first ones of the step before.
    """
    sizes = numpy.array(counts, dtype="int64")
    order = (-sizes).argsort(kind="stable")
    steps, ranks = numpy.nonzero(numpy.arange(sizes.max())[:, None] < sizes[order])
    return (sizes.cumsum() - sizes)[order][ranks] + steps, numpy.bincount(steps).tolist()


def in_blocks(lengths: list[int], rows: int) -> Iterator[tuple[slice, slice]]:
    """Runs of whole sequences with about so many rows: the sequences of each, and its rows."""
    starts = [0, *accumulate(lengths)]
    first = 0
    while first < len(lengths):
        last = min(bisect_left(starts, starts[first] + rows, first + 1), len(lengths))
        yield slice(first, last), slice(starts[first], starts[last])
        first = last


def in_lanes(lengths: list[int]) -> tuple[numpy.ndarray, numpy.ndarray]:
    """A (steps, lanes) grid of row numbers with little room left over, and each row's cell.

    The sequences of a lane have a gap between them. Gaps hold the number after the last row.
    """
    sizes = numpy.array(lengths, dtype="int64")
    total = int(sizes.sum())
    fitting = int(1.15 * (total + len(sizes)) / (sizes.max() + 1))
    lanes = min(1 << fitting.bit_length() - 1, _MOST_LANES)
    filled = [(0, lane) for lane in range(lanes)]
    first_cells = numpy.empty_like(sizes)
    for number in (-sizes).argsort(kind="stable").tolist():
        step, lane = filled[0]
        first_cells[number] = step * lanes + lane
        heapreplace(filled, (step + lengths[number] + 1, lane))
    rows = numpy.arange(total)
    cells = (first_cells - (sizes.cumsum() - sizes) * lanes).repeat(sizes) + rows * lanes
    steps = -(-max(1, max(filled)[0] - 1) // _ROUND_STEPS) * _ROUND_STEPS
    grid = numpy.full(steps * lanes, total)
    grid[cells] = rows
    return grid.reshape(steps, lanes), cells
