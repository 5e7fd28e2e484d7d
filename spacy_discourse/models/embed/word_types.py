"""What the embedding layers share: working out each word type's table rows only once."""

from array import array
from collections.abc import Callable, Sequence
from itertools import chain

import numpy
from spacy.attrs import ORTH
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ...layout.paragraph_words import Words
from ..tok2vec import split_rows

_CACHED_TYPES = 200_000


def distinct_words(texts: Sequence[Doc | Words | list[str]]) -> tuple[list[str], numpy.ndarray]:
    """The word types of Docs or paragraphs, and each token's number among them.

    Lists of strings are taken to be types already.
    """
    if isinstance(texts[0], list):
        forms: list = list(chain.from_iterable(texts))  # type: ignore[arg-type]
        return forms, numpy.arange(len(forms))
    if isinstance(texts[0], Words):
        forms = list(chain.from_iterable(text.forms for text in texts))  # type: ignore[union-attr]
        numbers = {form: number for number, form in enumerate(dict.fromkeys(forms))}
        return list(numbers), numpy.fromiter(map(numbers.__getitem__, forms), "int64", len(forms))
    docs: Sequence[Doc] = texts  # type: ignore[assignment]
    orths, types = numpy.unique(
        numpy.concatenate([doc.to_array(ORTH) for doc in docs]), return_inverse=True
    )
    if all(doc.vocab is docs[0].vocab for doc in docs):
        return list(map(docs[0].vocab.strings.__getitem__, orths.tolist())), types
    known = {token.orth: token.text for doc in docs for token in doc}
    return [known[orth] for orth in orths.tolist()], types


class RowCache:
    """Remembers `lookup(word)`: the word's table rows, in one or more bags.

    With a `modulus`, `lookup` gives hashes, which wrap around a table of that size.
    """

    def __init__(self, lookup: Callable[[str], list[list[int]]], modulus: int = 0) -> None:
        self.lookup = lookup
        self.modulus = modulus
        self.known: dict[str, tuple[bytes, bytes]] = {}

    def __call__(self, docs: list[Doc], dropout: float = 0.0) -> tuple[numpy.ndarray, ...]:
        """The rows of each distinct word's bags, the bags' sizes, and each token's word."""
        if len(self.known) > _CACHED_TYPES:
            self.known = {}
        known = self.known
        words, types = distinct_words(docs)
        entries = [known.get(word) or known.setdefault(word, self._pack(word)) for word in words]
        rows = numpy.frombuffer(b"".join([packed for packed, _ in entries]), "uint64")
        sizes = numpy.frombuffer(b"".join([packed for _, packed in entries]), "int64")
        rows = (rows % numpy.uint64(self.modulus) if self.modulus else rows).astype("int64")
        if dropout:
            kept = numpy.random.random(len(rows)) >= dropout
            owning_bags = numpy.repeat(numpy.arange(len(sizes)), sizes)
            rows, sizes = rows[kept], numpy.bincount(owning_bags[kept], minlength=len(sizes))
        # Torch wants arrays that it may write to.
        return rows, sizes.copy(), types

    def _pack(self, word: str) -> tuple[bytes, bytes]:
        bags = self.lookup(word)
        return array("Q", sum(bags, [])).tobytes(), array("Q", list(map(len, bags))).tobytes()


def embed_docs(
    model: Model, cache: Callable, docs: list[Doc], is_train: bool, row_dropout: float = 0.0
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
