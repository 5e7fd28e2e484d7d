"""What a clause learns of its sentence, and of its place in it."""

import numpy
import torch
from torch import Tensor, nn

from .positions import ProjectedPositions


def places_in_sentence(opens_sentence: numpy.ndarray) -> numpy.ndarray:
    """For each clause: its sentence's number, its index there from 1, and the total there."""
    firsts, owners = numpy.flatnonzero(opens_sentence), opens_sentence.cumsum() - 1
    index = numpy.arange(len(owners)) - firsts[owners] + 1
    return numpy.stack([owners, index, numpy.bincount(owners)[owners]], axis=1)


class ClauseContext(nn.Module):
    _FEATURES = 6

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.positions = ProjectedPositions(inputs)
        self.sentence = nn.Linear(inputs, inputs)
        self.clause = nn.Linear(inputs, inputs, bias=False)
        self.place = nn.Linear(self._FEATURES, inputs, bias=False)
        self.output = nn.Linear(inputs, inputs)

    def forward(
        self, clauses: Tensor, sizes: Tensor, in_sentence: Tensor, places: Tensor
    ) -> Tensor:
        """(clauses, inputs) -> the same

        sizes: each clause's tokens. in_sentence: `places_in_sentence`. places: the sentences' own.
        """
        owners = in_sentence[:, 0]
        lengths = sizes.new_zeros(len(places)).index_add_(0, owners, sizes)
        shares = sizes / lengths[owners]
        means = clauses.new_zeros(len(places), clauses.shape[1])
        means = means.index_add(0, owners, clauses * shares[:, None])
        sentences = self.positions(means, places, lengths)
        index, total = in_sentence[:, 1:].to(sizes.dtype).unbind(dim=1)
        place = torch.stack(
            [index == 1, index == total, 1 / index, 1 / total, index / total, shares]
        )
        mixed = self.sentence(sentences).index_select(0, owners) + self.clause(clauses)
        return clauses + self.output(nn.functional.gelu(mixed + self.place(place.T)))
