"""Stretches of text inside which no unit or chunk may start."""

import re

from ..annotations import Range

_ARABIC_LETTER = "[\u0621-\u064a]"
_IN_WORD = r"[\w\u0300-\u036f\u064b-\u065f\u0670\u200c]"
_PICTURES = (
    "\u203c\u2049\u231a-\u23ff\u2600-\u27bf\u2b05-\u2b55\u2934\u2935\u3030\U0001f000-\U0001faff"
)

# These three are patterns for other patterns to include, and have no groups.
ADDRESS = (
    r"(?:https?://|www\.)(?:[^\s<>\"«»“”()\[\]،؛؟`。，]|\([^\s()]{0,200}\)){0,2000}"
    r"(?:[\w/=]|\([^\s()]{1,200}\))"
)
TAG_OR_CODE = rf"[#@]\w{_IN_WORD}*+|`++(?:(?!'')[^`]){{1,300}}+`++"
EMOJI = (
    rf"(?:[{_PICTURES}][\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]*+"
    r"|:[a-z][a-z\d_+-]{1,40}:(?![A-Za-z]))++"
)

_NUMBER = rf"(?:\d{{1,3}}(?:\.\d{{1,2}})*|[a-z]|[ivx]{{2,4}}|{_ARABIC_LETTER}ـ?)"
_MARKER = rf"(?:\(?{_NUMBER}(?:\)|\.(?!\w)| ?[-–](?!\d))|[•●▪◦])"
_NEXT_WORD = r"[^\w\n]{0,8}\w"

# Each pattern is tried only on text that has one of its signs, since most text has none.
_WHOLE = [
    (("://", "www."), re.compile(ADDRESS)),
    (("#", "@", "`"), re.compile(TAG_OR_CODE)),
    (("@",), re.compile(r"(?<![\w.+-])[\w.+-]{1,64}+@[\w-]++(?:\.[\w-]++)+", re.ASCII)),
    # The marks that open an emphasis.
    (("*", "_", "~~"), re.compile(r"(?<![^\s(\[«“\"])(?:\*{1,3}|_{1,2}|~~)[^\s*_~]")),
]
# These stay with what comes before them.
_TRAILING = [
    (("*", "_", "~~"), re.compile(r"(?<=[^\s*_~])(?:\*{1,3}+|_{1,2}+|~~)(?!\w)")),
    (("(",), re.compile(r"\((?<=\S\()\d{1,3}\)")),
    (("[^",), re.compile(r"\[\^\w{1,20}\]")),
]
_CITATION = re.compile(r"\[\d{1,3}\]")
_EMOJI_OR_SIGN = re.compile(
    rf"(?=[{_PICTURES}:\u06d6-\u06e9\ufd3f\xb9\xb2\xb3\u2070-\u2079])"
    rf"(?:{EMOJI}|[\u06d6-\u06dc\u06e9]|\u06dd\d*|\ufd3f\d+\ufd3e|[\xb9\xb2\xb3\u2070-\u2079]+)"
)
_OPENING_MARKER = re.compile(rf"(?:{_MARKER}|[-–*>]|#{{1,6}} ){_NEXT_WORD}")
_LATER_MARKER = re.compile(rf"(?:\n[^\S\n]*+|[.:؛;!?؟]\s++)(?=({_MARKER}{_NEXT_WORD}))")
# From its dot: a title or initial, which leads into a name, or a dot between single letters.
_ABBREVIATION = re.compile(
    r"\.(?:(?:(?<=\b[أادمصج]\.)(?<!\d ..)(?<!\...)|(?<=\bو[أاد]\.)|(?<=\b(?:Mr|Ms|Dr|vs|cf)\.)"
    r"|(?<=\b(?:Mrs|e\.g|i\.e|أ\.د|ا\.د)\.)|(?<=\bProf\.))\s*+\w"
    r"|(?<=\b[^\W\d]\.)[^\W\d]\b|(?<=\bPh\.)D)"
)


def find_unbreakable(text: str, *, citations: bool = True) -> list[Range]:
    """Sorted stretches that do not overlap. A cut may fall at their edges, and not inside.

    They are addresses, hashtags, mentions, code spans and abbreviations, and the joints that
    hold a list marker, emoji, footnote mark, Quranic mark or emphasis to its unit.
    With `citations`, a number in square brackets is a footnote mark.
    """
    found = [x.span() for x in _matches(_WHOLE, text)]
    trailing = [*_matches(_TRAILING, text), *_EMOJI_OR_SIGN.finditer(text)]
    trailing += _CITATION.finditer(text) if citations else ()
    found += [(_last_character(text, x.start()), x.end()) for x in trailing]
    found += [(_word_start(text, x.start()), x.end()) for x in _ABBREVIATION.finditer(text)]
    found += [x.span(1) for x in _LATER_MARKER.finditer(text)]
    if marker := _OPENING_MARKER.match(text):
        found.append(marker.span())
    merged: list[Range] = []
    for start, end in sorted(found):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _matches(patterns: list, text: str) -> list[re.Match[str]]:
    due = (pattern for signs, pattern in patterns if any(map(text.__contains__, signs)))
    return [match for pattern in due for match in pattern.finditer(text)]


def _last_character(text: str, before: int) -> int:
    """A mark that opens a line has nothing to stay with."""
    at = before
    while at > 0 and text[at - 1] in " \t\xa0\u200e\u200f":
        at -= 1
    return at - 1 if at and not text[at - 1].isspace() else before


def _word_start(text: str, at: int) -> int:
    while at > 0 and text[at - 1].isalpha():
        at -= 1
    return at
