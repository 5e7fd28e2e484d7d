"""Spellings that serve as features. A Doc's own text is never changed."""

import re
import unicodedata
from functools import lru_cache

FATHATAN = "\u064b"
TATWEEL = "\u0640"
# Both are bodies of regular-expression character classes.
MARKS = "\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u08d3-\u08ff\ufe00-\ufe0f"
INVISIBLES = "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
# A letter that needs no normalising.
PLAIN_LETTER = "[\u0621-\u063a\u0641-\u064a]"

is_plain = re.compile(f"{PLAIN_LETTER}+").fullmatch
_SILENT = re.compile(f"[{MARKS}{INVISIBLES}{TATWEEL} ]")
_VARIANTS = str.maketrans(
    "کڪیېےہھەۀۃٱ٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹٫٬",
    "ككيييهههةةا01234567890123456789.,",
)
_PUNCTUATION = str.maketrans(",٬;?۔–—―−_“„”‟‹›", '،،؛؟.-----""""«»')
# `translate` is twice as fast when it finds every letter in its table.
_FOLDED = {code: code for code in range(0x621, 0x64B)} | str.maketrans("أإآىئؤ", "اااييو", FATHATAN)
LONGEST = 40


@lru_cache(maxsize=200_000)
def normalize(word: str) -> str:
    """The word in standard Arabic letters, with no mark but a final tanween fath.

    That one stays because the indefinite accusative often opens a clause of goal or cause.
    """
    if is_plain(word):
        return word[:LONGEST]
    word = unicodedata.normalize("NFKC", word[: 8 * LONGEST].replace(TATWEEL, ""))
    bare = _SILENT.sub("", word)[:LONGEST]
    if not any(map(str.isalnum, bare)):
        mark = bare[:1].translate(_PUNCTUATION)
        return "..." if bare.startswith("..") else mark or "-"
    return bare.translate(_VARIANTS) + (FATHATAN if FATHATAN in word else "")


@lru_cache(maxsize=1000)
def fold(word: str) -> str:
    """The word without the distinctions that writers often drop: hamza, final ya, tanween."""
    if is_plain(word):
        return word[:LONGEST].translate(_FOLDED)
    return normalize(word).translate(_FOLDED).lower()
