"""An essay's layout: the units to label, and where each stands."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy
from spacy.attrs import SENT_START
from spacy.tokens import Doc

from ..annotations import ASIDES_KEY, Range, current_group, find_hosts, units_of
from .margins import find_body, find_title
from .paragraphs import Convention, doc_paragraphs, strip_range
from .prompts import find_prompt
from .sentences import find_sentences
from .tokens import split_tokens, text_of, token_offsets

# From a text's paragraphs, how many at its top are the assignment.
AssignmentFinder = Callable[[list[str]], int]


@dataclass
class EssayLayout:
    text: str
    paragraphs: list[Range]
    units: list[Range]
    # The numbers of the units that are the essay itself, and the paragraph of each of those.
    body: list[int]
    body_paragraphs: list[int]
    # Whether the units are sentences that the Doc does not have yet.
    new_sentences: bool
    title: Range | None = None

    @property
    def body_units(self) -> list[Range]:
        return [self.units[number] for number in self.body]


def has_sentences(doc: Doc) -> bool:
    # spaCy says that any Doc of one token has them.
    return doc.has_annotation("DEP") or len(doc) > 1 and doc.has_annotation("SENT_START")


def read_layout(
    doc: Doc,
    convention: Convention = "auto",
    units_key: str | None = None,
    *,
    prompt: str | None = None,
    find_assignment: AssignmentFinder | None = None,
) -> EssayLayout:
    """Find what the Doc does not have, without changing it. No unit crosses a paragraph."""
    text = text_of(doc)
    paragraphs = doc_paragraphs(doc, text, convention)
    asides = [unit[:2] for unit in units_of(current_group(doc, ASIDES_KEY) or ())]
    asides += find_prompt(text, paragraphs, prompt) if prompt else []
    # Blocks are paragraphs, or the parts of one that holds an aside.
    blocks, owners = _cut(text, paragraphs, [edge for aside in asides for edge in aside])
    starts = [start for start, _ in blocks]
    left_out = {
        number
        for start, end in asides
        for number in range(bisect_left(starts, start), bisect_left(starts, end))
    }
    if find_assignment:
        rest = [number for number in range(len(blocks)) if number not in left_out]
        left_out.update(rest[: find_assignment([text[slice(*blocks[x])] for x in rest])])
    inner = find_body(text, blocks, left_out)

    new_sentences = units_key is None and not has_sentences(doc)
    if new_sentences:
        units = [unit for found in find_sentences(text, blocks) for unit in found]
    else:
        given = _sentences(doc, text) if units_key is None else _top_level(doc, units_key)
        units, _ = _cut(text, given, starts)
    paragraph_of = {number: owners[number] for number in inner}
    homes = (bisect_right(starts, start) - 1 for start, _ in units)
    body = {index: paragraph_of[home] for index, home in enumerate(homes) if home in paragraph_of}
    title = find_title(text, blocks[: min(inner, default=0)])
    return EssayLayout(
        text, paragraphs, units, list(body), list(body.values()), new_sentences, title
    )


def _cut(
    text: str, ranges: Sequence[Range], offsets: Iterable[int]
) -> tuple[list[Range], list[int]]:
    """The ranges' parts between offsets, stripped, and the number of each part's range."""
    cuts, parts, owners = sorted(set(offsets)), [], []
    for number, (first, last) in enumerate(ranges):
        inside = cuts[bisect_right(cuts, first) : bisect_left(cuts, last)]
        for edges in pairwise([first, *inside, last]):
            start, end = strip_range(text, *edges)
            if start < end:
                parts.append((start, end))
                owners.append(number)
    return parts, owners


def set_sentences(doc: Doc, sentences: list[Range], *, overwrite: bool = True) -> None:
    """Mark where sentences start. White space stays with the sentence before it."""
    if not len(doc):
        return
    offsets = [start for start, _ in sentences[1:]]
    known = not overwrite and has_sentences(doc)
    numbers = split_tokens(doc, offsets).searchsorted(offsets).tolist() if offsets else []
    marks = numpy.full(len(doc), -1, dtype="int64")
    marks[[number for number in numbers if number < len(doc)]] = 1
    if known:
        given = doc.to_array(SENT_START).view("int64")
        marks = numpy.where(given != 0, given, marks)
    marks[0] = 1
    doc.from_array([SENT_START], marks.view("uint64"))  # type: ignore[arg-type]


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
