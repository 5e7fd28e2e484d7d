"""An embedding table for word pieces."""

import torch
from torch import Tensor, nn

from ..torch_layer import Module


class PieceTable(Module):
    """`pieces` names the rows, one a line, so that the vocabulary is saved with the weights."""

    def __init__(self, rows: int, width: int, pieces: str, word_dropout: float) -> None:
        super().__init__(rows=rows, width=width, pieces=pieces, word_dropout=word_dropout)
        self.table = nn.Parameter(torch.empty(rows, width))

    def forward(self, pieces: Tensor, sizes: Tensor, types: Tensor) -> Tensor:
        """The mean of each word type's pieces, for each token: (tokens, width)."""
        means = nn.functional.embedding_bag(pieces, self.table, sizes.cumsum(0) - sizes)
        vectors = means.index_select(0, types)
        if self.training and (rate := self.settings["word_dropout"]):
            vectors = vectors * (torch.rand(len(types), 1, device=types.device) >= rate)
        return vectors
