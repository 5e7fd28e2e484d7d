"""The maximum-entropy experiments. Each keeps its measurements in a file of `Study.results`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy

from scripts.experiments.result_files import Results
from spacy_discourse.scoring.significance import mcnemar

from .classifier import FOLDS, ClassifierSettings, cross_validate, folds, hold_out
from .documents import Document, fingerprint
from .features import Features
from .measures import Confusions, confusions, decode, edu_scores, overall_scores
from .phrases import add_chunks
from .systems import C1, C2, C3, TABLE_II

# Each genre, and the corpus of the article that it stands for.
GENRES = {"school": "EST", "news": "ATB"}
LONGEST_NGRAM = 4
VARIANCES = (0.1, 0.3, 1.0, 3.0, 10.0)
CURVE_STEPS = 10
# The size of the article's ATB corpus.
TREEBANK_TOKENS = 28_288


def of_genre(documents: Sequence[Document], genre: str) -> list[Document]:
    return [document for document in documents if genre in ("all", document.genre)]


def dev_name(settings: ClassifierSettings) -> str:
    return f"n = {settings.longest_ngram}, variance {settings.variance}"


def plain_name(system: str) -> str:
    return f"{system}, no n-grams"


@dataclass
class Study:
    train: list[Document]
    results: Path
    cache: Path

    def choose_settings(self, dev: list[Document]) -> tuple[ClassifierSettings, ClassifierSettings]:
        """C2's best prior with the article's n-grams, and without any."""
        results = Results(self.results / "dev.json", corpus=fingerprint(self.train + dev))
        parts = [(of_genre(self.train, genre), of_genre(dev, genre)) for genre in GENRES]
        splits = [(Features(train + test, self.cache), len(train)) for train, test in parts]

        def measure(settings: ClassifierSettings) -> Confusions:
            gold = [features.classes[features.document_numbers >= n] for features, n in splits]
            found = [hold_out(features, C2, settings, first) for features, first in splits]
            return confusions(numpy.concatenate(gold), numpy.concatenate(found))

        def f_score(settings: ClassifierSettings) -> float:
            return overall_scores(results.once(dev_name(settings), measure, settings))["F"]

        best = [
            max((ClassifierSettings(length, variance) for variance in VARIANCES), key=f_score)
            for length in range(LONGEST_NGRAM + 1)
        ]
        return best[-1], best[0]

    def cross_validate_genre(
        self, genre: str, settings: ClassifierSettings, plain: ClassifierSettings
    ) -> None:
        """Tables II to IV and VI, McNemar's test and the learning curve."""
        documents = of_genre(self.train, genre)
        results = Results(
            self.results / f"{genre}.json",
            corpus=fingerprint(documents),
            variances=[settings.variance, plain.variance],
        )
        features = Features(documents, self.cache)

        @cache
        def predict(system: str, settings: ClassifierSettings, share: float) -> numpy.ndarray:
            return cross_validate(features, system, settings, share)

        def measure(system: str, settings: ClassifierSettings, share: float = 1.0) -> Confusions:
            return confusions(features.classes, predict(system, settings, share))

        def test(settings: ClassifierSettings) -> dict[str, Any]:
            right = ((predict(x, settings, 1.0) == features.classes).tolist() for x in (C1, C2))
            return mcnemar(*right)._asdict()

        def recognize(classes: numpy.ndarray) -> dict[str, Any]:
            stages = decode(documents, classes)
            return {stage: edu_scores(documents, found) for stage, found in stages.items()}

        def curve_point(share: float) -> dict[str, Any]:
            tokens = sum(int(train.sum()) for train, _ in folds(features, share)) // FOLDS
            return {"tokens": tokens, "confusions": measure(C2, settings, share)}

        results.once("size", _size, documents)
        for system in TABLE_II:
            results.once(system, measure, system, settings)
            results.once(plain_name(system), measure, system, plain)
        results.once("McNemar", test, settings)
        results.once(plain_name("McNemar"), test, plain)
        results.once("EDUs of C2", lambda: recognize(predict(C2, settings, 1.0)))
        results.once("EDUs of gold classes", recognize, features.classes)
        for step in range(1, CURVE_STEPS + 1):
            results.once(f"curve {step}", curve_point, step / CURVE_STEPS)

    def compare_chunks(
        self, derived: list[Document], treebank: Path, settings: ClassifierSettings
    ) -> None:
        """Table V, on documents from all through the treebank."""
        documents = derived[:: max(1, round(sum(map(len, derived)) / TREEBANK_TOKENS))]
        results = Results(
            self.results / "treebank.json",
            corpus=fingerprint(documents),
            variance=settings.variance,
        )

        def measure() -> dict[str, Any]:
            add_chunks(documents, treebank)
            features = Features(documents, self.cache)
            found = {system: cross_validate(features, system, settings) for system in (C2, C3)}
            test = mcnemar(*((own == features.classes).tolist() for own in found.values()))
            matrices = {system: confusions(features.classes, own) for system, own in found.items()}
            return {**matrices, "McNemar": test._asdict(), "size": _size(documents)}

        results.once("C2 and C3", measure)

    def score_on_test(self, test: list[Document], settings: ClassifierSettings) -> None:
        """C2 on the test split, trained on every genre as the other segmenters are."""
        results = Results(
            self.results / "test-c2.json",
            corpus=fingerprint(self.train + test),
            variance=settings.variance,
        )

        def measure() -> dict[str, Any]:
            found = hold_out(Features(self.train + test, self.cache), C2, settings, len(self.train))
            return {stage: by_genre(test, edus) for stage, edus in decode(test, found).items()}

        results.once("EDUs", measure)


def by_genre(documents: list[Document], found: Sequence[list]) -> dict[str, Any]:
    scores = {}
    for genre in (*GENRES, "all"):
        own = [x for one, x in zip(documents, found, strict=True) if genre in ("all", one.genre)]
        scores[genre] = edu_scores(of_genre(documents, genre), own)
    return scores


def _size(documents: list[Document]) -> dict[str, int]:
    return {"documents": len(documents), "tokens": sum(map(len, documents))}
