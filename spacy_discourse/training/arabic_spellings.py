"""The ways in which one Arabic text gets written, each as a list of edits."""

import random
import re
import unicodedata
from collections.abc import Callable

from ..arabic.normalization import MARKS, TATWEEL
from .rewriting import Edit

Respelling = Callable[[str, random.Random], list[Edit]]

_LETTER = "[\u0621-\u063a\u0641-\u064a]"
_JOINS_NEXT = "[بت-خس-غف-هيئ]"
_PUNCTUATION = "[،؛؟.:!,]"
_WORD_EDGE = rf"(?<=\S)(?= )|(?<= ){_LETTER}"
_PRESENTATION_FORMS = {
    unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFEF4, 0xFE7F, -1)
}


def _replace(pattern: str, *choices: str, rate: float = 1.0) -> Respelling:
    compiled = re.compile(pattern)

    def respell(text: str, rng: random.Random) -> list[Edit]:
        matches = (match for match in compiled.finditer(text) if rng.random() < rate)
        return [Edit(*match.span(), match.expand(rng.choice(choices))) for match in matches]

    return respell


def _translate(table: dict[str, str]) -> Respelling:
    def respell(text: str, rng: random.Random) -> list[Edit]:
        return [Edit(i, i + 1, table[char]) for i, char in enumerate(text) if char in table]

    return respell


RESPELLINGS: dict[str, Respelling] = {
    "vowel marks removed": _replace(f"[{MARKS}]+", ""),
    "vowel marks added": _replace(f"(?<={_LETTER})(?={_LETTER})", *"\u064e\u064f\u0650\u0652"),
    "tanween before its alif": _replace("ا\u064b", "\u064bا"),
    "tatweel": _replace(f"(?<={_JOINS_NEXT})(?={_LETTER})", TATWEEL * 3, rate=0.2),
    "hamza dropped": _translate(dict.fromkeys("أإآ", "ا")),
    "final ya without dots": _replace(f"ي(?![{MARKS}]*{_LETTER})", "ى"),
    "Persian letter forms": _translate({"ك": "ک", "ي": "ی", "ى": "ی"}),
    "presentation forms": _translate(_PRESENTATION_FORMS),
    "bidi marks": _replace(_WORD_EDGE, "\u200f\\g<0>", "\u200e\\g<0>", rate=0.2),
    "detached waw": _replace(r"(?<=\bو)(?=ال|قد |لم |لا |هو |هي |كان|لكن|في |من |قال)", " "),
    "Latin commas": _translate({"،": ",", "؛": ";", "؟": "?"}),
    "missing spaces": _replace(f"(?<={_PUNCTUATION}) (?={_LETTER})", ""),
    "extra spaces": _replace(rf"(?<={_LETTER})(?={_PUNCTUATION}| )", " ", "  ", rate=0.5),
}


def remove_punctuation(text: str, rng: random.Random, rate: float = 1.0) -> list[Edit]:
    """A mark between two words becomes a space. One inside a number stays."""
    edits = []
    for match in re.finditer(rf"[^\w\s{MARKS}]+", text):
        start, end = match.span()
        before, after = text[max(start - 1, 0) : start], text[end : end + 1]
        is_punctuation = any(unicodedata.category(char)[0] == "P" for char in match[0])
        if is_punctuation and not (before.isdigit() and after.isdigit()) and rng.random() < rate:
            edits.append(Edit(start, end, " " if before.strip() and after.strip() else ""))
    return edits
