"""The added features of DiSA+Feature (section 6.4): indicators and component counts."""

from collections.abc import Callable

import numpy
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from spacy_discourse.corpora.brat import COMPONENTS_KEY
from spacy_discourse.layout.tokens import text_of, token_offsets
from spacy_discourse.models.disa.model import Essay

from .indicators import INDICATORS

_COUNTS = 4


@registry.architectures("disa.ArgumentFeatures.v1")
def build_argument_features(lang: str) -> Model[list[Essay], Floats2d]:
    width = len(INDICATORS[lang]) + _COUNTS
    return Model("argument_features", _forward, dims={"nO": width}, attrs={"lang": lang})


def _forward(model: Model, essays: list[Essay], is_train: bool) -> tuple[Floats2d, Callable]:
    rows = [row for essay in essays for row in _essay_rows(essay, model.attrs["lang"])]
    return model.ops.asarray2f(rows), lambda _: []


def _essay_rows(essay: Essay, lang: str) -> list[list[float]]:
    """Where the Doc has no gold components, every sentence counts as one."""
    text, (starts, ends) = text_of(essay.doc), token_offsets(essay.doc)
    edges = numpy.cumsum([0, *essay.lengths])
    starts, ends = starts[essay.tokens[edges[:-1]]], ends[essay.tokens[edges[1:] - 1]]
    counted = numpy.full(len(starts), True)
    if COMPONENTS_KEY in essay.doc.spans:
        counted = numpy.isin(starts, [span.start_char for span in essay.doc.spans[COMPONENTS_KEY]])
    rows = []
    for number, (start, end) in enumerate(zip(starts, ends, strict=True)):
        near = counted & numpy.equal(essay.paragraphs, essay.paragraphs[number])
        before, after = near[:number].sum(), near[number + 1 :].sum()
        cues = [float(bool(cue.search(text[start:end]))) for cue in INDICATORS[lang].values()]
        rows.append([*cues, numpy.log1p(before), numpy.log1p(after), before == 0, after == 0])
    return rows
