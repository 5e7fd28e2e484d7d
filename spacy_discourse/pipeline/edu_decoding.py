"""From the segmenter's scores to each Doc's EDUs and sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy
import torch

from ..annotations import TOP_LEVEL, Range, Unit
from ..layout.nesting import Interruption, best_starts, build_edus, choose_interruptions
from ..layout.paragraph_words import Words
from ..layout.sentences import find_sentences
from ..models.edus.tagger import sentence_logits, start_logits
from .edu_batch import WordBatch
from .edu_targets import EduLabels

# Smaller probabilities are not worth storing for a student.
_NEGLIGIBLE = 0.01


class EduPrediction(NamedTuple):
    """One Doc's result, by character offset."""

    text: str
    paragraphs: list[Range]
    edus: list[tuple[Unit, float]]
    # Where sentences start. None if the model has not learned them.
    sentences: list[int] | None
    probabilities: EduLabels

    def sentence_starts(self) -> list[int]:
        """The model's, or else the top-level EDUs at which the rule finds one."""
        if self.sentences is not None:
            return self.sentences
        found = {x for each in find_sentences(self.text, self.paragraphs) for x, _ in each}
        return [x.start for x, _ in self.edus if x.label == TOP_LEVEL and x.start in found]


@dataclass(frozen=True)
class EduDecoder:
    threshold: float
    nesting_threshold: float
    reach: int
    knows_sentences: bool
    keep_probabilities: bool = False
    # What calibration adds to the logits.
    start_offset: float = 0.0
    nesting_offset: float = 0.0
    sentence_offset: float = 0.0

    def __call__(self, batch: WordBatch, outputs: torch.Tensor) -> list[EduPrediction]:
        starts = (start_logits(outputs) + self.start_offset).sigmoid().numpy() * batch.allowed
        sentences = (sentence_logits(outputs) + self.sentence_offset).sigmoid().numpy()
        sentences *= batch.allowed & self.knows_sentences
        # Whatever opens a sentence opens an EDU.
        starts = numpy.maximum(starts, sentences)
        chosen, confidence = best_starts(batch.gaps, batch.allowed, starts, self.threshold)
        opens = numpy.bincount(batch.gaps, sentences)[batch.gaps[chosen]] >= 0.5
        logits = batch.score_resumptions(outputs, chosen, self.reach)
        logits[:, 0] -= self.nesting_offset
        resumptions = logits.softmax(dim=1).numpy()
        rows_of = pairwise(chosen.searchsorted(batch.firsts).tolist())
        scored = zip(batch.firsts.tolist(), rows_of, strict=False)
        predictions = []
        for text, of_doc in zip(batch.texts, batch.words, strict=True):
            found = EduPrediction(text, [], [], [] if self.knows_sentences else None, {})
            for words, (first, edges) in zip(of_doc, scored, strict=False):
                rows, own = slice(*edges), slice(first, first + len(words))
                positions, table = chosen[rows] - first, resumptions[rows]
                scores = dict(zip(positions.tolist(), confidence[rows].tolist(), strict=True))
                candidates = list(self._interruptions(positions, table))
                edus = build_edus(text, words, scores, choose_interruptions(words, candidates))
                found.paragraphs.append(words.paragraph)
                found.edus.extend(edus)
                if found.sentences is not None:
                    wanted = {words.paragraph[0], *words.starts[positions[opens[rows]]].tolist()}
                    found.sentences.extend(
                        x.start for x, _ in edus if x.start in wanted and x.label == TOP_LEVEL
                    )
                if self.keep_probabilities:
                    _record_nesting(found.probabilities, words, positions, table)
                    _record(found.probabilities, "starts", words, starts[own])
                    if self.knows_sentences:
                        _record(found.probabilities, "sentences", words, sentences[own])
            predictions.append(found)
        return predictions

    def _interruptions(self, starts: numpy.ndarray, table: numpy.ndarray) -> Iterator[Interruption]:
        for row in numpy.flatnonzero(1 - table[:, 0] > self.nesting_threshold).tolist():
            start = int(starts[row])
            yield Interruption(start, start + 1 + int(table[row, 1:].argmax()), 1 - table[row, 0])


def _record(kept: EduLabels, kind: str, words: Words, probabilities: numpy.ndarray) -> None:
    positions = numpy.flatnonzero(probabilities > _NEGLIGIBLE)
    values = probabilities[positions].astype("float64").round(2).tolist()
    kept.setdefault(kind, []).extend(zip(words.starts[positions].tolist(), values, strict=True))


def _record_nesting(
    kept: EduLabels, words: Words, starts: numpy.ndarray, table: numpy.ndarray
) -> None:
    rows, columns = numpy.nonzero(table[:, 1:] > _NEGLIGIBLE)
    offsets = words.starts[starts[rows]], words.starts[starts[rows] + columns + 1]
    values = table[rows, columns + 1].astype("float64").round(2)
    fields = (field.tolist() for field in (*offsets, values))
    kept.setdefault("resumptions", []).extend(zip(*fields, strict=True))
