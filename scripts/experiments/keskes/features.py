"""The features of section 4 and the n-grams of section 5, as sparse matrices."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import CountVectorizer

from spacy_discourse.arabic.lexicon import bundled_lexicon

from .analyses import ANALYSERS, analyse
from .documents import Document

CHUNK = "CHUNK"


def character_ngrams(word: str, length: int) -> list[str]:
    """The word's edges count as characters, which tells a prefix from the same letters inside."""
    marked = f"<{word}>"
    return [marked[start : start + length] for start in range(len(marked) - length + 1)]


def word_ngrams(forms: Sequence[str], length: int) -> Iterator[list[str]]:
    """For each token, the runs of words that include it, each with the token's place in it."""
    padded = [""] * (length - 1) + list(forms) + [""] * (length - 1)
    runs = [" ".join(padded[start : start + length]) for start in range(len(padded) - length + 1)]
    for index in range(len(forms)):
        yield [f"{place} {run}" for place, run in enumerate(runs[index : index + length])]


class Features:
    """A row for each token of the documents. Each feature's columns are made on first use."""

    def __init__(self, documents: Sequence[Document], cache: Path) -> None:
        self.documents = documents
        self.cache = cache
        self.forms = [form for document in documents for form in document.forms]
        self.classes = numpy.array([x for document in documents for x in document.gold_classes()])
        self.document_numbers = numpy.repeat(range(len(documents)), list(map(len, documents)))
        self._columns: dict[str, csr_matrix] = {}
        self._morphology: dict[str, dict[str, dict[str, str]]] = {}

    def matrix(self, names: Sequence[str], longest_ngram: int) -> csr_matrix:
        lengths = range(1, longest_ngram + 1)
        names = [*names, *(f"{kind} {n}" for kind in ("characters", "words") for n in lengths)]
        for name in names:
            if name not in self._columns:
                vectorizer = CountVectorizer(analyzer=list, binary=True, dtype=numpy.float32)
                self._columns[name] = vectorizer.fit_transform(self._values(name))
        return hstack([self._columns[name] for name in names], format="csr")

    def _values(self, name: str) -> list[list[str]]:
        source, _, detail = name.partition(" ")
        if source == "characters":
            # The empty string keeps the vocabulary from being empty where all words are short.
            return [character_ngrams(form, int(detail)) or [""] for form in self.forms]
        if source == "words":
            return [row for one in self.documents for row in word_ngrams(one.forms, int(detail))]
        if source in ANALYSERS:
            analyses = self._analyses(source)
            return [[analyses[form][detail]] for form in self.forms]
        if name == CHUNK:
            return [[place] for one in self.documents for place in one.chunk_places]
        return [[str(row[name])] for row in self._lexicon_rows]

    def _analyses(self, analyser: str) -> dict[str, dict[str, str]]:
        if analyser not in self._morphology:
            found = analyse(analyser, self.forms, self.cache)
            self._morphology[analyser] = {word: x.article_features() for word, x in found.items()}
        return self._morphology[analyser]

    @cached_property
    def _lexicon_rows(self) -> list[dict[str, int]]:
        """As in the article, every classifier looks words up by the lemmas of C2's analyser."""
        analyses = self._analyses("buckwalter")

        def lemmas(word: str) -> list[str]:
            return [lemma] if (lemma := analyses[word]["LEMMA"]) else []

        lexicon = bundled_lexicon()
        return [
            row for one in self.documents for row in lexicon.article_features(one.forms, lemmas)
        ]
