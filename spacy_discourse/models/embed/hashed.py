"""An embedding layer over any features that can be computed from a word's spelling."""

from collections.abc import Callable
from functools import partial

from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..tok2vec import Tok2Vec
from ..torch_layer import build_module, torch_layer
from .feature_bags import FeatureBags
from .word_types import RowCache, embed_docs

# A word's features, in the same number of bags for every word.
WordFeatures = Callable[[str], list[list[str]]]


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


def _hashes(features: WordFeatures, word: str) -> list[list[int]]:
    return [list(map(hash_string, bag)) for bag in features(word)]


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
            "cache": RowCache(partial(_hashes, features), rows),
            "reads_forms": True,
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
    return embed_docs(model, model.attrs["cache"], docs, is_train, model.attrs["feature_dropout"])
