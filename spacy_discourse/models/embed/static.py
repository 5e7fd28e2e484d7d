"""An embedding layer on the pipeline's own word vectors, which training leaves unchanged."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor, nn

from ..tok2vec import Tok2Vec, split_rows
from ..torch_layer import Module, build_module, torch_layer


@registry.architectures("spacy_discourse.StaticEmbed.v1")
def build_static_embed(width: int | None = None) -> Tok2Vec:
    """`width` adds a learned projection, computed once for each word type of a batch."""
    return Model(
        "static_embed",
        _forward,
        init=_init,
        layers=[torch_layer(partial(StaticProjection, width=width))],
        attrs={"learns": bool(width)},
    )


def _init(model: Tok2Vec, X: list[Doc] | None = None, Y: object = None) -> None:
    if not X or not X[0].vocab.vectors.size:
        raise ValueError(
            "StaticEmbed.v1 needs word vectors, and the pipeline has none. Make some with "
            "`spacy init vectors`, and give their folder as --paths.vectors."
        )
    inputs = X[0].vocab.vectors.shape[1]
    build_module(model.layers[0], inputs=inputs)


def _forward(model: Tok2Vec, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    ops = model.ops
    table: Any = docs[0].vocab.vectors
    tokens = numpy.concatenate([doc.to_array(table.attr) for doc in docs])
    keys, types = numpy.unique(tokens, return_inverse=True)
    vectors = ops.asarray2f(table.get_batch(keys.tolist()))
    if table.mode == "default":
        # `get_batch` gives an unknown word the table's last row.
        vectors[ops.asarray1i(table.find(keys=keys.tolist())) < 0] = 0
    rows, backprop_rows = model.layers[0]((ops.xp.asarray(types), vectors), is_train)

    def backprop(d_rows: list[Floats2d]) -> list[Doc]:
        if model.attrs["learns"]:
            backprop_rows(ops.flatten(d_rows))
        return []

    return split_rows(model, rows, [len(doc) for doc in docs]), backprop


class StaticProjection(Module):
    """With no `width`, the vectors pass unchanged."""

    def __init__(self, inputs: int, width: int | None) -> None:
        super().__init__(inputs=inputs)
        # Tables differ in scale a hundredfold, and one learning rate has to suit them all.
        normalize = nn.LayerNorm(inputs, elementwise_affine=False)
        self.project = nn.Sequential(*([normalize, nn.Linear(inputs, width)] if width else []))

    def forward(self, types: Tensor, vectors: Tensor) -> Tensor:
        """Each token's row in `vectors`, which has one for each word type -> (tokens, width)"""
        return self.project(vectors).index_select(0, types)
