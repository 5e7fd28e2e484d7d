"""Sentence positional encodings (section 4.1 of Song et al. 2020).

All take `places`, (sentences, 3, 2): for the global, paragraph and local position, the
index counted from 1 and the total that it is out of.
"""

from collections.abc import Sequence
from functools import partial

import numpy
import torch
from spacy.util import registry
from torch import Tensor, nn

from .parts import Part

KINDS = ("global", "paragraph", "local")


def sentence_places(paragraphs: numpy.ndarray, counts: list[int]) -> numpy.ndarray:
    """`places` for essays of `counts` sentences, laid end to end, from their paragraphs."""
    sizes = numpy.array(counts, dtype="int64")
    numbers = numpy.arange(len(paragraphs))
    first = numpy.repeat(sizes.cumsum() - sizes, sizes)
    total = numpy.repeat(sizes, sizes)
    opens = (numbers == first) | (paragraphs != numpy.roll(paragraphs, 1))
    rank = opens.cumsum() - 1
    columns = [
        *(numbers - first + 1, total),
        *(rank - rank[first] + 1, rank[first + total - 1] - rank[first] + 1),
        *(numbers - numbers[opens][rank] + 1, numpy.bincount(rank)[rank]),
    ]
    return numpy.stack(columns, axis=1).astype("float32").reshape(-1, 3, 2)


@registry.architectures("spacy_discourse.RelativePositions.v1")
def build_relative_positions(kinds: Sequence[str] = KINDS) -> Part:
    if not kinds or not set(kinds) <= set(KINDS):
        raise ValueError(f"`kinds` must hold one or more of {list(KINDS)}, not {list(kinds)}.")
    return partial(RelativePositions, kinds=kinds)


@registry.architectures("spacy_discourse.ProjectedPositions.v1")
def build_projected_positions() -> Part:
    return ProjectedPositions


class RelativePositions(nn.Module):
    def __init__(self, inputs: int, kinds: Sequence[str]) -> None:
        super().__init__()
        self.columns = [KINDS.index(kind) for kind in kinds]
        # From 1, positions drown the sentence vectors and learning takes much longer.
        self.beta = nn.Parameter(torch.zeros(len(kinds)))

    def forward(self, sentences: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        """(sentences, inputs) -> the same, plus pos(i) in every dimension."""
        relative = places[:, self.columns, 0] / places[:, self.columns, 1]  # Equation 4
        return sentences + (relative * self.beta).sum(dim=1, keepdim=True)  # Equations 5 and 6


class ProjectedPositions(nn.Module):
    """Gives each position its own direction, and adds first and last flags and sizes.

    The article adds one number to every dimension, which blurs its three positions together.
    """

    _FEATURES = 3 * 7 + 1

    def __init__(self, inputs: int) -> None:
        super().__init__()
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
