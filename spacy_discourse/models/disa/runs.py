"""From the scores of clauses to whole elements."""

from typing import NamedTuple

import numpy

from ..sequences import by_step


class Clauses(NamedTuple):
    """The clauses of some essays, laid end to end."""

    probabilities: numpy.ndarray
    # The log-odds that an element starts at each. Infinite where one must.
    starts: numpy.ndarray
    words: numpy.ndarray
    # Whether each is a few words that open a longer sentence, as "First of all," is.
    lead_ins: numpy.ndarray
    # How many each essay has.
    counts: list[int]


class Decoder(NamedTuple):
    """What `calibrate` fits. The arrays have a number for each label."""

    # Added to the label's log-probability.
    bias: numpy.ndarray
    # The log-odds above which one element ends and another with the same label starts.
    split: numpy.ndarray
    # An element that is less sure than this is left unlabelled.
    weakest: numpy.ndarray
    # What it costs to change label where no element is thought to start.
    joining: float


class Runs(NamedTuple):
    """Each element's first clause, and its label's number."""

    firsts: numpy.ndarray
    labels: numpy.ndarray


def best_labels(clauses: Clauses, decoder: Decoder) -> numpy.ndarray:
    """Each clause's label, by Viterbi's algorithm."""
    rows, sizes = by_step(clauses.counts)
    gains = (numpy.log(clauses.probabilities + 1e-9) + decoder.bias) * clauses.words[:, None] ** 0.5
    costs = (decoder.joining * numpy.logaddexp(0, -clauses.starts))[rows, None]
    scores, firsts = gains[rows], numpy.cumsum([0, *sizes]).tolist()
    steps = list(zip(firsts, firsts[1:], sizes[1:], strict=False))
    stays = numpy.zeros(scores.shape, dtype=bool)
    for last, first, size in steps:
        before, now = scores[last : last + size], slice(first, first + size)
        changed = numpy.maximum.reduce(before, axis=1, keepdims=True) - costs[now]
        numpy.greater_equal(before, changed, out=stays[now])
        scores[now] += numpy.maximum(before, changed)
    best, cells = scores.argmax(axis=1), numpy.arange(len(rows))
    for last, first, size in reversed(steps):
        later = best[first : first + size]
        numpy.copyto(
            best[last : last + size], later, where=stays[cells[first : first + size], later]
        )
    labels = numpy.empty_like(best)
    labels[rows] = best
    return labels


def find_runs(clauses: Clauses, labels: numpy.ndarray, decoder: Decoder, other: int) -> Runs:
    """Runs of `labels` that tile the clauses. Weak ones get the label `other`."""
    forced = numpy.isposinf(clauses.starts)
    changes = forced | (labels != numpy.roll(labels, 1))
    splits = clauses.starts > decoder.split[labels]
    # A lead-in stays with the clause that it leads to.
    splits &= ~numpy.roll(clauses.lead_ins & (changes | splits), 1)
    firsts = numpy.flatnonzero(changes | splits)
    own = clauses.probabilities[numpy.arange(len(labels)), labels] * clauses.words
    sizes = numpy.add.reduceat(clauses.words, firsts)
    sureness = numpy.add.reduceat(own, firsts) / sizes
    # One word, such as "because", is no element.
    weak = (sureness < decoder.weakest[labels[firsts]]) | (sizes < 2)
    found = numpy.where(weak, other, labels[firsts])
    kept = forced[firsts] | (found != other) | (numpy.roll(found, 1) != other)
    return Runs(firsts[kept], found[kept])


def spread(runs: Runs, clauses: int) -> numpy.ndarray:
    """Each clause's label."""
    return runs.labels.repeat(numpy.diff(runs.firsts, append=clauses))
