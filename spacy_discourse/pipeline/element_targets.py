"""What `discourse_elements` learns from a reference Doc."""

from collections.abc import Sequence

import numpy
from spacy.tokens import Doc, SpanGroup

from ..annotations import exact_key, exact_spans, stored_scores


def read_targets(
    reference: Doc, spans_key: str, ranges: numpy.ndarray, labels: Sequence[str]
) -> tuple[numpy.ndarray, numpy.ndarray]:
    """For each of `ranges`: each label's share of its characters, and whether a span starts there.

    Gold is aligned by character offset, so its spans need not be the ranges. Unlabelled ranges get
    zeros. Starts are NaN where the reference has only sentence labels, which do not show them.
    A teacher's Doc gives its probabilities in place of its labels.
    """
    unknown = numpy.full(len(ranges), numpy.nan, dtype="float32")
    group = reference.spans.get(spans_key)
    if group and "probabilities" in group.attrs:
        gold, shares, starts = _taught(group, labels)
    elif group and group.attrs.get("teacher"):
        (gold, shares), starts = _labelled(group, labels), None
    elif group := exact_spans(reference, spans_key):
        gold, shares = _labelled(group, labels)
        starts = numpy.ones(len(gold)) if reference.spans.get(exact_key(spans_key)) else None
    if not group or not len(ranges) or not len(gold):
        return numpy.zeros((len(ranges), len(labels)), dtype="float32"), unknown
    own = ranges[:, None, :]
    overlaps = numpy.minimum(own[..., 1], gold[:, 1]) - numpy.maximum(own[..., 0], gold[:, 0])
    targets = overlaps.clip(min=0).astype("float32") @ shares
    targets /= targets.sum(axis=1, keepdims=True).clip(min=1e-9)
    if starts is None:
        return targets, unknown
    # A span starts at the first range whose middle it has not passed.
    wanted = numpy.zeros(len(ranges) + 1, dtype="float32")
    numpy.maximum.at(wanted, ranges.mean(axis=1).searchsorted(gold[:, 0]), starts)
    return targets, wanted[:-1]


def _labelled(group: SpanGroup, labels: Sequence[str]) -> tuple[numpy.ndarray, numpy.ndarray]:
    spans = list(group)
    shares = numpy.zeros((len(spans), len(labels)), dtype="float32")
    for row, span in enumerate(spans):
        soft = stored_scores(group, span) if group.attrs.get("teacher") else None
        for label, share in (soft or {span.label_: 1.0}).items():
            shares[row, _column(label, labels)] = share
    return numpy.array([(span.start_char, span.end_char) for span in spans]), shares


def _taught(
    group: SpanGroup, labels: Sequence[str]
) -> tuple[numpy.ndarray, numpy.ndarray, numpy.ndarray | None]:
    """A row has a start, an end, each label's probability, and that of a span's start if known."""
    rows, names = group.attrs["probabilities"]["rows"], group.attrs["labels"]
    values = numpy.array([row[2] for row in rows], dtype="float32")
    values = values.reshape(len(rows), -1 if rows else len(names))
    shares = numpy.zeros((len(rows), len(labels)), dtype="float32")
    shares[:, [_column(name, labels) for name in names]] = values[:, : len(names)]
    starts = values[:, -1] if values.shape[1] > len(names) else None
    return numpy.array([row[:2] for row in rows]), shares, starts


def _column(label: str, labels: Sequence[str]) -> int:
    if label not in labels:
        raise ValueError(
            f"The data has the label {label!r}, and the component only {list(labels)}. "
            "Correct the label, or use `spacy discourse train`, which takes new labels."
        )
    return labels.index(label)
