"""F1 with a bootstrap interval."""

from typing import Any

import numpy

_SAMPLES = 2000


def f1(counts: numpy.ndarray) -> numpy.ndarray:
    """(..., 3) counts of right, spurious and missed items -> (...)"""
    right, spurious, missed = numpy.moveaxis(counts, -1, 0)
    return 2 * right / numpy.maximum(2 * right + spurious + missed, 1)


def summarize(counts: numpy.ndarray) -> dict[str, Any]:
    """Scores from (documents, 3) counts, or their macro average from (documents, labels, 3).

    Whole documents are resampled, because the errors within one are not independent.
    """
    counts = counts.reshape(len(counts), -1, 3)
    chances = numpy.full(len(counts), 1 / len(counts))
    draws = numpy.random.default_rng(0).multinomial(len(counts), chances, size=_SAMPLES)
    resampled = f1(numpy.tensordot(draws, counts, axes=1)).mean(axis=1)
    right, spurious, missed = counts.sum(axis=0).T
    return {
        "P": float((right / numpy.maximum(right + spurious, 1)).mean()),
        "R": float((right / numpy.maximum(right + missed, 1)).mean()),
        "F1": float(f1(counts.sum(axis=0)).mean()),
        "95% interval": numpy.percentile(resampled, [2.5, 97.5]).tolist(),
        "gold": int((right + missed).sum()),
    }
