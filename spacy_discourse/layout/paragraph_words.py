"""The words of a paragraph as a segmenter sees them, which need not be the Doc's tokens."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy
from spacy.tokens import Doc
from spacy.util import registry

from ..annotations import Range
from .tokens import token_offsets
from .unbreakable import EMOJI, find_unbreakable

# A model sees every emoji as this one.
ANY_EMOJI = "\U0001f642"
_IS_EMOJI = re.compile(EMOJI).fullmatch
_ONE_SPELLING = str.maketrans("’‘`´“”„", "''''\"\"\"", "\u00ad\u200b\ufeff")
_MARKS = {"''": '"', "--": "—", "---": "—", "…": "..."}
_OPENING = frozenset("([{“")
_CLOSING = frozenset(",.;!?)]}”%，。；！？）")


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

    def part(self, own: slice) -> "Words":
        fields = self.forms, self.spaces, self.starts, self.ends, self.is_word, self.can_start
        return Words(self.paragraph, *(field[own] for field in fields))  # type: ignore[arg-type]


WordFinder = Callable[[Doc, str, list[Range]], list[Words]]


@registry.misc("spacy_discourse.TokenWords.v1")
def make_token_words() -> WordFinder:
    return token_words


@registry.misc("spacy_discourse.TokenWords.v2")
def make_guarded_token_words() -> WordFinder:
    return guarded_token_words


def token_words(doc: Doc, text: str, paragraphs: list[Range]) -> list[Words]:
    """The Doc's own tokens, any of which may start an EDU."""
    starts, ends = token_offsets(doc)
    forms = list(map(text.__getitem__, map(slice, starts.tolist(), ends.tolist())))
    real = [not form[0].isspace() for form in forms]
    if not all(real):
        forms, starts, ends = list(compress(forms, real)), starts[real], ends[real]
    spaces = (ends[:-1] < starts[1:]).tolist() + [int(end) < len(text) for end in ends[-1:]]
    found = []
    for paragraph in paragraphs:
        own = slice(*starts.searchsorted(paragraph).tolist())
        anywhere = numpy.ones(own.stop - own.start, dtype=bool)
        found.append(
            Words(paragraph, forms[own], spaces[own], starts[own], ends[own], anywhere, anywhere)
        )
    return found


def guarded_token_words(doc: Doc, text: str, paragraphs: list[Range]) -> list[Words]:
    """The Doc's tokens with one spelling for each mark. Marks stay with their unit."""
    found = token_words(doc, text, paragraphs)
    for words in found:
        if not len(words):
            continue
        forms, is_word, opens, closes = zip(*map(_read_token, words.forms), strict=True)
        words.forms, words.is_word = list(forms), to_mask(is_word)
        if '"' in forms:
            _orient_quotes(words)
            opens = tuple(map(_OPENING.__contains__, words.forms))
            closes = tuple(map(_CLOSING.__contains__, words.forms))
        words.can_start = ~(to_mask(closes) | to_mask((False, *opens[:-1])))
        # In GUM's scheme, a citation such as [4] is an EDU.
        keep_whole(words, text, citations=False)
    return found


def to_mask(flags: Iterable[bool]) -> numpy.ndarray:
    """Several times faster than `numpy.array`."""
    return numpy.frombuffer(bytearray(flags), dtype=bool)


def keep_whole(words: Words, text: str, *, citations: bool = True) -> None:
    """Forbid starts inside the paragraph's unbreakable stretches."""
    first, last = words.paragraph
    for start, end in find_unbreakable(text[first:last], citations=citations):
        inside = words.starts.searchsorted((first + start + 1, first + end))
        words.can_start[slice(*inside)] = False


@lru_cache(maxsize=100_000)
def _read_token(token: str) -> tuple[str, bool, bool, bool]:
    """Its form, and whether it is a word, an opening mark and a closing mark."""
    if token.isascii() and token.isalnum():
        return token, True, False, False
    form = token.translate(_ONE_SPELLING) or token
    form = ANY_EMOJI if _IS_EMOJI(form) else _MARKS.get(form, form)
    return form, any(map(str.isalnum, form)), form in _OPENING, form in _CLOSING


def _orient_quotes(words: Words) -> None:
    """By the spaces around each, or else in turn."""
    inside = False
    for index, form in enumerate(words.forms):
        if form == '"':
            before = index == 0 or words.spaces[index - 1] or words.forms[index - 1] in _OPENING
            last = index == len(words) - 1
            after = last or words.spaces[index] or words.forms[index + 1] in _CLOSING
            inside = before if before != after else not inside
            words.forms[index] = "“" if inside else "”"
