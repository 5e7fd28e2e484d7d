"""Telling a full stop from the dot of an abbreviation or an initial."""

import re

from spacy.lang.ar.stop_words import STOP_WORDS as ARABIC_STOP_WORDS
from spacy.lang.en.stop_words import STOP_WORDS

from .characters import ARABIC

_LAST_WORD = re.compile(r"(?:[^\W\d_]+\.)*[^\W\d_]+\Z")

# These lead into a name, a number or an example.
_LEADING = frozenset("mr mrs ms vs cf e.g i.e د أ أ.د ا.د ص".split())
_TITLES = frozenset("dr prof rev hon gov sen rep gen capt lt sgt pres mt st".split())
_BEFORE_NUMBERS = frozenset(
    "nos p pp pg pgs para vol ch approx ca est jan feb apr jun jul aug sep sept oct nov dec".split()
)
_ALSO_WORDS = frozenset("no art fig figs par sec ex mar".split())
# These may stand inside a name, so a capital after them proves little.
_IN_NAMES = frozenset("al jr sr inc ltd co corp dept univ ave blvd ed eds ph.d ft".split())
# These close a phrase, so a capital after them opens a sentence.
_CLOSING = frozenset("etc a.m p.m b.c lb lbs oz hr hrs".split())
_LISTED = _TITLES | _IN_NAMES | _CLOSING

_STARTERS = (STOP_WORDS | {"finally", "people", "second", "students"}) - {"may", "will"}
_NEVER_STARTERS = frozenset("of than is are was were has had should would could must will".split())
_DETERMINERS = frozenset("a an the my our your his her their".split())
_PREPOSITIONS = frozenset("at by around about after before from until in on".split())

# No vowel, or an ending that English words do not have.
_CLIPPED = re.compile(
    r"[b-df-hj-np-tv-xz]{2,5}|[a-z]{1,5}(?:[jqv]|v[gt]|[^aeiou]mt|sc|ox(?<=prox))"
)
_DAY_OR_ZONE = re.compile(r"\w+days?\b|[A-Z]{2,4}\b|(?:\w+ ){1,2}[Tt]ime\b")
_COUNT = re.compile(r"[\d,]+(?:%|\s+(?:of|out of|percent|people|children|more|\w{3,}s)\b)")
_COMMON_WORD = re.compile(r"[A-Z][a-z]+(?:[^s]s|ing|ly),?\s+[a-z]")
_ARABIC_LETTERS = re.compile(rf"(?:[{ARABIC}]ـ?\.)*[{ARABIC}]ـ?")
# Arabic spells Latin initials out.
_LETTER_NAME = "(?:إيه|[بسدجكت]ي|[إا][فلمنس]|إتش|آي|كيه|آر|يو|دبليو|إكس)"
_SPELLED_INITIALS = re.compile(rf"\b{_LETTER_NAME}\. ?{_LETTER_NAME}\b")


def opens_sentence(word: str) -> bool:
    """Whether a word has a capital that no name explains."""
    return word[:1].isupper() and word.lower() in _STARTERS


def is_full_stop(before: str, after: str, following: str) -> bool:
    """Whether a dot ends the sentence `before` it. `following` is the first word `after` it."""
    match = _LAST_WORD.search(before, max(len(before) - 20, before.rfind(" ") + 1))
    if match is None:
        return True
    word, lower = match[0], match[0].lower()
    glued = before[: -len(word)][-1:]
    if glued.isdigit() and lower not in _CLOSING or glued in ("'", "’") and len(word) == 1:
        return True
    if lower in _LEADING:
        return False
    if following.istitle() and len(word) > 1 and word.isalpha() and lower not in _LISTED:
        return True
    earlier = before[: -len(word)].lower().split()
    previous = earlier[-1] if earlier else ""
    if not word.isascii():
        return not _is_arabic_initial(earlier, word, after, following)
    if lower in ("a", "p") and after[:2].lower() == "m.":
        return False
    if lower == "m" and previous.endswith(("a.", "p.")):
        lower = "p.m"
    opens = opens_sentence(following) and after[1:2] != "."
    if lower in _TITLES:
        return opens and (word.islower() or word == "St")
    if after[0].isdigit() and lower in _BEFORE_NUMBERS:
        return False
    if after[0].isdigit() and lower in _ALSO_WORDS:
        refers = previous in ("", "(", "see", "the", "as", "in", "under")
        counts = previous in ("say", "says", "said") or bool(_COUNT.match(after))
        return word.islower() and counts and not refers
    if lower in _CLOSING:
        opening_phrase = 0 < len(earlier) <= 3 and earlier[0] in _PREPOSITIONS
        goes_on = opening_phrase and not (opens and following != "I") or _DAY_OR_ZONE.match(after)
        return following[:1].isupper() and not goes_on
    initials = all(len(part) == 1 for part in word.split("."))
    if lower in _IN_NAMES or initials and (word.isupper() or "." in word or word == "v"):
        if len(word) == 1:
            # A grade, as in "an A", is no initial.
            return opens or previous in ("a", "an") and following.istitle() and after[1:2] != "."
        is_object = len(earlier) > 3 and earlier[-2] in _PREPOSITIONS and previous == "the"
        return opens or is_object and bool(_COMMON_WORD.match(after))
    return not (following.islower() and _is_clipped(earlier, lower, after, following))


def _is_clipped(earlier: list[str], word: str, after: str, following: str) -> bool:
    """Whether a word that no list has is cut short.

    A lower-case word after it is not enough, since many students open sentences so.
    """
    if len(word) > 6 or word in STOP_WORDS:
        return False
    if _CLIPPED.fullmatch(word) or word in _BEFORE_NUMBERS:
        return following not in ("i", "it", "he", "she", "we", "they", "this", "there")
    if len(earlier) == 1 and earlier[0] in _DETERMINERS:
        return True
    asks = "?" in after.partition(".")[0]
    return following in _NEVER_STARTERS and not asks


def _is_arabic_initial(earlier: list[str], word: str, after: str, following: str) -> bool:
    previous = earlier[-1] if earlier else ""
    if _ARABIC_LETTERS.fullmatch(word):
        # After a number it is an era or a unit, and may end the sentence.
        if "".join(earlier[-2:]).removesuffix("ق.")[-1:].isdigit():
            return len(following) == 1 and after[1:2] == "."
    elif not any(
        word in pair for pair in _SPELLED_INITIALS.findall(f"{previous} {word}. {following}")
    ):
        return False
    if len(following) == 1 or after[len(following) :].startswith("."):
        return True
    return not {following, following.removeprefix("و")} & ARABIC_STOP_WORDS
