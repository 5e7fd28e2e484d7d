"""From the segmenter's scores to each Doc's EDUs and sentences."""

from dataclasses import dataclass
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy
import torch

from ..annotations import TOP_LEVEL, Range, Unit
from ..layout.nesting import Interruption, best_starts, build_edus, choose_interruptions
from ..layout.paragraph_words import Words
from ..layout.sentences import find_sentences
from ..models.edus.tagger import sentence_logits, start_logits
from .edu_batch import WordBatch, join_arrays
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
        # A paragraph is too short to pay for calls of NumPy, so these are lists for the batch.
        edges = chosen.searchsorted(batch.firsts)
        places = chosen - batch.firsts[:-1].repeat(numpy.diff(edges))
        positions, scores = places.tolist(), confidence.tolist()
        offsets = join_arrays([words.starts for words in batch.paragraphs], "int64")
        sentence_offsets = numpy.where(opens, offsets[chosen], -1).tolist()
        interruptions = self._interruptions(positions, resumptions)
        scored = zip(batch.firsts.tolist(), starmap(slice, pairwise(edges.tolist())), strict=False)
        predictions = []
        for text, of_doc in zip(batch.texts, batch.words, strict=True):
            found = EduPrediction(text, [], [], [] if self.knows_sentences else None, {})
            for words, (first, rows) in zip(of_doc, scored, strict=False):
                nested = choose_interruptions(words, list(filter(None, interruptions[rows])))
                own_starts = dict(zip(positions[rows], scores[rows], strict=True))
                edus = build_edus(text, words, own_starts, nested)
                found.paragraphs.append(words.paragraph)
                found.edus.extend(edus)
                if found.sentences is not None:
                    wanted = {words.paragraph[0], *sentence_offsets[rows]}
                    found.sentences.extend(
                        x.start for x, _ in edus if x.start in wanted and x.label == TOP_LEVEL
                    )
                if self.keep_probabilities:
                    own = slice(first, first + len(words))
                    _record_nesting(found.probabilities, words, places[rows], resumptions[rows])
                    _record(found.probabilities, "starts", words, starts[own])
                    if self.knows_sentences:
                        _record(found.probabilities, "sentences", words, sentences[own])
            predictions.append(found)
        return predictions

    def _interruptions(self, starts: list[int], table: numpy.ndarray) -> list[Interruption | None]:
        """For each start, the interruption that it opens, if any."""
        found: list[Interruption | None] = [None] * len(starts)
        for row in numpy.flatnonzero(1 - table[:, 0] > self.nesting_threshold).tolist():
            resume = starts[row] + 1 + int(table[row, 1:].argmax())
            found[row] = Interruption(starts[row], resume, 1 - table[row, 0])
        return found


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
