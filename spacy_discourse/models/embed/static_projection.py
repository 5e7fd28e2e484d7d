"""A learned projection of fixed word vectors."""

from torch import Tensor, nn

from ..torch_layer import Module


class StaticProjection(Module):
    """With no `width`, the vectors pass unchanged."""

    def __init__(self, inputs: int, width: int | None) -> None:
        super().__init__(inputs=inputs, width=width)
        # Tables differ in scale a hundredfold, and one learning rate has to suit them all.
        normalize = nn.LayerNorm(inputs, elementwise_affine=False)
        self.project = nn.Sequential(*([normalize, nn.Linear(inputs, width)] if width else []))

    def forward(self, types: Tensor, vectors: Tensor) -> Tensor:
        """Each token's row in `vectors`, which has one for each word type -> (tokens, width)"""
        return self.project(vectors).index_select(0, types)
