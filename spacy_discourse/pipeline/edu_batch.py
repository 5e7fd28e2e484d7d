"""Docs cut into paragraphs of words, numbered through a whole batch."""

from collections.abc import Sequence
from typing import Any

import numpy
import torch
from spacy.tokens import Doc

from ..layout.paragraph_words import WordFinder
from ..layout.paragraphs import Convention, doc_paragraphs
from ..layout.tokens import text_of, token_offsets
from ..models.edus.tagger import resumption_logits


class WordBatch:
    def __init__(self, docs: Sequence[Doc], find_words: WordFinder, convention: Convention) -> None:
        self.docs = docs
        self.texts = [text_of(doc) for doc in docs]
        self.words = [
            find_words(doc, text, doc_paragraphs(doc, text, convention))
            for doc, text in zip(docs, self.texts, strict=True)
        ]
        self.paragraphs = [words for of_doc in self.words for words in of_doc]
        lengths = numpy.array([len(words) for words in self.paragraphs], dtype="int64")
        # The number of each paragraph's first word, and then of all the words.
        self.firsts = numpy.concatenate([[0], lengths.cumsum()])
        self.size = int(self.firsts[-1])
        # For each word: where its paragraph ends, how many real words precede it in the batch,
        # and whether an EDU may start or resume at it.
        self.limits = self.firsts[1:].repeat(lengths)
        is_word = join_arrays([words.is_word for words in self.paragraphs], bool)
        before = numpy.concatenate([[0], is_word.cumsum()])
        self.gaps = before[:-1]
        self.allowed = join_arrays([words.can_start for words in self.paragraphs], bool)
        self.allowed &= self.gaps > before[self.firsts[:-1]].repeat(lengths)
        self.allowed &= self.gaps < before[self.limits]

    def token_rows(self) -> numpy.ndarray:
        """For each word, the number in the batch of the token in which it starts."""
        rows, first = [], 0
        for doc, of_doc in zip(self.docs, self.words, strict=True):
            starts, _ = token_offsets(doc)
            rows += [first + starts.searchsorted(words.starts, "right") - 1 for words in of_doc]
            first += len(doc)
        return join_arrays(rows, "int64")

    def score_resumptions(
        self, outputs: torch.Tensor, starts: numpy.ndarray, reach: int
    ) -> torch.Tensor:
        starts_, limits, allowed = map(
            torch.from_numpy, (starts, self.limits[starts], self.allowed)
        )
        return resumption_logits(outputs, starts_, limits, allowed, reach)


def join_arrays(arrays: list[numpy.ndarray], dtype: Any) -> numpy.ndarray:
    return numpy.concatenate([numpy.empty(0, dtype), *arrays])
