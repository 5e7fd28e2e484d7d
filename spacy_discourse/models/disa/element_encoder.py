"""Element representations (equation 6 of Song et al. 2020)."""

from functools import partial

from spacy.util import registry
from torch import Tensor, nn

from ..bilstm import BiLSTM
from .parts import Part


@registry.architectures("spacy_discourse.ElementEncoder.v1")
def build_element_encoder(width: int = 192, depth: int = 1, dropout: float = 0.0) -> Part:
    return partial(ElementEncoder, width=width, depth=depth, dropout=dropout)


class ElementEncoder(nn.Module):
    def __init__(self, inputs: int, width: int, depth: int, dropout: float) -> None:
        super().__init__()
        self.outputs = width
        self.lstm = BiLSTM(inputs, width, depth, dropout)

    def forward(self, sentences: Tensor, counts: list[int]) -> Tensor:
        """(sentences, inputs) -> (sentences, width)"""
        return self.lstm(sentences, counts).tanh()
