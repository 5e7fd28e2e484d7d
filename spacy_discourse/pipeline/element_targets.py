"""What `discourse_elements` learns from a reference Doc."""

from collections.abc import Sequence

import numpy
from spacy.tokens import Doc

from ..annotations import Range, exact_spans, stored_scores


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
    gold = numpy.zeros((len(group), 2), dtype="int64")
    for row, span in enumerate(group):
        soft = stored_scores(group, span) if group.attrs.get("teacher") else None
        for label, share in (soft or {span.label_: 1.0}).items():
            if label not in labels:
                raise ValueError(
                    f"The data has the label {label!r}, and the component only {list(labels)}. "
                    "Correct the label, or train afresh so that labels come from the data."
                )
            shares[row, labels.index(label)] = share
        gold[row] = span.start_char, span.end_char
    own = numpy.array(units)[:, None, :]
    overlaps = numpy.minimum(own[..., 1], gold[:, 1]) - numpy.maximum(own[..., 0], gold[:, 0])
    targets = overlaps.clip(min=0).astype("float32") @ shares
    return targets / targets.sum(axis=1, keepdims=True).clip(min=1e-9)
