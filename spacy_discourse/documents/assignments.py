"""The assignment that essays answer: from a file, or as the opening that a class shares."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Self

from ..annotations import Range
from ..layout.characters import HAN
from ..layout.paragraphs import find_paragraphs
from .readers.inputs import InputFile, read_inputs
from .texts import Failure, ReadOptions, Text, UsageError

_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\W_{HAN}]+")
_FEWEST_WRITERS = 4
# In words. A shorter passage may be a title, or a thesis that several writers hit on.
_SHORTEST_PASSAGE = 12
# In words. Such a line may stand above the assignment: a name, a class or a date.
_LONGEST_HEADER = 9
_MOST_PARAGRAPHS, _LONGEST_ESSAY = 30, 100_000
# Texts that share more of their phrases of this many words are drafts of one essay.
_PHRASE, _MOST_SHARED = 5, 0.25

_Words = tuple[str, ...]


def read_prompt(file: InputFile, options: ReadOptions) -> str:
    items = list(read_inputs([file], ReadOptions(encoding=options.encoding)))
    if failure := next((item for item in items if isinstance(item, Failure)), None):
        raise UsageError(f"--prompt {failure.place}: {failure.problem}")
    prompt = "\n\n".join(item.text for item in items if isinstance(item, Text))
    if not prompt.strip():
        raise UsageError(f"--prompt {file.origin.place} has no text. Put the assignment in it.")
    return prompt


class SharedOpening:
    """Whole paragraphs with which most of a class begins, and then goes on in its own words."""

    def __init__(self, paragraphs: set[_Words]) -> None:
        self._paragraphs = paragraphs

    @classmethod
    def learn(cls, essays: Sequence[Text]) -> Self | None:
        texts = [essay.text for essay in essays if essay.text.strip()]
        if len(texts) < _FEWEST_WRITERS:
            return None
        counts = Counter(chain.from_iterable({x for _, x in _opening(text)} for text in texts))
        shared = cls({words for words, count in counts.items() if 2 * count > len(texts)})
        if not shared._paragraphs:
            return None
        found = [(text, shared._find(text)) for text in texts]
        writers = _count_writers([text[ranges[-1][1] :] for text, ranges in found if ranges])
        others = sum(not ranges for _, ranges in found)
        return shared if writers >= _FEWEST_WRITERS and writers > others else None

    def set_aside(self, essay: Text) -> None:
        if ranges := self._find(essay.text):
            start, end = max(ranges, key=lambda pair: pair[1] - pair[0])
            quoted = " ".join(essay.text[start:end].split())[:40]
            essay.asides = sorted({*essay.asides, *ranges})
            essay.warnings = [
                *essay.warnings,
                f"Most of the texts open with one passage (“{quoted}…”), so it was taken for the "
                "assignment and labelled Other. If it is not, give the assignment with --prompt.",
            ]

    def _find(self, text: str) -> list[Range]:
        ranges, size = [], 0
        for paragraph, words in _opening(text):
            if words in self._paragraphs:
                ranges.append(paragraph)
                size += len(words)
            elif len(words) > _LONGEST_HEADER or size >= _SHORTEST_PASSAGE:
                break
        return ranges if size >= _SHORTEST_PASSAGE else []


def _words(text: str) -> _Words:
    return tuple(_WORD.findall(text.casefold()))


def _opening(text: str) -> list[tuple[Range, _Words]]:
    paragraphs = find_paragraphs(text)[:_MOST_PARAGRAPHS] if len(text) <= _LONGEST_ESSAY else []
    return [((start, end), _words(text[start:end])) for start, end in paragraphs]


def _count_writers(texts: Sequence[str]) -> int:
    """Copies and drafts of one essay share its introduction, which is no assignment."""
    seen: set[_Words] = set()
    writers = 0
    for words in map(_words, texts):
        phrases = {words[at : at + _PHRASE] for at in range(len(words) - _PHRASE + 1)}
        writers += bool(phrases) and len(phrases & seen) <= _MOST_SHARED * len(phrases)
        seen |= phrases
    return writers
