"""CSV, TSV and Excel tables with a text in each row."""

import re
import warnings as python_warnings
from collections.abc import Iterator
from datetime import datetime, time
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from ...files.decoding import open_text
from ...files.delimited import Row, read_rows
from .. import limits
from ..texts import (
    DocumentError,
    Failure,
    Item,
    Origin,
    ReadOptions,
    Skipped,
    Text,
    missing_library,
)
from .columns import choose_columns, find_header, is_known_column, names_text
from .markup import cell_to_text
from .office import damaged, open_package

SAMPLE_ROWS = 200
_LONGEST_EXCEL_CELL = 32_767
_EXCEL_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff])_")
_KEPT_AS_TEXT = re.compile(r'="(.*)"')


def read_delimited(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Item]:
    file, warnings = open_text(stream, options.encoding)
    table = _Table(read_rows(file, partial(is_known_column, options=options)), options)
    yield from table.texts(origin, "line", warnings)


def read_workbook(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Item]:
    """Every visible sheet that has texts: teachers keep a sheet for each class."""
    workbook = _open_workbook(stream)
    sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    tables, refusals = {}, {}
    for sheet in sheets:
        try:
            tables[sheet.title] = _Table(_sheet_rows(sheet), options)
        except DocumentError as error:
            refusals[sheet.title] = str(error)
    # Beside a sheet that names its texts, one with some unnamed prose holds notes.
    chosen = {title: table for title, table in tables.items() if table.is_named} or tables
    if not chosen:
        problems = [f"sheet {title!r}: {problem}" for title, problem in refusals.items()]
        raise DocumentError(" ".join(problems) or "every sheet is hidden. Unhide one in Excel.")
    for title in (sheet.title for sheet in sheets):
        place = f"{origin.place}, sheet {title!r}"
        if title in chosen:
            name = f"{origin.name}:{title}" if len(chosen) > 1 else origin.name
            yield from chosen[title].texts(Origin(name, place), "row", [])
        elif "several columns" in refusals.get(title, ""):
            yield Failure(place, refusals[title])
        else:
            yield Skipped(place, "no column of texts")


class _Table:
    """Rows whose header and columns have been found from the first of them."""

    def __init__(self, rows: Iterator[Row], options: ReadOptions) -> None:
        sample = list(islice(rows, SAMPLE_ROWS))
        if not sample:
            raise DocumentError("it has no rows. Export the table again.")
        header = find_header([row.cells for row in sample], options)
        if header is None:
            self.names = [""] * max(len(row.cells) for row in sample)
        else:
            self.names, sample = sample[header].cells, sample[header + 1 :]
        if not sample:
            raise DocumentError("it has a header and no rows below it. Export the table again.")
        self.columns = choose_columns(self.names, [row.cells for row in sample], options)
        self.is_named = names_text(self.names[self.columns.text], options)
        self.rows = chain(sample, rows)

    def texts(self, origin: Origin, unit: str, warnings: list[str]) -> Iterator[Item]:
        for row in self.rows:
            place = f"{origin.place}, {unit} {row.line}"
            if row.problem:
                yield Failure(place, row.problem)
            elif unit == "line" and any(map(str.strip, row.cells[len(self.names) :])):
                yield Failure(
                    place,
                    f"it has {len(row.cells)} cells and the header has {len(self.names)}. "
                    "Put a text that holds the separator in quotation marks.",
                )
            # Exports that were pasted together repeat their header.
            elif row.cells != self.names:
                cell = _cell(row, self.columns.text)
                own = [*warnings, *self.columns.warnings]
                if len(cell) == _LONGEST_EXCEL_CELL:
                    own.append("The text fills an Excel cell, so Excel may have cut its end off.")
                name = _KEPT_AS_TEXT.sub(r"\1", _cell(row, self.columns.id).strip())
                yield Text(name or f"{origin.name}:{row.line}", cell_to_text(cell), place, own)


def _cell(row: Row, index: int | None) -> str:
    return row.cells[index] if index is not None and index < len(row.cells) else ""


def _open_workbook(stream: IO[bytes]) -> Any:
    try:
        import openpyxl
    except ImportError:
        raise missing_library("openpyxl", "Excel files") from None
    with open_package(stream, "Excel", ".xlsx") as package:
        parts = [part for part in package.infolist() if "/media/" not in part.filename]
        limits.check_unpacked(parts, limits.UNPACKED_WORKBOOK)
    try:
        # It warns of styles and extensions that it would not keep, and nothing is saved here.
        with python_warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    except (KeyError, ValueError, OSError, SyntaxError):
        raise damaged("Excel", ".xlsx") from None


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    # Many exporters state a wrong size, at which reading would stop.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), start=1):
        cells = [_as_shown(cell) for cell in row]
        if any(map(str.strip, cells)):
            yield Row(number, cells)


def _as_shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return _EXCEL_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if type(value) in (int, float) and float(value).is_integer():
        # The id 007 is often the number 7 in the format 000.
        digits = cell.number_format if set(cell.number_format or "") == {"0"} else ""
        return str(int(value)).zfill(len(digits))
    return "" if value is None else str(value)
