"""JSON lines, and the arrays, wrappers and columns in which programs save the same records."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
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


def read_records(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Item]:
    file, warnings = open_text(stream, options.encoding)
    values, seen, skipped = _values(file), Counter[str](), False
    sample = list(islice(values, SAMPLE_ROWS))
    found = [fields for *_, value in sample for fields in _unwrap(value, options) if fields]
    if not (names := {column_key(name): name for one in found[:SAMPLE_ROWS] for name in one}):
        raise DocumentError('it has no JSON records. Write one on each line: {"text": "..."}.')
    rows = [[cell or "" for cell in _cells(one, names)] for one in found[:SAMPLE_ROWS]]
    columns = Columns(list(names.values()), rows, options)
    yield from columns.failures(origin)
    for line, source, value in chain(sample, values):
        at, record = origin.at(f"line {line}"), value if isinstance(value, dict) else {}
        if record.get("corrected") is True and isinstance(record.get("text"), str):
            name, whole = str(record.get("id") or at.name), json.loads(source, strict=False)
            yield Text(name, record["text"], at.place, corrected=whole)
        elif record.keys() >= RECORD_FIELDS and not origin.named:
            yield from [] if skipped else [origin.skip(EARLIER_RESULT)]
            skipped = True
        else:
            for fields in _unwrap(value, options):
                cells = _cells(fields, names)
                others = (fields[name] for name in fields if kind_of(name, options) == "text")
                if (text := cells[columns.text] or next(others, cells[columns.text])) is None:
                    missing = f"it has no text in {columns.names[columns.text]!r}. Add that field."
                    yield at.fail(missing if fields else "not a JSON object. Mend it or delete it.")
                    continue
                # Programs expect their own ids back, and offsets into the string that they sent.
                name = " ".join(cells[index] or "" for index in columns.ids).strip()
                name = name or unique_id(f"{origin.name}:{line}", seen)
                make = read_cell if opens_as_html(text) else Text
                yield make(name, text, at.place, [*warnings, *columns.warnings])


def _values(file: IO[str]) -> Iterator[tuple[int, str, Any]]:
    """Each value's line, source and content, which is None where it is broken."""
    is_whole = _SPANS_LINES.match(file.read(4096))
    file.seek(0)
    for line, content in enumerate([file.read(limits.DOCUMENT_FILE + 1)] if is_whole else file, 1):
        limits.check_size(len(content), limits.DOCUMENT_FILE, "as a single JSON value, it")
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
    has_records = any(isinstance(part.get(0), dict) for part in table.values())
    if len(table) > 1 and all(str(row).isdecimal() for row in rows) and not has_records:
        return [own | _fields({key: part[row] for key, part in table.items()}) for row in rows]
    if len(table) == len(value) > 1 and not has_records:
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


def _cells(fields: _Fields, keys: Iterable[str]) -> list[str | None]:
    return list(map({column_key(name): text for name, text in fields.items()}.get, keys))


def _fields(value: Any, name: str = "") -> _Fields:
    """A record's strings by name. Nested ones are named as in `meta.id`, and lists are joined."""
    if not isinstance(value, dict | list):
        return {name: value or ""} if isinstance(value, str | None) else {}
    found: dict[str, list[str]] = {}
    for key, part in value.items() if isinstance(value, dict) else (("", part) for part in value):
        for inner, text in _fields(part, f"{name}.{key}".strip(".")).items():
            found.setdefault(inner, []).append(text)
    # A long list of single words holds tokens, labels or numbers.
    kept = (n for n, texts in found.items() if len(texts) < 9 or max(map(count_words, texts)) > 3)
    return {inner: "\n\n".join(found[inner]) for inner in kept}
