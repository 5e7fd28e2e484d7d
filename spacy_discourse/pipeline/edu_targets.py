"""What the segmenter learns from a reference Doc: its EDUs, or a teacher's probabilities."""

from typing import NamedTuple

import numpy
from spacy.tokens import SpanGroup

from ..annotations import find_interruptions, units_of


class EduTargets(NamedTuple):
    """Word numbers count through all the paragraphs of one Doc."""

    is_start: numpy.ndarray
    start_probabilities: numpy.ndarray
    # Rows of start, resumption and probability.
    resumptions: numpy.ndarray


def read_targets(group: SpanGroup, text: str, word_ends: numpy.ndarray) -> EduTargets:
    """Gold is aligned by character offset, so the reference may have any tokens."""
    units = units_of(group)
    soft = group.attrs.get("probabilities") or {
        "starts": [(unit.start, 1.0) for unit in units],
        "resumptions": [(*run, 1.0) for run in find_interruptions(units, text)],
    }

    def word_at(offsets: object) -> numpy.ndarray:
        return word_ends.searchsorted(numpy.asarray(offsets), side="right")

    # The extra cell takes offsets past the last word.
    is_start = numpy.zeros(len(word_ends) + 1, dtype=bool)
    is_start[word_at([unit.start for unit in units])] = True
    starts = numpy.array(soft["starts"], dtype="float64").reshape(-1, 2)
    probabilities = numpy.bincount(word_at(starts[:, 0]), starts[:, 1], minlength=len(is_start))
    resumptions = numpy.array(soft["resumptions"], dtype="float64").reshape(-1, 3)
    resumptions[:, :2] = word_at(resumptions[:, :2])
    return EduTargets(is_start[:-1], probabilities[:-1].clip(0, 1), resumptions)
