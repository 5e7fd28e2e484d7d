"""A `tok2vec` of an embedding layer and a BiLSTM, whose results do not depend on the batch."""

from collections.abc import Callable
from functools import partial

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from .bilstm import BiLSTM
from .torch_layer import build_module, torch_layer

Tok2Vec = Model[list[Doc], list[Floats2d]]
# What a `tok2vec` may declare in its `attrs`, to be given less. The first takes `Words` as well as
# Docs. The second gives a word one vector wherever it stands, and takes lists of word types.
READS_WORDS, READS_TYPES = "reads_words", "reads_types"
# Any layer may keep a function here, which its component calls with it once weights are loaded.
AFTER_LOADING = "after_loading"


@registry.architectures("spacy_discourse.BiLSTMTok2Vec.v1")
def build_bilstm_tok2vec(
    embed: Tok2Vec, width: int, depth: int = 2, dropout: float = 0.0
) -> Tok2Vec:
    return Model(
        "bilstm_tok2vec",
        _forward,
        init=_init,
        layers=[embed, torch_layer(partial(BiLSTM, width=width, depth=depth, dropout=dropout))],
        dims={"nO": width},
        attrs={READS_WORDS: embed.attrs.get(READS_WORDS, False)},
    )


@registry.misc("spacy_discourse.UpperLayers.v1")
def count_upper_layers(layers: int, frozen: int) -> int:
    """For a config that says how many of an encoder's layers stay as they are. One must learn."""
    return max(1, layers - frozen)


def output_width(tok2vec: Tok2Vec, docs: list[Doc] | None) -> int:
    """Initialize a `tok2vec` and return its width, which a transformer only shows by running."""
    tok2vec.initialize(X=docs)
    return tok2vec.predict(docs)[0].shape[1] if docs else tok2vec.get_dim("nO")


def split_rows(model: Model, rows: Floats2d, lengths: list[int]) -> list[Floats2d]:
    return model.ops.unflatten(rows, model.ops.asarray1i(lengths))


def _init(model: Tok2Vec, X: list[Doc] | None = None, Y: object = None) -> None:
    embed, lstm = model.layers
    build_module(lstm, inputs=output_width(embed, X))


def _forward(model: Tok2Vec, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    embed, lstm = model.layers
    lengths = [len(doc) for doc in docs]
    if not any(lengths):
        return [model.ops.alloc2f(0, model.get_dim("nO")) for _ in docs], lambda _: []
    vectors, backprop_embed = embed(docs, is_train)
    states, backprop_lstm = lstm((model.ops.flatten(vectors), lengths), is_train)

    def backprop(d_states: list[Floats2d]) -> list[Doc]:
        d_vectors = backprop_lstm(model.ops.flatten(d_states))
        return backprop_embed(split_rows(model, d_vectors, lengths))

    return split_rows(model, states, lengths), backprop
