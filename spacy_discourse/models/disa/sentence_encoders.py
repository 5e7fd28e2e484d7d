"""From the word vectors of each sentence to one vector (section 3.1 of Song et al. 2020).

Each takes `words`, (rows, inputs); `tokens`, each token's row; and the sentences' `lengths`.
"""

from collections.abc import Callable
from functools import partial

import torch
from spacy.util import registry
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, linear, pad

from ..bilstm import BiLSTM
from ..sequences import in_blocks
from ..torch_layer import has_fast_bfloat16
from .parts import Part

# Each further word counts this much less in the pooling of a sentence's opening.
_FADING = 0.7
# So few that their states stay in the cache while they are pooled.
_TOKENS_AT_ONCE = 2048


@registry.architectures("spacy_discourse.RecurrentSentenceEncoder.v1")
def build_recurrent_sentence_encoder(
    width: int, max_words: int | None = None, dropout: float = 0.0, bfloat16: bool = False
) -> Part:
    """`bfloat16` trains in 16 bits on processors that are faster so."""
    settings = {"max_words": max_words, "dropout": dropout, "bfloat16": bfloat16}
    return partial(RecurrentEncoder, width=width, **settings)  # type: ignore[arg-type]


@registry.architectures("spacy_discourse.ConvolutionalSentenceEncoder.v2")
def build_convolutional_sentence_encoder(
    width: int = 128, filters: int = 160, window: int = 1, dropout: float = 0.2
) -> Part:
    return partial(
        ConvolutionalEncoder, width=width, filters=filters, window=window, dropout=dropout
    )


class RecurrentEncoder(nn.Module):
    """Equation 1, summarised by the mean of the states of the first `max_words` words."""

    def __init__(
        self, inputs: int, width: int, max_words: int | None, dropout: float, bfloat16: bool = False
    ) -> None:
        super().__init__()
        self.outputs, self.max_words = width, max_words
        self.lstm = BiLSTM(inputs, width, dropout=dropout)
        self.is_half = bfloat16 and has_fast_bfloat16()

    def forward(self, words: Tensor, tokens: Tensor, lengths: list[int]) -> Tensor:
        """-> (sentences, width)"""
        if limit := self.max_words:
            tokens = torch.cat([sentence[:limit] for sentence in tokens.split(lengths)])
            lengths = [min(length, limit) for length in lengths]
        # Prediction stays in 32 bits, so that a result does not depend on its batch.
        with torch.autocast("cpu", torch.bfloat16, enabled=self.is_half and self.training):
            states = self.lstm(words.index_select(0, tokens), lengths).float()
        sizes = torch.tensor(lengths, device=words.device)
        rows = torch.arange(len(states), device=words.device)
        return embedding_bag(rows, states, sizes.cumsum(0) - sizes).tanh()


class ConvolutionalEncoder(nn.Module):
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
        opening: bool = True,
    ) -> None:
        super().__init__()
        self.outputs, self.window, self.opening = width, window, opening
        self.convolution = nn.Linear(inputs * (2 * window + 1), filters)
        # What the window sees past an edge, so that a filter can tell a sentence's first word.
        self.edge = nn.Parameter(torch.zeros(1, inputs))
        self.output = nn.Sequential(
            nn.Dropout(dropout), nn.Linear((2 + opening) * filters, width), nn.LayerNorm(width)
        )

    def forward(self, words: Tensor, tokens: Tensor, lengths: list[int]) -> Tensor:
        """-> (sentences, width)"""
        table, sizes = torch.cat([words, self.edge]), torch.tensor(lengths, device=words.device)
        depth = torch.arange(len(tokens), device=words.device)
        depth -= (sizes.cumsum(0) - sizes).repeat_interleave(sizes)
        seen = self._windows(tokens, depth, sizes, len(words))
        weights = [(1 / sizes.float()).repeat_interleave(sizes)]
        if self.opening:
            weights.append(0.5 * _FADING ** depth.clamp(max=50).float())
        convolve = self._by_type(table) if len(words) < len(tokens) else self._by_token(table)
        most = len(tokens) if self.training or not words.is_cpu else _TOKENS_AT_ONCE
        pooled = (
            self._pool(convolve(seen[rows]).relu_(), sizes[own], [x[rows] for x in weights])
            for own, rows in in_blocks(lengths, most)
        )
        return torch.cat([self.output(block) for block in pooled])

    def _windows(self, tokens: Tensor, depth: Tensor, sizes: Tensor, edge: int) -> Tensor:
        """(tokens, places): the rows that each token sees. `depth` is its place in its sentence."""
        window, left = self.window, sizes.repeat_interleave(sizes) - depth
        padded = pad(tokens, (window, window))
        places = [
            padded[window + shift :][: len(tokens)].masked_fill(
                depth < -shift if shift < 0 else left <= shift, edge
            )
            for shift in range(-window, window + 1)
        ]
        return torch.stack(places, dim=1)

    def _by_token(self, table: Tensor) -> Callable[[Tensor], Tensor]:
        return lambda seen: self.convolution(
            table.index_select(0, seen.flatten()).view(len(seen), -1)
        )

    def _by_type(self, table: Tensor) -> Callable[[Tensor], Tensor]:
        """Multiplies each type once for each place in a window, and adds up what a token sees."""
        places, filters = 2 * self.window + 1, self.convolution.out_features
        weights = self.convolution.weight.view(filters, places, -1).transpose(0, 1).flatten(0, 1)
        shares = linear(table, weights, (self.convolution.bias / places).repeat(places))
        columns = torch.arange(places, device=table.device)
        return lambda seen: embedding_bag(
            seen * places + columns, shares.view(-1, filters), mode="sum"
        )

    def _pool(self, states: Tensor, sizes: Tensor, weights: list[Tensor]) -> Tensor:
        """Each sentence's maximum, and its sum under each of `weights`."""
        rows, firsts = torch.arange(len(states), device=states.device), sizes.cumsum(0) - sizes
        if self.training:
            highest = embedding_bag(rows, states, firsts, mode="max")
        else:
            # Many times faster, except backwards. No state is below the zeros that it starts from.
            owners = torch.repeat_interleave(sizes)[:, None].expand_as(states)
            highest = states.new_zeros(len(sizes), states.shape[1])
            highest.scatter_reduce_(0, owners, states, "amax")
        sums = [
            embedding_bag(rows, states, firsts, mode="sum", per_sample_weights=x) for x in weights
        ]
        return torch.cat([highest, *sums], dim=1)
