"""What the embedding layers share: working out each word type's table rows only once."""

from collections.abc import Callable, Sequence
from itertools import chain, filterfalse
from operator import itemgetter
from typing import Any

import numpy
from spacy.attrs import ORTH
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ...layout.paragraph_words import Words
from ..tok2vec import split_rows

_CACHED_TYPES = 200_000
# More would fill the cache with their features, and set off the garbage collector.
_TYPES_AT_ONCE = 160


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
    """Remembers `lookup(word)`: a word's table rows, in as many bags as any other word's.

    With a `modulus`, `lookup` gives strings, whose hashes wrap around a table of that size.
    """

    def __init__(self, lookup: Callable[[str], list[list[Any]]], modulus: int = 0) -> None:
        self.lookup = lookup
        self.modulus = modulus
        # A word's rows and its bags' sizes, in bytes, which the garbage collector never visits.
        self.known: dict[str, tuple[bytes, bytes]] = {}

    def __call__(self, docs: list[Doc], dropout: float = 0.0) -> tuple[numpy.ndarray, ...]:
        """The rows of each distinct word's bags, the bags' sizes, and each token's word."""
        if len(self.known) > _CACHED_TYPES:
            self.known = {}
        known = self.known
        words, types = distinct_words(docs)
        unknown = list(filterfalse(known.__contains__, words))
        for first in range(0, len(unknown), _TYPES_AT_ONCE):
            known.update(self._pack(unknown[first : first + _TYPES_AT_ONCE]))
        entries = list(map(known.__getitem__, words))
        rows, sizes = (
            numpy.frombuffer(b"".join(map(itemgetter(field), entries)), "int32").astype("int64")
            for field in (0, 1)
        )
        if dropout:
            kept = numpy.random.random(len(rows)) >= dropout
            owning_bags = numpy.repeat(numpy.arange(len(sizes)), sizes)
            rows, sizes = rows[kept], numpy.bincount(owning_bags[kept], minlength=len(sizes))
        return rows, sizes, types

    def _pack(self, words: list[str]) -> dict[str, tuple[bytes, bytes]]:
        bags = list(chain.from_iterable(map(self.lookup, words)))
        sizes = numpy.fromiter(map(len, bags), "int32", len(bags)).reshape(len(words), -1)
        found = chain.from_iterable(bags)
        if self.modulus:
            rows = numpy.fromiter(map(hash_string, found), "uint64") % numpy.uint64(self.modulus)
        else:
            rows = numpy.fromiter(found, "uint64")
        packed, ends = rows.astype("int32").tobytes(), (4 * sizes.sum(axis=1).cumsum()).tolist()
        parts = map(packed.__getitem__, map(slice, [0, *ends], ends))
        counts = sizes.view(f"V{sizes[0].nbytes}").ravel().tolist()
        return dict(zip(words, zip(parts, counts, strict=True), strict=True))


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
