"""PERSUADE in Kaggle's layout: `train.csv`, and each essay as `train/<essay_id>.txt`."""

import io
import re
import warnings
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
    "essay": ("essay_id", "essay_id_comp", "id"),
    "text": ("discourse_text",),
    "label": ("discourse_type",),
}


class _Row(NamedTuple):
    line: int
    essay: str
    text: str
    label: str


def read_persuade(path: Path, nlp: Language, split: str | None = None) -> Iterator[Doc]:
    """`path` is the table or its folder.

    The raters' spans, which need not be sentences, are kept as `elements_exact`.
    In `elements`, each sentence has the label that covers most of it.
    """
    table = path / "train.csv" if path.is_dir() else path
    essays: dict[str, list[_Row]] = {}
    for row in _read_rows(table):
        essays.setdefault(row.essay, []).append(row)
    for essay, rows in essays.items():
        if split and _remainder(table, rows[0]) not in SPLITS[split]:
            continue
        text = _read_essay(table, rows[0])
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


def _read_rows(table: Path) -> Iterator[_Row]:
    file, columns = io.StringIO(read_text(table), newline=""), None
    for line, cells, problem in read_rows(file, _is_column):
        if problem:
            raise CorpusError(table, line, problem)
        if columns is None:
            columns = _find_columns(table, line, cells)
        elif len(cells) <= max(columns) or not all(cells[i].strip() for i in columns):
            raise CorpusError(table, line, "the essay id, text or type is missing. Mend the row.")
        else:
            yield _Row(line, *(cells[column].strip() for column in columns))


def _is_column(name: str) -> bool:
    return any(name.strip().lower() in choices for choices in _COLUMNS.values())


def _find_columns(table: Path, line: int, header: list[str]) -> list[int]:
    names = [name.strip().lower() for name in header]
    columns = []
    for choices in _COLUMNS.values():
        column = next((names.index(name) for name in choices if name in names), None)
        if column is None:
            raise CorpusError(
                table, line, f"the header has no column {choices[0]!r}. Use Kaggle's train.csv."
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
    """The table has no offsets: each span is sought after the one before. The rest is Other."""
    units, position = [], 0
    for row in rows:
        start = text.find(row.text, position)
        end = start + len(row.text)
        if start < 0:
            loose = re.compile(r"\s+".join(map(re.escape, row.text.split())))
            if (match := loose.search(text, position)) is None:
                warnings.warn(
                    f"{table}, line {row.line}: this text is not in essay {row.essay} after the "
                    "span before it, so it counts as Other. Correct it to match the essay.",
                    stacklevel=2,
                )
                continue
            start, end = match.span()
        units += [Unit(*strip_range(text, position, start), OTHER), Unit(start, end, row.label)]
        position = end
    units.append(Unit(*strip_range(text, position, len(text)), OTHER))
    return [unit for unit in units if unit.start < unit.end]


def _main_label(sentence: Range, exact: list[Unit]) -> str:
    covered: Counter[str] = Counter()
    for unit in exact:
        covered[unit.label] += max(0, min(unit.end, sentence[1]) - max(unit.start, sentence[0]))
    return covered.most_common(1)[0][0]
