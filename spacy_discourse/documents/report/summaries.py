"""The little that the overview keeps of each text."""

from collections import Counter
from typing import NamedTuple

from ...layout.languages import count_words
from ..outline import Outline, Role
from ..results import Result

# A strip with more parts than this would be too fine to see.
_MOST_PARTS = 120


class StripPart(NamedTuple):
    label: str
    # Percent of the essay's words.
    share: float
    opens_paragraph: bool


class EssayRow(NamedTuple):
    number: int
    id: str
    words: int
    paragraphs: int
    counts: Counter[str]
    thesis_paragraph: int | None
    unsure: int
    strip: list[StripPart]
    warnings: list[str]


class SegmentedRow(NamedTuple):
    number: int
    id: str
    words: int
    paragraphs: int
    edus: int
    embedded: int
    warnings: list[str]


def summarise_essay(number: int, result: Result, essay: Outline) -> EssayRow:
    theses = essay.with_role(Role.THESIS)
    return EssayRow(
        number,
        result.id,
        count_words(result.text),
        len(essay.paragraphs),
        essay.counts,
        essay.paragraph_number(theses[0].sentences[0]) if theses else None,
        essay.unsure,
        _strip(essay),
        result.warnings,
    )


def summarise_segmented(number: int, result: Result) -> SegmentedRow:
    edus = result.edus or []
    words, embedded = count_words(result.text), sum(edu.depth > 0 for edu in edus)
    return SegmentedRow(
        number, result.id, words, len(result.paragraphs), len(edus), embedded, result.warnings
    )


def _strip(essay: Outline) -> list[StripPart]:
    largest = sorted(essay.passages, key=lambda passage: -passage.words)[:_MOST_PARTS]
    total = max(sum(passage.words for passage in largest), 1)
    parts, previous = [], None
    for passage in sorted(largest, key=lambda passage: passage.sentences[0]):
        paragraph = passage.sentences[0].paragraph
        share = round(100 * passage.words / total, 1)
        parts.append(StripPart(passage.label, share, previous not in (None, paragraph)))
        previous = paragraph
    return parts
