"""From scores to EDUs that are always well nested."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

from ..annotations import EMBEDDED, TOP_LEVEL, Unit
from .paragraph_words import Words
from .paragraphs import strip_range


class Interruption(NamedTuple):
    """A run of embedded EDUs: its first word, and the word at which its host resumes."""

    start: int
    resume: int
    probability: float = 1.0


def gap_numbers(words: Words) -> numpy.ndarray:
    """How many real words precede each position. Positions with one number are rivals."""
    return words.is_word.cumsum() - words.is_word


def allowed_positions(words: Words) -> numpy.ndarray:
    """Where an EDU may start or resume: with a real word before it and one after."""
    gaps = gap_numbers(words)
    return words.can_start & (gaps > 0) & (gaps < words.is_word.sum())


def best_starts(
    gaps: numpy.ndarray, allowed: numpy.ndarray, probabilities: numpy.ndarray, threshold: float
) -> tuple[numpy.ndarray, numpy.ndarray]:
    """The starts and their probabilities, at most one between two real words.

    The arrays may hold any number of paragraphs, laid end to end.
    """
    positions = numpy.flatnonzero(allowed)
    gaps, scores = gaps[positions], probabilities[positions]
    totals = numpy.minimum(numpy.bincount(gaps, scores), 1.0)
    order = numpy.lexsort((-scores, gaps))
    best = order[numpy.diff(gaps[order], prepend=-1) > 0]
    best = best[totals[gaps[best]] >= threshold]
    return positions[best], totals[gaps[best]]


def choose_interruptions(words: Words, candidates: Sequence[Interruption]) -> list[Interruption]:
    """The likeliest candidates that neither cross nor share an edge."""
    if not candidates:
        return []
    gaps = gap_numbers(words).tolist()
    # +1 where a chosen interruption opens and -1 where it closes.
    edges = numpy.zeros(gaps[-1] + 1, dtype="int64")
    chosen = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.probability):
        first, last = gaps[candidate.start], gaps[candidate.resume]
        if first >= last or edges[first] or edges[last]:
            continue
        depth = edges[first:last].cumsum()
        if depth[-1] == 0 and depth.min() == 0:
            edges[first], edges[last] = 1, -1
            chosen.append(candidate)
    return chosen


def build_edus(
    text: str, words: Words, starts: dict[int, float], interruptions: Sequence[Interruption] = ()
) -> list[tuple[Unit, float]]:
    """A paragraph's EDUs in order, each with the probability of its start.

    Every interruption opens at one of `starts`. A start where a host resumes is dropped.
    """
    opening = {interruption.start for interruption in interruptions}
    resuming = {interruption.resume for interruption in interruptions}
    positions = list(starts)
    if resuming:
        gaps = gap_numbers(words)
        taken = set(gaps[list(resuming)].tolist())
        positions = [start for start in positions if gaps[start] not in taken]

    edus, stack = [], [(words.paragraph[0], 1.0)]

    def close(offset: int) -> None:
        start, score = stack.pop()
        edus.append(
            (Unit(*strip_range(text, start, offset), EMBEDDED if stack else TOP_LEVEL), score)
        )

    for position in sorted([*positions, *resuming]):
        offset = int(words.starts[position])
        if position not in opening:
            close(offset)
        if position not in resuming:
            stack.append((offset, starts[position]))
    close(words.paragraph[1])
    return sorted(edus)
