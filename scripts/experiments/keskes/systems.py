"""The features of each row of Table II, and of the classifiers that the text adds."""

from collections.abc import Sequence

from spacy_discourse.arabic.lexicon import LEXICAL_FEATURES, PUNCTUATION_FEATURES
from spacy_discourse.arabic.morphology.analysis import ALKHALIL_GROUPS, SAMA_GROUPS

from .features import CHUNK

_SURFACE = (*PUNCTUATION_FEATURES, *LEXICAL_FEATURES)


def _morphology(analyser: str, groups: Sequence[Sequence[str]]) -> tuple[str, ...]:
    return tuple(f"{analyser} {name}" for group in groups for name in group)


def _steps(
    title: str, analyser: str, groups: Sequence[Sequence[str]]
) -> dict[str, tuple[str, ...]]:
    return {
        f"{title}: + {', '.join(group)}": _SURFACE + _morphology(analyser, groups[:number])
        for number, group in enumerate(groups, start=1)
    }


TABLE_II: dict[str, tuple[str, ...]] = {
    "B1: TOKEN_PUNC": ("TOKEN_PUNC",),
    "B2: TOKEN_PUNC, TOKEN_LEX": ("TOKEN_PUNC", "TOKEN_LEX"),
    "B1 + BEFORE_PUNC, AFTER_PUNC": PUNCTUATION_FEATURES,
    "+ TOKEN_LEX": (*PUNCTUATION_FEATURES, "TOKEN_LEX"),
    "+ BEFORE_LEX, AFTER_LEX, TOKEN_BeginLex": _SURFACE,
    **_steps("C1", "alkhalil", ALKHALIL_GROUPS),
    **_steps("C2", "buckwalter", SAMA_GROUPS),
    "C1's morphology alone": _morphology("alkhalil", ALKHALIL_GROUPS),
    "C2's morphology alone": _morphology("buckwalter", SAMA_GROUPS[:-1]),
}
# The rows that stand for each classifier elsewhere. The article's best C2 has no gloss.
C1 = "C1: + HAS_PREFIX, HAS_SUFFIX"
C2 = "C2: + PREFIX_INFO, SUFFIX_INFO, ROOT_INFO"
C3 = "C3"
SYSTEMS = {**TABLE_II, C3: (*TABLE_II[C2], CHUNK)}
