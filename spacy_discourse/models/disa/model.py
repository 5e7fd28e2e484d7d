"""DiSA (Song et al. 2020) as a Thinc model: from essays to a row of logits for each unit."""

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
from ..tok2vec import READS_TYPES, READS_WORDS, Tok2Vec, output_width, split_rows
from ..torch_layer import build_module, module_of, torch_layer
from .clause_context import places_in_sentence
from .likeness import Tokens, likeness_features
from .network import Design, Network
from .parts import Part
from .plain_text import plain_words
from .positions import sentence_places


class Essay(NamedTuple):
    """A Doc and the sentences or clauses to label in it, each of at least one token."""

    doc: Doc
    # The token numbers of all sentences, end to end, and how many each has.
    tokens: numpy.ndarray
    lengths: list[int]
    # For each sentence, a number that it shares with the others of its paragraph.
    paragraphs: list[int]
    # The token numbers of the title.
    title: range = range(0)
    # For each clause, whether it is the first of its sentence. None if the units are sentences.
    opens_sentence: numpy.ndarray | None = None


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


def reads_clauses(model: DiSA) -> bool:
    """Whether the model was initialized on clauses, which its weights remember."""
    network = module_of(model.get_ref("network")) if "network" in model.ref_names else None
    return bool(network and network.context)


def _init(model: DiSA, X: list[Essay] | None = None, Y: Floats2d | None = None) -> None:
    if Y is not None:
        model.set_dim("nO", Y.shape[1], force=True)
    build_module(
        model.get_ref("network"),
        inputs=output_width(model.get_ref("tok2vec"), [essay.doc for essay in X] if X else None),
        features=model.get_ref("features").get_dim("nO") if "features" in model.ref_names else 0,
        labels=model.get_dim("nO"),
        clauses=bool(X) and X[0].opens_sentence is not None,  # type: ignore[index]
    )


def _forward(
    likeness: bool, title: bool, model: DiSA, essays: list[Essay], is_train: bool
) -> tuple[Floats2d, Callable]:
    words, tokens, backprop_words = _word_vectors(model, essays, is_train)
    lengths = [length for essay in essays for length in essay.lengths]
    counts = [len(essay.lengths) for essay in essays if essay.lengths]
    paragraphs = numpy.array([x for essay in essays for x in essay.paragraphs])
    places = sentence_places(paragraphs, counts)
    echoes = _likeness(essays, places, title) if likeness else None
    features = model.get_ref("features").predict(essays) if "features" in model.ref_names else None
    inputs: tuple = (words, tokens, lengths, counts, places, echoes, features)
    if marks := [x.opens_sentence for x in essays if x.opens_sentence is not None and x.lengths]:
        opens, sentences = numpy.concatenate(marks), [int(own.sum()) for own in marks]
        inputs += (places_in_sentence(opens), sentence_places(paragraphs[opens], sentences))
    logits, backprop = model.get_ref("network")(inputs, is_train)
    return logits, lambda d_logits: backprop_words(backprop(d_logits))


def _word_vectors(
    model: DiSA, essays: list[Essay], is_train: bool
) -> tuple[Floats2d, numpy.ndarray, Callable]:
    """A table of vectors, and the row in it of each token of the sentences."""
    tok2vec, docs = model.get_ref("tok2vec"), [essay.doc for essay in essays]
    if tok2vec.attrs.get(READS_TYPES) and not is_train:
        spellings, types = distinct_words(docs)
        return tok2vec.predict([spellings])[0], types[_token_rows(essays)], lambda _: []
    texts: list = docs
    if tok2vec.attrs.get(READS_WORDS):
        texts = [
            plain_words(x.doc, x.tokens, numpy.repeat(x.paragraphs, x.lengths)) for x in essays
        ]
        rows = numpy.flatnonzero(numpy.concatenate([text.is_word for text in texts]))
    else:
        rows = _token_rows(essays)
    vectors, backprop = tok2vec(texts, is_train)
    table, sizes = model.ops.flatten([x for x in vectors if len(x)]), list(map(len, texts))
    return table, rows, lambda d_table: backprop(split_rows(model, d_table, sizes))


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
