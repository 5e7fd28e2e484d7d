"""An embedding layer over any features that can be computed from a word's spelling."""

from collections.abc import Callable

import numpy
from spacy.attrs import ORTH
from spacy.strings import hash_string
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from .bilstm import Tok2Vec, split_rows
from .torch_layer import build_module, torch_layer
from .torch_modules.feature_bags import FeatureBags

# A word's features, in the same number of bags for every word.
WordFeatures = Callable[[str], list[list[str]]]

_CACHED_TYPES = 200_000


@registry.misc("spacy_discourse.AffixFeatures.v1")
def make_affix_features() -> WordFeatures:
    return affix_features


def affix_features(word: str) -> list[list[str]]:
    """Features that suit any language: the word, its case, its affixes and its trigrams."""
    case = "digit" if word[0].isdigit() else "upper" if word[0].isupper() else "lower"
    marked = f"<{word[:30].lower()}>"
    affixes = [part for size in (2, 3, 4, 5) for part in (marked[:size], marked[-size:])]
    trigrams = [marked[start : start + 3] for start in range(1, len(marked) - 3)]
    return [[f"word={marked}", f"case={case}"], affixes + trigrams]


class _Hasher:
    """Turns word types into table rows, and remembers recent ones."""

    def __init__(self, features: WordFeatures, rows: int) -> None:
        self.features = features
        self.rows = rows
        self.known: dict[int, tuple[bytes, bytes]] = {}

    def __call__(self, doc: Doc, orths: list[int]) -> tuple[numpy.ndarray, numpy.ndarray]:
        if len(self.known) > _CACHED_TYPES:
            self.known = {}
        known, strings = self.known, doc.vocab.strings
        for orth in orths:
            if orth not in known:
                bags = self.features(strings[orth])
                rows = [hash_string(feature) % self.rows for bag in bags for feature in bag]
                known[orth] = _pack(rows), _pack([len(bag) for bag in bags])
        packed_rows, packed_sizes = zip(*map(known.__getitem__, orths), strict=True)
        return _unpack(packed_rows), _unpack(packed_sizes)


def _pack(numbers: list[int]) -> bytes:
    return numpy.array(numbers, dtype="int32").tobytes()


def _unpack(packed: tuple[bytes, ...]) -> numpy.ndarray:
    return numpy.frombuffer(b"".join(packed), dtype="int32").astype("int64")


@registry.architectures("spacy_discourse.HashedWordEmbed.v1")
def build_hashed_word_embed(
    features: WordFeatures,
    width: int,
    rows: int = 65536,
    table_width: int = 64,
    feature_dropout: float = 0.0,
) -> Tok2Vec:
    """`feature_dropout` hides features in training, as an unknown word does afterwards."""
    return Model(
        "hashed_word_embed",
        _forward,
        init=_init,
        layers=[torch_layer(FeatureBags)],
        dims={"nO": width},
        attrs={
            "hasher": _Hasher(features, rows),
            "feature_dropout": feature_dropout,
            "settings": {
                "rows": rows,
                "table_width": table_width,
                "bags": len(features("a")),
                "width": width,
            },
        },
    )


def _init(model: Tok2Vec, X: object = None, Y: object = None) -> None:
    build_module(model.layers[0], FeatureBags(**model.attrs["settings"]))


def _forward(model: Tok2Vec, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    lengths = [len(doc) for doc in docs]
    if not any(lengths):
        return [model.ops.alloc2f(0, model.get_dim("nO")) for _ in docs], lambda _: []
    orths = numpy.concatenate([doc.to_array(ORTH) for doc in docs])
    distinct, types = numpy.unique(orths, return_inverse=True)
    try:
        features, sizes = model.attrs["hasher"](docs[0], distinct.tolist())
    except KeyError:
        raise ValueError("The Docs of one batch must share a Vocab.") from None
    if is_train and (rate := model.attrs["feature_dropout"]):
        kept = numpy.random.random(len(features)) >= rate
        bags = numpy.repeat(numpy.arange(len(sizes)), sizes)
        features, sizes = features[kept], numpy.bincount(bags[kept], minlength=len(sizes))
    inputs = tuple(model.ops.asarray(array) for array in (features, sizes, types))
    vectors, backprop_bags = model.layers[0](inputs, is_train)

    def backprop(d_vectors: list[Floats2d]) -> list[Doc]:
        backprop_bags(model.ops.flatten(d_vectors))
        return []

    return split_rows(model, vectors, lengths), backprop
