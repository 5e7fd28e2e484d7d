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
from .rewriting import Edit, as_example, rewrite_reference

_WHITE_SPACE = re.compile(r"\s+")


@registry.augmenters("spacy_discourse.JoinParagraphs.v1")
def make_join_paragraphs(level: float) -> Callable[[Language, Example], Iterator[Example]]:
    """Removes the line breaks of a share of the essays, as pasting into a form does."""
    return partial(_sometimes_join, level)


def join_lines(nlp: Language, example: Example) -> Example:
    space = "" if nlp.lang == "zh" else " "
    gaps = _WHITE_SPACE.finditer(example.reference.text)
    edits = [Edit(*gap.span(), space) for gap in gaps if LINE_BREAK.search(gap[0])]
    reference = rewrite_reference(nlp, example.reference, edits)
    reference.spans[PARAGRAPHS_KEY] = [Span(reference, 0, len(reference))]
    return as_example(reference, nlp)


def _sometimes_join(level: float, nlp: Language, example: Example) -> Iterator[Example]:
    yield join_lines(nlp, example) if random.random() < level else example
