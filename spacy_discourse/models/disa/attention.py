"""Inter-sentence attention (section 4.2 of Song et al. 2020)."""

from collections.abc import Sequence
from functools import partial
from math import lcm

import torch
from spacy.util import registry
from torch import Tensor, nn
from torch.nn.functional import adaptive_max_pool1d

from .parts import Part


@registry.architectures("spacy_discourse.InterSentenceAttention.v1")
def build_inter_sentence_attention(key_width: int = 64, bins: Sequence[int] = (1, 2, 4, 8)) -> Part:
    return partial(InterSentenceAttention, key_width=key_width, bins=bins)


class InterSentenceAttention(nn.Module):
    """How strongly each sentence relates to each zone of its own essay."""

    def __init__(self, inputs: int, key_width: int, bins: Sequence[int]) -> None:
        super().__init__()
        self.bins, self.outputs = bins, sum(bins)
        self.queries = nn.Linear(inputs, key_width, bias=False)
        self.keys = nn.Linear(inputs, key_width, bias=False)

    def forward(self, sentences: Tensor, counts: list[int]) -> Tensor:
        """(sentences, inputs) -> (sentences, sum of bins). Essays go one by one, unpadded.

        With fewer sentences than bins, neighbouring bins share a sentence.
        """
        queries = self.queries(sentences) / self.keys.out_features**0.5
        pairs = zip(queries.split(counts), self.keys(sentences).split(counts), strict=True)
        # Each zone is a run of the finest ones, so an essay's square table is read only once.
        bins = self.bins
        finest = torch.cat([adaptive_max_pool1d(own @ keys.T, lcm(*bins)) for own, keys in pairs])
        zones = [adaptive_max_pool1d(finest, count) for count in bins]
        # Equation 7 with tanh for softmax. It is monotonic, so it may follow the pooling.
        return torch.cat(zones, dim=1).tanh()
