"""The JSON in which doccano, Prodigy, Label Studio and `annotate` keep texts and their spans."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ..annotations import EDUS_KEY, ELEMENTS_KEY
from ..files.sources import CorpusError, read_text

RUNS_KEY = "element_runs"
# Another tool's spans, which only their labels show to be elements or EDUs.
EXPORTED_KEY = "exported"

_BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff]*")
# A table that the spans passed through may have made 17 into "17" or 17.0.
_WHOLE_NUMBER = re.compile(r"(-?[0-9]{1,12})(?:\.0)?")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Marked(NamedTuple):
    """A span as the file gives it."""

    start: int
    end: int
    label: str
    quoted: str | None = None

    def __str__(self) -> str:
        return f"{self.label or 'the span'} {self.start}-{self.end}"


@dataclass
class OffsetRecord:
    text: str
    groups: dict[str, list[Marked]]
    id: str = ""
    lang: str = ""
    paragraphs: list[Marked] = field(default_factory=list)
    # Label Studio's JSON-MIN has a record for each annotation of a task.
    task: str | None = None


def read_json_records(path: Path) -> Iterator[tuple[str, Any]]:
    """The values of JSON lines or of a JSON array, each with its place in the file."""
    source, decoder = read_text(path), json.JSONDecoder()
    in_array = source.lstrip().startswith("[")
    position = counted = number = 0
    line = 1
    while (between := _BETWEEN_RECORDS.match(source, position)) and between.end() < len(source):
        line += source.count("\n", counted, between.end())
        counted, number = between.end(), number + 1
        try:
            value, position = decoder.raw_decode(source, counted)
        except (ValueError, RecursionError) as error:
            # A line that was cut short only shows on the next one.
            where = getattr(error, "lineno", line) if in_array else line
            raise CorpusError(path, where, "not valid JSON. Export the file again.") from None
        yield f"line {line}, record {number}" if in_array else f"line {line}", value


def parse_record(record: Any) -> OffsetRecord:
    """A record that nobody labelled, or that was rejected, has no spans. Raises ValueError."""
    if not isinstance(record, dict):
        raise ValueError("not a JSON object. Write one for each text.")
    if isinstance(record.get("data"), dict):
        found = _label_studio_task(record)
    elif isinstance(record.get("spans"), dict):
        found = _own_record(record)
    else:
        spans = _spans(_exported_spans(record))
        accepted = record.get("answer", "accept") == "accept"
        text = _text(record, any_field="annotation_id" in record or "annotator" in record)
        found = OffsetRecord(text, {EXPORTED_KEY: spans if accepted else []})
        found.task = str(record["id"]) if {"id", "annotation_id"} <= set(record) else None
    meta = record.get("meta")
    name = record.get("id", meta.get("id") if isinstance(meta, dict) else None)
    found.id = "" if name is None else str(name)
    found.groups = {key: spans for key, spans in found.groups.items() if spans}
    return found


def _own_record(record: dict[str, Any]) -> OffsetRecord:
    groups = {key: _spans(record["spans"].get(key)) for key in (RUNS_KEY, ELEMENTS_KEY, EDUS_KEY)}
    paragraphs = _spans(record.get("paragraphs"), labelled=False)
    return OffsetRecord(_text(record), groups, "", str(record.get("lang") or ""), paragraphs)


def _label_studio_task(task: dict[str, Any]) -> OffsetRecord:
    """Of several annotations, the one marked as ground truth, or else the last."""
    annotations = _objects(task.get("annotations", task.get("completions")))
    done = [one for one in annotations if not one.get("was_cancelled") and one.get("result")]
    chosen = ([one for one in done if one.get("ground_truth")] or done or [{}])[-1]
    results = [one for one in _objects(chosen.get("result")) if _is_labelled(one.get("value"))]
    text = _text(task["data"], *(str(one.get("to_name")) for one in results), any_field=True)
    return OffsetRecord(text, {EXPORTED_KEY: _spans([one["value"] for one in results])})


def _exported_spans(record: dict[str, Any]) -> Any:
    for name in ("spans", "entities", "label", "labels", "annotations"):
        if isinstance(spans := record.get(name), list) and spans:
            return spans
    # In JSON-MIN, the field has whatever name the project gave to its <Labels>.
    return [span for value in record.values() for span in _objects(value) if _is_labelled(span)]


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _is_labelled(value: Any) -> bool:
    return isinstance(value, dict) and "start" in value and bool(value.get("labels"))


def _text(fields: dict[str, Any], *names: str, any_field: bool = False) -> str:
    """A Label Studio project may give the field any name. Then it is the longest."""
    texts = {name: value for name, value in fields.items() if isinstance(value, str)}
    text = next((texts[name] for name in (*names, "text", "data") if name in texts), None)
    if text is None and any_field:
        text = max(texts.values(), key=len, default=None)
    if text is None:
        raise ValueError("the record has no `text`. Export the texts with their labels.")
    if _SURROGATE.search(text):
        raise ValueError("the text holds half an emoji. Restore it, or replace it with a space.")
    return text


def _spans(given: Any, labelled: bool = True) -> list[Marked]:
    if not isinstance(given, list | None):
        raise ValueError(f"{str(given)[:60]} is no list of spans. Put them in [ ].")
    return list(dict.fromkeys(_span(item, labelled) for item in given or ()))


def _span(given: Any, labelled: bool) -> Marked:
    start = end = label = quoted = None
    if isinstance(given, list) and len(given) == 3:
        start, end, label = given
    elif isinstance(given, dict):
        start, end = (given.get(name, given.get(f"{name}_offset")) for name in ("start", "end"))
        label, quoted = given.get("label", given.get("labels")), given.get("text")
    shown = json.dumps(given, ensure_ascii=False)[:80]
    first, last = _WHOLE_NUMBER.fullmatch(str(start)), _WHOLE_NUMBER.fullmatch(str(end))
    if not first or not last:
        raise ValueError(f'{shown} is no span. Give whole numbers and a label: [0, 41, "Thesis"].')
    if isinstance(label, list) and len(label) == 1:
        label = label[0]
    if labelled and not (isinstance(label, str) and label.strip()):
        raise ValueError(f"{shown} must have one label, as text. Mend the span.")
    name = str(label).strip() if labelled else ""
    return Marked(int(first[1]), int(last[1]), name, quoted if isinstance(quoted, str) else None)
