"""What `discourse_elements` learns from a reference Doc."""

from collections.abc import Sequence

import numpy
from spacy.tokens import Doc

from ..annotations import Range, exact_key, exact_spans, stored_scores


def read_targets(
    reference: Doc, spans_key: str, units: Sequence[Range], labels: Sequence[str]
) -> numpy.ndarray:
    """(units, labels): each label's share of a unit's characters. Unlabelled units get zeros.

    Gold is aligned by character offset, so its spans need not be the units. A teacher's
    Doc, marked by `attrs["teacher"]`, gives its probabilities in place of its labels.
    """
    group = exact_spans(reference, spans_key)
    if not group or not units:
        return numpy.zeros((len(units), len(labels)), dtype="float32")
    shares = numpy.zeros((len(group), len(labels)), dtype="float32")
    spans = list(group)
    gold = numpy.array([(span.start_char, span.end_char) for span in spans], dtype="int64")
    for row, span in enumerate(spans):
        soft = stored_scores(group, span) if group.attrs.get("teacher") else None
        for label, share in (soft or {span.label_: 1.0}).items():
            if label not in labels:
                raise ValueError(
                    f"The data has the label {label!r}, and the component only {list(labels)}. "
                    "Correct the label, or train afresh so that labels come from the data."
                )
            shares[row, labels.index(label)] = share
    own = numpy.array(units)[:, None, :]
    overlaps = numpy.minimum(own[..., 1], gold[:, 1]) - numpy.maximum(own[..., 0], gold[:, 0])
    targets = overlaps.clip(min=0).astype("float32") @ shares
    return targets / targets.sum(axis=1, keepdims=True).clip(min=1e-9)


def read_starts(reference: Doc, spans_key: str, units: Sequence[Range]) -> numpy.ndarray:
    """For each unit, 1 if a gold span starts between the last unit's middle and its own.

    All are NaN where the reference has only sentence labels, which do not show this.
    """
    group = reference.spans.get(exact_key(spans_key))
    if not group or not units:
        return numpy.full(len(units), numpy.nan, dtype="float32")
    starts = numpy.sort([span.start_char for span in group])
    passed = starts.searchsorted(numpy.array(units).mean(axis=1))
    return (numpy.diff(passed, prepend=0) > 0).astype("float32")
