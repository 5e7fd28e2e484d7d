"""What was found in one text, in a form that is cheap to keep and to send between processes."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from spacy.tokens import Doc, SpanGroup

from ..annotations import EDUS_KEY, ELEMENTS_KEY, Range, Unit, find_hosts, stored_scores
from ..layout.paragraphs import doc_paragraphs, strip_range
from ..layout.tokens import text_of

# Below this probability a label is more likely wrong than right.
UNSURE = 0.5


class Found(NamedTuple):
    """An element, an EDU or a chunk."""

    start: int
    end: int
    label: str = ""
    score: float | None = None
    # Counted from 1.
    paragraph: int = 1
    depth: int = 0
    # Set by a person, so it has no score.
    corrected: bool = False

    @property
    def is_unsure(self) -> bool:
        return self.score is not None and self.score < UNSURE


class SpanKeys(NamedTuple):
    """Where a pipeline puts each kind of unit."""

    elements: str = ELEMENTS_KEY
    edus: str = EDUS_KEY


@dataclass
class Result:
    id: str
    lang: str
    text: str
    paragraphs: list[Range]
    # None where the pipeline does not look for them.
    elements: list[Found] | None = None
    edus: list[Found] | None = None
    # Whole elements, which may start and end inside a sentence, but never cross a paragraph.
    runs: list[Found] | None = None
    # For each label, the probability that the essay has it.
    presence: dict[str, float] | None = None
    # Why the text counts in no total, if it does not.
    unfit: Literal["", "empty", "foreign"] = ""
    # Every label that the elements could have had.
    labels: tuple[str, ...] = ()
    warnings: list[str] = field(default_factory=list)
    # These three are made only for the outputs that need them.
    chunks: list[Found] | None = None
    tokens: list[Range] = field(default_factory=list)
    doc_bin: bytes = b""

    def text_of(self, unit: Found) -> str:
        return self.text[unit.start : unit.end]

    def paragraph_at(self, offset: int) -> int:
        return max(bisect_right(self.paragraphs, offset, key=lambda pair: pair[0]), 1)


def read_result(doc: Doc, name: str, keys: SpanKeys) -> Result:
    text = text_of(doc)
    result = Result(name, doc.lang_, text, doc_paragraphs(doc, text))
    if (group := doc.spans.get(keys.elements)) is not None:
        result.elements = _read_group(group, result)
        known = group.attrs.get("scores", {}).get("labels", ())
        result.labels = tuple(dict.fromkeys([*known, *(unit.label for unit in result.elements)]))
        result.warnings += group.attrs.get("warnings", ())
    if (group := doc.spans.get(keys.edus)) is not None:
        result.edus = _read_group(group, result)
    return result


def own_stretches(text: str, edus: list[Found]) -> Iterator[tuple[int, Range]]:
    """The text in order, cut wherever it passes to another EDU, with that EDU's index."""
    stack: list[int] = []
    position = 0
    for index, edu in enumerate([*edus, Found(len(text), len(text))]):
        while stack:
            owner = edus[stack[-1]]
            start, end = strip_range(text, position, min(owner.end, edu.start))
            if start < end:
                yield stack[-1], (start, end)
            if edu.start < owner.end:
                break
            position = owner.end
            stack.pop()
        stack.append(index)
        position = edu.start


def _read_group(group: SpanGroup, result: Result) -> list[Found]:
    spans = sorted(group, key=lambda span: (span.start, -span.end))
    units = [Unit(span.start_char, span.end_char, span.label_) for span in spans]
    found: list[Found] = []
    for span, unit, host in zip(spans, units, find_hosts(units), strict=True):
        score = stored_scores(group, span)
        score = score.get(unit.label) if isinstance(score, dict) else score
        rounded = None if score is None else round(float(score), 3)
        depth = 0 if host is None else found[host].depth + 1
        found.append(Found(*unit, rounded, result.paragraph_at(unit.start), depth))
    return found
