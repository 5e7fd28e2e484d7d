"""From the word vectors of each sentence to one vector (section 3.1 of Song et al. 2020)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from ..torch_layer import Module
from .bilstm import BiLSTM

# Each further word counts this much less in the pooling of a sentence's opening.
_FADING = 0.7


class RecurrentEncoder(Module):
    """Equation 1, summarised by the mean of the states of the first `max_words` words."""

    def __init__(
        self, inputs: int, width: int, max_words: int | None, dropout: float, bfloat16: bool = False
    ) -> None:
        super().__init__(
            inputs=inputs, width=width, max_words=max_words, dropout=dropout, bfloat16=bfloat16
        )
        self.lstm = BiLSTM(inputs, width, dropout=dropout)
        # Without the processor's own instructions, 16 bits are slower than 32.
        self.is_half = bfloat16 and torch.cpu._is_avx512_bf16_supported()

    def forward(self, words: Tensor, lengths: list[int]) -> Tensor:
        """(words, inputs) -> (sentences, width)"""
        if limit := self.settings["max_words"]:
            words = torch.cat([sentence[:limit] for sentence in words.split(lengths)])
            lengths = [min(length, limit) for length in lengths]
        sizes = torch.tensor(lengths, device=words.device)
        # Prediction stays in 32 bits, so that a result does not depend on its batch.
        with torch.autocast("cpu", torch.bfloat16, enabled=self.is_half and self.training):
            states = self.lstm(words, lengths).float()
        return torch.segment_reduce(states, "mean", lengths=sizes, unsafe=True).tanh()


class ConvolutionalEncoder(Module):
    """One convolution that stops at a sentence's edges, then max and mean pooling.

    `opening` adds a third pooling, which favours the first words, where connectives stand.
    """

    def __init__(
        self,
        inputs: int,
        width: int,
        filters: int,
        window: int,
        dropout: float,
        opening: bool = False,
    ) -> None:
        super().__init__(
            inputs=inputs,
            width=width,
            filters=filters,
            window=window,
            dropout=dropout,
            opening=opening,
        )
        self.convolution = nn.Linear(inputs * (2 * window + 1), filters)
        # What the window sees past an edge, so that a filter can tell a sentence's first word.
        self.edge = nn.Parameter(torch.zeros(1, inputs))
        self.output = nn.Sequential(
            nn.Dropout(dropout), nn.Linear((2 + opening) * filters, width), nn.LayerNorm(width)
        )

    def forward(self, words: Tensor, lengths: list[int]) -> Tensor:
        """(words, inputs) -> (sentences, width)"""
        window, device = self.settings["window"], words.device
        sizes = torch.tensor(lengths, device=device)
        firsts = sizes.cumsum(0) - sizes
        rows = torch.arange(len(words), device=device)
        depth = rows - firsts.repeat_interleave(sizes)
        shifts = torch.arange(-window, window + 1, device=device)
        reached = depth[:, None] + shifts
        outside = (reached < 0) | (reached >= sizes.repeat_interleave(sizes)[:, None])
        seen = (rows[:, None] + shifts).masked_fill(outside, len(words))
        windows = torch.cat([words, self.edge]).index_select(0, seen.flatten())
        states = self.convolution(windows.view(len(words), -1)).relu_()

        def weighted_sum(weights: Tensor) -> Tensor:
            return embedding_bag(rows, states, firsts, mode="sum", per_sample_weights=weights)

        pooled = [
            embedding_bag(rows, states, firsts, mode="max"),
            weighted_sum((1 / sizes).repeat_interleave(sizes)),
        ]
        if self.settings["opening"]:
            pooled.append(weighted_sum(0.5 * _FADING ** depth.clamp(max=50)))
        return self.output(torch.cat(pooled, dim=1))
