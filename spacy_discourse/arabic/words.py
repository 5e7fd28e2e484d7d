"""Arabic words, read from the text itself: spaCy's tokenizer hides boundaries in tokens."""

import re
from collections.abc import Iterable
from itertools import chain
from operator import not_, or_

import numpy
from spacy.tokens import Doc
from spacy.util import registry

from ..annotations import Range
from ..layout.paragraph_words import WordFinder, Words
from .normalization import INVISIBLES, MARKS, PLAIN_LETTER, TATWEEL, normalize

_SILENT = f"[{MARKS}{INVISIBLES}{TATWEEL}]"
_LETTER = rf"[^\W_{TATWEEL}]"
_RUN = f"{_LETTER}+(?:{_SILENT}++{_LETTER}*)*+"
_JOINER = r"(?:(?<=\d)[.,٫٬،:/-](?=\d)|(?<=[A-Za-z])[.'’@&/_-](?=[A-Za-z\d]))"
_WORD = re.compile(
    rf"""
    (?:(?<!\S)[{INVISIBLES}]++)?
    (?: {PLAIN_LETTER}{{2,}}+(?![^ ،])                                # most words, quickly
      | (?:https?://|www\.)[!#-'*-;=?-Z_a-z~]{{0,2000}}[A-Za-z\d/]  # an address
      | (?:[وﻭ]{_SILENT}*+[^\S\n\r]++(?={_LETTER}))?                # a detached waw joins its word
        (?: (?:و?[أاد]\.)+(?=\s*+{_LETTER})                          # titles: Prof., Dr.
          | (?:{_LETTER}\.)+{_LETTER}(?!{_LETTER})                   # initials: B.C.
          | {_RUN}(?:{_JOINER}{_RUN})*+ )
      | ([^\s{INVISIBLES}])(?:(?<![()\[\]«»"])\1++)?{_SILENT}*+      # a mark, or a run of it
    )""",
    re.VERBOSE,
)

OPENING = frozenset("([{«﴿")
CLOSING = frozenset([*".،؛؟!:)]}»﴾%٪", "..."])


@registry.misc("spacy_discourse.ArabicWords.v1")
def make_arabic_words() -> WordFinder:
    return arabic_words


def arabic_words(doc: Doc, text: str, paragraphs: list[Range]) -> list[Words]:
    return [read_words(text, paragraph) for paragraph in paragraphs]


def read_words(text: str, paragraph: Range) -> Words:
    """A paragraph's words in normal spelling, spaced the same however the writer spaced them."""
    matches = list(_WORD.finditer(text, *paragraph))
    forms = list(map(normalize, map(re.Match.group, matches)))
    offsets = numpy.fromiter(chain.from_iterable(map(re.Match.span, matches)), "int64")
    offsets = offsets.reshape(-1, 2)
    if '"' in forms:
        _orient_quotes(forms, offsets, text)
    closes = list(map(CLOSING.__contains__, forms))
    opens = list(map(OPENING.__contains__, forms))
    return Words(
        paragraph,
        forms=forms,
        spaces=list(map(not_, map(or_, opens, closes[1:] + closes[:1]))),
        starts=offsets[:, 0],
        ends=offsets[:, 1],
        is_word=_mask([match.lastindex is None for match in matches]),
        can_start=~_mask(map(or_, closes, opens[-1:] + opens[:-1])),
    )


def _mask(flags: Iterable[bool]) -> numpy.ndarray:
    return numpy.frombuffer(bytearray(flags), dtype=bool)


def _orient_quotes(forms: list[str], offsets: numpy.ndarray, text: str) -> None:
    """Turn straight quotes into « and »: in turn if they pair up, else by the spaces around."""
    quotes = [index for index, form in enumerate(forms) if form == '"']
    inside = False
    for index in quotes:
        start, end = offsets[index]
        space_before = index == 0 or text[start - 1].isspace()
        space_after = index == len(forms) - 1 or text[end].isspace() or forms[index + 1] in CLOSING
        by_spacing = len(quotes) % 2 == 1 and space_before != space_after
        inside = space_before if by_spacing else not inside
        forms[index] = "«" if inside else "»"
