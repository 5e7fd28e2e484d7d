"""Element representations and the classifier (equations 6 and 8 of Song et al. 2020)."""

from torch import Tensor, nn

from ..bilstm import BiLSTM
from ..torch_layer import Module


class ElementEncoder(Module):
    def __init__(self, inputs: int, width: int, depth: int, dropout: float) -> None:
        super().__init__(inputs=inputs, width=width, depth=depth, dropout=dropout)
        self.lstm = BiLSTM(inputs, width, depth, dropout)

    def forward(self, sentences: Tensor, counts: list[int]) -> Tensor:
        """(sentences, inputs) -> (sentences, width)"""
        return self.lstm(sentences, counts).tanh()


class AddedFeatures(Module):
    """Adds what a small network makes of each sentence's features to its vector."""

    def __init__(self, inputs: int, features: int) -> None:
        super().__init__(inputs=inputs, features=features)
        self.project = nn.Sequential(
            nn.Linear(features, inputs), nn.GELU(), nn.Linear(inputs, inputs)
        )

    def forward(self, sentences: Tensor, features: Tensor) -> Tensor:
        """(sentences, inputs) -> the same"""
        return sentences + self.project(features)


class Classifier(Module):
    def __init__(self, inputs: int, labels: int, dropout: float) -> None:
        super().__init__(inputs=inputs, labels=labels, dropout=dropout)
        self.dropout = nn.Dropout(dropout)
        self.linear = nn.Linear(inputs, labels)

    def forward(self, features: Tensor) -> Tensor:
        """(sentences, inputs) -> logits. The component applies the softmax."""
        return self.linear(self.dropout(features))
