"""Span keys, the extensions that read span groups, and nesting by containment."""

import struct
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

import srsly
from spacy.tokens import Doc, Span, SpanGroup

EDUS_KEY = "edus"
ELEMENTS_KEY = "elements"
PARAGRAPHS_KEY = "paragraphs"
# Headings, tables and footnotes that a file marks as such. They are never argument.
ASIDES_KEY = "asides"

TOP_LEVEL = "EDU"
EMBEDDED = "EMBEDDED"
OTHER = "Other"

Range = tuple[int, int]
# A span as spaCy saves it: id, knowledge-base id, label, then its tokens and its characters.
_SAVED_SPAN = struct.Struct(">QQQllll")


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
    """Where whole elements are kept, if they may start and end inside a sentence."""
    return f"{spans_key}_exact"


def exact_spans(doc: Doc, spans_key: str) -> SpanGroup | None:
    """The finest labels that a Doc has."""
    return current_group(doc, exact_key(spans_key)) or current_group(doc, spans_key)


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


def current_group(doc: Doc, key: str) -> SpanGroup | None:
    """A span group, mended if tokens were merged or split after it was set.

    spaCy leaves such a group's token numbers as they were. Its character offsets stay true.
    """
    group = doc.spans.get(key)
    if group and _is_stale(group):
        doc.spans[key] = group = _reanchored(group)
    return group


def _is_stale(group: SpanGroup) -> bool:
    """A change shifts every later token, so the last spans show it."""
    for index in reversed(range(len(group))):
        try:
            span = group[index]
        except IndexError:
            return True
        now = group.doc[span.start : span.end]
        if (now.start_char, now.end_char) != (span.start_char, span.end_char):
            return True
        if span.label_ != EMBEDDED:
            break
    return False


def _reanchored(group: SpanGroup) -> SpanGroup:
    """A token that was merged across an edge goes to the span in which it starts."""
    doc, spans, moved = group.doc, [], {}
    starts = doc.to_array("IDX").tolist()
    saved: Any = srsly.msgpack_loads(group.to_bytes())
    for span_id, kb_id, label, _, _, first, last in map(_SAVED_SPAN.unpack, saved["spans"]):
        if len(span := trim(doc[bisect_left(starts, first) : bisect_left(starts, last)])):
            spans.append(Span(doc, span.start, span.end, label, kb_id=kb_id, span_id=span_id))
            moved[first] = span.start_char
    attrs = dict(group.attrs)
    if isinstance(scores := attrs.get("scores"), dict):
        pairs = zip(scores["starts"], scores["values"], strict=True)
        kept = {moved[start]: value for start, value in pairs if start in moved}
        attrs["scores"] = {**scores, "starts": list(kept), "values": list(kept.values())}
    return SpanGroup(doc, name=group.name, attrs=attrs, spans=spans)


def _last_starting_by(group: SpanGroup, token: int) -> int:
    return bisect_right(cast(Sequence[Span], group), token, key=lambda span: span.start) - 1


def _locate_edu(edu: Span) -> tuple[SpanGroup, int] | None:
    """An EDU of another group than the default one has that group's key as its id."""
    doc = edu.doc
    for key in dict.fromkeys([edu.id_ or EDUS_KEY, EDUS_KEY, *doc.spans]):
        if not _may_hold_edus(doc, key) or not (group := current_group(doc, key)):
            continue
        # By character, since the caller may have taken the span before the group was mended.
        spans = cast(Sequence[Span], group)
        index = bisect_left(spans, edu.start_char, key=lambda span: span.start_char)
        while index < len(group) and (found := group[index]).start_char == edu.start_char:
            if found.end_char == edu.end_char:
                return group, index
            index += 1
    return None


def _may_hold_edus(doc: Doc, key: str) -> bool:
    """Other programs' groups are left alone."""
    try:
        return key == EDUS_KEY or doc.spans[key][0].label_ == TOP_LEVEL
    except (KeyError, IndexError):
        return False


def _edu_parent(edu: Span) -> Span | None:
    located = _locate_edu(edu)
    if located is None:
        return None
    group, index = located
    while index > 0 and group[index].label_ != TOP_LEVEL:
        index -= 1
        if group[index].end_char >= edu.end_char:
            return group[index]
    return None


def _edu_depth(edu: Span) -> int:
    parent = _edu_parent(edu)
    return 0 if parent is None else 1 + _edu_depth(parent)


def _edu_parts(edu: Span) -> list[Span]:
    parts, position = [], edu.start
    if located := _locate_edu(edu):
        group, index = located
        edu = group[index]
        position = edu.start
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


def _anchored(span: Span) -> Span:
    """The span's own text without white space at its edges, though its tokens may have moved."""
    return trim(span.doc.char_span(span.start_char, span.end_char) or span)


def _find_element(sentence: Span) -> Span | None:
    group, sentence = current_group(sentence.doc, ELEMENTS_KEY), _anchored(sentence)
    if not group or not len(sentence):
        return None
    first = max(_last_starting_by(group, sentence.start), 0)
    if (element := group[first]).start <= sentence.start and sentence.end <= element.end:
        return element
    if not sentence.doc.has_annotation("SENT_START") or sentence[0].sent.end < sentence.end:
        return None
    # Another component's sentence may cross paragraphs, and has an element in each.
    parts = [group[index] for index in range(first, _last_starting_by(group, sentence.end - 1) + 1)]
    parts = [part for part in parts if sentence.start < part.end]
    shares: Counter[int] = Counter()
    for part in parts:
        shares[part.label] += part.end_char - part.start_char
    return max(parts, key=lambda part: (shares[part.label], len(part)), default=None)


def _element(sentence: Span) -> str | None:
    element = _find_element(sentence)
    return None if element is None else element.label_


def _element_scores(sentence: Span) -> dict[str, float] | None:
    element = _find_element(sentence)
    return None if element is None else stored_scores(sentence.doc.spans[ELEMENTS_KEY], element)


def _set_element(sentence: Span, label: str | None) -> None:
    doc, sentence = sentence.doc, _anchored(sentence)
    if not len(sentence):
        raise ValueError("White space alone cannot be an element. Label a sentence with text.")
    before = {run.label_ for run in _element_runs(doc)}
    _relabel(sentence, label, ELEMENTS_KEY)
    if exact_key(ELEMENTS_KEY) in doc.spans:
        _relabel(sentence, label, exact_key(ELEMENTS_KEY))
    attrs = doc.spans[ELEMENTS_KEY].attrs
    if "presence" in attrs:
        gone = before - {run.label_ for run in _element_runs(doc)}
        known = dict.fromkeys(gone, 0.0) | ({label: 1.0} if label else {})
        attrs["presence"] = attrs["presence"] | known


def _relabel(sentence: Span, label: str | None, key: str) -> None:
    doc = sentence.doc
    group = current_group(doc, key) or SpanGroup(doc)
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
    doc.spans[key] = SpanGroup(doc, name=key, attrs=group.attrs, spans=spans)


def element_runs(doc: Doc, spans_key: str = ELEMENTS_KEY) -> list[Span]:
    """Whole elements: the exact ones, or else sentences in a row that have one label.

    Those are joined unless `attrs["breaks"]` parts them.
    """
    if exact := current_group(doc, exact_key(spans_key)):
        return list(exact)
    group = current_group(doc, spans_key) or SpanGroup(doc)
    breaks, runs = set(group.attrs.get("breaks", ())), list[Span]()
    for span in group:
        joins = runs and runs[-1].label == span.label and span.start_char not in breaks
        start = runs.pop().start if joins else span.start
        runs.append(Span(doc, start, span.end, span.label))
    return runs


def _element_runs(doc: Doc) -> list[Span]:
    return element_runs(doc)


def _element_presence(doc: Doc) -> dict[str, float] | None:
    group = doc.spans.get(ELEMENTS_KEY)
    return (
        dict(group.attrs["presence"]) if group is not None and "presence" in group.attrs else None
    )


_EXTENSIONS: dict[str, tuple[Any, dict[str, Any]]] = {
    "edu_parent": (Span, {"getter": _edu_parent}),
    "edu_depth": (Span, {"getter": _edu_depth}),
    "edu_parts": (Span, {"getter": _edu_parts}),
    "edu_score": (Span, {"getter": _edu_score}),
    "element": (Span, {"getter": _element, "setter": _set_element}),
    "element_scores": (Span, {"getter": _element_scores}),
    "element_runs": (Doc, {"getter": _element_runs}),
    "element_presence": (Doc, {"getter": _element_presence}),
}


def set_free_extensions() -> None:
    """spaCy imports this package into every program, whose own extensions must stay."""
    for name, (owner, accessors) in _EXTENSIONS.items():
        if not owner.has_extension(name):
            owner.set_extension(name, **accessors)


def require_extensions(prefix: str, component: str) -> None:
    """Raise if the program has its own extension under one of the names that start so."""
    set_free_extensions()
    for name, (owner, accessors) in _EXTENSIONS.items():
        if name.startswith(prefix) and owner.get_extension(name)[2] is not accessors["getter"]:
            raise ValueError(
                f"The component {component!r} needs {owner.__name__}._.{name}, and this program "
                "has an extension of its own by that name. Rename yours, or call "
                f"{owner.__name__}.remove_extension({name!r}) before adding the component."
            )


set_free_extensions()
