"""CSV for spreadsheets: a row for each unit, or a row for each essay."""

import codecs
import csv
from collections.abc import Iterable
from typing import IO, Any

from ...annotations import EDUS_KEY, ELEMENTS_KEY
from ...corpora.csv_labels import COLUMNS
from ...files.delimited import column_key, keep_as_text
from ...layout.languages import count_words
from ..outline import Outline, Role, in_essay_order
from ..results import Result
from ..signatures import ESSAY_COLUMNS
from .base import Writer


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
            self.write_row(COLUMNS)
        self._count += 1
        kinds = {ELEMENTS_KEY: result.elements, EDUS_KEY: result.edus}
        if result.chunks is not None:
            kinds = {"chunks": result.chunks}
        shared = {"id": result.id, "lang": result.lang, "doc": self._count}
        rows = [
            {**unit._asdict(), "unit": number, "text": result.text_of(unit), "kind": kind}
            for kind, units in kinds.items()
            for number, unit in enumerate(units or (), start=1)
        ]
        # An empty text keeps a row, so that nobody drops out of a class unseen.
        for row in rows or [{}]:
            self.write_row(map({**shared, **row}.get, COLUMNS))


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
            "warnings": " ".join(result.warnings),
        }
        if result.elements is not None:
            row.update(_essay_figures(result))
            self._labels.update(dict.fromkeys(result.labels))
        if result.edus is not None:
            row.update(edus=len(result.edus), embedded_edus=sum(e.depth > 0 for e in result.edus))
        self._essays.append(row)

    def finish(self) -> None:
        columns = [*ESSAY_COLUMNS, "thesis_paragraph", "thesis_place", "unsure_sentences"]
        for label in in_essay_order(self._labels):
            columns += _label_columns(label)
        if any("edus" in row for row in self._essays):
            columns += ["edus", "embedded_edus"]
        columns.append("warnings")
        self.write_row(columns)
        for row in self._essays:
            self.write_row(map(row.get, columns))


def _label_columns(label: str) -> tuple[str, str]:
    name = column_key(label).replace(" ", "_") or label
    return f"{name}_count", f"{name}_share"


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
        figures[count] = essay.counts[label]
        figures[share] = round(essay.words[label] / max(essay.words.total(), 1), 3)
    return figures
