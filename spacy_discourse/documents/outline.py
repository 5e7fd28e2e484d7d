"""What the elements of the bundled models mean, and what an essay's elements add up to."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from statistics import fmean
from typing import Literal, NamedTuple

from ..annotations import OTHER
from ..layout.languages import count_words
from .results import Found, Result

Verdict = Literal["found", "not found", "check this one"]
# How probable it must be that an essay has an element, to say that it has or has not.
FOUND_FROM, NOT_FOUND_BELOW = 0.8, 0.2


class Role(StrEnum):
    """The part that a label plays in an argument, whatever a corpus calls it."""

    OPENING = "opening"
    THESIS = "thesis"
    CLAIM = "claim"
    COUNTERCLAIM = "counterclaim"
    REBUTTAL = "rebuttal"
    EVIDENCE = "evidence"
    ELABORATION = "elaboration"
    CLOSING = "closing"
    OTHER = "other"


class Meaning(NamedTuple):
    role: Role
    # Stands for the label where there is no room for it.
    code: str
    explanation: str
    chinese: str = ""


# In the order in which they come in an essay.
MEANINGS = {
    "Lead": Meaning(Role.OPENING, "L", "Opens the essay and draws the reader in."),
    "Introduction": Meaning(Role.OPENING, "I", "Gives background and leads to the thesis.", "引论"),
    "Position": Meaning(Role.THESIS, "P", "The writer's answer to the main question."),
    "Thesis": Meaning(Role.THESIS, "T", "The central claim of the whole essay.", "中心论点"),
    "MajorClaim": Meaning(Role.THESIS, "M", "The central claim of the whole essay."),
    "Claim": Meaning(Role.CLAIM, "C", "A reason for the writer's view."),
    "Main Idea": Meaning(Role.CLAIM, "M", "A point that supports the thesis.", "分论点"),
    "Counterclaim": Meaning(Role.COUNTERCLAIM, "X", "A reason against the writer's view."),
    "Rebuttal": Meaning(Role.REBUTTAL, "R", "The writer's answer to a counterclaim."),
    "Evidence": Meaning(Role.EVIDENCE, "E", "Facts or examples that back a point.", "论据"),
    "Premise": Meaning(Role.EVIDENCE, "P", "Grounds for or against a claim."),
    "Elaboration": Meaning(Role.ELABORATION, "A", "Analyses a point or its evidence.", "阐述"),
    "Concluding Statement": Meaning(Role.CLOSING, "S", "Sums up and closes the essay."),
    "Conclusion": Meaning(Role.CLOSING, "S", "Sums up and closes the essay.", "结论"),
    OTHER: Meaning(Role.OTHER, "O", "A title, a heading, or text outside the argument.", "其他"),
}
_SUPPORT = (Role.REBUTTAL, Role.EVIDENCE, Role.ELABORATION)


def role_of(label: str) -> Role | None:
    return MEANINGS[label].role if label in MEANINGS else None


def in_essay_order(labels: Iterable[str]) -> list[str]:
    """The labels that have a meaning here, then a user's own, then `Other`."""
    given = dict.fromkeys(labels)
    ordered = [*(x for x in MEANINGS if x in given), *(x for x in given if x not in MEANINGS)]
    return sorted(ordered, key=lambda label: label == OTHER)


class Passage(NamedTuple):
    """One whole element."""

    run: Found
    # Every sentence that it has a part of.
    sentences: list[Found]
    text: str
    words: int

    @property
    def label(self) -> str:
        return self.run.label

    @property
    def role(self) -> Role | None:
        return role_of(self.label)

    @property
    def is_unsure(self) -> bool:
        return self.run.is_unsure


@dataclass
class Point:
    # None for support that comes before any claim.
    claim: Passage | None
    support: list[Passage] = field(default_factory=list)


class Outline:
    """The report's script works this out again after an edit, in report/script/argument.js."""

    def __init__(self, result: Result) -> None:
        self.sentences = result.elements or []
        self.runs = list(_joined_sentences(result)) if result.runs is None else result.runs
        self.labels = in_essay_order(result.labels)
        self._presence = result.presence or {}
        self.passages = []
        self.words: Counter[str] = Counter()
        for run in self.runs:
            text, sentences = result.text_of(run), self._sentences_in(run.start, run.end)
            self.passages.append(Passage(run, sentences, text, count_words(text)))
            self.words[run.label] += self.passages[-1].words
        # These two count sentences.
        self.counts = Counter(sentence.label for sentence in self.sentences)
        self.unsure = sum(sentence.is_unsure for sentence in self.sentences)
        # A title and a sign-off are `Other`, and would shift every count of paragraphs.
        argued = [run.paragraph for run in self.runs if run.label != OTHER]
        body = [run for run in self.runs if argued and argued[0] <= run.paragraph <= argued[-1]]
        self.body = self._sentences_in(body[0].start, body[-1].end) if body else []
        self.paragraphs = list(dict.fromkeys(run.paragraph for run in body))

    def verdict(self, label: str) -> Verdict:
        """Whether the essay has an element. Where no probability is known, its spans decide."""
        runs = [run for run in self.runs if run.label == label]
        if any(run.corrected for run in runs):
            return "found"
        if (chance := self._presence.get(label)) is None:
            chance = max((0.5 if run.is_unsure else 1.0 for run in runs), default=0.0)
        if chance >= FOUND_FROM:
            return "found"
        return "not found" if chance < NOT_FOUND_BELOW else "check this one"

    def with_role(self, role: Role) -> list[Passage]:
        return [passage for passage in self.passages if passage.role == role]

    def paragraph_number(self, unit: Found) -> int:
        """Counted from 1 in the body."""
        return max(bisect_right(self.paragraphs, unit.paragraph), 1)

    def previews(self) -> list[Passage]:
        """Reasons that are only named: in the introduction, or in a row after the thesis."""
        places = [self.paragraph_number(thesis.run) for thesis in self.with_role(Role.THESIS)]
        introduction = self.paragraphs[:-1][: 2 if places[:1] == [2] else 1]
        previews: list[Passage] = []
        argued = (passage for passage in self.passages if passage.role != Role.OTHER)
        for paragraph, group in groupby(argued, lambda passage: passage.run.paragraph):
            passages, follows_thesis = list(group), False
            for passage, following in zip(passages, [*passages[1:], None], strict=True):
                if passage.role != Role.CLAIM:
                    follows_thesis = passage.role == Role.THESIS
                elif follows_thesis or paragraph in introduction:
                    ends_a_list = previews and previews[-1].sentences[-1:] == passage.sentences[:1]
                    if ends_a_list or following is None or following.role not in _SUPPORT:
                        previews.append(passage)
        return previews

    def points(self) -> list[Point]:
        """Each claim that is no preview and each counterclaim, with the support that follows."""
        points: list[Point] = []
        previews = {passage.run for passage in self.previews()}
        for passage in self.passages:
            if passage.role in (Role.CLAIM, Role.COUNTERCLAIM) and passage.run not in previews:
                points.append(Point(passage))
            elif passage.role in _SUPPORT:
                if not points:
                    points.append(Point(None))
                points[-1].support.append(passage)
        return points

    def lack(self, point: Point) -> str:
        """What to say is missing from a point, if anything."""
        if point.claim is None or point.claim.role == Role.CLAIM:
            return "" if point.support else "Support not found directly after it."
        labels = [label for label in self.labels if role_of(label) == Role.REBUTTAL]
        if not labels or any(passage.role == Role.REBUTTAL for passage in point.support):
            return ""
        if self.with_role(Role.REBUTTAL) or self.verdict(labels[0]) == "not found":
            return "Its rebuttal was not found."
        return "It may have a rebuttal that is not marked: check this one."

    def _sentences_in(self, start: int, end: int) -> list[Found]:
        first = bisect_right(self.sentences, start, key=lambda sentence: sentence.end)
        return self.sentences[first : bisect_left(self.sentences, end, key=lambda s: s.start)]


def _joined_sentences(result: Result) -> Iterator[Found]:
    """Sentences in a row with one label. A parser's sentence may cross paragraphs, and is cut."""
    pieces = []
    for unit in result.elements or ():
        for number in range(unit.paragraph, result.paragraph_at(unit.end - 1) + 1):
            start, end = result.paragraphs[number - 1]
            start, end = max(start, unit.start), min(end, unit.end)
            if start < end:
                pieces.append(unit._replace(start=start, end=end, paragraph=number))
    for _, group in groupby(pieces, lambda piece: (piece.paragraph, piece.label, piece.corrected)):
        joined = list(group)
        scores = [piece.score for piece in joined if piece.score is not None]
        yield joined[0]._replace(
            end=joined[-1].end, score=round(fmean(scores), 3) if scores else None
        )
