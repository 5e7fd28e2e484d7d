"""Augmenters for essays."""

import random
import re
from collections.abc import Callable, Iterator
from functools import partial

from spacy.language import Language
from spacy.tokens import Span
from spacy.training import Example
from spacy.util import registry

from ..annotations import PARAGRAPHS_KEY
from ..layout.paragraphs import LINE_BREAK
from ..layout.tokens import text_of
from .rewriting import Edit, as_example, rewrite_reference

_WHITE_SPACE = re.compile(r"\s+")
_MARK_OR_CAPITAL = re.compile(r"[.,;:!?\"“”]+|[A-Z]+")
Rewriter = Callable[[Language, Example], Example]


@registry.augmenters("spacy_discourse.JoinParagraphs.v1")
def make_join_paragraphs(level: float) -> Callable[[Language, Example], Iterator[Example]]:
    """Removes the line breaks of a share of the essays, as pasting into a form does."""
    return partial(_sometimes, [(join_lines, level)])


@registry.augmenters("spacy_discourse.RoughEssays.v1")
def make_rough_essays(
    joined: float, unpunctuated: float
) -> Callable[[Language, Example], Iterator[Example]]:
    """Those shares of the essays lose their line breaks, or their marks and capitals."""
    return partial(_sometimes, [(join_lines, joined), (drop_punctuation, unpunctuated)])


def drop_punctuation(nlp: Language, example: Example) -> Example:
    text, edits = text_of(example.reference), []
    for match in _MARK_OR_CAPITAL.finditer(text):
        start, end = match.span()
        parts_words = text[start - 1 : start].isalpha() and text[end : end + 1].isalpha()
        edits.append(
            Edit(start, end, match[0].lower() if match[0].isalpha() else " " * parts_words)
        )
    return as_example(rewrite_reference(nlp, example.reference, edits), nlp)


def join_lines(nlp: Language, example: Example) -> Example:
    space = "" if nlp.lang == "zh" else " "
    gaps = _WHITE_SPACE.finditer(text_of(example.reference))
    edits = [Edit(*x.span(), space) for x in gaps if x[0] != " " and LINE_BREAK.search(x[0])]
    reference = rewrite_reference(nlp, example.reference, edits)
    reference.spans[PARAGRAPHS_KEY] = [Span(reference, 0, len(reference))]
    return as_example(reference, nlp)


def _sometimes(
    changes: list[tuple[Rewriter, float]], nlp: Language, example: Example
) -> Iterator[Example]:
    for change, level in changes:
        if random.random() < level:
            example = change(nlp, example)
    yield example
