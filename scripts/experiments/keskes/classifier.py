"""The maximum-entropy classifier, and cross-validation by document."""

import random
from typing import NamedTuple

import numpy
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from .features import Features
from .systems import SYSTEMS

FOLDS = 10
# Most word n-grams occur once, and would make up nine tenths of the weights.
_FEWEST_TOKENS = 2


class ClassifierSettings(NamedTuple):
    """`longest_ngram` is 0 for no n-grams. `variance` is that of the weights' Gaussian prior."""

    longest_ngram: int
    variance: float


def classify(
    train: csr_matrix, classes: numpy.ndarray, test: csr_matrix, variance: float
) -> numpy.ndarray:
    """Fit a multinomial logistic regression, and give each row of `test` its likeliest class."""
    kept = train.getnnz(axis=0) >= _FEWEST_TOKENS
    model = LogisticRegression(C=variance, solver="newton-cg").fit(train[:, kept], classes)
    return model.predict(test[:, kept])


def hold_out(
    features: Features, system: str, settings: ClassifierSettings, first: int
) -> numpy.ndarray:
    """The classes of the documents from number `first` on, learnt from those before."""
    matrix = features.matrix(SYSTEMS[system], settings.longest_ngram)
    train = features.document_numbers < first
    return classify(matrix[train], features.classes[train], matrix[~train], settings.variance)


def folds(features: Features, share: float = 1.0) -> list[tuple[numpy.ndarray, numpy.ndarray]]:
    """Masks of each fold's training and test tokens. It trains on a `share` of its documents."""
    order = list(range(len(features.documents)))
    random.Random(0).shuffle(order)
    masks = []
    for fold in range(FOLDS):
        test = order[fold::FOLDS]
        train = [number for number in order if number not in test]
        # Otherwise every fold's small share would be the same few documents.
        random.Random(fold).shuffle(train)
        train = train[: max(1, round(share * len(train)))]
        numbers = features.document_numbers
        masks.append((numpy.isin(numbers, train), numpy.isin(numbers, test)))
    return masks


def cross_validate(
    features: Features, system: str, settings: ClassifierSettings, share: float = 1.0
) -> numpy.ndarray:
    """Each token's class, from a classifier that has not seen its document."""
    matrix = features.matrix(SYSTEMS[system], settings.longest_ngram)
    found = numpy.empty_like(features.classes)
    for train, test in folds(features, share):
        found[test] = classify(
            matrix[train], features.classes[train], matrix[test], settings.variance
        )
    return found
