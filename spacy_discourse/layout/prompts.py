"""Finding a known assignment in a text, whatever became of its spacing and punctuation."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from ..annotations import Range

_WORD = re.compile(r"[^\W_]+")
_NO_WORD = re.compile(r"[\W_]+")
_OPENERS = re.compile(r"[\"'“‘«(\[《「（¿¡]*\Z")
_CLOSERS = re.compile(r"[^\w\s“‘«(\[《「（]*")
# A shorter paragraph may be part of the assignment by chance.
_FEWEST_LETTERS = 12
# A label such as "Question 2:" may stand before the assignment.
_LONGEST_LABEL = 30


def find_prompt(text: str, paragraphs: Sequence[Range], prompt: str) -> list[Range]:
    """The paragraphs that are part of `prompt`, and the whole of it where it opens a paragraph.

    A sentence of the assignment that a writer takes up in a paragraph stays the writer's.
    """
    wanted, found = _letters(prompt), []
    for start, end in paragraphs if wanted else ():
        own = _letters(text[start:end])
        if len(own) >= min(_FEWEST_LETTERS, len(wanted)) and own in wanted:
            found.append((start, end))
    place = _letters(text).find(wanted) if wanted else -1
    if place < 0:
        return found
    words = list(_WORD.finditer(text))
    edges = [0, *accumulate(len(_letters(word[0])) for word in words)]
    last = bisect_left(edges, place + len(wanted))
    first = bisect_right(edges, place) - 1
    if edges[first] != place or edges[last] != place + len(wanted):
        return found
    opening = max(start for start, _ in paragraphs if start <= words[first].start())
    before = text[opening : words[first].start()]
    label = _OPENERS.sub("", before[-_LONGEST_LABEL - 5 :]).strip()
    end = _CLOSERS.match(text, words[last - 1].end()).end()  # type: ignore[union-attr]
    stands_apart = end > words[last - 1].end() or not text[end : end + 2].strip(" ")[:1].isalpha()
    if stands_apart and (not label or label[-1] in ":：.)" and len(before) <= _LONGEST_LABEL):
        found.append((opening, end))
    return found


def _letters(text: str) -> str:
    return _NO_WORD.sub("", _NO_WORD.sub("", text).casefold())
