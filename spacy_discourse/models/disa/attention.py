"""Inter-sentence attention (section 4.2 of Song et al. 2020)."""

from math import lcm

import torch
from torch import Tensor, nn
from torch.nn.functional import adaptive_max_pool1d, scaled_dot_product_attention

from ..torch_layer import Module


class InterSentenceAttention(Module):
    """How strongly each sentence relates to each zone of its own essay."""

    def __init__(self, inputs: int, key_width: int, bins: list[int]) -> None:
        super().__init__(inputs=inputs, key_width=key_width, bins=bins)
        self.queries = nn.Linear(inputs, key_width, bias=False)
        self.keys = nn.Linear(inputs, key_width, bias=False)

    def forward(self, sentences: Tensor, counts: list[int]) -> Tensor:
        """(sentences, inputs) -> (sentences, sum of bins). Essays go one by one, unpadded.

        With fewer sentences than bins, neighbouring bins share a sentence.
        """
        queries = self.queries(sentences) / self.settings["key_width"] ** 0.5
        pairs = zip(queries.split(counts), self.keys(sentences).split(counts), strict=True)
        # Each zone is a run of the finest ones, so an essay's square table is read only once.
        bins = self.settings["bins"]
        finest = torch.cat([adaptive_max_pool1d(own @ keys.T, lcm(*bins)) for own, keys in pairs])
        zones = [adaptive_max_pool1d(finest, count) for count in bins]
        # Equation 7 with tanh for softmax. It is monotonic, so it may follow the pooling.
        return torch.cat(zones, dim=1).tanh()


class AttendedValues(Module):
    """Ordinary self-attention, the αV that the article's Table 6 sets against its own."""

    def __init__(self, inputs: int, key_width: int) -> None:
        super().__init__(inputs=inputs, key_width=key_width)
        self.project = nn.Linear(inputs, 3 * key_width, bias=False)

    def forward(self, sentences: Tensor, counts: list[int]) -> Tensor:
        """(sentences, inputs) -> (sentences, key_width)"""
        essays = self.project(sentences).split(counts)
        return torch.cat([scaled_dot_product_attention(*own.chunk(3, dim=1)) for own in essays])
