"""CSV files and workbooks with a text in each row."""

import re
import warnings as python_warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any
from zipfile import is_zipfile

from ...files.decoding import open_text
from ...files.delimited import Row, read_rows
from ...layout.languages import count_words
from .. import limits
from ..texts import DocumentError, Item, Origin, ReadOptions, missing_library
from .columns import ESSAY_WORDS, ID_KINDS, SAMPLE_ROWS, Columns, find_header, kind_of, unique_id
from .markup import read_cell

_LONGEST_EXCEL_CELL = 32_767
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*? r="([A-Z]+)(\d+)"[^>]*(?<!/)>')
# Between two stray quotes, rows are a valid cell.
_ROW_IN_CELL = re.compile(r"\n[\w.@ -]{1,30}[,;\t|][A-Z]", re.ASCII)


def read_delimited(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Item]:
    file, warnings = open_text(stream, options.encoding)
    rows = read_rows(file, lambda name: kind_of(name, options) in ("text", "platform", *ID_KINDS))
    yield from _Table(rows, options).texts(origin, origin.name, "line", warnings, Counter())


def read_workbook(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Item]:
    """Every sheet that has texts: teachers keep a sheet for each class."""
    sheets, hidden = _read_sheets(stream)
    tables, refusals, seen = {}, {}, Counter[str]()
    for title, rows in sheets.items():
        try:
            tables[title] = _Table(iter(rows), options)
        except DocumentError as error:
            refusals[title] = str(error)
    # Beside a sheet of essays, one with a little prose holds notes or marks.
    sure = [title for title, table in tables.items() if table.columns.sure]
    chosen = [title for title in sure or tables if title not in hidden]
    for title, rows in sheets.items():
        sheet, refusal = origin.at(f"sheet {title!r}"), refusals.get(title, "")
        if title in chosen:
            _apply_number_formats(stream, title, rows, tables[title].columns.ids)
            stem = f"{origin.name}:{title}" if len(chosen) > 1 else origin.name
            yield from tables[title].texts(sheet, stem, "row", [], seen)
        elif title in tables and title in hidden and (title in sure or not chosen):
            yield sheet.fail("it is hidden, and may hold essays. Unhide it, or delete it.")
        elif any(map(_has_essay, rows)) or refusal.startswith("several") or not chosen:
            yield sheet.fail(refusal or "it may hold essays. Head their column `essay`.")
        else:
            yield sheet.skip("it has no column of texts.")


class _Table:
    """Rows whose header and columns have been found from the first of them."""

    def __init__(self, rows: Iterator[Row], options: ReadOptions) -> None:
        sample = list(islice(rows, SAMPLE_ROWS))
        header = find_header([row.cells for row in sample], options)
        if header is None:
            self.above, names = [], [""] * max((len(row.cells) for row in sample), default=0)
        else:
            self.above, names, sample = sample[:header], sample[header].cells, sample[header + 1 :]
        if not sample:
            raise DocumentError("it has no rows of texts. Export the table again.")
        self.columns = Columns(names, [row.cells for row in sample], options)
        self.rows = chain(sample, rows)

    def texts(
        self, origin: Origin, stem: str, unit: str, warnings: list[str], seen: Counter[str]
    ) -> Iterator[Item]:
        names, text, ids = self.columns.names, self.columns.text, self.columns.ids
        yield from self.columns.failures(origin)
        for line, _, _ in (row for row in self.above if _has_essay(row, 2 * ESSAY_WORDS)):
            yield origin.at(f"{unit} {line}").fail("it is above the header. Move or delete it.")
        for line, cells, problem in self.rows:
            row, padded = origin.at(f"{unit} {line}"), cells + [""] * len(names)
            is_cut = len(cells) <= text and _has_essay(Row(line, cells))
            if not problem and (is_cut or any(map(str.strip, cells[len(names) :]))):
                problem = (
                    f"it has {len(cells)} cells and the header has {len(names)}. "
                    "Put a text that holds separators or line breaks in quotation marks."
                )
            if problem:
                yield row.fail(problem)
            # Exports that were pasted together repeat their header.
            elif cells != names:
                own = [*warnings, *self.columns.warnings]
                if len(padded[text]) == _LONGEST_EXCEL_CELL:
                    own.append("The text fills an Excel cell, so Excel may have cut its end off.")
                if unit == "line" and _ROW_IN_CELL.search(padded[text]):
                    own.append("The text seems to hold other rows. Look for a stray quote.")
                name = " ".join(w for i in ids for w in _KEPT_AS_TEXT.sub(r"\1", padded[i]).split())
                name = unique_id(name, seen) if name else f"{stem}:{line}"
                yield read_cell(name, padded[text], row.place, own)


def _has_essay(row: Row, words: int = ESSAY_WORDS) -> bool:
    return any(count_words(cell) >= words for cell in row.cells)


def _read_sheets(stream: IO[bytes]) -> tuple[dict[str, list[Row]], set[str]]:
    """Each sheet's rows, and the titles of the hidden ones."""
    try:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum
    except ImportError:
        raise missing_library("python-calamine", "workbooks") from None
    if is_zipfile(stream):
        package = limits.open_package(stream, limits.UNPACKED_WORKBOOK)
        for part in (name for name in package.namelist() if "worksheets/" in name):
            _check_extent(package.read(part))
    stream.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(stream)
        grids = {name: book.get_sheet_by_name(name).to_python(False) for name in book.sheet_names}
    # A panic in the library's Rust code is no Exception.
    except BaseException as error:
        problem = "it is corrupt, or locked with a password. Save it again as .xlsx, without one."
        raise error if isinstance(error, KeyboardInterrupt) else DocumentError(problem) from None
    sheets = {
        title: [
            Row(number, [str(v).removesuffix(".0") if type(v) is float else str(v) for v in values])
            for number, values in enumerate(grid, start=1)
            if any(str(value).strip() for value in values)
        ]
        for title, grid in grids.items()
    }
    return sheets, {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}


def _check_extent(sheet: bytes) -> None:
    cells = _FILLED_CELL.findall(sheet)
    letters = max((column for column, _ in cells), key=lambda x: (len(x), x), default=b"")
    width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    if cells and width * int(cells[-1][1]) > limits.SHEET_CELLS:
        corner = (letters + cells[-1][1]).decode()
        raise DocumentError(f"a sheet reaches to {corner}. Delete the cells far from the table.")


def _apply_number_formats(stream: IO[bytes], title: str, rows: list[Row], ids: list[int]) -> None:
    """The id 007 is often the number 7 in the format 000, which only openpyxl tells."""
    if len(ids) != 1 or not any(row.cells[ids[0]][:1].isdecimal() for row in rows):
        return
    by_line = {row.line: row.cells for row in rows}
    # It refuses many workbooks, whose ids then stay plain numbers.
    with suppress(Exception), python_warnings.catch_warnings(action="ignore"):
        import openpyxl

        sheet = openpyxl.load_workbook(stream, read_only=True, data_only=True)[title]
        for (cell,) in sheet.iter_rows(1, rows[-1].line, ids[0] + 1, ids[0] + 1):
            if type(cell.value) in (int, float) and (shown := _formatted(cell)):
                by_line[cell.row][ids[0]] = shown


def _formatted(cell: Any) -> str | None:
    """For formats such as `0.00`, `000-000` and `"S"000`."""
    number, code = cell.value, cell.number_format
    if decimals := re.fullmatch(r"0+\.(0+)", code):
        return f"{number:0{len(code)}.{len(decimals[1])}f}"
    parts = re.findall(r'"[^"]*"|\\.|.', code)
    if number % 1 or "0" not in parts or {*parts} & {*"#.,;%E[_*"}:
        return None
    digits = list(str(int(number)).zfill(parts.count("0")))
    extra = len(digits) - parts.count("0") + 1
    filling = iter(["".join(digits[:extra]), *digits[extra:]])
    return "".join(next(filling) if part == "0" else part.strip('"\\') for part in parts)
