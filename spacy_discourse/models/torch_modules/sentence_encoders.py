"""From the word vectors of each sentence to one vector (section 3.1 of Song et al. 2020)."""

import torch
from torch import Tensor, nn

from ..torch_layer import Module
from .bilstm import BiLSTM


def _pool(rows: Tensor, sizes: Tensor, reduction: str) -> Tensor:
    return torch.segment_reduce(rows, reduction, lengths=sizes, unsafe=True)


class RecurrentEncoder(Module):
    """Equation 1, summarised by the mean of the states of the first `max_words` words."""

    def __init__(self, inputs: int, width: int, max_words: int | None, dropout: float) -> None:
        super().__init__(inputs=inputs, width=width, max_words=max_words, dropout=dropout)
        self.lstm = BiLSTM(inputs, width, dropout=dropout)

    def forward(self, words: Tensor, lengths: list[int]) -> Tensor:
        """(words, inputs) -> (sentences, width)"""
        if limit := self.settings["max_words"]:
            words = torch.cat([sentence[:limit] for sentence in words.split(lengths)])
            lengths = [min(length, limit) for length in lengths]
        sizes = torch.tensor(lengths, device=words.device)
        return _pool(self.lstm(words, lengths), sizes, "mean").tanh()


class ConvolutionalEncoder(Module):
    """One convolution that stops at a sentence's edges, then max and mean pooling."""

    def __init__(self, inputs: int, width: int, filters: int, window: int, dropout: float) -> None:
        super().__init__(
            inputs=inputs, width=width, filters=filters, window=window, dropout=dropout
        )
        self.convolution = nn.Linear(inputs * (2 * window + 1), filters)
        # What the window sees past an edge, so that a filter can tell a sentence's first word.
        self.edge = nn.Parameter(torch.zeros(1, inputs))
        self.output = nn.Sequential(
            nn.Dropout(dropout), nn.Linear(2 * filters, width), nn.LayerNorm(width)
        )

    def forward(self, words: Tensor, lengths: list[int]) -> Tensor:
        """(words, inputs) -> (sentences, width)"""
        window, device = self.settings["window"], words.device
        sizes = torch.tensor(lengths, device=device)
        ends = sizes.cumsum(0).repeat_interleave(sizes)[:, None]
        starts = ends - sizes.repeat_interleave(sizes)[:, None]
        seen = torch.arange(len(words), device=device)[:, None]
        seen = seen + torch.arange(-window, window + 1, device=device)
        seen = seen.masked_fill((seen < starts) | (seen >= ends), len(words))
        windows = torch.cat([words, self.edge]).index_select(0, seen.flatten())
        states = self.convolution(windows.view(len(words), -1)).relu()
        pooled = [_pool(states, sizes, "max"), _pool(states, sizes, "mean")]
        return self.output(torch.cat(pooled, dim=1))
