"""An embedding layer over any features that can be computed from a word's spelling."""

from collections.abc import Callable
from functools import cache, partial
from operator import itemgetter

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor, nn

from ..tok2vec import READS_WORDS, Tok2Vec
from ..torch_layer import Module, build_module, torch_layer
from .word_types import RowCache, embed_docs

# A word's features, in the same number of bags for every word.
WordFeatures = Callable[[str], list[list[str]]]
# The table is stored larger than it is used, so it learns more slowly than the layers above.
# Adam takes a full step for a row that it has seen once, and would memorise rare words.
_TABLE_SCALE = 0.2


@registry.misc("spacy_discourse.AffixFeatures.v1")
def make_affix_features() -> WordFeatures:
    return affix_features


def affix_features(word: str) -> list[list[str]]:
    """Features that suit any language: the word, its case, its affixes and its trigrams."""
    case = "digit" if word[0].isdigit() else "upper" if word[0].isupper() else "lower"
    marked = f"<{word[:30].lower()}>"
    return [[f"word={marked}", f"case={case}"], list(_affixes_and_trigrams(len(marked))(marked))]


@cache
def _affixes_and_trigrams(length: int) -> Callable[[str], tuple[str, ...]]:
    affixes = [part for size in (2, 3, 4, 5) for part in (slice(size), slice(-size, None))]
    return itemgetter(*affixes, *(slice(start, start + 3) for start in range(1, length - 3)))


@registry.architectures("spacy_discourse.HashedWordEmbed.v1")
def build_hashed_word_embed(
    features: WordFeatures,
    width: int,
    rows: int = 65536,
    table_width: int = 64,
    feature_dropout: float = 0.0,
) -> Tok2Vec:
    """`feature_dropout` hides features in training, as an unknown word does afterwards."""
    table = partial(FeatureBags, rows, table_width, len(features("a")), width)
    return Model(
        "hashed_word_embed",
        partial(_forward, feature_dropout),
        init=_init,
        layers=[torch_layer(table)],
        dims={"nO": width},
        attrs={"cache": RowCache(features, rows), READS_WORDS: True},
    )


def _init(model: Tok2Vec, X: object = None, Y: object = None) -> None:
    build_module(model.layers[0])


def _forward(
    feature_dropout: float, model: Tok2Vec, docs: list[Doc], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    return embed_docs(model, model.attrs["cache"], docs, is_train, feature_dropout)


class FeatureBags(Module):
    def __init__(self, rows: int, table_width: int, bags: int, width: int) -> None:
        super().__init__()
        self.bags = bags
        self.table = nn.EmbeddingBag(rows, table_width, mode="sum")
        nn.init.normal_(self.table.weight, std=0.03 / _TABLE_SCALE)
        self.mix = nn.Sequential(nn.Linear(bags * table_width, width), nn.LayerNorm(width))

    def forward(self, features: Tensor, sizes: Tensor, types: Tensor) -> Tensor:
        """Compute each word type once and hand it to its tokens.

        features: every bag's rows, end to end. sizes: (types * bags). types: (tokens).
        Returns (tokens, width).
        """
        weights = sizes.clamp(min=1).float().rsqrt() * _TABLE_SCALE
        sums = self.table(features, sizes.cumsum(0) - sizes) * weights[:, None]
        vectors = self.mix(sums.view(-1, self.bags * sums.shape[1]))
        return vectors.index_select(0, types)
