"""Whether a word is a finite verb: by its spelling, and by an analyser if there is one."""

import re

from ..normalization import FATHATAN, fold, normalize
from .analysis import VERB, Analyser

YES, MAYBE, NO = "yes", "maybe", "no"

_NOMINAL = re.compile("^(?:[بك]?ال|لل|إ)|(?:ة|ات|اء|اؤه|ائه)$|^م...|[^ء-ي]")
_VERBAL = re.compile(
    "^(?:س?ي(?!وم|[ود]ن|ناير|وليو|هود|وسف|مين|سار)...|س[تن]....|(?:كان|صار|[اأ]صبح|بات)$)"
    "|^.{2,}(?:[^اوي]ت|وا)$"
)
# Patterns of the past and present that nouns share, with an object pronoun or none.
_POSSIBLE = re.compile(
    "^(?:[^ا][^وي][^اوي]|..[اىأ]|[أا]..[^اوي]|أ.ا.|ا[نس]?.?ت.[^ا]|ان..[^ا]|[تن]..[^ا]|ت.ا..|.ا.[^ا])"
    "(?:نا)?$"
)


def is_verb(word: str, clitics: int = 0, analyser: Analyser | None = None) -> str:
    """YES, MAYBE or NO for the word after its first `clitics` letters."""
    written = normalize(word)
    if FATHATAN in written:
        return NO
    bare = written[clitics:]
    guess = (
        NO if _NOMINAL.search(bare)
        else YES if _VERBAL.search(bare)
        else MAYBE if _POSSIBLE.match(bare)
        else NO
    )  # fmt: skip
    if analyser is None or not (analyses := analyser(word)):
        return guess
    if clitics:
        analyses = tuple(a for a in analyses if fold(a.prefix).startswith(written[:clitics]))
    verbs = sum(analysis.category == VERB for analysis in analyses)
    if not verbs:
        return NO
    if verbs == len(analyses) or guess == YES:
        return YES
    return MAYBE if guess == MAYBE or 2 * verbs > len(analyses) else NO
