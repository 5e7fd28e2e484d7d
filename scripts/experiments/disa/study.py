"""One language's runs: train, choose on dev, and score the chosen model once on test."""

import time
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from spacy.training import Example

from scripts.train.cut_embeddings import cut_embeddings
from spacy_discourse.files.sources import CorpusError
from spacy_discourse.pipeline.devices import use_gpu

from . import argument_features  # noqa: F401  (registers its layer)
from .essays import Essays, as_plain_text, corpus_digest, read_essays, without_other
from .measures import MACRO_F1, Judge, as_matrix, measure
from .systems import BERT, TABLE_WIDTHS, WORD_VECTORS, System, make_systems
from .training import count_confusions, train
from .vectors import (
    average_pieces,
    copy_character_rows,
    corpus_words,
    give_vectors,
    read_package,
    read_word2vec,
)


class Study:
    """`vectors` is a word2vec file. Without one, words get their vectors from BERT's table."""

    def __init__(
        self, corpus: Path, lang: str, cache: Path, vectors: Path | None, encoder: str, gpu_id: int
    ) -> None:
        self.corpus = corpus
        self.lang = lang
        self.table = cache / f"table_{lang}.safetensors"
        self.vectors = vectors
        self.gpu_id = gpu_id
        self.systems = make_systems(lang, self.table, encoder)
        source = vectors.name if vectors else BERT[lang]
        # What a result must have been measured on, to count for this study.
        self.inputs = {"corpus": corpus_digest(corpus, lang), "vectors": source}

    @cached_property
    def essays(self) -> Essays:
        return read_essays(self.corpus, self.lang)

    @cached_property
    def essays_with_vectors(self) -> Essays:
        words = corpus_words(self.essays)
        if self.vectors:
            give_vectors(self.essays, read_word2vec(self.vectors, words))
        else:
            self._make_table()
            give_vectors(self.essays, average_pieces(self.table, words))
        return self.essays

    @cached_property
    def essays_with_word_vectors(self) -> Essays:
        essays = read_essays(self.corpus, self.lang)
        give_vectors(essays, read_package(WORD_VECTORS, corpus_words(essays)))
        return essays

    def run_network(self, system: System, seed: int) -> dict[str, Any]:
        essays = self._prepare(system)
        start = time.process_time()
        splits = [essays.train, essays.dev, essays.test]
        examples, dev, test = map(without_other, splits) if system.three_classes else splits
        nlp, scores = train(
            system.overrides | {"system.seed": seed},
            essays.nlp.vocab,
            examples,
            lambda nlp: self._macro_f1(partial(count_confusions, nlp), dev),
            system.reading,
        )
        result = {"dev": _rounded(scores), "test": as_matrix(count_confusions(nlp, test))}
        if system.also_plain:
            result["plain"] = as_matrix(count_confusions(nlp, as_plain_text(test, nlp)))
        return {**result, "seconds": round(time.process_time() - start)}

    def run_crf(self) -> dict[str, Any]:
        from .crf import train_crf

        essays, start = self.essays, time.process_time()
        judge, scores = train_crf(essays.train, partial(self._macro_f1, examples=essays.dev))
        result = {"dev": _rounded(scores), "test": as_matrix(judge(essays.test))}
        return {**result, "seconds": round(time.process_time() - start)}

    def _prepare(self, system: System) -> Essays:
        if system.is_transformer:
            use_gpu(self.gpu_id)
            return self.essays
        if system.trains_table:
            self._make_table()
            return self.essays
        return self.essays_with_word_vectors if system.word_vectors else self.essays_with_vectors

    def _make_table(self) -> None:
        if self.table.exists():
            return
        try:
            cut_embeddings(BERT[self.lang], self.table, TABLE_WIDTHS[self.lang])
        except OSError as error:
            problem = f"it cannot be made ({error}). Check access to Hugging Face."
            raise CorpusError(self.table, None, problem) from None
        copy_character_rows(self.table)

    def _macro_f1(self, judge: Judge, examples: list[Example]) -> float:
        return measure(as_matrix(judge(examples)), self.lang)[MACRO_F1]


def _rounded(scores: dict[Any, float]) -> dict[str, float]:
    return {str(choice): round(score, 4) for choice, score in scores.items()}
