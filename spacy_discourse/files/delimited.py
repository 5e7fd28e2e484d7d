"""Rows of separated values, as spreadsheets save them and as people type them.

The `csv` module lets one stray quote swallow the rows after it without a word, and limits
the length of a cell through a setting that the whole process shares.
"""

import re
import unicodedata
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import IO, NamedTuple

LONGEST_CELL = 50_000_000
# A title and notes may stand above the header, in this many rows at most.
HEADER_ROWS = 30

_SEPARATORS = ",\t;|؛，"
_ONE_COLUMN = "\x1f"
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_OPENING_QUOTE = re.compile(r' *"')
_INSIDE_QUOTES = re.compile(r'[^"]*+(?:""[^"]*+)*+')
_SPACES = re.compile(" *")
# Apostrophes are included so that one can always be taken off again.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")


class Row(NamedTuple):
    line: int
    cells: list[str]
    problem: str | None = None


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
    sample = file.readlines(1 << 19)
    declared = _DECLARATION.fullmatch(sample[0]) if sample else None
    separator = declared[1] if declared else _find_separator(sample, is_column)
    file.seek(0)
    return islice(split_rows(file, separator), 1 if declared else 0, None)


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    source = _Lines(lines)
    while (line := source.take()) is not None:
        row = _read_row(line, source, separator)
        if any(map(str.strip, row.cells)):
            yield row


def _find_separator(sample: list[str], is_column: Callable[[str], bool]) -> str:
    def fit(separator: str) -> tuple[bool, bool, float]:
        rows = [row.cells for row in islice(split_rows(sample, separator), 200)]
        least = 1 if separator == _ONE_COLUMN else 2
        named = [
            index
            for index, cells in enumerate(rows[:HEADER_ROWS])
            if len(cells) >= least and any(len(cell) < 300 and is_column(cell) for cell in cells)
        ]
        if separator == _ONE_COLUMN:
            return False, any(not set(rows[i][0]) & set(_SEPARATORS) for i in named), 0.5
        widths = Counter(map(len, rows))
        if named:
            below = [len(cells) for cells in rows[named[0] :]]
            return True, True, sum(width > 1 for width in below) / len(below)
        width, count = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
        # Commas in prose are followed by a space; separators seldom are.
        in_prose = sum(any(cell[:1] == " " for cell in cells[1:]) for cells in rows)
        return False, False, (count - in_prose / 2) / len(rows) if width > 1 else 0

    return max([_ONE_COLUMN, *_SEPARATORS], key=fit)


class _Lines:
    """Numbered lines that can be put back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._returned: deque[str] = deque()
        self.number = 0

    def take(self) -> str | None:
        line = self._returned.popleft() if self._returned else next(self._lines, None)
        self.number += line is not None
        return line

    def put_back(self, lines: list[str]) -> None:
        self._returned.extendleft(reversed(lines))
        self.number -= len(lines)


def _read_row(line: str, source: _Lines, separator: str) -> Row:
    number, cells, position, problem = source.number, [], 0, None
    while True:
        quoted = None
        if opening := _OPENING_QUOTE.match(line, position):
            quoted = _read_quoted(line, opening.end(), source, separator)
            if quoted is None and line.count('"', position) % 2 and separator != "\t":
                problem = 'a quotation mark opens a cell and none closes it. Add it, or write "".'
        if quoted:
            cell, line, end = quoted
        else:
            end = line.find(separator, position)
            end = len(line.rstrip("\r\n")) if end < 0 else end
            cell = line[position:end]
        cells.append(cell)
        if line[end : end + 1] != separator:
            return Row(number, cells, problem)
        position = end + 1


def _read_quoted(
    line: str, position: int, source: _Lines, separator: str
) -> tuple[str, str, int] | None:
    """A quoted cell, the line on which it ends and where. None if the quote was only text."""
    parts, taken, size = [], [], 0
    while size <= LONGEST_CELL:
        end = _end_of(_INSIDE_QUOTES, line, position)
        parts.append(line[position:end])
        if end < len(line):
            end = _end_of(_SPACES, line, end + 1)
            if line[end : end + 1] in ("", "\r", "\n", separator):
                return "".join(parts).replace('""', '"'), line, end
            break
        if (following := source.take()) is None:
            break
        taken.append(following)
        line, position, size = following, 0, size + len(following)
    source.put_back(taken)
    return None


def _end_of(pattern: re.Pattern[str], line: str, position: int) -> int:
    match = pattern.match(line, position)
    return match.end() if match else position
