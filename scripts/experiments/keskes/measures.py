"""The article's scores: of token classes (section 5.1) and of whole EDUs (section 5.2)."""

from collections.abc import Sequence
from typing import Any

import numpy

from spacy_discourse.annotations import EMBEDDED, Unit
from spacy_discourse.scoring.bootstrap import summarize

from .documents import Document
from .token_classes import CLASSES, match_brackets, repair_brackets

# Rows are gold classes, and columns predicted ones.
Confusions = list[list[int]]


def confusions(gold: numpy.ndarray, found: numpy.ndarray) -> Confusions:
    size = len(CLASSES)
    return numpy.bincount(gold * size + found, minlength=size**2).reshape(size, size).tolist()


def class_scores(matrix: Confusions) -> dict[str, dict[str, float]]:
    """A class's accuracy is that of telling it from the other two."""
    counts = numpy.array(matrix)
    scores = {}
    for number, name in enumerate(CLASSES):
        right, found, gold = counts[number, number], counts[:, number].sum(), counts[number].sum()
        wrong = found + gold - 2 * right
        scores[name] = _scores(
            right / max(found, 1), right / max(gold, 1), 1 - wrong / counts.sum()
        )
    return scores


def overall_scores(matrix: Confusions) -> dict[str, float]:
    """Precision and recall averaged over the classes, their harmonic mean, and token accuracy."""
    rows = class_scores(matrix).values()
    precision, recall = numpy.mean([(row["P"], row["R"]) for row in rows], axis=0)
    return _scores(precision, recall, numpy.trace(matrix) / numpy.sum(matrix))


def _scores(precision: float, recall: float, accuracy: float) -> dict[str, float]:
    f_score = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    values = map(float, (precision, recall, f_score, accuracy))
    return dict(zip(("P", "R", "F", "Acc"), values, strict=True))


def edu_scores(documents: Sequence[Document], found: Sequence[list[Unit]]) -> dict[str, Any]:
    """Exact spans, for all EDUs and for embedded ones."""
    scores = {}
    for name, label in (("EDUs", ""), ("Embedded EDUs", EMBEDDED)):
        counts = []
        for document, units in zip(documents, found, strict=True):
            a, b = (
                {x[:2] for x in own if label in ("", x.label)} for own in (units, document.edus)
            )
            counts.append((len(a & b), len(a - b), len(b - a)))
        summary = summarize(numpy.array(counts))
        scores[name] = {key: numpy.round(value, 5).tolist() for key, value in summary.items()}
    return scores


def decode(documents: Sequence[Document], classes: numpy.ndarray) -> dict[str, list[list[Unit]]]:
    """Each document's EDUs before and after post-processing, from the classes of all tokens."""
    pieces = numpy.split(classes, numpy.cumsum(list(map(len, documents)))[:-1])
    return {
        stage: [
            one.decode(own.tolist(), bracket) for one, own in zip(documents, pieces, strict=True)
        ]
        for stage, bracket in (("before", match_brackets), ("after", repair_brackets))
    }
