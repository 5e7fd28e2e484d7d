"""JSON lines, and the arrays, wrappers and columns in which programs save the same records."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from ...files.decoding import open_text
from ...files.delimited import column_key
from ...layout.languages import count_words
from .. import limits
from ..signatures import EARLIER_RESULT, RECORD_FIELDS
from ..texts import DocumentError, Item, Origin, ReadOptions, Text
from .columns import ID_KINDS, PROSE_WORDS, SAMPLE_ROWS, Columns, kind_of, unique_id
from .markup import opens_as_html, read_cell

# Numbers stay as they were written, since an id may be 1.10 or have twenty digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]}\ufeff]*")
_NEXT_RECORD = re.compile(r"[\r\n]\s*(?=\{)")
_SPANS_LINES = re.compile(r"\s*(?:\[|\{(?:[^\r\n]*[{\[,])?[ \t]*[\r\n]+\s*[^{\s]|\{.*\[\s*\n)")
_SEVERAL_TEXTS = re.compile("texts|essays|responses|answers|documents|data", re.I)

_Fields = dict[str, str]
# A record's line, with its fields or with what it comes to if it needs no columns.
_Entry = tuple[int, _Fields | Item]


def read_records(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Item]:
    file, warnings = open_text(stream, options.encoding)
    entries, chosen, seen = _entries(file, origin, options), None, Counter[str]()
    if not (sample := list(islice(entries, SAMPLE_ROWS))):
        raise DocumentError('it has no JSON records. Write one on each line: {"text": "..."}.')
    for line, fields in chain(sample, entries):
        if not isinstance(fields, dict):
            yield fields
            continue
        if chosen is None:
            found = [entry for _, entry in sample if isinstance(entry, dict)] or [fields]
            names = list({column_key(name): name for one in found for name in one}.values())
            chosen = Columns(names, [[_field(x, n) or "" for n in names] for x in found], options)
            yield from chosen.failures(origin)
        record, text = origin.at(f"line {line}"), _field(fields, names[chosen.text])
        text = text or next((fields[n] for n in fields if kind_of(n, options) == "text"), text)
        if text is None:
            yield record.fail(f"it has no text in {names[chosen.text]!r}. Add that field.")
            continue
        # Programs expect their own ids back, and offsets into the string that they sent.
        name = " ".join(_field(fields, names[index]) or "" for index in chosen.ids).strip()
        name = name or unique_id(f"{origin.name}:{line}", seen)
        make = read_cell if opens_as_html(text) else Text
        yield make(name, text, record.place, [*warnings, *chosen.warnings])


def _entries(file: IO[str], origin: Origin, options: ReadOptions) -> Iterator[_Entry]:
    skipped = False
    for line, source, value in _values(file):
        at, record = origin.at(f"line {line}"), value if isinstance(value, dict) else {}
        if record.get("corrected") is True and isinstance(record.get("text"), str):
            name, whole = str(record.get("id") or at.name), json.loads(source, strict=False)
            yield line, Text(name, record["text"], at.place, corrected=whole)
        elif origin.named or not record.keys() >= RECORD_FIELDS:
            for fields in _unwrap(value, options):
                yield line, fields or at.fail("not a JSON object. Write a whole one on each line.")
        elif not skipped:
            skipped = True
            yield line, origin.skip(EARLIER_RESULT)


def _values(file: IO[str]) -> Iterator[tuple[int, str, Any]]:
    """Each value's line, source and content, which is None where it is broken."""
    pieces: Any = file
    spans_lines = _SPANS_LINES.match(file.read(4096))
    file.seek(0)
    if spans_lines:
        pieces = [file.read(limits.DOCUMENT_FILE + 1)]
        limits.check_size(len(pieces[0]), limits.DOCUMENT_FILE, "as a single JSON value, it")
    for line, content in enumerate(pieces, start=1):
        start = end = 0
        while (gap := _BETWEEN_RECORDS.match(content, end)) and gap.end() < len(content):
            line, start = line + content.count("\n", start, gap.end()), gap.end()
            try:
                value, end = _DECODER.raw_decode(content, start)
            except (ValueError, RecursionError):
                value = None
            # A string before a colon is only a field's name.
            if value is None or content[end : end + 1] == ":":
                resumes = _NEXT_RECORD.search(content, start)
                value, end = None, resumes.end() if resumes else len(content)
            yield line, content[start:end], value


def _unwrap(value: Any, options: ReadOptions) -> list[_Fields]:
    """The records in a value. What stands beside a list of them belongs to each."""
    if not isinstance(value, dict):
        return [{"text": value} if isinstance(value, str) and not value.isdecimal() else {}]
    parts = {k: dict(enumerate(v)) if isinstance(v, list) else v for k, v in value.items()}
    parts = {key: part for key, part in parts.items() if part and isinstance(part, dict)}
    if not parts or any(kind_of(k, options) == "text" for k in value.keys() - parts.keys()):
        return [_fields(value)]
    own = _fields({key: value[key] for key in value if key not in parts})
    # A table kept by column. One essay's sentences and their labels stand beside a single id.
    rows = next((parts[k].keys() for k in parts if not own or kind_of(k, options) in ID_KINDS), ())
    table = {key: part for key, part in parts.items() if part.keys() == rows}
    if len(table) > 1 and all(str(row).isdecimal() for row in rows):
        return [own | _fields({key: part[row] for key, part in table.items()}) for row in rows]
    if len(parts) > 1 and not own and len({tuple(part) for part in parts.values()}) == 1:
        return [{"id": key} | _fields(part) for key, part in parts.items()]
    found = []
    for key in (key for key in parts if kind_of(key, options) != "beside"):
        holds_many = isinstance(parts[key].get(0), dict) or _SEVERAL_TEXTS.fullmatch(key)
        items = value[key] if isinstance(value[key], list) and holds_many else [value[key]]
        records = [own | fields for item in items for fields in _unwrap(item, options) if fields]
        texts = (text for record in records for name, text in record.items() if name not in own)
        has_prose = any(count_words(text) >= PROSE_WORDS for text in texts)
        if (holds_many or len(records) > 1) and (has_prose or kind_of(key, options) == "text"):
            found += records
    return found or [_fields(value)]


def _field(fields: _Fields, name: str) -> str | None:
    if name in fields:
        return fields[name]
    key = column_key(name)
    return next((value for other, value in fields.items() if column_key(other) == key), None)


def _fields(value: Any, name: str = "") -> _Fields:
    """A record's strings by name. Nested ones are named as in `meta.id`, and lists are joined."""
    if not isinstance(value, dict | list):
        return {name: value or ""} if isinstance(value, str | None) else {}
    found: dict[str, list[str]] = {}
    for key, part in value.items() if isinstance(value, dict) else (("", part) for part in value):
        for inner, text in _fields(part, f"{name}.{key}".strip(".")).items():
            found.setdefault(inner, []).append(text)
    return {inner: "\n\n".join(texts) for inner, texts in found.items()}
