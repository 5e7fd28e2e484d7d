"""Sentence positional encodings (section 4.1 of Song et al. 2020).

All take `places`, (sentences, 3, 2): for the global, paragraph and local position, the
index counted from 1 and the total that it is out of.
"""

import torch
from torch import Tensor, nn

from ..torch_layer import Module

KINDS = ("global", "paragraph", "local")


class RelativePositions(Module):
    def __init__(self, inputs: int, kinds: list[str]) -> None:
        super().__init__(inputs=inputs, kinds=kinds)
        self.columns = [KINDS.index(kind) for kind in kinds]
        # From 1, positions drown the sentence vectors and learning takes much longer.
        self.beta = nn.Parameter(torch.zeros(len(kinds)))

    def forward(self, sentences: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        """(sentences, inputs) -> the same, plus pos(i) in every dimension."""
        relative = places[:, self.columns, 0] / places[:, self.columns, 1]  # Equation 4
        return sentences + (relative * self.beta).sum(dim=1, keepdim=True)  # Equations 5 and 6


class SinusoidalPositions(Module):
    """The Transformer's waves for each of the three indices, combined as in equation 5."""

    def __init__(self, inputs: int) -> None:
        super().__init__(inputs=inputs)
        self.beta = nn.Parameter(torch.zeros(len(KINDS), 1))

    def forward(self, sentences: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        dimensions = torch.arange(sentences.shape[1], device=sentences.device)
        angles = places[:, :, :1] / 10000 ** (dimensions // 2 * 2 / len(dimensions))
        waves = torch.where(dimensions % 2 == 0, angles.sin(), angles.cos())
        return sentences + (waves * self.beta).sum(dim=1)


class LearnedPositions(Module):
    """A vector for each index of each kind. Indices past `rows` share the last one."""

    def __init__(self, inputs: int, rows: int) -> None:
        super().__init__(inputs=inputs, rows=rows)
        self.beta = nn.Parameter(torch.ones(len(KINDS), 1))
        self.tables = nn.Parameter(0.1 * torch.randn(len(KINDS), rows, inputs))

    def forward(self, sentences: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        rows = places[:, :, 0].long().clamp(max=self.settings["rows"]) - 1
        vectors = self.tables[torch.arange(len(KINDS), device=rows.device), rows]
        return sentences + (vectors * self.beta).sum(dim=1)


class ProjectedPositions(Module):
    """Gives each position its own direction, and adds first and last flags and sizes.

    The article adds one number to every dimension, which blurs its three positions together.
    """

    _FEATURES = 3 * 7 + 1

    def __init__(self, inputs: int) -> None:
        super().__init__(inputs=inputs)
        self.project = nn.Sequential(
            nn.Linear(self._FEATURES, inputs), nn.GELU(), nn.Linear(inputs, inputs)
        )
        nn.init.normal_(self.project[0].weight, std=0.5)  # type: ignore[arg-type]

    def forward(self, sentences: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        index, total = places.unbind(dim=2)
        features = [
            index / total,
            1 / index,
            1 / (total - index + 1),
            index == 1,
            index == total,
            total == 1,
            total.clamp(max=60).log() / 3,
            lengths[:, None].clamp(max=100).log() / 3,
        ]
        return sentences + self.project(torch.cat(features, dim=1))
