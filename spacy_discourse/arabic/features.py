"""What the spelling of an Arabic word shows: clitics, affixes, pattern, tanween and cues."""

import re
from collections.abc import Callable

from spacy.util import registry

from .lexicon import cue_features
from .normalization import FATHATAN, fold

_PROCLITICS = re.compile("^[وف]?(?:[بك]?ال|لل|[بل]|س(?=[يتن]))?(?=...)")
_ENCLITICS = re.compile("(?<=...)(?:ها|هما|هم|هن|كما|كم|نا|ني|ون|ين|ان|ات|وا|[هكيةتا])$")
# Letters that patterns add to a root stay; the others stand for any root letter.
_ROOT_LETTER = re.compile("[^اويتمنسلهةء0a]")
# Corpora have few abbreviated titles, and each behaves like one that is spelt out.
_TITLE = re.compile(r"(?:[اد]\.)+$")
_DIGITS = re.compile(r"\d")
_LATIN = re.compile("[a-z]+")


@registry.misc("spacy_discourse.ArabicFeatures.v1")
def make_arabic_features() -> Callable[[str], list[list[str]]]:
    return arabic_features


def split_clitics(form: str) -> tuple[str, str, str]:
    """A folded word's likely proclitics, stem and ending, by spelling alone."""
    base = _PROCLITICS.sub("", form)
    stem = _ENCLITICS.sub("", base)
    return form[: len(form) - len(base)], stem, base[len(stem) :]


def arabic_features(word: str) -> list[list[str]]:
    """Three bags: which word this may be, its edges and pattern, and its inner letters.

    A first waw or fa may be a conjunction or a root letter, so both readings are offered.
    """
    form = _LATIN.sub("a", _DIGITS.sub("0", _TITLE.sub("الدكتور", fold(word))))
    bare = form[1:] if form[0] in "وف" and len(form) > 2 else form
    proclitics, stem, ending = split_clitics(form)
    base = stem + ending
    identity = [f"word={form}", f"bare={bare}", f"base={base}", f"stem={stem}"]
    identity += cue_features(form)
    shape = [
        *(f"<{form[:size]}" for size in (1, 2, 3, 4)),
        *(f"{form[-size:]}>" for size in (1, 2, 3)),
        f"bare<{bare[:2]}",
        f"bare<{bare[:3]}",
        f"clitics={proclitics}_{ending}",
        f"frame={bare[:1]}{len(bare)}{bare[-1]}",
        f"pattern={_ROOT_LETTER.sub('C', bare)}",
        f"stem pattern={_ROOT_LETTER.sub('C', stem)}",
    ]
    if FATHATAN in word:
        shape.append("tanween")
    letters = [
        base[start : start + size] for size in (3, 4) for start in range(len(base) - size + 1)
    ]
    return [identity, shape, letters]
