"""A bidirectional LSTM over sequences that are stored end to end."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils.rnn import PackedSequence

from .sequences import by_step, in_lanes
from .torch_layer import Module

# A grid goes in blocks, with its state carried over, so that its gates stay in the cache.
_CELLS_AT_ONCE = 1024
# So far below any other input that a gate is exactly shut.
_SHUT = -1e4


class BiLSTM(Module):
    """Each direction is its own LSTM, and no sequence sees another or any padding."""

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
        both_ways = (_InLanes if rows.is_cpu else _Packed)(lengths)
        for ahead, behind in zip(self.forwards, self.backwards, strict=True):
            rows = torch.cat(both_ways(ahead, behind, self.dropout(rows)), dim=1)
        return rows


class _InLanes:
    """The CPU's fast kernel takes only a full grid, so short sequences follow one another in it.

    The gaps between them have one more input, which shuts every gate and so clears the state.
    """

    def __init__(self, lengths: list[int]) -> None:
        self.grid, self.cells = map(torch.from_numpy, in_lanes(lengths))

    def __call__(self, ahead: nn.Module, behind: nn.Module, rows: Tensor) -> list[Tensor]:
        rows = pad(rows, (0, 1, 0, 1))
        rows[-1, -1] = 1
        # Turning the grid round both ways reverses the order of its cells.
        return [
            self._run(ahead, rows, self.grid).index_select(0, self.cells),
            self._run(behind, rows, self.grid.flip(0, 1)).index_select(
                0, self.grid.numel() - 1 - self.cells
            ),
        ]

    @staticmethod
    def _run(lstm: nn.Module, rows: Tensor, grid: Tensor) -> Tensor:
        first, *others = lstm.parameters()
        weights, lanes = [pad(first, (0, 1), value=_SHUT), *others], grid.shape[1]
        carried, states = [rows.new_zeros(1, lanes, len(first) // 4)] * 2, []
        for block in grid.split(max(1, _CELLS_AT_ONCE // lanes)):
            outputs, *carried = torch.lstm(
                rows.index_select(0, block.flatten()).view(*block.shape, -1),
                carried,
                weights,
                has_biases=True,
                num_layers=1,
                dropout=0.0,
                train=lstm.training,
                bidirectional=False,
                batch_first=False,
            )
            states.append(outputs.flatten(0, 1))
        return torch.cat(states) if len(states) > 1 else states[0]


class _Packed:
    """A GPU's kernel takes sequences of any lengths, step by step."""

    def __init__(self, lengths: list[int]) -> None:
        self.ahead, self.behind = by_step(lengths), by_step(lengths[::-1])

    def __call__(self, ahead: nn.Module, behind: nn.Module, rows: Tensor) -> list[Tensor]:
        halves = []
        for lstm, (order, sizes) in ((ahead, self.ahead), (behind, self.behind)):
            numbers = torch.from_numpy(order if lstm is ahead else len(rows) - 1 - order)
            numbers = numbers.to(rows.device)
            states, _ = lstm(PackedSequence(rows.index_select(0, numbers), torch.tensor(sizes)))
            halves.append(states.data.index_select(0, numbers.argsort()))
        return halves
