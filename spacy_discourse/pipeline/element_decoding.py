"""From the model's logits to an essay's labels, with the settings that `calibrate` has fitted."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy
from thinc.api import NumpyOps

from ..annotations import OTHER
from ..models.disa.runs import Clauses, Decoder, Runs, best_labels, find_runs
from .element_inputs import ElementPrediction

# A decoder's settings for each label, and the one for all, before any are fitted.
BY_LABEL = {"bias": 0.0, "split": 0.0, "weakest": 0.0}
_JOINING = 0.5
_LEAD_IN_TOKENS = 4
softmax = NumpyOps().softmax


class Decoded(NamedTuple):
    """One essay's rows, as in its `ElementPrediction`."""

    probabilities: numpy.ndarray
    runs: Runs


def load_decoder(saved: Mapping[str, Any], labels: Sequence[str]) -> Decoder:
    """Settings are saved by label, so that they stay right when labels are added."""
    by_label: dict[str, Any] = {
        name: numpy.array([saved.get(name, {}).get(label, usual) for label in labels])
        for name, usual in BY_LABEL.items()
    }
    return Decoder(**by_label, joining=saved.get("joining", _JOINING))


def save_decoder(decoder: Decoder, labels: Sequence[str]) -> dict[str, Any]:
    return {
        name: dict(zip(labels, value.round(3).tolist(), strict=True)) if name in BY_LABEL else value
        for name, value in decoder._asdict().items()
    }


def join_essays(predictions: Sequence[ElementPrediction], cfg: Mapping[str, Any]) -> Clauses:
    """The rows of essays that have any."""
    starts, lead_ins = [], []
    for layout, rows, _, logits in predictions:
        if logits is None or not cfg.get("knows_starts"):
            paragraphs = numpy.zeros(len(layout.units), dtype="int64")
            paragraphs[layout.body] = layout.body_paragraphs
            logits = numpy.where(numpy.diff(paragraphs[rows.units], prepend=-1), 1.0, -1.0)
        steps = numpy.diff(rows.units, prepend=-2, append=-2)
        # No element goes on across a heading or a note.
        starts.append(numpy.where(steps[:-1] > 1, numpy.inf, logits))
        lead_ins.append((steps[:-1] > 0) & (steps[1:] == 0) & (rows.tokens <= _LEAD_IN_TOKENS))
    return Clauses(
        softmax(numpy.concatenate([x.logits for x in predictions]) / cfg["temperature"]),
        numpy.concatenate(starts),
        numpy.concatenate([x.rows.tokens for x in predictions]),
        numpy.concatenate(lead_ins),
        [len(x.logits) for x in predictions],
    )


def decode(
    predictions: Sequence[ElementPrediction], cfg: Mapping[str, Any], *, clauses: bool
) -> list[Decoded]:
    """For essays that have a body. A sentence simply takes its likeliest label."""
    if not predictions:
        return []
    joined = join_essays(predictions, cfg)
    if clauses:
        decoder = load_decoder(cfg.get("decoder", {}), cfg["labels"])
        runs = find_runs(joined, best_labels(joined, decoder), decoder, cfg["labels"].index(OTHER))
    else:
        best = joined.probabilities.argmax(axis=1)
        firsts = numpy.flatnonzero((joined.starts > 0) | (best != numpy.roll(best, 1)))
        runs = Runs(firsts, best[firsts])
    edges = numpy.cumsum([0, *joined.counts])
    cuts = runs.firsts.searchsorted(edges)
    return [
        Decoded(joined.probabilities[start:end], Runs(runs.firsts[a:b] - start, runs.labels[a:b]))
        for start, end, a, b in zip(edges, edges[1:], cuts, cuts[1:], strict=False)
    ]
