"""The probability that an essay has an element: a logistic regression for each label."""

from collections.abc import Mapping, Sequence

import numpy

from ..annotations import OTHER
from .element_decoding import Decoded

# With little data, the weights stay near these: the best row's probability, as it is.
_PRIOR = numpy.array([0.0, 1.0, 0.0, 0.0, 0.0, 0.0])
_PULL = 2.0
_NEWTON_STEPS = 30


def presence_features(decoded: Decoded, tokens: numpy.ndarray) -> numpy.ndarray:
    """(labels, features)"""
    probabilities = decoded.probabilities.astype("float64")
    highest = probabilities.max(axis=0).clip(1e-4, 1 - 1e-4)
    features = numpy.zeros((len(highest), len(_PRIOR)))
    features[:, 0] = 1
    features[:, 1] = numpy.log(highest / (1 - highest))
    features[:, 2] = numpy.log(tokens @ probabilities / 20 + 0.01)
    features[:, 3] = highest - 0.5
    features[decoded.runs.labels, 4] = 1
    features[:, 5] = numpy.log(tokens.sum() / 400).clip(-1.5, 1.5)
    return features


def estimate_presence(
    features: numpy.ndarray, labels: Sequence[str], weights: Mapping[str, Sequence[float]]
) -> dict[str, float]:
    table = numpy.array([weights.get(label, _PRIOR) for label in labels])
    chances = _sigmoid((features * table).sum(axis=1)).tolist()
    return {label: x for label, x in zip(labels, chances, strict=True) if label != OTHER}


def fit_presence(
    features: numpy.ndarray, found: Sequence[set[str]], labels: Sequence[str]
) -> dict[str, list[float]]:
    """`features` is (essays, labels, features), and `found` has each essay's gold labels."""
    return {
        label: _fit(features[:, column], numpy.array([label in own for own in found])).tolist()
        for column, label in enumerate(labels)
        if label != OTHER
    }


def _fit(inputs: numpy.ndarray, wanted: numpy.ndarray) -> numpy.ndarray:
    weights = _PRIOR.copy()
    for _ in range(_NEWTON_STEPS):
        chances = _sigmoid(inputs @ weights)
        gradient = inputs.T @ (chances - wanted) + _PULL * (weights - _PRIOR)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + _PULL * numpy.eye(len(weights))
        step = numpy.linalg.solve(curvature, gradient)
        # A whole step can overshoot where the model is very sure.
        weights -= step / max(1.0, 2 * numpy.abs(step).max())
    return weights.round(4)


def _sigmoid(logits: numpy.ndarray) -> numpy.ndarray:
    return numpy.exp(-numpy.logaddexp(0, -logits))
