"""An essay's layout: the units to label, and where each stands."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy
from spacy.attrs import SENT_START
from spacy.tokens import Doc

from ..annotations import Range, find_hosts, units_of
from .margins import find_body, find_title
from .paragraphs import Convention, doc_paragraphs, strip_range
from .sentences import find_sentences
from .tokens import split_tokens, text_of, token_offsets


@dataclass
class EssayLayout:
    text: str
    paragraphs: list[Range]
    units: list[Range]
    # The units that are the essay itself, and the paragraph of each of those.
    body: slice
    body_paragraphs: list[int]
    # Whether the units are sentences that the Doc does not have yet.
    new_sentences: bool
    title: Range | None = None

    @property
    def body_units(self) -> list[Range]:
        return self.units[self.body]


def has_sentences(doc: Doc) -> bool:
    # spaCy says that any Doc of one token has them.
    return doc.has_annotation("DEP") or len(doc) > 1 and doc.has_annotation("SENT_START")


def read_layout(
    doc: Doc, convention: Convention = "auto", units_key: str | None = None
) -> EssayLayout:
    """Find what the Doc does not have, without changing it."""
    text = text_of(doc)
    paragraphs = doc_paragraphs(doc, text, convention)
    new_sentences = units_key is None and not has_sentences(doc)
    if new_sentences:
        units = [unit for found in find_sentences(text, paragraphs) for unit in found]
    else:
        given = _sentences(doc, text) if units_key is None else _top_level(doc, units_key)
        stripped = (strip_range(text, start, end) for start, end in given)
        units = [(start, end) for start, end in stripped if start < end]

    inner = find_body(text, paragraphs)
    starts = [start for start, _ in paragraphs]
    # A parser may join a title to the first sentence. Any overlap with the body counts.
    numbers = {
        index: min(max(bisect_right(starts, (start + end) // 2) - 1, inner[0]), inner[-1])
        for index, (start, end) in enumerate(units)
        if end > paragraphs[inner[0]][0] and start < paragraphs[inner[-1]][1]
    }
    body = slice(min(numbers, default=0), max(numbers, default=-1) + 1)
    title = find_title(text, paragraphs[: inner.start])
    return EssayLayout(text, paragraphs, units, body, list(numbers.values()), new_sentences, title)


def set_sentences(doc: Doc, sentences: list[Range], *, overwrite: bool = True) -> None:
    """Mark where sentences start. White space stays with the sentence before it."""
    if not len(doc):
        return
    offsets = [start for start, _ in sentences[1:]]
    known = not overwrite and has_sentences(doc)
    starts = split_tokens(doc, offsets)
    marks = numpy.full(len(doc), -1)
    numbers = starts.searchsorted(offsets)
    marks[numbers[numbers < len(doc)]] = 1
    if known:
        given = doc.to_array(SENT_START).view("int64")
        marks = numpy.where(given != 0, given, marks)
    marks[0] = 1
    doc.from_array([SENT_START], marks.astype("int64").view("uint64"))  # type: ignore[arg-type]


def _sentences(doc: Doc, text: str) -> list[Range]:
    starts = token_offsets(doc)[0][doc.to_array(SENT_START) == 1].tolist()
    edges = sorted({0, *starts, len(text)})
    return list(zip(edges, edges[1:], strict=False))


def _top_level(doc: Doc, key: str) -> list[Range]:
    if key not in doc.spans:
        raise ValueError(
            f"The Doc has no doc.spans[{key!r}] to label. Put the component that sets it "
            "earlier in the pipeline, and in [training] annotating_components for training."
        )
    units = units_of(doc.spans[key])
    kept: list[Range] = []
    for unit, host in zip(units, find_hosts(units), strict=True):
        if host is None and (not kept or kept[-1][1] <= unit.start):
            kept.append(unit[:2])
    return kept
