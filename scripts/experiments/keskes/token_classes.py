"""From Begin, Inside and End to nested EDUs, and the post-processing of section 5.2."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from spacy_discourse.annotations import Range

# In the order of Tables III to V.
CLASSES = ("Inside", "Begin", "End")
INSIDE, BEGIN, END = range(len(CLASSES))


def classes_of(edus: Iterable[Range], length: int) -> list[int]:
    """Each token's class. The scheme has none for an EDU of one token, which takes Begin."""
    classes = [INSIDE] * length
    for first, after in edus:
        if classes[after - 1] != BEGIN:
            classes[after - 1] = END
        classes[first] = BEGIN
    return classes


def match_brackets(classes: Sequence[int]) -> list[Range]:
    """Each End closes the latest open Begin. A bracket with no partner makes no EDU."""
    edus, opened = [], []
    for index, found in enumerate(classes):
        if found == BEGIN:
            opened.append(index)
        elif found == END and opened:
            edus.append((opened.pop(), index + 1))
    return sorted(edus)


def repair_brackets(classes: Sequence[int]) -> list[Range]:
    """As `match_brackets`, but a Begin with no End is closed before the next Begin."""
    ends = dict(match_brackets(classes))
    begins = [index for index, found in enumerate(classes) if found == BEGIN]
    return [(first, ends.get(first, after)) for first, after in pairwise([*begins, len(classes)])]
