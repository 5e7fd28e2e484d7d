"""DiSA (Song et al. 2020) as a Thinc model: from essays to a row of logits for each sentence."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy
from spacy.attrs import IS_ALPHA, IS_STOP, LOWER
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..embed.word_types import distinct_words
from ..tok2vec import READS_TYPES, Tok2Vec, output_width, split_rows
from ..torch_layer import build_module, torch_layer
from .likeness import Tokens, likeness_features
from .network import Design, Network
from .parts import Part
from .positions import sentence_places


class Essay(NamedTuple):
    """A Doc and the sentences to label in it, each of at least one token."""

    doc: Doc
    # The token numbers of all sentences, end to end, and how many each has.
    tokens: numpy.ndarray
    lengths: list[int]
    # For each sentence, a number that it shares with the others of its paragraph.
    paragraphs: list[int]
    # The token numbers of the title.
    title: range = range(0)


DiSA = Model[list[Essay], Floats2d]


@registry.architectures("spacy_discourse.DiSA.v2")
def build_disa(
    tok2vec: Tok2Vec,
    sentence_encoder: Part,
    positions: Part | None,
    element_encoder: Part | None,
    element_attention: Part | None,
    content_attention: Part | None,
    dropout: float = 0.0,
    features: Model[list[Essay], Floats2d] | None = None,
    likeness: bool = False,
    title: bool = False,
    shortcut: bool = False,
    transitions: bool = False,
    span_starts: bool = False,
) -> DiSA:
    """docs/discourse-elements.md explains the parts and the switches.

    With no positions and no attention, this is the article's HBiLSTM baseline.
    `features` gives each sentence a row of fixed numbers, which is joined to its vector.
    """
    parts = (sentence_encoder, positions, element_encoder, element_attention, content_attention)
    design = Design(*parts, dropout, likeness, shortcut, transitions, span_starts)
    layers: dict[str, Model] = {"tok2vec": tok2vec, **({"features": features} if features else {})}
    layers["network"] = torch_layer(partial(Network, design))
    return Model(
        "disa",
        partial(_forward, likeness, title),
        init=_init,
        layers=list(layers.values()),
        refs=dict(layers),
        dims={"nO": None},
    )


def _init(model: DiSA, X: list[Essay] | None = None, Y: Floats2d | None = None) -> None:
    if Y is not None:
        model.set_dim("nO", Y.shape[1], force=True)
    build_module(
        model.get_ref("network"),
        inputs=output_width(model.get_ref("tok2vec"), [essay.doc for essay in X] if X else None),
        features=model.get_ref("features").get_dim("nO") if "features" in model.ref_names else 0,
        labels=model.get_dim("nO"),
    )


def _forward(
    likeness: bool, title: bool, model: DiSA, essays: list[Essay], is_train: bool
) -> tuple[Floats2d, Callable]:
    words, tokens, backprop_words = _word_vectors(model, essays, is_train)
    lengths = [length for essay in essays for length in essay.lengths]
    counts = [len(essay.lengths) for essay in essays if essay.lengths]
    places = sentence_places(numpy.array([x for essay in essays for x in essay.paragraphs]), counts)
    echoes = _likeness(essays, places, title) if likeness else None
    features = model.get_ref("features").predict(essays) if "features" in model.ref_names else None
    logits, backprop = model.get_ref("network")(
        (words, tokens, lengths, counts, places, echoes, features), is_train
    )
    return logits, lambda d_logits: backprop_words(backprop(d_logits))


def _word_vectors(
    model: DiSA, essays: list[Essay], is_train: bool
) -> tuple[Floats2d, numpy.ndarray, Callable]:
    """A table of vectors, and the row in it of each token of the sentences."""
    tok2vec, docs = model.get_ref("tok2vec"), [essay.doc for essay in essays]
    if tok2vec.attrs.get(READS_TYPES) and not is_train:
        spellings, types = distinct_words(docs)
        return tok2vec.predict([spellings])[0], types[_token_rows(essays)], lambda _: []
    vectors, backprop = tok2vec(docs, is_train)
    table, sizes = model.ops.flatten([x for x in vectors if len(x)]), list(map(len, docs))
    return table, _token_rows(essays), lambda d_table: backprop(split_rows(model, d_table, sizes))


def _token_rows(essays: list[Essay]) -> numpy.ndarray:
    """The sentences' tokens, numbered through all the Docs."""
    firsts = numpy.cumsum([0, *(len(essay.doc) for essay in essays)])
    return numpy.concatenate([essay.tokens + firsts[number] for number, essay in enumerate(essays)])


def _likeness(essays: list[Essay], places: numpy.ndarray, title: bool) -> numpy.ndarray:
    essays = [essay for essay in essays if essay.lengths]
    tables = [essay.doc.to_array([LOWER, IS_ALPHA, IS_STOP]) for essay in essays]
    rows = [table[essay.tokens] for table, essay in zip(tables, essays, strict=True)]
    sentences = [numpy.arange(len(places)).repeat([x for essay in essays for x in essay.lengths])]
    if title:
        rows += [
            table[x.title.start : x.title.stop] for table, x in zip(tables, essays, strict=True)
        ]
        sentences.append(-1 - numpy.arange(len(essays)).repeat([len(x.title) for x in essays]))
    keys, is_alpha, is_stop = numpy.concatenate(rows).T
    tokens = Tokens(keys, is_alpha > 0, is_stop > 0, numpy.concatenate(sentences))
    return likeness_features(tokens, places)
