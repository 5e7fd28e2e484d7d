"""A sentence encoder for word vectors that already know their context."""

import torch
from torch import Tensor

from ..torch_layer import Module


class MeanEncoder(Module):
    def __init__(self, inputs: int) -> None:
        super().__init__(inputs=inputs)

    def forward(self, words: Tensor, lengths: list[int]) -> Tensor:
        """(words, inputs) -> (sentences, inputs)"""
        sizes = torch.tensor(lengths, device=words.device)
        return torch.segment_reduce(words, "mean", lengths=sizes, unsafe=True)
