"""Accuracy and F1, from the confusion matrices that the result files keep."""

from collections import Counter
from collections.abc import Callable
from statistics import fmean

from spacy.training import Example

from spacy_discourse.annotations import OTHER
from spacy_discourse.scoring.element_scores import Confusions, label_scores

# For each gold label, how often each label was predicted.
Matrix = dict[str, dict[str, int]]
# Counts a trained system's confusions.
Judge = Callable[[list[Example]], Confusions]
ACCURACY, MACRO_F1 = "Accuracy", "Macro-F1"


def as_matrix(confusions: Confusions) -> Matrix:
    matrix: Matrix = {}
    for (gold, predicted), count in sorted(confusions.items()):
        matrix.setdefault(gold, {})[predicted] = count
    return matrix


def measure(matrix: Matrix, lang: str) -> dict[str, float]:
    """Each gold label's F1 too. As in the article, the Chinese mean leaves out `Other`."""
    confusions = Counter({(a, b): n for a, row in matrix.items() for b, n in row.items()})
    scores = {x: score.fscore for x, score in label_scores(confusions).items() if x in matrix}
    return {
        ACCURACY: sum(confusions[label, label] for label in matrix) / confusions.total(),
        MACRO_F1: fmean(f for label, f in scores.items() if lang != "zh" or label != OTHER),
        **scores,
    }
