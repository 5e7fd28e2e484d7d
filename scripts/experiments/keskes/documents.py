"""Labelled documents as sequences of words and punctuation marks."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_discourse.annotations import (
    EDUS_KEY,
    PARAGRAPHS_KEY,
    Range,
    Unit,
    label_by_nesting,
    units_of,
)
from spacy_discourse.arabic.words import read_words
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.files.sources import CorpusError

from .token_classes import classes_of


@dataclass
class Document:
    """`paragraphs` count tokens; `starts`, `ends` and `edus` count characters."""

    text: str
    genre: str
    edus: list[Unit]
    forms: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    paragraphs: list[Range] = field(default_factory=list)
    # Each token's place in its chunk, where there is a tree to tell.
    chunk_places: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.forms)

    def gold_classes(self) -> list[int]:
        ranges = (
            (bisect_right(self.ends, edu.start), bisect_left(self.starts, edu.end))
            for edu in self.edus
        )
        return classes_of(ranges, len(self))

    def decode(
        self, classes: Sequence[int], bracket: Callable[[Sequence[int]], list[Range]]
    ) -> list[Unit]:
        """The EDUs that `bracket` finds in each paragraph's classes."""
        return label_by_nesting(
            (self.starts[start + first], self.ends[start + after - 1])
            for start, end in self.paragraphs
            for first, after in bracket(classes[start:end])
        )


def document_of(doc: Doc) -> Document:
    edus = label_by_nesting(unit[:2] for unit in units_of(doc.spans[EDUS_KEY]))
    document = Document(doc.text, doc.user_data.get("genre", ""), edus)
    for paragraph in units_of(doc.spans[PARAGRAPHS_KEY]):
        words = read_words(document.text, paragraph[:2])
        document.paragraphs.append((len(document), len(document) + len(words)))
        document.forms += words.forms
        document.starts += words.starts.tolist()
        document.ends += words.ends.tolist()
    return document


def read_documents(path: Path) -> list[Document]:
    docs = load_docs(path, Vocab())
    for number, doc in enumerate(docs, start=1):
        if EDUS_KEY not in doc.spans or PARAGRAPHS_KEY not in doc.spans:
            problem = (
                f"Doc {number} lacks EDUs or paragraphs. Make it with `spacy discourse convert`."
            )
            raise CorpusError(path, None, problem)
    return [document_of(doc) for doc in docs]


def fingerprint(documents: Iterable[Document]) -> str:
    """Of texts and labels alone, so that converting a corpus again does not change it."""
    content = [(one.text, one.genre, [edu[:2] for edu in one.edus]) for one in documents]
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]
