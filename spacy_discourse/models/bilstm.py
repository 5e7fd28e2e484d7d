"""A bidirectional LSTM over sequences that are stored end to end."""

from collections.abc import Iterator

import numpy
import torch
from torch import Tensor, nn

from .torch_layer import Module

# Rows of padding that cost less than one more call of the kernel.
_FREE_PADDING, _FREE_PADDING_ON_GPU = 400, 40_000
# A longer sequence goes in blocks, with its state carried over, so that its gates stay small.
_STEPS_AT_ONCE = 2048


class BiLSTM(Module):
    """Each direction is its own LSTM over right-padded input, so padding is only read after
    the last real step. Packing would do the same, at half the speed on a CPU.
    """

    def __init__(self, inputs: int, width: int, depth: int = 1, dropout: float = 0.0) -> None:
        super().__init__(inputs=inputs)
        if width % 2:
            raise ValueError(f"A BiLSTM's width is split between two directions: {width} is odd.")
        sizes = [inputs] + [width] * (depth - 1)
        self.forwards = nn.ModuleList(nn.LSTM(size, width // 2) for size in sizes)
        self.backwards = nn.ModuleList(nn.LSTM(size, width // 2) for size in sizes)
        self.dropout = nn.Dropout(dropout)

    def forward(self, rows: Tensor, lengths: list[int]) -> Tensor:
        """(sum of lengths, inputs) -> (sum of lengths, width)"""
        grids, ahead_cells, behind_cells = _lay_out(lengths, rows.device)
        for ahead, behind in zip(self.forwards, self.backwards, strict=True):
            rows = self.dropout(rows)
            halves = [
                _run(ahead, rows, [grid for grid, _ in grids], ahead_cells),
                _run(behind, rows, [grid for _, grid in grids], behind_cells),
            ]
            rows = torch.cat(halves, dim=1)
        return rows


def _run(lstm: nn.Module, rows: Tensor, grids: list[Tensor], cells: Tensor) -> Tensor:
    states = []
    for grid in grids:
        carried = None
        for block in grid.split(_STEPS_AT_ONCE):
            inputs = rows.index_select(0, block.flatten()).view(*block.shape, -1)
            outputs, carried = lstm(inputs, carried)
            states.append(outputs.flatten(0, 1))
    return torch.cat(states).index_select(0, cells)


def _lay_out(
    lengths: list[int], device: torch.device
) -> tuple[list[tuple[Tensor, Tensor]], Tensor, Tensor]:
    """(steps, sequences) grids of row numbers for both directions, and each row's cell."""
    sizes = numpy.array(lengths)
    firsts = sizes.cumsum() - sizes
    cells = numpy.empty((2, sizes.sum()), dtype="int64")
    grids, used = [], 0
    free_padding = _FREE_PADDING if device.type == "cpu" else _FREE_PADDING_ON_GPU
    for group in _similar_lengths(lengths, free_padding):
        size, first = sizes[group], firsts[group]
        steps = numpy.arange(size[0])[:, None]
        real, held = steps < size, numpy.minimum(steps, size - 1)
        ahead, behind = first + held, first + size - 1 - held
        cells[0, ahead[real]] = cells[1, behind[real]] = used + numpy.flatnonzero(real)
        used += real.size
        grids.append((torch.from_numpy(ahead).to(device), torch.from_numpy(behind).to(device)))
    ahead_cells, behind_cells = torch.from_numpy(cells).to(device)
    return grids, ahead_cells, behind_cells


def _similar_lengths(lengths: list[int], free_padding: int) -> Iterator[list[int]]:
    group: list[int] = []
    padding = 0
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if not lengths[index]:
            break
        padding += lengths[group[0]] - lengths[index] if group else 0
        if padding > free_padding:
            yield group
            group, padding = [], 0
        group.append(index)
    yield group
