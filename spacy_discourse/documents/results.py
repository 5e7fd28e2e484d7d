"""What was found in one text, in a form that is cheap to keep and to send between processes."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal, NamedTuple

from spacy.tokens import Doc, Span, SpanGroup

from ..annotations import (
    EDUS_KEY,
    ELEMENTS_KEY,
    Range,
    Unit,
    current_group,
    element_runs,
    exact_key,
    find_hosts,
    stored_scores,
)
from ..layout.paragraphs import doc_paragraphs, strip_range
from ..layout.tokens import text_of
from .runs import overlapping, parts_in, unlabelled

# Below this probability a label is more likely wrong than right.
UNSURE = 0.5
# A span group's attribute, with the start and end of each span that a person has set.
CORRECTED = "corrected"
# What JSONL and Ray's columns call whole elements.
RUNS_FIELD = "element_runs"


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
    # A person has been through it, so it is never labelled anew.
    corrected: bool = False
    # These four are made only for the outputs that need them.
    chunks: list[Found] | None = None
    tokens: list[Range] = field(default_factory=list)
    sentences: list[Range] = field(default_factory=list)
    doc_bin: bytes = b""

    def text_of(self, unit: Found) -> str:
        return self.text[unit.start : unit.end]

    def paragraph_at(self, offset: int) -> int:
        return max(bisect_right(self.paragraphs, offset, key=lambda pair: pair[0]), 1)

    def set_runs(self, runs: list[Found]) -> None:
        """Keep whole elements, cut at paragraph ends, and with `Other` in their gaps."""
        gaps = [Found(*gap) for gap in unlabelled(self.text, runs, self.elements or [])]
        self.runs = [
            run._replace(start=start, end=end, paragraph=self.paragraph_at(start))
            for run in sorted([*runs, *gaps], key=lambda run: run.start)
            for start, end in parts_in(self.text, self.paragraphs, run.start, run.end)
        ]


def read_result(doc: Doc, name: str, keys: SpanKeys) -> Result:
    text = text_of(doc)
    result = Result(name, doc.lang_, text, doc_paragraphs(doc, text))
    if (group := current_group(doc, keys.elements)) is not None:
        result.elements = _read_group(group, group, result)
        exact = current_group(doc, exact_key(keys.elements))
        result.set_runs(_read_group(element_runs(doc, keys.elements), exact, result))
        result.runs = [_scored(run, result.elements) for run in result.runs or ()]
        known = group.attrs.get("scores", {}).get("labels", ())
        used = (unit.label for unit in [*result.elements, *result.runs])
        result.labels = tuple(dict.fromkeys([*known, *used]))
        if (presence := group.attrs.get("presence")) is not None:
            result.presence = {label: round(float(chance), 3) for label, chance in presence.items()}
        result.warnings += group.attrs.get("warnings", ())
    if (group := current_group(doc, keys.edus)) is not None:
        result.edus = _read_group(group, group, result)
        result.warnings += group.attrs.get("warnings", ())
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


def _read_group(spans: Iterable[Span], group: SpanGroup | None, result: Result) -> list[Found]:
    """`group` holds what is known of the spans."""
    spans = sorted(spans, key=lambda span: (span.start, -span.end))
    units = [Unit(span.start_char, span.end_char, span.label_) for span in spans]
    corrected = set(map(tuple, group.attrs.get(CORRECTED, ()))) if group else set()
    found: list[Found] = []
    for span, unit, host in zip(spans, units, find_hosts(units), strict=True):
        score = stored_scores(group, span) if group else None
        score = score.get(unit.label) if isinstance(score, dict) else score
        rounded = None if score is None else round(float(score), 3)
        depth = 0 if host is None else found[host].depth + 1
        paragraph = result.paragraph_at(unit.start)
        found.append(Found(*unit, rounded, paragraph, depth, unit[:2] in corrected))
    return found


def _scored(run: Found, sentences: list[Found]) -> Found:
    """A run with no score of its own has the mean of its sentences'."""
    if run.score is not None or run.corrected:
        return run
    own = [x for x in overlapping(sentences, run.start, run.end) if x.label == run.label]
    scores = [sentence.score for sentence in own if sentence.score is not None]
    return run._replace(score=round(fmean(scores), 3)) if scores else run
