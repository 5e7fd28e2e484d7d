"""The words of a paragraph as a segmenter sees them, which need not be the Doc's tokens."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy
from spacy.tokens import Doc
from spacy.util import registry

from ..annotations import Range
from .tokens import token_offsets


@dataclass
class Words:
    """One paragraph's words and punctuation marks, with offsets into the whole text."""

    paragraph: Range
    forms: list[str]
    spaces: list[bool]
    starts: numpy.ndarray
    ends: numpy.ndarray
    # False for punctuation, which cannot be an EDU by itself.
    is_word: numpy.ndarray
    # False where no EDU may start or resume.
    can_start: numpy.ndarray

    def __len__(self) -> int:
        return len(self.forms)


WordFinder = Callable[[Doc, str, list[Range]], list[Words]]


@registry.misc("spacy_discourse.TokenWords.v1")
def make_token_words() -> WordFinder:
    return token_words


def token_words(doc: Doc, text: str, paragraphs: list[Range]) -> list[Words]:
    """The Doc's own tokens, any of which may start an EDU."""
    starts, ends = token_offsets(doc)
    forms = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    found = []
    for paragraph in paragraphs:
        first, last = starts.searchsorted(paragraph).tolist()
        kept = [index for index in range(first, last) if not forms[index][0].isspace()]
        anywhere = numpy.ones(len(kept), dtype=bool)
        found.append(
            Words(
                paragraph,
                forms=[forms[index] for index in kept],
                spaces=[text[end : end + 1].isspace() for end in ends[kept].tolist()],
                starts=starts[kept],
                ends=ends[kept],
                is_word=anywhere,
                can_start=anywhere,
            )
        )
    return found
