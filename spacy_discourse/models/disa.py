"""DiSA (Song et al. 2020): from essays to a row of logits for each sentence."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from .bilstm import Tok2Vec, output_width, split_rows
from .disa_layers import Part
from .torch_layer import build_module, torch_layer
from .torch_modules.elements import Classifier


class Essay(NamedTuple):
    """A Doc and the sentences to label in it, each of at least one token."""

    doc: Doc
    # The token numbers of all sentences, end to end, and how many each has.
    tokens: numpy.ndarray
    lengths: list[int]
    # For each sentence, a number that it shares with the others of its paragraph.
    paragraphs: list[int]


DiSA = Model[list[Essay], Floats2d]


@registry.architectures("spacy_discourse.DiSA.v1")
def build_disa(
    tok2vec: Tok2Vec,
    sentence_encoder: Part,
    positions: Part | None,
    element_encoder: Part,
    element_attention: Part | None,
    content_attention: Part | None,
    dropout: float = 0.0,
) -> DiSA:
    """With no positions and no attention, this is the article's HBiLSTM baseline."""
    parts: dict[str, Any] = {
        "tok2vec": tok2vec,
        "sentence_encoder": sentence_encoder,
        "positions": positions,
        "element_encoder": element_encoder,
        "element_attention": element_attention,
        "content_attention": content_attention,
        "classifier": torch_layer(Classifier),
    }
    present = {name: layer for name, layer in parts.items() if layer is not None}
    return Model(
        "disa",
        _forward,
        init=_init,
        layers=list(present.values()),
        refs=present,
        dims={"nO": None},
        attrs={"settings": {"parts": list(present), "dropout": dropout}},
    )


def sentence_places(paragraphs: list[int]) -> numpy.ndarray:
    """(sentences, 3, 2): the global, paragraph and local index from 1, each with its total."""
    _, firsts, ranks, sizes = numpy.unique(
        paragraphs, return_index=True, return_inverse=True, return_counts=True
    )
    numbers = numpy.arange(len(paragraphs))
    places = numpy.empty((len(paragraphs), 3, 2), dtype="float32")
    places[:, :, 0] = numpy.stack([numbers, ranks, numbers - firsts[ranks]], axis=1) + 1
    places[:, 0, 1], places[:, 1, 1], places[:, 2, 1] = len(paragraphs), len(sizes), sizes[ranks]
    return places


def _init(model: DiSA, X: list[Essay] | None = None, Y: Floats2d | None = None) -> None:
    def prepare(name: str, inputs: int) -> int:
        if name not in model.ref_names:
            return 0
        part = model.get_ref(name)
        part.set_dim("nI", inputs, force=True)
        return part.initialize().get_dim("nO")

    if Y is not None:
        model.set_dim("nO", Y.shape[1], force=True)
    words = output_width(model.get_ref("tok2vec"), [essay.doc for essay in X] if X else None)
    content = prepare("sentence_encoder", words)
    prepare("positions", content)
    element = prepare("element_encoder", content)
    features = prepare("element_attention", element) + prepare("content_attention", content)
    classifier = Classifier(
        features + element, model.get_dim("nO"), model.attrs["settings"]["dropout"]
    )
    build_module(model.get_ref("classifier"), classifier)


def _forward(model: DiSA, essays: list[Essay], is_train: bool) -> tuple[Floats2d, Callable]:
    ops = model.ops
    counts = [len(essay.lengths) for essay in essays if essay.lengths]
    lengths = [length for essay in essays for length in essay.lengths]
    places = ops.xp.asarray(numpy.concatenate([sentence_places(x.paragraphs) for x in essays]))

    def run(name: str, *inputs: Any) -> tuple[Floats2d, Callable]:
        if name in model.ref_names:
            return model.get_ref(name)(inputs, is_train)
        if name == "positions":
            return inputs[0], lambda gradient: gradient
        return ops.alloc2f(len(lengths), 0), lambda gradient: 0

    words, backprop_words = _sentence_words(model, essays, is_train)
    content, backprop_content = run("sentence_encoder", words, lengths)
    placed, backprop_placed = run("positions", content, places, ops.asarray1f(lengths))
    element, backprop_element = run("element_encoder", placed, counts)
    alpha_e, backprop_alpha_e = run("element_attention", element, counts)
    alpha_c, backprop_alpha_c = run("content_attention", content, counts)
    logits, backprop_logits = run("classifier", ops.xp.hstack([alpha_e, alpha_c, element]))

    def backprop(d_logits: Floats2d) -> list[Doc]:
        edges = [alpha_e.shape[1], alpha_e.shape[1] + alpha_c.shape[1]]
        parts = ops.xp.split(backprop_logits(d_logits), edges, axis=1)
        d_alpha_e, d_alpha_c, d_element = map(ops.as_contig, parts)
        d_placed = backprop_element(d_element + backprop_alpha_e(d_alpha_e))
        d_content = backprop_placed(d_placed) + backprop_alpha_c(d_alpha_c)
        return backprop_words(backprop_content(d_content))

    return logits, backprop


def _sentence_words(model: DiSA, essays: list[Essay], is_train: bool) -> tuple[Floats2d, Callable]:
    """The vectors of every sentence's tokens, end to end."""
    ops, sizes = model.ops, [len(essay.doc) for essay in essays]
    vectors, backprop_vectors = model.get_ref("tok2vec")([essay.doc for essay in essays], is_train)
    table = ops.flatten([rows for rows in vectors if len(rows)])
    firsts = numpy.cumsum([0, *sizes])
    rows = ops.xp.asarray(
        numpy.concatenate([essay.tokens + firsts[number] for number, essay in enumerate(essays)]),
        dtype="int32",
    )

    def backprop(d_words: Floats2d) -> list[Doc]:
        d_table = ops.alloc2f(*table.shape)
        ops.scatter_add(d_table, rows, ops.as_contig(d_words))
        return backprop_vectors(split_rows(model, d_table, sizes))

    return table[rows], backprop
