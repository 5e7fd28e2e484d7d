"""DiSA (Song et al. 2020): from essays to a row of logits for each sentence."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy
from spacy.attrs import IS_ALPHA, IS_STOP, LOWER
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..embed.word_types import distinct_words
from ..tok2vec import Tok2Vec, output_width, split_rows
from ..torch_layer import build_module, torch_layer
from .element_encoder import Classifier
from .likeness import Tokens, likeness_features
from .parts import Part, build_likeness, build_transitions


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


@registry.architectures("spacy_discourse.DiSA.v1")
def build_disa(
    tok2vec: Tok2Vec,
    sentence_encoder: Part,
    positions: Part | None,
    element_encoder: Part | None,
    element_attention: Part | None,
    content_attention: Part | None,
    dropout: float = 0.0,
    features: Model[list[Essay], Floats2d] | None = None,
) -> DiSA:
    """With no positions and no attention, this is the article's HBiLSTM baseline.

    `features` gives each sentence a row of fixed numbers, which is joined to its vector.
    With no `element_encoder`, the classifier reads the sentence vectors themselves.
    """
    # spaCy fills a saved config with the component's defaults, so additions that were arguments
    # here would switch themselves on in pipelines saved without them.
    wanted = element_encoder.attrs.get("additions", {}) if element_encoder else {}
    parts: dict[str, Any] = {
        "tok2vec": tok2vec,
        "sentence_encoder": sentence_encoder,
        "positions": positions,
        "likeness": build_likeness(wanted["title"]) if wanted.get("likeness") else None,
        "features": features,
        "element_encoder": element_encoder,
        "element_attention": element_attention,
        "content_attention": content_attention,
        "classifier": torch_layer(Classifier),
        "transitions": build_transitions() if wanted.get("transitions") else None,
    }
    chosen = {name: True for name in ("shortcut", "span_starts") if wanted.get(name)}
    present = {name: layer for name, layer in parts.items() if layer is not None}
    return Model(
        "disa",
        _forward,
        init=_init,
        layers=list(present.values()),
        refs=present,
        dims={"nO": None},
        attrs={"settings": {"parts": list(present), "dropout": dropout, **chosen}},
    )


def sentence_places(paragraphs: list[int]) -> numpy.ndarray:
    """(sentences, 3, 2): the global, paragraph and local index from 1, each with its total."""
    return _places(numpy.array(paragraphs, dtype="int64"), [len(paragraphs)] if paragraphs else [])


def _places(paragraphs: numpy.ndarray, counts: list[int]) -> numpy.ndarray:
    """`sentence_places` for essays of `counts` sentences, laid end to end."""
    sizes = numpy.array(counts, dtype="int64")
    numbers = numpy.arange(len(paragraphs))
    first = numpy.repeat(sizes.cumsum() - sizes, sizes)
    total = numpy.repeat(sizes, sizes)
    opens = (numbers == first) | (paragraphs != numpy.roll(paragraphs, 1))
    rank = opens.cumsum() - 1
    columns = [
        *(numbers - first + 1, total),
        *(rank - rank[first] + 1, rank[first + total - 1] - rank[first] + 1),
        *(numbers - numbers[opens][rank] + 1, numpy.bincount(rank)[rank]),
    ]
    return numpy.stack(columns, axis=1).astype("float32").reshape(-1, 3, 2)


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
    prepare("likeness", content)
    joined = content
    if "features" in model.ref_names:
        joined += model.get_ref("features").get_dim("nO")
    element = prepare("element_encoder", joined) or joined
    settings, labels = model.attrs["settings"], model.get_dim("nO")
    features = prepare("element_attention", element) + prepare("content_attention", content)
    features += element + joined * settings.get("shortcut", 0)
    classifier = Classifier(features, labels + settings.get("span_starts", 0), settings["dropout"])
    build_module(model.get_ref("classifier"), classifier)
    prepare("transitions", labels)


def _forward(model: DiSA, essays: list[Essay], is_train: bool) -> tuple[Floats2d, Callable]:
    ops, xp, labels = model.ops, model.ops.xp, model.get_dim("nO")
    counts = [len(essay.lengths) for essay in essays if essay.lengths]
    lengths = [length for essay in essays for length in essay.lengths]
    host_places = _places(numpy.array([x for essay in essays for x in essay.paragraphs]), counts)
    places = xp.asarray(host_places)

    def run(name: str, *inputs: Any) -> tuple[Floats2d, Callable]:
        if name in model.ref_names:
            return model.get_ref(name)(inputs, is_train)
        if name in ("positions", "likeness", "element_encoder", "transitions"):
            return inputs[0], lambda gradient: gradient
        return ops.alloc2f(len(lengths), 0), lambda gradient: 0

    if not is_train and _reads_types(model):
        spellings, types = distinct_words([essay.doc for essay in essays])
        (words,) = model.get_ref("tok2vec").predict([spellings])
        types = xp.asarray(types[_token_rows(essays)])
        content, backprop_content = run("sentence_encoder", words, lengths, types)
    else:
        words, backprop_words = _sentence_words(model, essays, is_train)
        content, backprop_content = run("sentence_encoder", words, lengths)
    placed, backprop_placed = run("positions", content, places, ops.asarray1f(lengths))
    likened, backprop_likened = run("likeness", placed, _likeness(model, essays, host_places))
    if "features" in model.ref_names:
        likened = xp.hstack([likened, model.get_ref("features").predict(essays)])
    element, backprop_element = run("element_encoder", likened, counts)
    alpha_e, backprop_alpha_e = run("element_attention", element, counts)
    alpha_c, backprop_alpha_c = run("content_attention", content, counts)
    shortcut = likened if model.attrs["settings"].get("shortcut") else likened[:, :0]
    features = [alpha_e, alpha_c, element, shortcut]
    scores, backprop_scores = run("classifier", xp.hstack(features))
    logits, backprop_logits = run("transitions", ops.as_contig(scores[:, :labels]), places, counts)

    def backprop(d_output: Floats2d) -> list[Doc]:
        d_logits = backprop_logits(ops.as_contig(d_output[:, :labels]))
        d_features = backprop_scores(xp.hstack([d_logits, d_output[:, labels:]]))
        edges = numpy.cumsum([part.shape[1] for part in features[:-1]]).tolist()
        d_alpha_e, d_alpha_c, d_element, d_shortcut = map(
            ops.as_contig, xp.split(d_features, edges, axis=1)
        )
        d_likened = backprop_element(d_element + backprop_alpha_e(d_alpha_e))
        d_likened = d_likened + d_shortcut if d_shortcut.size else d_likened
        d_placed = backprop_likened(ops.as_contig(d_likened[:, : placed.shape[1]]))
        d_content = backprop_placed(d_placed) + backprop_alpha_c(d_alpha_c)
        return backprop_words(backprop_content(d_content))

    return xp.hstack([logits, scores[:, labels:]]), backprop


def _reads_types(model: DiSA) -> bool:
    """Whether a word has one vector wherever it stands, and the encoder can make use of that."""
    names = model.get_ref("tok2vec").name, model.get_ref("sentence_encoder").name
    return names == ("piece_embed", "ConvolutionalEncoder")


def _token_rows(essays: list[Essay]) -> numpy.ndarray:
    """The sentences' tokens, numbered through all the Docs."""
    firsts = numpy.cumsum([0, *(len(essay.doc) for essay in essays)])
    return numpy.concatenate([essay.tokens + firsts[number] for number, essay in enumerate(essays)])


def _likeness(model: DiSA, essays: list[Essay], places: numpy.ndarray) -> Floats2d | None:
    if "likeness" not in model.ref_names:
        return None
    essays = [essay for essay in essays if essay.lengths]
    tables = [essay.doc.to_array([LOWER, IS_ALPHA, IS_STOP]) for essay in essays]
    rows = [table[essay.tokens] for table, essay in zip(tables, essays, strict=True)]
    sentences = [numpy.arange(len(places)).repeat([x for essay in essays for x in essay.lengths])]
    if model.get_ref("likeness").attrs["title"]:
        rows += [
            table[x.title.start : x.title.stop] for table, x in zip(tables, essays, strict=True)
        ]
        sentences.append(-1 - numpy.arange(len(essays)).repeat([len(x.title) for x in essays]))
    keys, is_alpha, is_stop = numpy.concatenate(rows).T
    tokens = Tokens(keys, is_alpha > 0, is_stop > 0, numpy.concatenate(sentences))
    return model.ops.xp.asarray(likeness_features(tokens, places))


def _sentence_words(model: DiSA, essays: list[Essay], is_train: bool) -> tuple[Floats2d, Callable]:
    """The vectors of every sentence's tokens, end to end."""
    ops, sizes = model.ops, [len(essay.doc) for essay in essays]
    vectors, backprop_vectors = model.get_ref("tok2vec")([essay.doc for essay in essays], is_train)
    table = ops.flatten([rows for rows in vectors if len(rows)])
    rows = ops.xp.asarray(_token_rows(essays), dtype="int32")

    def backprop(d_words: Floats2d) -> list[Doc]:
        d_table = ops.alloc2f(*table.shape)
        ops.scatter_add(d_table, rows, ops.as_contig(d_words))
        return backprop_vectors(split_rows(model, d_table, sizes))

    return table[rows], backprop
