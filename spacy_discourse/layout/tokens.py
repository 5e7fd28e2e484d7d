"""Turning character offsets into spans, splitting the tokens that are in the way."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, cast

import numpy
from spacy.attrs import IDX, LENGTH, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ..annotations import EDUS_KEY, Unit

# What a piece of a split token takes from it.
_INHERITED = ("TAG", "POS", "MORPH", "ENT_TYPE", "ENT_KB_ID", "ENT_ID")
_DOC_FIELDS = (
    *("cats", "sentiment", "user_data", "has_unknown_spaces", "_context"),
    *("user_hooks", "user_span_hooks", "user_token_hooks"),
)
_INSIDE, _BEGINS = 1, 3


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


def set_spans(doc: Doc, key: str, units: Sequence[Unit], span_id: str = "") -> SpanGroup:
    """Store units as a span group. Their edges must not be white space."""
    numbers = {x: doc.vocab.strings.add(x) for x in {span_id, *(unit.label for unit in units)}}
    own_id = numbers[span_id]
    spans = [doc.char_span(a, b, numbers[label], span_id=own_id) for a, b, label in units]
    if not all(spans):
        offsets = [offset for unit in units for offset in unit[:2]]
        edges = split_tokens(doc, offsets).searchsorted(offsets).tolist()
        found = zip(edges[::2], edges[1::2], units, strict=True)
        spans = [Span(doc, a, b, numbers[unit.label], span_id=own_id) for a, b, unit in found]
    doc.spans[key] = SpanGroup(doc, name=key, spans=cast(list[Span], spans))
    return doc.spans[key]


def set_edus(doc: Doc, key: str, units: Sequence[Unit]) -> SpanGroup:
    """Outside the default group, a span's id names its group, for the extensions to find."""
    return set_spans(doc, key, units, "" if key == EDUS_KEY else key)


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
    """Fill the Doc anew. spaCy's retokenizer moves every later token at each split."""
    strings: Any = doc.vocab.strings
    pieces = [[strings[orth]] for orth in doc.to_array(ORTH).tolist()]
    for index, offsets in cuts.items():
        (word,) = pieces[index]
        pieces[index] = [word[a:b] for a, b in pairwise([0, *offsets, len(word)])]
    words = [piece for of_token in pieces for piece in of_token]
    counts = numpy.array(list(map(len, pieces)))
    new_index = numpy.concatenate([[0], counts.cumsum()])
    spaces = numpy.zeros(len(words), dtype=bool)
    spaces[new_index[1:] - 1] = doc.to_array(SPACY)
    columns = _split_annotations(doc, words, counts)
    groups = {
        key: (group, [(x.start, x.end, x.label, x.kb_id, x.id) for x in group])
        for key, group in doc.spans.items()
    }
    fields = {name: getattr(doc, name) for name in _DOC_FIELDS}
    tensor = doc.tensor
    if len(tensor) == len(doc):
        tensor = tensor[numpy.arange(len(doc)).repeat(counts)]

    Doc.__init__(doc, doc.vocab, words, spaces.tolist())
    doc.from_array(list(columns), numpy.stack(list(columns.values()), axis=1).view("uint64"))  # type: ignore[arg-type]
    for name, value in {**fields, "tensor": tensor}.items():
        setattr(doc, name, value)
    for key, (group, spans) in groups.items():
        doc.spans[key] = group
        for position, (start, end, label, kb_id, span_id) in enumerate(spans):
            edges = int(new_index[start]), int(new_index[end])
            group[position] = Span(doc, *edges, label, kb_id=kb_id, span_id=span_id)


def _split_annotations(doc: Doc, words: list[str], counts: numpy.ndarray) -> dict[str, Any]:
    """A column for each attribute of the new tokens. Later pieces depend on the first."""
    owners, firsts = numpy.arange(len(doc)).repeat(counts), counts.cumsum() - counts
    is_split, is_later = counts[owners] > 1, numpy.arange(len(words)) > firsts[owners]
    parsed = doc.has_annotation("DEP")
    names = [
        *_INHERITED,
        "NORM",
        "LEMMA",
        "ENT_IOB",
        *(["HEAD", "DEP"] if parsed else ["SENT_START"]),
    ]
    table = doc.to_array(names).view("int64")  # type: ignore[arg-type]
    columns = dict(zip(names, table[owners].T, strict=True))
    columns["NORM"][is_split] = 0
    for index in numpy.flatnonzero(is_split & (columns["LEMMA"] != 0)).tolist():
        columns["LEMMA"].view("uint64")[index] = doc.vocab.strings.add(words[index])
    columns["ENT_IOB"][is_later & (columns["ENT_IOB"] == _BEGINS)] = _INSIDE
    if parsed:
        heads = firsts[numpy.where(is_later, owners, owners + columns["HEAD"])]
        columns["HEAD"] = heads - numpy.arange(len(words))
        columns["DEP"].view("uint64")[is_later] = doc.vocab.strings.add("dep")
    else:
        columns["SENT_START"][is_later] = -1 if table[1:, -1].any() else 0
    return {name: column for name, column in columns.items() if name == "NORM" or column.any()}
