"""What the segmenter learns from a reference Doc: its labels, or a teacher's probabilities."""

from collections.abc import Sequence
from typing import cast

import numpy
import torch
from spacy.attrs import SENT_START
from spacy.tokens import Doc
from torch.nn.functional import binary_cross_entropy_with_logits

from ..annotations import find_interruptions, units_of
from ..layout.essays import has_sentences
from ..layout.tokens import token_offsets
from ..models.edus.tagger import sentence_logits, start_logits
from .edu_batch import WordBatch, join_arrays

# Rows of character offsets and then a probability, under "starts", "resumptions" (a start, and
# where its host resumes) and "sentences". What a reference does not know is absent.
EduLabels = dict[str, list[tuple]]
_OFFSETS = {"starts": 1, "resumptions": 2, "sentences": 1}


def is_labelled_text(reference: Doc, spans_key: str) -> bool:
    """Whether it has its labels by offset, as `training.edu_variants.labelled_text` makes it."""
    return isinstance(reference.cats.get(spans_key), dict)


def read_labels(reference: Doc, spans_key: str, text: str) -> EduLabels:
    if is_labelled_text(reference, spans_key):
        return cast(EduLabels, reference.cats[spans_key])
    group, labels = reference.spans.get(spans_key), EduLabels()
    if group is not None:
        if given := group.attrs.get("probabilities"):
            return given
        units = units_of(group)
        labels["starts"] = [(unit.start, 1.0) for unit in units]
        labels["resumptions"] = [(*run, 1.0) for run in find_interruptions(units, text)]
    if has_sentences(reference):
        opening = token_offsets(reference)[0][reference.to_array(SENT_START) == 1]
        labels["sentences"] = [(offset, 1.0) for offset in opening.tolist()]
    return labels


class EduTargets:
    """Each Doc's labels, aligned by character offset, so a reference may have any tokens."""

    def __init__(self, labels: Sequence[EduLabels], batch: WordBatch) -> None:
        self.batch = batch
        ends = [join_arrays([words.ends for words in of_doc], "int64") for of_doc in batch.words]
        sizes = list(map(len, ends))
        # The texts are laid end to end, so that the whole batch is aligned at once.
        shifts = numpy.cumsum([0, *(len(text) + 1 for text in batch.texts)])[:-1]
        word_ends = join_arrays(ends, "int64") + shifts.repeat(sizes)
        places = _nearest_allowed(batch)
        # For each kind of label: the words for which it is known, and its rows by word number.
        self.known, self._rows = {}, {}
        for kind, width in _OFFSETS.items():
            self.known[kind] = numpy.repeat([kind in x for x in labels], sizes) & batch.allowed
            of_docs = [x.get(kind, ()) for x in labels]
            rows = numpy.array([row for x in of_docs for row in x], "float64").reshape(
                -1, width + 1
            )
            offsets = rows[:, :-1].astype("int64") + shifts.repeat(list(map(len, of_docs)))[:, None]
            words = places[word_ends.searchsorted(offsets, side="right")]
            kept = (words >= 0).all(axis=1)
            self._rows[kind] = words[kept], rows[kept, -1]

    def loss(self, outputs: torch.Tensor, reach: int, nesting_weight: float) -> torch.Tensor:
        """Cross-entropy, for each word of the batch."""
        starts, sentences = self._by_word("starts"), self._by_word("sentences")
        loss = self._binary(start_logits(outputs), starts, "starts")
        loss = loss + self._binary(sentence_logits(outputs), sentences, "sentences")
        nesting = self._nesting(outputs, starts >= 0.5, reach)
        return (loss + nesting_weight * nesting) / self.batch.size

    def _by_word(self, kind: str) -> numpy.ndarray:
        words, probabilities = self._rows[kind]
        totals = numpy.bincount(words[:, 0], probabilities, minlength=self.batch.size)
        return totals.clip(0, 1).astype("float32")

    def _binary(self, logits: torch.Tensor, wanted: numpy.ndarray, kind: str) -> torch.Tensor:
        known = self.known[kind]
        return binary_cross_entropy_with_logits(
            logits[torch.from_numpy(known)], torch.from_numpy(wanted[known]), reduction="sum"
        )

    def _nesting(self, outputs: torch.Tensor, is_start: numpy.ndarray, reach: int) -> torch.Tensor:
        words, probabilities = self._rows["resumptions"]
        start, resume = words.T
        kept = is_start[start] & (start < resume) & (resume <= start + reach)
        kept &= resume < self.batch.limits[start]
        starts = numpy.flatnonzero(is_start)
        wanted = numpy.zeros((len(starts), 1 + reach), dtype="float32")
        cells = starts.searchsorted(start[kept]), (resume - start)[kept]
        numpy.add.at(wanted, cells, probabilities[kept])
        wanted[:, 0] = (1 - wanted.sum(axis=1)).clip(min=0)
        found = self.batch.score_resumptions(outputs, starts, reach).log_softmax(dim=1)
        return -(torch.from_numpy(wanted) * found).sum()


def _nearest_allowed(batch: WordBatch) -> numpy.ndarray:
    """For each word, where an EDU may start between the same two real words, or else -1.

    The extra cell takes offsets past the last word.
    """
    allowed = numpy.flatnonzero(batch.allowed)
    of_gap = numpy.full(batch.size + 1, -1)
    of_gap[batch.gaps[allowed[::-1]]] = allowed[::-1]
    places = numpy.append(of_gap[batch.gaps], -1)
    places[allowed] = allowed
    return places
