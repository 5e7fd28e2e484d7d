"""What `discourse_elements` gives its model, and what it gets back."""

from typing import NamedTuple

import numpy
from spacy.attrs import IS_ALPHA, IS_SPACE, LOWER, ORTH, SPACY
from spacy.tokens import Doc

from ..layout.clauses import clause_starts
from ..layout.essays import EssayLayout
from ..layout.tokens import split_tokens, token_offsets
from ..models.disa.model import Essay


class ElementRows(NamedTuple):
    """What the model scores in an essay's body: its clauses, or else its sentences."""

    # (rows, 2) character offsets.
    ranges: numpy.ndarray
    # For each, the number of its unit in the layout, and how many tokens it has.
    units: numpy.ndarray
    tokens: numpy.ndarray


class ElementPrediction(NamedTuple):
    layout: EssayLayout
    rows: ElementRows
    # (rows, labels)
    logits: numpy.ndarray
    # For each row, the log-odds that it starts a new span; None if the model has no such output.
    starts: numpy.ndarray | None = None


def read_essay(
    doc: Doc, layout: EssayLayout, *, clauses: bool, may_split: bool
) -> tuple[Essay, ElementRows]:
    edges = numpy.array(layout.body_units, dtype="int64").reshape(-1, 2)
    starts, ends = token_offsets(doc)
    inside = (edges > 0) & (edges < ends[starts.searchsorted(edges) - 1]) if len(doc) else edges
    if may_split and inside.any():
        # `predict` leaves the Doc alone, so the model reads a copy with the tokens split.
        words: list = list(map(doc.vocab.strings.__getitem__, doc.to_array(ORTH).tolist()))
        doc = Doc(doc.vocab, words, doc.to_array(SPACY).astype(bool).tolist())
        split_tokens(doc, edges.ravel().tolist())
        starts, ends = token_offsets(doc)
    table = doc.to_array([IS_SPACE, LOWER, IS_ALPHA]).reshape(-1, 3)
    visible = numpy.flatnonzero(table[:, 0] == 0)
    firsts = ends[visible].searchsorted(edges[:, 0], side="right")
    lengths = starts[visible].searchsorted(edges[:, 1]) - firsts
    offsets = lengths.cumsum() - lengths
    tokens = visible[numpy.arange(lengths.sum()) + numpy.repeat(firsts - offsets, lengths)]
    title = range(*starts.searchsorted(layout.title).tolist()) if layout.title else range(0)
    units = numpy.array(layout.body, dtype="int64")
    if not clauses or not len(tokens):
        essay = Essay(doc, tokens, lengths.tolist(), layout.body_paragraphs, title)
        return essay, ElementRows(edges, units, lengths)

    spaced = starts[tokens] > ends[numpy.roll(tokens, 1)]
    cuts = clause_starts(table[tokens, 1], spaced | (table[tokens, 2] > 0), lengths)
    sizes = numpy.diff(cuts, append=len(tokens))
    owners = offsets.searchsorted(cuts, side="right") - 1
    ranges = numpy.stack([starts[tokens[cuts]], ends[tokens[cuts + sizes - 1]]], axis=1)
    ranges = ranges.clip(edges[owners, :1], edges[owners, 1:])
    paragraphs = numpy.array(layout.body_paragraphs)[owners].tolist()
    essay = Essay(doc, tokens, sizes.tolist(), paragraphs, title, cuts == offsets[owners])
    return essay, ElementRows(ranges, units[owners], sizes)
