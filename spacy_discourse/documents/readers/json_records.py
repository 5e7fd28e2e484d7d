"""JSON lines, and the JSON arrays that people save under the same ending."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from ...files.decoding import open_text
from ...files.delimited import column_key
from .. import limits
from ..texts import DocumentError, Failure, Item, Origin, ReadOptions, Text
from .columns import choose_columns, names_text
from .markup import html_to_text, opens_as_html
from .spreadsheets import SAMPLE_ROWS

# Numbers stay as they were written, since an id may be 1.10 or have twenty digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
_SPANS_LINES = re.compile(r"\s*(?:\[|\{[ \t]*[\r\n])")

# A line's number, and its fields or None if it is not a record.
_Record = tuple[int, dict[str, str] | None]


def read_records(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Item]:
    file, warnings = open_text(stream, options.encoding)
    spans_lines = _SPANS_LINES.match(file.read(4096))
    file.seek(0)
    records = _whole_file(file) if spans_lines else _line_by_line(file)
    sample = list(islice(records, SAMPLE_ROWS))
    found = [fields for _, fields in sample if fields]
    if not found:
        raise DocumentError('it has no JSON records. Write one on each line: {"text": "..."}.')
    names = list({column_key(name): name for fields in found for name in fields}.values())
    rows = [[_field(fields, name) or "" for name in names] for fields in found]
    columns = choose_columns(names, rows, options)
    for line, fields in chain(sample, records):
        place = f"{origin.place}, line {line}"
        if fields is None:
            yield Failure(place, "not a JSON object. Write a whole one on each line.")
            continue
        text = _field(fields, names[columns.text])
        if text is None:
            text = next((fields[name] for name in fields if names_text(name, options)), None)
        if text is None:
            yield Failure(place, f"it has no text in {names[columns.text]!r}. Add that field.")
            continue
        name = None if columns.id is None else _field(fields, names[columns.id])
        # Programs expect offsets into the string that they sent, unless it is plainly a page.
        text = html_to_text(text) if opens_as_html(text) else text
        yield Text(name or f"{origin.name}:{line}", text, place, [*warnings, *columns.warnings])


def _field(fields: dict[str, str], name: str) -> str | None:
    if name in fields:
        return fields[name]
    key = column_key(name)
    return next((value for other, value in fields.items() if column_key(other) == key), None)


def _line_by_line(file: IO[str]) -> Iterator[_Record]:
    for number, line in enumerate(file, start=1):
        # Files that were joined keep their byte-order marks.
        if line := line.strip().lstrip("\ufeff").removesuffix(","):
            try:
                yield number, _fields(_DECODER.decode(line))
            except (ValueError, RecursionError):
                yield number, None


def _whole_file(file: IO[str]) -> Iterator[_Record]:
    content = file.read(limits.DOCUMENT_FILE + 1)
    limits.check_size(len(content), limits.DOCUMENT_FILE, "as a single JSON value, it")
    line, counted, position = 1, 0, 0
    while (gap := _BETWEEN_RECORDS.match(content, position)) and gap.end() < len(content):
        line, counted = line + content.count("\n", counted, gap.end()), gap.end()
        try:
            value, position = _DECODER.raw_decode(content, gap.end())
        except (ValueError, RecursionError):
            value, position = None, content.find("\n", counted) + 1 or len(content)
        yield line, _fields(value)


def _fields(value: Any, prefix: str = "") -> dict[str, str] | None:
    """A record's strings by name; nested ones are named as in `meta.id`."""
    if isinstance(value, str) and not value.isdecimal():
        return {"text": value}
    if not isinstance(value, dict):
        return None
    fields = {}
    for name, content in value.items():
        if isinstance(content, dict):
            fields.update(_fields(content, f"{prefix}{name}.") or {})
        elif isinstance(content, list) and all(isinstance(part, str) for part in content):
            fields[prefix + name] = "\n\n".join(content)
        elif content is None or isinstance(content, str):
            fields[prefix + name] = content or ""
    return fields
