"""Rows of separated values, as spreadsheets save them and as people type them."""

import csv
import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import IO, NamedTuple

LONGEST_CELL = 50_000_000
# A title and notes may stand above the header, in this many rows at most.
HEADER_ROWS = 30

_SEPARATORS = ",\t;|؛，"
_ONE_COLUMN = "\x1f"
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_BREAK = re.compile(f'[{_SEPARATORS}\r\n"]')
_QUOTED = re.compile(r' *"[^"]*"')
_UNCLOSED = 'a quotation mark opens a cell and none closes it. Add it, or write "".'
# Apostrophes are included so that one can always be taken off again.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")


class Row(NamedTuple):
    line: int
    cells: list[str]
    problem: str | None = None


@lru_cache(256)
def column_key(name: str) -> str:
    """A column's name without what varies between exports: case, spacing, underscores."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+|#", spaced.casefold()))


def keep_as_text(cell: str) -> str:
    """The cell behind an apostrophe, if a spreadsheet would run it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def as_written(cell: str) -> str:
    """The inverse of `keep_as_text`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_rows(file: IO[str], is_column: Callable[[str], bool]) -> Iterator[Row]:
    """The rows that are not empty. `is_column` knows a header by one of its names."""
    sample = file.readlines(1 << 18)
    declared = _DECLARATION.fullmatch(sample[0]) if sample else None
    separator = declared[1] if declared else _find_separator("".join(sample), is_column)
    file.seek(0)
    return islice(split_rows(file, separator), 1 if declared else 0, None)


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """After a stray quote, reading goes on at the next line, so that it swallows no rows."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    padding = re.compile(rf'("(?<!"")(?:"")*) +(?=[{re.escape(separator)}\r\n]|\Z)')
    source, returned, taken, number = iter(lines), deque[str](), list[str](), 1

    def feed() -> Iterator[str]:
        while line := returned.popleft() if returned else next(source, ""):
            taken.append(line)
            yield padding.sub(r"\1", line)

    while True:
        reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            row = Row(number, next(reader))
        except StopIteration:
            return
        except csv.Error:
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Programs that write tabs seldom quote, so a quote there is the writer's own.
            unclosed = taken[0].count('"') % 2 and separator != "\t"
            cells = taken[0].rstrip("\r\n").split(separator)
            row = Row(number, cells, _UNCLOSED if unclosed else None)
        number += len(taken)
        taken.clear()
        if any(map(str.strip, row.cells)):
            yield row


def _find_separator(sample: str, is_column: Callable[[str], bool]) -> str:
    flat = _QUOTED.sub(lambda cell: _BREAK.sub(" ", cell[0]).strip(), sample)
    lines = [line for line in map(str.strip, flat.splitlines()) if line][:200]

    def names(line: str) -> tuple[int, bool]:
        known = sum(len(cell) < 300 and is_column(cell) for cell in _BREAK.split(line)[:200])
        return (0, False) if line[-1] in ".。" and known < 2 else (known, bool(_BREAK.search(line)))

    header = max(lines[:HEADER_ROWS], key=names, default="")
    header = header if header and names(header)[0] else ""
    # Commas in prose are followed by a space, and titles have no separators.
    bare = [re.sub("[,;] |[\"']", "x", line) for line in lines]
    rows = [line for line in bare if re.search("[,\t;|]", line)]
    if not _BREAK.search(header) and len(rows) <= (len(lines) - 1) / 2:
        return _ONE_COLUMN
    choices = "".join(filter(header.count, _SEPARATORS)) or _SEPARATORS
    try:
        return csv.Sniffer().sniff("\n".join([header, *rows]), choices).delimiter
    except csv.Error:
        return max(_ONE_COLUMN + choices, key=(header or "".join(rows)).count)
