"""The little that the overview keeps of each text. script/overview.js follows each edit."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ...layout.languages import count_words
from ..outline import Outline, Role, Verdict, role_of
from ..results import Found, Result


class Cell(NamedTuple):
    verdict: Verdict
    text: str
    # What the column is sorted by.
    value: float


class EssayRow(NamedTuple):
    number: int
    id: str
    warnings: list[str]
    words: int
    cells: dict[str, Cell]
    runs: list[Found]


class SegmentedRow(NamedTuple):
    number: int
    id: str
    warnings: list[str]
    words: int
    paragraphs: int
    edus: int
    embedded: int
    # False where the text is an essay too, and its other row is the one to come back to.
    is_anchor: bool


@dataclass
class EssayGroup:
    """Essays that one model labelled, which can therefore be compared."""

    lang: str
    labels: dict[str, None] = field(default_factory=dict)
    rows: list[EssayRow] = field(default_factory=list)

    def add(self, number: int, result: Result, essay: Outline) -> None:
        self.labels.update(dict.fromkeys(essay.labels))
        cells = {label: _cell(essay, label) for label in essay.labels}
        words = count_words(result.text)
        self.rows.append(EssayRow(number, result.id, result.warnings, words, cells, essay.runs))

    def verdicts(self, label: str) -> Counter[Verdict]:
        return Counter(row.cells[label].verdict for row in self.rows if label in row.cells)


def summarise_segmented(number: int, result: Result) -> SegmentedRow:
    edus = result.edus or []
    figures = (count_words(result.text), len(result.paragraphs), len(edus))
    embedded = sum(edu.depth > 0 for edu in edus)
    is_anchor = result.elements is None
    return SegmentedRow(number, result.id, result.warnings, *figures, embedded, is_anchor)


def _cell(essay: Outline, label: str) -> Cell:
    verdict, runs = essay.verdict(label), [run for run in essay.runs if run.label == label]
    is_thesis = role_of(label) == Role.THESIS
    if verdict != "found" or not runs:
        sign, value = {"found": ("✓", 0.9), "check this one": ("?", 0.5)}.get(verdict, ("0", 0))
        return Cell(verdict, verdict if is_thesis else sign, value)
    if is_thesis:
        place = essay.paragraph_number(runs[0])
        return Cell(verdict, f"paragraph {place} of {len(essay.paragraphs)}", place)
    return Cell(verdict, f"{len(runs):,}", len(runs))
