"""Joining to their words what stands apart: clitics that a tool or writer split off, and emphasis.

CAMeL Tools writes `و+` and `+ها`, with or without `_`, and Stanza leaves only a space.
"""

import numpy

from ..layout.paragraph_words import Words
from .normalization import FATHATAN, LONGEST

_PROCLITICS = frozenset("و ف ب ل ك س ال لل".split())
_ENCLITICS = frozenset("ه ها نا ني".split())
# These are also words, or dialect for one, so they join only in text that is plainly split.
_DOUBTFUL = frozenset("ي ك هم هما هن كم".split())
_SHOWS_SPLITTING = frozenset("ه ها نا ب ل".split())
_AFTER_BEHOLD = frozenset("هو هي هم قد أنا انا نحن أنت".split())
_EMPHASIS = "*"
_JOINING = _PROCLITICS | _ENCLITICS | {"+", _EMPHASIS}


def join_detached(words: Words, text: str) -> None:
    """Changes `forms`, `starts`, `ends` and `is_word`."""
    forms = words.forms
    if _JOINING.isdisjoint(forms):
        return
    signs = _JOINING if _SHOWS_SPLITTING.isdisjoint(forms) else _JOINING | _DOUBTFUL
    joints: set[int] = set()
    for index in [index for index, form in enumerate(forms) if form in signs]:
        joints.update(_joints(words, text, index))
    if not joints:
        return
    opens = numpy.ones(len(forms) + 1, dtype=bool)
    opens[list(joints)] = False
    edges = numpy.flatnonzero(opens)
    firsts, bounds = edges[:-1], edges.tolist()
    words.forms = [forms[first] for first in bounds[:-1]]
    for index in numpy.flatnonzero(numpy.diff(edges) > 1).tolist():
        words.forms[index] = _spell(forms[bounds[index] : bounds[index + 1]])
    words.starts, words.ends = words.starts[firsts], words.ends[edges[1:] - 1]
    words.is_word = numpy.logical_or.reduceat(words.is_word, firsts)


def _joints(words: Words, text: str, index: int) -> tuple[int, ...]:
    """The positions that belong to the word before them, on account of the one at `index`."""
    form = words.forms[index]
    before = words.forms[index - 1] if index else " "
    after = words.forms[index + 1] if index + 1 < len(words) else " "
    if form in ("+", _EMPHASIS):
        touches_before = index > 0 and words.ends[index - 1] == words.starts[index]
        touches_after = after != " " and words.ends[index] == words.starts[index + 1]
        if form == "+":
            splits = touches_before and before in _PROCLITICS and after[0].isalnum()
            splits |= touches_after and _is_arabic(before) and _is_arabic(after) and len(after) < 4
            return (index, index + 1) if splits else ()
        if touches_after and after[0].isalnum() and (not touches_before or before in _PROCLITICS):
            return (index, index + 1) if touches_before else (index + 1,)
        return (index,) if touches_before and before[-1].isalnum() else ()
    if form == "و":
        return (index + 1,) if after[0].isalnum() else ()
    if form in _PROCLITICS and (form != "ك" or after.startswith("ال") or not _is_arabic(before)):
        # After a number, a letter is a unit.
        return (index + 1,) if _is_arabic(after) and not before.isdigit() else ()
    if form == "ها" and after in _AFTER_BEHOLD:
        return ()
    return (index,) if _is_arabic(before) else ()


def _is_arabic(form: str) -> bool:
    return "\u0621" <= form[0] <= "\u064a"


def _spell(parts: list[str]) -> str:
    """Undo the changes of spelling that splitting makes."""
    word = ""
    for part in parts:
        if part in ("+", _EMPHASIS) or len(word) > LONGEST:
            continue
        if word in ("ل", "ول", "فل") and part.startswith("ال"):
            part = part[1:]
        elif word.endswith("ة"):
            word = word[:-1] + "ت"
        elif word.endswith("ى"):
            word = word[:-1] + ("ي" if word.endswith(("على", "إلى", "الى", "لدى")) else "ا")
        word = word.removesuffix(FATHATAN) + part
    return word[:LONGEST]
