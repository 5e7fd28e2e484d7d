"""Fitting the temperature and the decoder to held-out essays."""

from collections.abc import Callable, Iterator, Sequence

import numpy
from spacy.tokens import Doc

from ..annotations import OTHER, element_runs, units_of
from ..models.disa.runs import Clauses, Decoder, Runs, best_labels, find_runs, spread
from ..scoring.element_scores import word_offsets
from .element_decoding import BY_LABEL, softmax
from .element_inputs import ElementPrediction

_TEMPERATURES = numpy.geomspace(0.25, 4.0, 81)
# On fewer essays, a search would fit their noise.
_FEWEST_ESSAYS = 200
_SMALLEST_GAIN = 0.0002
_ROUNDS = 3
_CHOICES = {
    "bias": (-0.6, -0.3, 0.0, 0.3, 0.6),
    "joining": (0.25, 0.5, 1.0, 2.0),
    "split": (-1.0, -0.5, 0.0, 0.5, 1.0),
    "weakest": (0.0, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6),
}


def fit_temperature(logits: numpy.ndarray, wanted: numpy.ndarray) -> float:
    losses = [
        -(wanted * numpy.log(softmax(logits / float(temperature)) + 1e-9)).sum()
        for temperature in _TEMPERATURES
    ]
    return float(_TEMPERATURES[numpy.argmin(losses)])


class RunJudge:
    """The mean of word macro-F1 and the Feedback Prize measure, for many decodings of one corpus.

    The words of all essays are numbered end to end.
    """

    def __init__(
        self,
        predictions: Sequence[ElementPrediction],
        references: Sequence[Doc],
        spans_key: str,
        labels: Sequence[str],
    ) -> None:
        rows, spans, passed = [], [], 0
        for prediction, reference in zip(predictions, references, strict=True):
            offsets = numpy.array(word_offsets(prediction.layout.text))
            rows.append(passed + offsets.searchsorted(prediction.rows.ranges))
            for start, end, label in units_of(element_runs(reference, spans_key)):
                spans.append((*(passed + offsets.searchsorted([start, end])), labels.index(label)))
            passed += len(offsets)
        self.other, self.size = labels.index(OTHER), len(labels)
        self.rows, self.spans = numpy.concatenate(rows), numpy.array(spans)
        words = numpy.full(passed, self.other)
        for start, end, number in spans:
            words[start:end] = number
        # For each label, how many words of each row have it.
        self.shares = numpy.stack(
            [
                numpy.diff(numpy.append(0, (words == x).cumsum())[self.rows])[:, 0]
                for x in range(self.size)
            ]
        )
        self.gold_words = self._count(words)
        self.gold_spans = self._count(self.spans[:, 2])

    def __call__(self, runs: Runs) -> float:
        labels = spread(runs, len(self.rows))
        right = self._count(labels, self.shares[labels, numpy.arange(len(labels))])
        by_word = (
            2 * right / (self._count(labels, numpy.diff(self.rows)[:, 0]) + self.gold_words + 1e-9)
        )

        starts = self.rows[runs.firsts, 0]
        ends = self.rows[numpy.append(runs.firsts[1:], len(self.rows)) - 1, 1]
        # A span that has half of a run's words has its middle.
        nearest = self.spans[self.spans[:, 0].searchsorted((starts + ends) // 2, side="right") - 1]
        shared = numpy.minimum(ends, nearest[:, 1]) - numpy.maximum(starts, nearest[:, 0])
        longer = numpy.maximum(ends - starts, nearest[:, 1] - nearest[:, 0]).clip(min=1)
        matches = self._count(runs.labels, (nearest[:, 2] == runs.labels) & (2 * shared >= longer))
        by_span = 2 * matches / (self._count(runs.labels) + self.gold_spans + 1e-9)
        return float(numpy.delete(by_word + by_span, self.other).sum()) / (2 * self.size - 2 or 1)

    def _count(self, labels: numpy.ndarray, weights: numpy.ndarray | None = None) -> numpy.ndarray:
        return numpy.bincount(labels, weights, self.size)


def fit_decoder(
    clauses: Clauses, judge: Callable[[Runs], float], known: Sequence[Decoder], other: int
) -> Decoder:
    """The best of the `known` decoders, improved one setting at a time."""
    found: dict[tuple, numpy.ndarray] = {}

    def score(decoder: Decoder) -> float:
        if (key := (decoder.joining, *decoder.bias)) not in found:
            found[key] = best_labels(clauses, decoder).astype("int16")
        return judge(find_runs(clauses, found[key], decoder, other))

    best = max(known, key=score)
    highest = score(best)
    for _ in range(_ROUNDS if len(clauses.counts) >= _FEWEST_ESSAYS else 0):
        for name, label, value in _changes(len(best.bias)):
            if label is not None:
                value, changed = getattr(best, name).copy(), value
                value[label] = changed
            if (
                own := score(candidate := best._replace(**{name: value}))
            ) > highest + _SMALLEST_GAIN:
                best, highest = candidate, own
    return best


def _changes(labels: int) -> Iterator[tuple]:
    for name, values in _CHOICES.items():
        for label in range(labels) if name in BY_LABEL else [None]:
            for value in values:
                yield name, label, value
