"""The parts that the article only compares its own with."""

from functools import partial

import torch
from spacy.util import registry
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, pad, scaled_dot_product_attention

from spacy_discourse.models.disa.parts import Part
from spacy_discourse.models.disa.positions import KINDS
from spacy_discourse.models.disa.sentence_encoders import RecurrentEncoder


@registry.architectures("disa.MeanSentenceEncoder.v1")
def build_mean_sentence_encoder() -> Part:
    return MeanEncoder


@registry.architectures("disa.PaddedSentenceEncoder.v1")
def build_padded_sentence_encoder(width: int, length: int, bfloat16: bool = False) -> Part:
    return partial(PaddedEncoder, width=width, length=length, bfloat16=bfloat16)


@registry.architectures("disa.SinusoidalPositions.v1")
def build_sinusoidal_positions() -> Part:
    return SinusoidalPositions


@registry.architectures("disa.LearnedPositions.v1")
def build_learned_positions(rows: int = 64) -> Part:
    return partial(LearnedPositions, rows=rows)


@registry.architectures("disa.AttendedValues.v1")
def build_attended_values(key_width: int) -> Part:
    return partial(AttendedValues, key_width=key_width)


class MeanEncoder(nn.Module):
    """A sentence encoder for word vectors that already know their context."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.outputs = inputs

    def forward(self, words: Tensor, tokens: Tensor, lengths: list[int]) -> Tensor:
        sizes = torch.tensor(lengths, device=words.device)
        return embedding_bag(tokens, words, sizes.cumsum(0) - sizes)


class PaddedEncoder(nn.Module):
    """Reads zeros up to `length` words and averages over them too, so a sentence's size shows."""

    def __init__(self, inputs: int, width: int, length: int, bfloat16: bool = False) -> None:
        super().__init__()
        self.outputs, self.length = width, length
        self.encoder = RecurrentEncoder(inputs, width, None, 0.0, bfloat16)

    def forward(self, words: Tensor, tokens: Tensor, lengths: list[int]) -> Tensor:
        # Negative padding cuts a longer sentence.
        rows = [pad(x, (0, self.length - len(x)), value=len(words)) for x in tokens.split(lengths)]
        return self.encoder(pad(words, (0, 0, 0, 1)), torch.cat(rows), [self.length] * len(rows))


class SinusoidalPositions(nn.Module):
    """The Transformer's waves for each of the three indices, combined as in equation 5."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.beta = nn.Parameter(torch.zeros(len(KINDS), 1))

    def forward(self, sentences: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        dimensions = torch.arange(sentences.shape[1], device=sentences.device)
        angles = places[:, :, :1] / 10000 ** (dimensions // 2 * 2 / len(dimensions))
        waves = torch.where(dimensions % 2 == 0, angles.sin(), angles.cos())
        return sentences + (waves * self.beta).sum(dim=1)


class LearnedPositions(nn.Module):
    """A vector for each index of each kind. Indices past `rows` share the last one."""

    def __init__(self, inputs: int, rows: int) -> None:
        super().__init__()
        self.beta = nn.Parameter(torch.ones(len(KINDS), 1))
        self.tables = nn.Parameter(0.1 * torch.randn(len(KINDS), rows, inputs))

    def forward(self, sentences: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
        rows = places[:, :, 0].long().clamp(max=self.tables.shape[1]) - 1
        vectors = self.tables[torch.arange(len(KINDS), device=rows.device), rows]
        return sentences + (vectors * self.beta).sum(dim=1)


class AttendedValues(nn.Module):
    """Ordinary self-attention, the αV that the article's Table 6 sets against its own."""

    def __init__(self, inputs: int, key_width: int) -> None:
        super().__init__()
        self.outputs = key_width
        self.project = nn.Linear(inputs, 3 * key_width, bias=False)

    def forward(self, sentences: Tensor, counts: list[int]) -> Tensor:
        """(sentences, inputs) -> (sentences, key_width)"""
        essays = self.project(sentences).split(counts)
        return torch.cat([scaled_dot_product_attention(*own.chunk(3, dim=1)) for own in essays])
