"""Telling from its letters which bundled model a text is for."""

import re
from itertools import islice
from math import ceil

from .characters import ARABIC, HAN, LATIN

UNKNOWN = "und"
NAMES = {"ar": "Arabic", "en": "English", "zh": "Chinese"}

# A Chinese character says about as much as three Latin letters, and Arabic omits its vowels.
_SCRIPTS = {
    "en": (re.compile(f"[{LATIN}]+"), 1.0),
    "ar": (re.compile(f"[{ARABIC}]+"), 1.3),
    "zh": (re.compile(f"[{HAN}]+"), 3.0),
    UNKNOWN: (re.compile(rf"[^\W\d_{LATIN}{ARABIC}{HAN}]+"), 1.0),
}
_KANA = re.compile("[\u3041-\u30fa]+")
_PERSIAN_OR_URDU = re.compile("[پچژگٹڈڑںے]+")
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")
_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]+")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_ENGLISH = re.compile(r"\b(?:the|and|of|to|is|are|that|it|for|with|you|they|be|not|we)\b", re.I)
_WINDOW = 1000


def detect_language(text: str) -> str:
    """A key of `NAMES`, or `UNKNOWN` for another script. No letters at all count as English."""
    sample = _sample(text)
    if sample.isascii():
        return "en"
    amounts = {lang: _count(run, sample) * weight for lang, (run, weight) in _SCRIPTS.items()}
    lang = max(amounts, key=amounts.__getitem__)
    is_japanese = lang == "zh" and _count(_KANA, sample) > amounts["zh"] / 10
    return UNKNOWN if is_japanese else lang


def is_foreign(text: str, lang: str) -> bool:
    """Whether a text seems not to be in `lang`, by its script or else by its commonest words."""
    sample = _sample(text)
    if lang not in NAMES or not any(map(str.isalpha, sample)):
        return False
    if detect_language(text) != lang:
        return True
    if lang == "en":
        words = len(sample.split())
        enough = ceil(0.03 * words)
        return words >= 40 and len(list(islice(_ENGLISH.finditer(sample), enough))) < enough
    return lang == "ar" and _count(_PERSIAN_OR_URDU, sample) > 2 + 0.008 * len(sample)


def count_words(text: str) -> int:
    """Words as a word processor counts them: in Chinese, each character is one."""
    return sum(1 for word in _WORD.findall(text) if _LETTER_OR_DIGIT.search(word))


def _count(run: re.Pattern[str], text: str) -> int:
    return sum(map(len, run.findall(text)))


def _sample(text: str) -> str:
    """Stretches from all over the text, since a book may open in another language."""
    step = max(_WINDOW, len(text) // 20)
    return _ADDRESS.sub("", "".join(text[at : at + _WINDOW] for at in range(0, len(text), step)))
