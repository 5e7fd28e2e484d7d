"""Strings such as `wa/CONJ+qAl/PV`, in which Buckwalter's tables and CAMeL's name morphemes."""

import re

from .analysis import NOUN, PARTICLE, VERB

_VERB = re.compile(r"VERB_|[PIC]V(?:_PASS)?$")
_NOUN = re.compile(r"NOUN|ADJ|ABBREV")


def read_morphemes(tagged: str) -> list[tuple[str, str]]:
    """Each morpheme's form and tag. One that is not written has an empty form."""
    pairs = (piece.rpartition("/") for piece in tagged.split("+") if piece)
    return [(form.replace("(null)", ""), tag) for form, _, tag in pairs]


def join_tags(morphemes: list[tuple[str, str]]) -> str:
    return "+".join(tag for _, tag in morphemes)


def category_of(morphemes: list[tuple[str, str]]) -> str:
    """The category of a stem. Adverbs and pronouns count as particles."""
    tags = [tag for _, tag in morphemes]
    if any(map(_VERB.match, tags)):
        return VERB
    return NOUN if any(map(_NOUN.match, tags)) else PARTICLE
