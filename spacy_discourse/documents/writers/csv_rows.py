"""CSV for spreadsheets: a row for each unit, or a row for each essay."""

import codecs
import csv
from collections.abc import Iterable, Iterator
from typing import IO, Any

from ...annotations import EDUS_KEY, ELEMENTS_KEY, OTHER
from ...corpora.csv_labels import COLUMNS, SENTENCE_COLUMN
from ...files.delimited import column_key, keep_as_text
from ...layout.languages import NAMES, count_words
from ..outline import Outline, Role, in_essay_order
from ..results import Found, Result
from ..runs import overlapping, parts_in
from ..signatures import ESSAY_COLUMNS
from .base import Writer

_UNIT_COLUMNS = (*COLUMNS, SENTENCE_COLUMN)


class _CsvWriter(Writer):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        # Without the byte-order mark, Excel reads the file in the system's code page.
        self._rows = csv.writer(codecs.getwriter("utf-8-sig")(file))

    def write_row(self, cells: Iterable[Any]) -> None:
        self._rows.writerow(keep_as_text(cell) if isinstance(cell, str) else cell for cell in cells)


class UnitTableWriter(_CsvWriter):
    """`corpora.csv_labels` reads this back."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self._count = 0

    def write(self, result: Result) -> None:
        if not self._count:
            self.write_row(_UNIT_COLUMNS)
        self._count += 1
        shared = {"id": result.id, "lang": result.lang, "doc": self._count}
        if result.chunks is not None:
            rows = _rows(result, "chunks", result.chunks)
        else:
            rows = _element_rows(result) + _rows(result, EDUS_KEY, result.edus or [])
        # An empty text keeps a row, so that nobody drops out of a class unseen.
        for row in rows or [{}]:
            self.write_row(map({**shared, **row}.get, _UNIT_COLUMNS))


def _rows(result: Result, kind: str, units: Iterable[Found]) -> list[dict[str, Any]]:
    return [
        {**unit._asdict(), "unit": number, "text": result.text_of(unit), "kind": kind}
        for number, unit in enumerate(units, start=1)
    ]


def _element_rows(result: Result) -> list[dict[str, Any]]:
    numbered = enumerate(result.elements or (), start=1)
    parts = [(number, part) for number, sentence in numbered for part in _parts(result, sentence)]
    rows = _rows(result, ELEMENTS_KEY, (part for _, part in parts))
    return [{**row, SENTENCE_COLUMN: number} for row, (number, _) in zip(rows, parts, strict=True)]


def _parts(result: Result, sentence: Found) -> Iterator[Found]:
    """A sentence that lies in one element keeps its own score."""
    runs = overlapping(result.runs or [], sentence.start, sentence.end)
    if [run.label for run in runs] in ([], [sentence.label]):
        yield sentence
        return
    for run in runs:
        for start, end in parts_in(result.text, [run], sentence.start, sentence.end):
            yield run._replace(start=start, end=end)


class EssayTableWriter(_CsvWriter):
    """The columns depend on the labels of every model used, so the rows wait until the end."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self._essays: list[dict[str, Any]] = []
        self._labels: dict[str, None] = {}

    def write(self, result: Result) -> None:
        row = {
            "id": result.id,
            "lang": result.lang,
            "words": count_words(result.text),
            "paragraphs": len(result.paragraphs),
            "warnings": " ".join([*result.warnings, *_why_no_elements(result)]),
            "unfit": result.unfit,
        }
        self._labels.update(dict.fromkeys(result.labels))
        # Empty cells stay out of a spreadsheet's totals, and zeros would not.
        if result.elements is not None and not result.unfit:
            row.update(_essay_figures(result))
        if result.edus is not None and not result.unfit:
            row.update(edus=len(result.edus), embedded_edus=sum(e.depth > 0 for e in result.edus))
        self._essays.append(row)

    def finish(self) -> None:
        columns = [*ESSAY_COLUMNS, "thesis_paragraph", "thesis_place", "unsure_sentences"]
        labels = in_essay_order(self._labels)
        for label in labels:
            columns += _label_columns(label)
        if any("edus" in row for row in self._essays):
            columns += ["edus", "embedded_edus"]
        columns += ["warnings", "unfit"]
        columns += [_verdict_column(label) for label in labels if label != OTHER]
        self.write_row(columns)
        for row in self._essays:
            self.write_row(map(row.get, columns))


def _column_name(label: str) -> str:
    return column_key(label).replace(" ", "_") or label


def _label_columns(label: str) -> tuple[str, str]:
    return f"{_column_name(label)}_count", f"{_column_name(label)}_share"


def _verdict_column(label: str) -> str:
    return f"{_column_name(label)}_verdict"


def _why_no_elements(result: Result) -> list[str]:
    if result.elements is not None or result.edus is None or result.unfit:
        return []
    said = "No thesis or other element was looked for: "
    if result.lang in ("en", "zh"):
        return [f"{said}the text was cut into EDUs."]
    language = NAMES.get(result.lang, result.lang)
    return [f"{said}{language} texts get EDUs, since essay models are for English and Chinese."]


def _essay_figures(result: Result) -> dict[str, Any]:
    essay = Outline(result)
    figures: dict[str, Any] = {
        "sentences": len(essay.body),
        "paragraphs": len(essay.paragraphs),
        "unsure_sentences": essay.unsure,
    }
    if theses := essay.with_role(Role.THESIS):
        sentence = theses[0].sentences[0]
        index = essay.body.index(sentence)
        figures["thesis_sentence"] = index + 1
        figures["thesis_paragraph"] = essay.paragraph_number(sentence)
        figures["thesis_place"] = round(index / max(len(essay.body) - 1, 1), 3)
    for label in result.labels:
        count, share = _label_columns(label)
        figures[_verdict_column(label)] = essay.verdict(label)
        figures[count] = essay.counts[label]
        figures[share] = round(essay.words[label] / max(essay.words.total(), 1), 3)
    return figures
