"""What the spelling of an Arabic word shows: clitics, affixes, pattern, tanween and cues."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache

from spacy.util import registry

from .lexicon import cue_features
from .normalization import FATHATAN, fold, is_plain

_PROCLITICS = re.compile("^[وف]?(?:[بك]?ال|لل|[بل]|س(?=[يتن]))?(?=...)")
_ENCLITICS = re.compile("(?<=...)(?:ها|هما|هم|هن|كما|كم|نا|ني|ون|ين|ان|ات|وا|[هكيةتا])$")
# Letters that patterns add to a root stay; the others stand for any root letter.
_PATTERN = defaultdict(lambda: "C", {ord(letter): letter for letter in "اويتمنسلهةء0a"})
# Corpora have few abbreviated titles, and each behaves like one that is spelt out.
_TITLE = re.compile(r"(?:[اد]\.)+$")
_DIGITS = re.compile(r"\d")
_LATIN = re.compile("[a-z]+")


@registry.misc("spacy_discourse.ArabicFeatures.v1")
def make_arabic_features() -> Callable[[str], list[list[str]]]:
    return arabic_features


def split_clitics(form: str) -> tuple[str, str, str]:
    """A folded word's likely proclitics, stem and ending, by spelling alone."""
    first = before.end() if (before := _PROCLITICS.match(form)) else 0
    base = form[first:]
    last = after.start() if (after := _ENCLITICS.search(base, len(base) - 3)) else len(base)
    return form[:first], base[:last], base[last:]


def arabic_features(word: str) -> list[list[str]]:
    """Three bags: which word this may be, its edges and pattern, and its inner letters.

    A first waw or fa may be a conjunction or a root letter, so both readings are offered.
    """
    form = fold(word)
    if not is_plain(form):
        form = _LATIN.sub("a", _DIGITS.sub("0", _TITLE.sub("الدكتور", form)))
    skipped = form[0] in "وف" and len(form) > 2
    bare = form[skipped:]
    proclitics, stem, ending = split_clitics(form)
    base = stem + ending
    pattern = form.translate(_PATTERN)
    identity = ["word=" + form, "bare=" + bare, "base=" + base, "stem=" + stem, *cue_features(form)]
    opened, closed, bare_opened = "<" + form, form + ">", "bare<" + bare
    shape = [
        *(opened[:2], opened[:3], opened[:4], opened[:5]),
        *(closed[-2:], closed[-3:], closed[-4:]),
        *(bare_opened[:7], bare_opened[:8]),
        f"clitics={proclitics}_{ending}",
        f"frame={bare[0]}{len(bare)}{bare[-1]}",
        "pattern=" + pattern[skipped:],
        "stem pattern=" + pattern[len(proclitics) : len(proclitics) + len(stem)],
    ]
    if FATHATAN in word:
        shape.append("tanween")
    return [identity, shape, [base[part] for part in _inner_runs(len(base))]]


@cache
def _inner_runs(length: int) -> list[slice]:
    return [slice(start, start + size) for size in (3, 4) for start in range(length - size + 1)]
