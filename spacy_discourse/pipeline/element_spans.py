"""An essay's labelled sentences and whole elements, from its decoded rows."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy
from spacy.tokens import Doc, SpanGroup

from ..annotations import OTHER, Range, Unit, store_scores
from ..layout.essays import EssayLayout
from ..layout.tokens import set_spans
from ..models.disa.runs import spread
from .element_decoding import Decoded
from .element_inputs import ElementPrediction

_STOP = re.compile(r"[.!?…]")
# A text with fewer stops than one in this many characters has no sentences of its own.
_RUNS_ON = 400


class Labelled(NamedTuple):
    """Stretches of text, each with its label's number and a row of scores whose highest that is."""

    ranges: list[Range]
    labels: list[int]
    scores: numpy.ndarray


def label_units(
    prediction: ElementPrediction, decoded: Decoded | None, labels: Sequence[str]
) -> Labelled:
    """Each unit gets the label of most of it. Where stops are lacking, elements end sentences."""
    layout, rows = prediction[:2]
    if decoded is None:
        return _with_margins(_margins(layout), None, labels)
    opens = numpy.diff(rows.units, prepend=-1) > 0
    if not opens.all() and layout.new_sentences and _lacks_stops(layout):
        opens[decoded.runs.firsts] = True
    pooled = _pool(prediction, decoded, numpy.flatnonzero(opens))
    return _with_margins(_margins(layout), pooled, labels)


def label_runs(
    prediction: ElementPrediction, decoded: Decoded | None, labels: Sequence[str]
) -> Labelled:
    pooled = decoded and _pool(prediction, decoded, decoded.runs.firsts)
    return _with_margins(_whole_margins(prediction.layout), pooled, labels)


def write_spans(
    doc: Doc, key: str, found: Labelled, labels: Sequence[str], *, keep_scores: bool
) -> SpanGroup:
    units = [Unit(*x, labels[i]) for x, i in zip(found.ranges, found.labels, strict=True)]
    group = set_spans(doc, key, units)
    if keep_scores:
        store_scores(group, found.scores.tolist(), labels, [unit.start for unit in units])
    return group


def teaching_rows(prediction: ElementPrediction, decoded: Decoded, knows_starts: bool) -> list:
    """What element_targets.py reads from a teacher's Doc."""
    values = decoded.probabilities
    if knows_starts and prediction.starts is not None:
        values = numpy.column_stack([values, numpy.exp(-numpy.logaddexp(0, -prediction.starts))])
    pairs = zip(prediction.rows.ranges.tolist(), values.tolist(), strict=True)
    return [(start, end, own) for (start, end), own in pairs]


def _lacks_stops(layout: EssayLayout) -> bool:
    start, end = layout.units[layout.body[0]][0], layout.units[layout.body[-1]][1]
    return len(_STOP.findall(layout.text, start, end)) < (end - start) // _RUNS_ON


def _pool(prediction: ElementPrediction, decoded: Decoded, firsts: numpy.ndarray) -> Labelled:
    """Join the rows from each of `firsts` to the next."""
    ranges, probabilities = prediction.rows.ranges, decoded.probabilities
    sizes = numpy.diff(ranges).astype("float32")
    chosen = spread(decoded.runs, len(ranges))[:, None] == numpy.arange(probabilities.shape[1])
    best = numpy.add.reduceat(chosen * sizes, firsts).argmax(axis=1)
    scores = numpy.add.reduceat(probabilities * sizes, firsts) / numpy.add.reduceat(sizes, firsts)
    # Where decoding has overruled the likeliest label, the chosen one is raised just above it.
    own = numpy.arange(len(best)), best
    gaps = scores.max(axis=1) - scores[own]
    scores[own] += gaps * 1.01 + (scores.argmax(axis=1) != best) * 1e-5
    scores /= scores.sum(axis=1, keepdims=True)
    ends = ranges[numpy.append(firsts[1:], len(ranges)) - 1, 1]
    edges = list(zip(ranges[firsts, 0].tolist(), ends.tolist(), strict=True))
    return Labelled(edges, best.tolist(), scores)


def _margins(layout: EssayLayout) -> list[Range]:
    inner = set(layout.body)
    return [unit for number, unit in enumerate(layout.units) if number not in inner]


def _whole_margins(layout: EssayLayout) -> list[Range]:
    """Neighbours in one paragraph are joined."""
    inner, starts = set(layout.body), [start for start, _ in layout.paragraphs]
    stretches = groupby(
        enumerate(layout.units), lambda x: None if x[0] in inner else bisect_right(starts, x[1][0])
    )
    groups = ([unit for _, unit in own] for paragraph, own in stretches if paragraph is not None)
    return [(units[0][0], units[-1][1]) for units in groups]


def _with_margins(ranges: list[Range], body: Labelled | None, labels: Sequence[str]) -> Labelled:
    if body and not ranges:
        return body
    best = [labels.index(OTHER)] * len(ranges)
    scores = numpy.eye(len(labels), dtype="float32")[best]
    if body:
        ranges, best = ranges + body.ranges, best + body.labels
        scores = numpy.concatenate([scores, body.scores])
    order = sorted(range(len(ranges)), key=ranges.__getitem__)
    return Labelled([ranges[i] for i in order], [best[i] for i in order], scores[order])
