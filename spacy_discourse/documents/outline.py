"""What the elements of the bundled models mean, and what an essay's elements add up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from ..annotations import OTHER
from ..layout.languages import count_words
from .results import Found, Result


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
    """Sentences in a row, in one paragraph, with one label."""

    label: str
    sentences: list[Found]
    text: str
    words: int

    @property
    def is_unsure(self) -> bool:
        return all(sentence.is_unsure for sentence in self.sentences)


@dataclass
class Point:
    # None for support that comes before any claim.
    claim: Passage | None
    support: list[Passage] = field(default_factory=list)


class Outline:
    def __init__(self, result: Result) -> None:
        self.sentences = result.elements or []
        self.passages = []
        for (_, label), group in groupby(self.sentences, lambda s: (s.paragraph, s.label)):
            sentences = list(group)
            text = result.text[sentences[0].start : sentences[-1].end]
            self.passages.append(Passage(label, sentences, text, count_words(text)))
        self.counts = Counter(sentence.label for sentence in self.sentences)
        self.words: Counter[str] = Counter()
        for passage in self.passages:
            self.words[passage.label] += passage.words
        self.unsure = sum(sentence.is_unsure for sentence in self.sentences)
        # A title and a sign-off are `Other`, and would shift every count of paragraphs.
        argued = [sentence for sentence in self.sentences if sentence.label != OTHER]
        self.body = [s for s in self.sentences if argued and _between(s, argued[0], argued[-1])]
        self.paragraphs = list(dict.fromkeys(sentence.paragraph for sentence in self.body))

    def with_role(self, role: Role) -> list[Passage]:
        return [passage for passage in self.passages if role_of(passage.label) == role]

    def paragraph_number(self, sentence: Found) -> int:
        """Counted from 1 in the body."""
        return self.paragraphs.index(sentence.paragraph) + 1

    def points(self) -> list[Point]:
        """Each claim or counterclaim, with the support that follows it."""
        points: list[Point] = []
        for passage in self.passages:
            role = role_of(passage.label)
            if role in (Role.CLAIM, Role.COUNTERCLAIM):
                points.append(Point(passage))
            elif role in _SUPPORT:
                if not points:
                    points.append(Point(None))
                points[-1].support.append(passage)
        return points


def _between(sentence: Found, first: Found, last: Found) -> bool:
    return first.paragraph <= sentence.paragraph <= last.paragraph
