"""PERSUADE: Kaggle's `train.csv` beside `train/<id>.txt`, or a table with a `full_text` column."""

import io
import re
import warnings
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import ELEMENTS_KEY, OTHER, PARAGRAPHS_KEY, Range, Unit, exact_key
from ..files.delimited import read_rows
from ..files.sources import CorpusError, read_text
from ..layout.essays import set_sentences
from ..layout.paragraphs import find_paragraphs, strip_range
from ..layout.sentences import find_sentences
from ..layout.tokens import make_reference

# By the essay's hexadecimal id, modulo 10. Remainder 0 is never used.
SPLITS = {"test": (1,), "dev": (2,), "train": (3, 4, 5, 6, 7, 8, 9)}
_COLUMNS = {
    "essay": ("essay_id_comp", "essay_id", "id"),
    "text": ("discourse_text",),
    "label": ("discourse_type",),
}
_OPTIONAL_COLUMNS = ("discourse_start", "discourse_end", "full_text")
_UNLABELLED = "Unannotated"
_OFFSET = re.compile(r"\s*(\d{1,9})(?:\.0*)?\s*")


class _Row(NamedTuple):
    line: int
    essay: str
    text: str
    label: str
    start: int | None
    end: int | None


def read_persuade(path: Path, nlp: Language, split: str | None = None) -> Iterator[Doc]:
    """`path` is the table or its folder.

    The raters' spans, which need not be sentences, are kept as `elements_exact`.
    In `elements`, each sentence has the label that covers most of it.
    """
    table = path / "train.csv" if path.is_dir() else path
    essays: dict[str, list[_Row]] = {}
    texts: dict[str, str] = {}
    for row, full_text in _read_rows(table):
        essays.setdefault(row.essay, []).append(row)
        if full_text.strip():
            texts.setdefault(row.essay, full_text)
    for essay, rows in essays.items():
        if split and _remainder(table, rows[0]) not in SPLITS[split]:
            continue
        text = texts.get(essay) or _read_essay(table, rows[0])
        exact = _locate(table, text, rows)
        paragraphs = find_paragraphs(text)
        sentences = [one for found in find_sentences(text, paragraphs) for one in found]
        groups = {
            ELEMENTS_KEY: [Unit(*one, _main_label(one, exact)) for one in sentences],
            exact_key(ELEMENTS_KEY): exact,
            PARAGRAPHS_KEY: [Unit(*paragraph) for paragraph in paragraphs],
        }
        doc = make_reference(nlp, text, groups, id=essay)
        set_sentences(doc, sentences)
        yield doc


def _read_rows(table: Path) -> Iterator[tuple[_Row, str]]:
    """Each row, and its essay's text if the table has it."""
    file, columns, optional = io.StringIO(read_text(table), newline=""), None, {}
    for line, cells, problem in read_rows(file, _is_column):
        if problem:
            raise CorpusError(table, line, problem)
        if columns is None:
            columns = _find_columns(table, line, cells)
            optional = {name.strip().lower(): index for index, name in enumerate(cells)}
            continue
        cells = cells + [""] * (max(optional.values()) + 1 - len(cells))
        essay, text, label = (cells[column].strip() for column in columns)
        if not (essay and label and (text or label == _UNLABELLED)):
            raise CorpusError(table, line, "the essay id, text or type is missing. Mend the row.")
        *offsets, whole = (cells[optional[x]] if x in optional else "" for x in _OPTIONAL_COLUMNS)
        start, end = (int(x[1]) if x else None for x in map(_OFFSET.fullmatch, offsets))
        yield _Row(line, essay, text, label, start, end), whole


def _is_column(name: str) -> bool:
    return any(name.strip().lower() in choices for choices in _COLUMNS.values())


def _find_columns(table: Path, line: int, header: list[str]) -> list[int]:
    names = [name.strip().lower() for name in header]
    columns = []
    for choices in _COLUMNS.values():
        column = next((names.index(name) for name in choices if name in names), None)
        if column is None:
            name = choices[len(choices) // 2]
            raise CorpusError(
                table, line, f"the header has no column {name!r}. Use Kaggle's train.csv."
            )
        columns.append(column)
    return columns


def _remainder(table: Path, row: _Row) -> int:
    try:
        return int(row.essay, 16) % 10
    except ValueError:
        raise CorpusError(
            table, row.line, f"the id {row.essay!r} is not hexadecimal. Convert without --split."
        ) from None


def _read_essay(table: Path, row: _Row) -> str:
    for folder in (table.stem, "train"):
        file = table.parent / folder / f"{Path(row.essay).name}.txt"
        if file.is_file():
            return read_text(file)
    raise CorpusError(table, row.line, f"{file} is missing. Unpack the essays beside the table.")


def _locate(table: Path, text: str, rows: list[_Row]) -> list[Unit]:
    """The rows' spans in order, and what lies between them as Other."""
    rows = [row for row in rows if row.label != _UNLABELLED]
    if all(row.start is not None for row in rows):
        rows.sort(key=lambda row: row.start or 0)
    units, position = [], 0
    for row in rows:
        if (found := _find_span(text, row, position)) is None:
            warnings.warn(
                f"{table}, line {row.line}: this text is not in essay {row.essay} after the "
                "span before it, so it counts as Other. Correct it to match the essay.",
                stacklevel=2,
            )
            continue
        start, end = found
        units += [Unit(*strip_range(text, position, start), OTHER), Unit(start, end, row.label)]
        position = end
    units.append(Unit(*strip_range(text, position, len(text)), OTHER))
    return [unit for unit in units if unit.start < unit.end]


def _find_span(text: str, row: _Row, position: int) -> Range | None:
    """Some of Kaggle's offsets are a little off, and some of its texts have names replaced."""
    given = None
    if row.start is not None and row.end is not None and row.start < len(text):
        given = strip_range(text, max(row.start, position), min(row.end, len(text)))
        if text[slice(*given)] == row.text:
            return given
    loose = re.compile(r"\s+".join(map(re.escape, row.text.split())))
    places = [match.span() for match in loose.finditer(text, position)]
    if places:
        return min(places, key=lambda place: abs(place[0] - (row.start or 0)))
    if given and given[0] < given[1]:
        words = row.text.split()
        if 2 * len(set(words) & set(text[slice(*given)].split())) >= len(set(words)):
            return given
    return None


def _main_label(sentence: Range, exact: list[Unit]) -> str:
    covered: Counter[str] = Counter()
    first = max(bisect_right(exact, sentence[0], key=lambda unit: unit.start) - 1, 0)
    for unit in exact[first:]:
        if unit.start >= sentence[1]:
            break
        covered[unit.label] += min(unit.end, sentence[1]) - max(unit.start, sentence[0])
    return covered.most_common(1)[0][0]
