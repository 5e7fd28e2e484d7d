"""Turning character offsets into spans, splitting the tokens that are in the way."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, cast

import numpy
from spacy.attrs import IDX, LENGTH, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup, Token

from ..annotations import Unit


def text_of(doc: Doc) -> str:
    """`doc.text`, several times faster, because it makes no Token objects."""
    table: Any = doc.to_array([ORTH, SPACY])
    orths, spaces = table.reshape(-1, 2).T.tolist()
    pieces = [""] * (2 * len(doc))
    pieces[::2] = map(cast(Any, doc.vocab.strings).__getitem__, orths)
    pieces[1::2] = map({0: "", 1: " "}.__getitem__, spaces)
    return "".join(pieces)


def token_offsets(doc: Doc) -> tuple[numpy.ndarray, numpy.ndarray]:
    """The character offsets at which each token starts and ends."""
    table = doc.to_array([IDX, LENGTH]).view("int64").reshape(-1, 2)
    return table[:, 0], table[:, 0] + table[:, 1]


def make_reference(
    nlp: Language, text: str, groups: Mapping[str, Sequence[Unit]], **metadata: Any
) -> Doc:
    """A Doc with a span group for each key. Metadata, such as `id`, goes into `user_data`."""
    doc = nlp.tokenizer(text)
    split_tokens(doc, [edge for units in groups.values() for unit in units for edge in unit[:2]])
    for key, units in groups.items():
        set_spans(doc, key, units)
    doc.user_data.update(metadata)
    return doc


def set_spans(doc: Doc, key: str, units: Sequence[Unit]) -> SpanGroup:
    """Store units as a span group. Their edges must not be white space."""
    spans = [doc.char_span(*unit) for unit in units]
    if not all(spans):
        offsets = [offset for unit in units for offset in unit[:2]]
        edges = split_tokens(doc, offsets).searchsorted(offsets).tolist()
        found = zip(edges[::2], edges[1::2], units, strict=True)
        spans = [Span(doc, start, end, unit.label) for start, end, unit in found]
    doc.spans[key] = SpanGroup(doc, name=key, spans=cast(list[Span], spans))
    return doc.spans[key]


def split_tokens(doc: Doc, offsets: Iterable[int]) -> numpy.ndarray:
    """Make each offset a token edge, keeping what earlier components have annotated.

    Returns the offsets at which the tokens now start.
    """
    starts, ends = token_offsets(doc)
    if not len(doc):
        return starts
    wanted = numpy.fromiter(offsets, dtype="int64")
    owners = starts.searchsorted(wanted) - 1
    inside = (wanted < ends[owners]) & (wanted > 0)
    if not inside.any():
        return starts
    cuts: dict[int, list[int]] = {}
    for offset, owner in sorted({*zip(wanted[inside], owners[inside].tolist(), strict=True)}):
        cuts.setdefault(owner, []).append(int(offset - starts[owner]))
    _retokenize(doc, cuts)
    return token_offsets(doc)[0]


def _retokenize(doc: Doc, cuts: dict[int, list[int]]) -> None:
    counts = numpy.ones(len(doc), dtype="int64")
    counts[list(cuts)] += [len(offsets) for offsets in cuts.values()]
    new_index = [0, *counts.cumsum().tolist()]
    groups = {
        key: [(span.start, span.end, span.label, span.kb_id, span.id) for span in group]
        for key, group in doc.spans.items()
    }
    parsed = doc.has_annotation("DEP")
    sentence_starts = doc.to_array("SENT_START")
    tensor = doc.tensor if len(doc.tensor) == len(doc) else None

    with doc.retokenize() as retokenizer:
        for index, offsets in cuts.items():
            token = doc[index]
            pieces = [token.text[a:b] for a, b in pairwise([0, *offsets, len(token)])]
            retokenizer.split(
                token, pieces, _heads(token, pieces, parsed), _attributes(token, pieces, parsed)
            )

    if not parsed:
        # Splitting derives sentence starts from heads, which an unparsed Doc does not have.
        restored = numpy.repeat(sentence_starts, counts).view("int64")
        for index in cuts:
            later_pieces = slice(new_index[index] + 1, new_index[index + 1])
            restored[later_pieces] = -1 if sentence_starts[1:].any() else 0
        doc.from_array(["SENT_START"], restored.view("uint64"))  # type: ignore[arg-type]
    if tensor is not None:
        doc.tensor = tensor[numpy.repeat(numpy.arange(len(counts)), counts)]
    for key, spans in groups.items():
        group = doc.spans[key]
        for position, (start, end, label, kb_id, span_id) in enumerate(spans):
            group[position] = Span(
                doc, new_index[start], new_index[end], label, kb_id=kb_id, span_id=span_id
            )


def _heads(token: Token, pieces: list[str], parsed: bool) -> list[Token | tuple[Token, int]]:
    if not parsed:
        return [(token, position) for position in range(len(pieces))]
    first = (token, 0) if token.head == token else token.head
    return [first, *[(token, 0)] * (len(pieces) - 1)]


def _attributes(token: Token, pieces: list[str], parsed: bool) -> dict:
    values = {"TAG": token.tag_, "POS": token.pos_, "MORPH": str(token.morph)}
    attributes = {name: [value] * len(pieces) for name, value in values.items() if value}
    if token.lemma_:
        attributes["LEMMA"] = pieces
    if parsed:
        attributes["DEP"] = [token.dep_, *["dep"] * (len(pieces) - 1)]
    return attributes
