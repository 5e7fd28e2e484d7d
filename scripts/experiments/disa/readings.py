"""Other ways to show essays to a DiSA model. Each still gives a row for each sentence."""

from collections.abc import Callable

import numpy
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from spacy_discourse.models.disa.model import DiSA, Essay

# From essays to those that the model reads, and whether each sentence of those is to be labelled.
Reading = Callable[[list[Essay]], tuple[list[Essay], list[bool]]]


def title_first(essays: list[Essay]) -> tuple[list[Essay], list[bool]]:
    """The title is a first sentence, in a paragraph of its own, and gets no label."""
    read, labelled = [], []
    for essay in essays:
        if essay.title:
            tokens = numpy.concatenate([essay.title, essay.tokens])
            lengths, paragraphs = [len(essay.title), *essay.lengths], [-1, *essay.paragraphs]
            read.append(Essay(essay.doc, tokens, lengths, paragraphs))
            labelled.append(False)
        else:
            read.append(essay)
        labelled += [True] * len(essay.lengths)
    return read, labelled


def sentences_alone(essays: list[Essay]) -> tuple[list[Essay], list[bool]]:
    """Each sentence is a text of its own, so that an encoder sees nothing around it."""
    read = []
    for essay in essays:
        for numbers in numpy.split(essay.tokens, numpy.cumsum(essay.lengths)[:-1]):
            tokens = [essay.doc[number] for number in numbers.tolist()]
            words, spaces = [x.text for x in tokens], [bool(x.whitespace_) for x in tokens]
            doc = Doc(essay.doc.vocab, words, spaces)
            read.append(Essay(doc, numpy.arange(len(doc)), [len(doc)], [0]))
    return read, [True] * len(read)


def with_reading(disa: DiSA, reading: Reading) -> DiSA:
    """`disa` must be initialized."""

    def forward(model: DiSA, essays: list[Essay], is_train: bool) -> tuple[Floats2d, Callable]:
        read, labelled = reading(essays)
        logits, backprop_disa = disa(read, is_train)
        rows = model.ops.asarray1i(numpy.flatnonzero(labelled).tolist())

        def backprop(d_rows: Floats2d) -> list[Essay]:
            d_logits = model.ops.alloc2f(*logits.shape)
            d_logits[rows] = d_rows
            return backprop_disa(d_logits)

        return logits[rows], backprop

    return Model("reading", forward, layers=[disa], dims={"nO": disa.get_dim("nO")})
