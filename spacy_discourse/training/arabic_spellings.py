"""The ways in which one Arabic text gets written, each as a list of edits."""

import random
import re
import unicodedata
from collections.abc import Callable

from ..arabic.normalization import MARKS, TATWEEL
from ..layout.unbreakable import find_unbreakable
from .rewriting import Edit

Respelling = Callable[[str, random.Random], list[Edit]]

_LETTER = "[\u0621-\u063a\u0641-\u064a]"
_JOINS_NEXT = "[بت-خس-غف-هيئ]"
_PUNCTUATION = "[،؛؟.:!,]"
_WORD_EDGE = rf"(?<=\S)(?= )|(?<= ){_LETTER}"
_MARKS_IN_A_ROW = re.compile(rf"[^\w\s{MARKS}]+")
_PRESENTATION_FORMS = {
    unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFEF4, 0xFE7F, -1)
}


def _replace(pattern: str, *choices: str, rate: float = 1.0) -> Respelling:
    """In a choice, `{}` stands for the text that it replaces."""
    compiled = re.compile(pattern)

    def respell(text: str, rng: random.Random) -> list[Edit]:
        matches = (match for match in compiled.finditer(text) if rng.random() < rate)
        return [Edit(*x.span(), rng.choice(choices).replace("{}", x[0])) for x in matches]

    return respell


def _translate(table: dict[str, str]) -> Respelling:
    letter = re.compile("|".join(re.escape(key) for key in table if len(key) == 1))

    def respell(text: str, rng: random.Random) -> list[Edit]:
        return [Edit(*match.span(), table[match[0]]) for match in letter.finditer(text)]

    return respell


RESPELLINGS: dict[str, Respelling] = {
    "vowel marks removed": _replace(f"[{MARKS}]+", ""),
    "vowel marks added": _replace(f"(?<={_LETTER})(?={_LETTER})", *"\u064e\u064f\u0650\u0652"),
    "tanween before its alif": _replace("ا\u064b", "\u064bا"),
    "tatweel": _replace(f"(?<={_JOINS_NEXT})(?={_LETTER})", TATWEEL * 3, rate=0.2),
    "hamza dropped": _translate(dict.fromkeys("أإآ", "ا")),
    "final ya without dots": _replace(f"ي(?![{MARKS}]*{_LETTER})", "ى"),
    "ta as ha": _replace("ة", "ه"),
    "Persian letter forms": _translate({"ك": "ک", "ي": "ی", "ى": "ی"}),
    "presentation forms": _translate(_PRESENTATION_FORMS),
    "bidi marks": _replace(_WORD_EDGE, "\u200f{}", "\u200e{}", rate=0.2),
    "detached waw": _replace(r"(?<=\bو)(?=ال|قد |لم |لا |هو |هي |كان|لكن|في |من |قال)", " "),
    "Latin commas": _translate({"،": ",", "؛": ";", "؟": "?"}),
    "missing spaces": _replace(f"(?<={_PUNCTUATION}) (?={_LETTER})", ""),
    "extra spaces": _replace(rf"(?<={_LETTER})(?={_PUNCTUATION}| )", " ", "  ", rate=0.5),
}


def remove_punctuation(text: str, rng: random.Random, rate: float = 1.0) -> list[Edit]:
    """A mark between two words becomes a space. One in a number, tag or contraction stays."""
    edits = []
    kept = {at for start, end in find_unbreakable(text) for at in range(start, end)}
    for match in _MARKS_IN_A_ROW.finditer(text):
        start, end = match.span()
        before, after = text[max(start - 1, 0) : start], text[end : end + 1]
        is_punctuation = any(unicodedata.category(char)[0] == "P" for char in match[0])
        joins = before.isdigit() and after.isdigit() or start in kept
        joins |= match[0] in "'’-" and before.isalnum() and after.isalnum()
        if is_punctuation and not joins and rng.random() < rate:
            edits.append(Edit(start, end, " " if before.strip() and after.strip() else ""))
    return edits
