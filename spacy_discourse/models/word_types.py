"""What the embedding layers share: working out each word type's table rows only once."""

from collections.abc import Callable

import numpy
from spacy.attrs import ORTH
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from .bilstm import split_rows

_CACHED_TYPES = 200_000


class RowCache:
    """Remembers `lookup(word)`: the word's table rows, in one or more bags."""

    def __init__(self, lookup: Callable[[str], list[list[int]]]) -> None:
        self.lookup = lookup
        self.known: dict[int, tuple[bytes, bytes]] = {}

    def __call__(self, docs: list[Doc], dropout: float = 0.0) -> tuple[numpy.ndarray, ...]:
        """The rows of each distinct word's bags, the bags' sizes, and each token's word."""
        if len(self.known) > _CACHED_TYPES:
            self.known = {}
        known = self.known
        orths = numpy.concatenate([doc.to_array(ORTH) for doc in docs])
        distinct, firsts, types = numpy.unique(orths, return_index=True, return_inverse=True)
        owners = numpy.cumsum([len(doc) for doc in docs]).searchsorted(firsts, side="right")
        entries = []
        for orth, owner in zip(distinct.tolist(), owners.tolist(), strict=True):
            if orth not in known:
                bags = self.lookup(docs[owner].vocab.strings[orth])
                known[orth] = _pack(sum(bags, [])), _pack([len(bag) for bag in bags])
            entries.append(known[orth])
        rows, sizes = map(_unpack, zip(*entries, strict=True))
        if dropout:
            kept = numpy.random.random(len(rows)) >= dropout
            owning_bags = numpy.repeat(numpy.arange(len(sizes)), sizes)
            rows, sizes = rows[kept], numpy.bincount(owning_bags[kept], minlength=len(sizes))
        return rows, sizes, types


def embed_docs(
    model: Model, cache: RowCache, docs: list[Doc], is_train: bool, row_dropout: float = 0.0
) -> tuple[list[Floats2d], Callable]:
    """The forward pass of a layer whose only child takes what a `RowCache` returns."""
    lengths = [len(doc) for doc in docs]
    if not any(lengths):
        return [model.ops.alloc2f(0, model.get_dim("nO")) for _ in docs], lambda _: []
    inputs = tuple(map(model.ops.xp.asarray, cache(docs, row_dropout if is_train else 0.0)))
    vectors, backprop_table = model.layers[0](inputs, is_train)

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        backprop_table(model.ops.flatten(d_vectors))
        return []

    return split_rows(model, vectors, lengths), backprop


def _pack(numbers: list[int]) -> bytes:
    return numpy.array(numbers, dtype="int32").tobytes()


def _unpack(packed: tuple[bytes, ...]) -> numpy.ndarray:
    return numpy.frombuffer(b"".join(packed), dtype="int32").astype("int64")
