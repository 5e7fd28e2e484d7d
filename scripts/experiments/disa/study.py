"""One language's runs: train, choose on dev, and score the chosen model once on test."""

import time
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from spacy.training import Example

from scripts.train.cut_embeddings import cut_embeddings
from spacy_discourse.files.sources import CorpusError

from . import argument_features  # noqa: F401  (registers its layer)
from .crf import Judge, train_crf
from .essays import Essays, as_plain_text, read_essays, without_other
from .measures import MACRO_F1, as_matrix, measure
from .systems import BERT, TABLE_WIDTHS, WORD_VECTORS, System
from .training import count_confusions, train
from .vectors import average_pieces, corpus_words, give_vectors, read_package, read_word2vec


class Study:
    """`vectors` is a word2vec file. Without one, words get their vectors from BERT's table."""

    def __init__(self, corpus: Path, lang: str, cache: Path, vectors: Path | None) -> None:
        self.corpus = corpus
        self.lang = lang
        self.cache = cache
        self.vectors = vectors

    @cached_property
    def essays(self) -> Essays:
        essays = read_essays(self.corpus, self.lang)
        if self.vectors:
            give_vectors(essays, read_word2vec(self.vectors, corpus_words(essays)))
            return essays
        table = self.cache / f"table_{self.lang}.safetensors"
        if not table.exists():
            try:
                cut_embeddings(BERT[self.lang], table, TABLE_WIDTHS[self.lang])
            except OSError as error:
                problem = f"it cannot be made ({error}). Check access to Hugging Face."
                raise CorpusError(table, None, problem) from None
        give_vectors(essays, average_pieces(table, corpus_words(essays)))
        return essays

    @cached_property
    def essays_with_word_vectors(self) -> Essays:
        essays = read_essays(self.corpus, self.lang)
        give_vectors(essays, read_package(WORD_VECTORS, corpus_words(essays)))
        return essays

    def run_network(self, system: System, seed: int) -> dict[str, Any]:
        if system.needs_transformers and not find_spec("spacy_transformers"):
            raise SystemExit('Error: BERT needs `pip install ".[transformers]"`. Then run again.')
        essays = self.essays_with_word_vectors if system.word_vectors else self.essays
        start = time.process_time()
        splits = [essays.train, essays.dev, essays.test]
        examples, dev, test = map(without_other, splits) if system.three_classes else splits
        nlp, scores = train(
            system.overrides | {"system.seed": seed},
            essays.nlp.vocab,
            examples,
            lambda nlp: self._macro_f1(partial(count_confusions, nlp), dev),
        )
        result = {"dev": _rounded(scores), "test": as_matrix(count_confusions(nlp, test))}
        if system.also_plain:
            result["plain"] = as_matrix(count_confusions(nlp, as_plain_text(test, nlp)))
        return {**result, "seconds": round(time.process_time() - start)}

    def run_crf(self) -> dict[str, Any]:
        essays, start = self.essays, time.process_time()
        judge, scores = train_crf(essays.train, partial(self._macro_f1, examples=essays.dev))
        result = {"dev": _rounded(scores), "test": as_matrix(judge(essays.test))}
        return {**result, "seconds": round(time.process_time() - start)}

    def _macro_f1(self, judge: Judge, examples: list[Example]) -> float:
        return measure(as_matrix(judge(examples)), self.lang)[MACRO_F1]


def _rounded(scores: dict[Any, float]) -> dict[str, float]:
    return {str(choice): round(score, 4) for choice, score in scores.items()}
