"""Arabic words, read from the text itself: spaCy's tokenizer hides boundaries in tokens."""

import re
from functools import lru_cache
from operator import not_, or_

import numpy
from spacy.tokens import Doc
from spacy.util import registry

from ..annotations import Range
from ..layout.paragraph_words import ANY_EMOJI, WordFinder, Words, keep_whole, to_mask
from ..layout.unbreakable import ADDRESS, EMOJI, TAG_OR_CODE
from .detached import join_detached
from .normalization import INVISIBLES, LONGEST, MARKS, PLAIN_LETTER, TATWEEL, is_plain, normalize

_SILENT = f"[{MARKS}{INVISIBLES}{TATWEEL}]"
_LETTER = rf"[^\W_{TATWEEL}]"
_RUN = f"{_LETTER}+(?:{_SILENT}++{_LETTER}*)*+"
_JOINER = r"(?:(?<=\d)[.,٫٬،:/-](?=\d)|(?<=[A-Za-z])[.'’@&/_-](?=[A-Za-z\d]))"
# Only marks have a group.
_WORD = re.compile(
    rf"""
    (?:(?<!\S)[{INVISIBLES}]++)?
    (?: {PLAIN_LETTER}{{2,}}+(?![^ ،])                                # most words, quickly
      | (?-x:{ADDRESS}|{TAG_OR_CODE})
      | (?:و?[أاد]\.)+(?=\s*+{_LETTER})                              # titles: Prof., Dr.
      | (?:{_LETTER}\.)+{_LETTER}(?!{_LETTER})                       # initials: B.C.
      | {_RUN}(?:{_JOINER}{_RUN})*+
      | ({EMOJI}|\+_|_\+)
      | ([^\s{INVISIBLES}])(?:(?<![()\[\]«»"])\2++)?{_SILENT}*+      # a mark, or a run of it
    )""",
    re.VERBOSE,
)
_IS_EMOJI = re.compile(f"[{INVISIBLES}]*{EMOJI}").fullmatch
# The Quran's pause marks, and its end of a verse.
_SIGNS = dict.fromkeys(map(chr, range(0x6D6, 0x6DD)), "،") | {"\u06dd": ".", "_+": "+"}

OPENING = frozenset("([{«﴿")
CLOSING = frozenset([*".،؛؟!:)]}»﴾%٪", "..."])


@registry.misc("spacy_discourse.ArabicWords.v1")
def make_arabic_words() -> WordFinder:
    return arabic_words


def arabic_words(doc: Doc, text: str, paragraphs: list[Range]) -> list[Words]:
    return [read_words(text, paragraph) for paragraph in paragraphs]


def read_words(text: str, paragraph: Range) -> Words:
    """A paragraph's words in normal spelling, spaced the same however the writer spaced them."""
    raw, edges, is_word = [], [], []
    for match in _WORD.finditer(text, *paragraph):
        raw.append(match[0])
        edges.append(match.end())
        is_word.append(match.lastindex is None)
    ends = numpy.array(edges, dtype="int64")
    starts = ends - numpy.fromiter(map(len, raw), "int64", len(raw))
    real = to_mask(is_word)
    words = Words(paragraph, list(map(_form, raw)), [], starts, ends, real, real)
    if '"' in words.forms:
        _orient_quotes(words, text)
    join_detached(words, text)
    closes = list(map(CLOSING.__contains__, words.forms))
    opens = list(map(OPENING.__contains__, words.forms))
    words.spaces = list(map(not_, map(or_, opens, closes[1:] + closes[:1])))
    words.can_start = ~to_mask(map(or_, closes, opens[-1:] + opens[:-1]))
    keep_whole(words, text)
    return words


@lru_cache(maxsize=200_000)
def _form(word: str) -> str:
    if is_plain(word):
        return word[:LONGEST]
    return ANY_EMOJI if _IS_EMOJI(word) else _SIGNS.get(word) or normalize(word)


def _orient_quotes(words: Words, text: str) -> None:
    """Turn straight quotes into « and »: in turn if they pair up, else by the spaces around."""
    forms = words.forms
    quotes = [index for index, form in enumerate(forms) if form == '"']
    inside = False
    for index in quotes:
        start, end = words.starts[index], words.ends[index]
        space_before = index == 0 or text[start - 1].isspace()
        space_after = index == len(forms) - 1 or text[end].isspace() or forms[index + 1] in CLOSING
        by_spacing = len(quotes) % 2 == 1 and space_before != space_after
        inside = space_before if by_spacing else not inside
        forms[index] = "«" if inside else "»"
