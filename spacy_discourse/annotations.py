"""Span keys, the extensions that read span groups, and nesting by containment."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

from spacy.tokens import Doc, Span, SpanGroup

EDUS_KEY = "edus"
ELEMENTS_KEY = "elements"
PARAGRAPHS_KEY = "paragraphs"

TOP_LEVEL = "EDU"
EMBEDDED = "EMBEDDED"
OTHER = "Other"

Range = tuple[int, int]


class Unit(NamedTuple):
    """A labelled stretch of text, by character offset."""

    start: int
    end: int
    label: str = ""


def units_of(spans: Iterable[Span]) -> list[Unit]:
    """The spans as character offsets, by start, a host before what it embeds."""
    units = (Unit(span.start_char, span.end_char, span.label_) for span in spans)
    return sorted(units, key=lambda unit: (unit.start, -unit.end))


def trim(span: Span) -> Span:
    """The span without white-space tokens at its edges."""
    doc, start, end = span.doc, span.start, span.end
    while start < end and doc[start].text.isspace():
        start += 1
    while start < end and doc[end - 1].text.isspace():
        end -= 1
    return span if (start, end) == (span.start, span.end) else doc[start:end]


def find_hosts(units: Sequence[Unit]) -> list[int | None]:
    """For units sorted by `units_of`, the index of the smallest one that contains each."""
    hosts: list[int | None] = []
    stack: list[int] = []
    for index, unit in enumerate(units):
        while stack and units[stack[-1]].end < unit.end:
            stack.pop()
        hosts.append(stack[-1] if stack else None)
        stack.append(index)
    return hosts


def label_by_nesting(ranges: Iterable[Range]) -> list[Unit]:
    """Sorted units labelled `EDU`, or `EMBEDDED` where another contains them."""
    units = [Unit(*pair) for pair in sorted(ranges, key=lambda pair: (pair[0], -pair[1]))]
    return [
        unit._replace(label=TOP_LEVEL if host is None else EMBEDDED)
        for unit, host in zip(units, find_hosts(units), strict=True)
    ]


def find_interruptions(units: Sequence[Unit], text: str) -> list[Range]:
    """Each run of embedded EDUs, as the offsets where it starts and where its host resumes."""
    runs: dict[int, list[Range]] = {}
    for unit, host in zip(units, find_hosts(units), strict=True):
        if host is None:
            continue
        after = unit.end
        while after < len(text) and text[after].isspace():
            after += 1
        of_host = runs.setdefault(host, [])
        start = of_host.pop()[0] if of_host and of_host[-1][1] == unit.start else unit.start
        of_host.append((start, after))
    return sorted(run for host, found in runs.items() for run in found if run[1] < units[host].end)


def exact_key(spans_key: str) -> str:
    """Where a corpus keeps its own spans, if they are not whole sentences."""
    return f"{spans_key}_exact"


def exact_spans(doc: Doc, spans_key: str) -> SpanGroup | None:
    """The finest gold that a reference Doc has."""
    return doc.spans.get(exact_key(spans_key)) or doc.spans.get(spans_key)


def store_scores(
    group: SpanGroup,
    values: Sequence[Any],
    labels: Sequence[str] | None = None,
    starts: list[int] | None = None,
) -> None:
    """Keep a score for each span: a number, or a list with one number for each of `labels`.

    They are keyed by offset, so editing the group cannot hand a span another's score.
    A caller that has those `starts` saves time by giving them.
    """
    starts = [span.start_char for span in group] if starts is None else starts
    group.attrs["scores"] = {"starts": starts, "values": list(values)}
    if labels is not None:
        group.attrs["scores"]["labels"] = list(labels)


def stored_scores(group: SpanGroup, span: Span) -> Any:
    """What `store_scores` kept for a span: a number, a dict by label, or None."""
    index = _score_index(group, span)
    if index is None:
        return None
    scores = group.attrs["scores"]
    value = scores["values"][index]
    return dict(zip(scores["labels"], value, strict=True)) if "labels" in scores else value


def _score_index(group: SpanGroup, span: Span) -> int | None:
    scores = group.attrs.get("scores")
    # spaCy's span categorizer keeps an array under the same name.
    starts = scores.get("starts", ()) if isinstance(scores, dict) else ()
    index = bisect_left(starts, span.start_char)
    return index if index < len(starts) and starts[index] == span.start_char else None


def _last_starting_by(group: SpanGroup, token: int) -> int:
    return bisect_right(cast(Sequence[Span], group), token, key=lambda span: span.start) - 1


def _locate_edu(edu: Span) -> tuple[SpanGroup, int] | None:
    for key in (EDUS_KEY, *edu.doc.spans):
        group = edu.doc.spans.get(key)
        if not group:
            continue
        index = _last_starting_by(group, edu.start)
        while index >= 0 and (found := group[index]).start == edu.start:
            if found.end == edu.end and (key == EDUS_KEY or found.label_ in (TOP_LEVEL, EMBEDDED)):
                return group, index
            index -= 1
    return None


def _edu_parent(edu: Span) -> Span | None:
    located = _locate_edu(edu)
    if located is None:
        return None
    group, index = located
    while index > 0 and group[index].label_ != TOP_LEVEL:
        index -= 1
        if group[index].end >= edu.end:
            return group[index]
    return None


def _edu_depth(edu: Span) -> int:
    parent = _edu_parent(edu)
    return 0 if parent is None else 1 + _edu_depth(parent)


def _edu_parts(edu: Span) -> list[Span]:
    parts, position = [], edu.start
    if located := _locate_edu(edu):
        group, index = located
        for later in range(index + 1, len(group)):
            inner = group[later]
            if inner.start >= edu.end:
                break
            if inner.start >= position:
                parts.append(edu.doc[position : inner.start])
                position = inner.end
    parts.append(edu.doc[position : edu.end])
    return [part for part in map(trim, parts) if len(part)]


def _edu_score(edu: Span) -> float | None:
    located = _locate_edu(edu)
    return None if located is None else stored_scores(located[0], edu)


def _find_element(sentence: Span) -> Span | None:
    group, sentence = sentence.doc.spans.get(ELEMENTS_KEY), trim(sentence)
    if not group or not len(sentence):
        return None
    element = group[max(_last_starting_by(group, sentence.start), 0)]
    return element if element.start <= sentence.start and sentence.end <= element.end else None


def _element(sentence: Span) -> str | None:
    element = _find_element(sentence)
    return None if element is None else element.label_


def _element_scores(sentence: Span) -> dict[str, float] | None:
    element = _find_element(sentence)
    return None if element is None else stored_scores(sentence.doc.spans[ELEMENTS_KEY], element)


def _set_element(sentence: Span, label: str | None) -> None:
    doc, sentence = sentence.doc, trim(sentence)
    if not len(sentence):
        raise ValueError("White space alone cannot be an element. Label a sentence with text.")
    group = _element_group(doc)
    spans = [] if label is None else [Span(doc, sentence.start, sentence.end, label)]
    for span in group:
        if span.end <= sentence.start or sentence.end <= span.start:
            spans.append(span)
            continue
        # The model's scores do not describe a label that someone has set.
        if (index := _score_index(group, span)) is not None:
            scores = group.attrs["scores"]
            for field in ("starts", "values"):
                scores[field] = [*scores[field][:index], *scores[field][index + 1 :]]
        for start, end in ((span.start, sentence.start), (sentence.end, span.end)):
            if start < end and len(rest := trim(doc[start:end])):
                spans.append(Span(doc, rest.start, rest.end, span.label_))
    spans.sort(key=lambda span: span.start)
    doc.spans[ELEMENTS_KEY] = SpanGroup(doc, name=ELEMENTS_KEY, attrs=group.attrs, spans=spans)


def element_runs(group: SpanGroup) -> list[Span]:
    """Whole elements: neighbours with one label, joined unless `attrs["breaks"]` parts them."""
    breaks, runs = set(group.attrs.get("breaks", ())), list[Span]()
    for span in group:
        joins = runs and runs[-1].label == span.label and span.start_char not in breaks
        start = runs.pop().start if joins else span.start
        runs.append(Span(span.doc, start, span.end, span.label))
    return runs


def _element_runs(doc: Doc) -> list[Span]:
    return element_runs(_element_group(doc))


def _element_group(doc: Doc) -> SpanGroup:
    return doc.spans[ELEMENTS_KEY] if ELEMENTS_KEY in doc.spans else SpanGroup(doc)


Doc.set_extension("element_runs", getter=_element_runs, force=True)
Span.set_extension("edu_parent", getter=_edu_parent, force=True)
Span.set_extension("edu_depth", getter=_edu_depth, force=True)
Span.set_extension("edu_parts", getter=_edu_parts, force=True)
Span.set_extension("edu_score", getter=_edu_score, force=True)
Span.set_extension("element", getter=_element, setter=_set_element, force=True)
Span.set_extension("element_scores", getter=_element_scores, force=True)
