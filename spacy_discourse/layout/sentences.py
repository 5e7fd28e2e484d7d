"""Sentence boundaries by rule, for Latin, Chinese and Arabic script."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..annotations import Range
from .characters import HAN
from .paragraphs import LIST_MARKER, strip_range

_STOPS = ".!?…؟۔。！？；;．"
_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_CANDIDATE_START = re.compile(f"[{_STOPS}{_BREAKS}]")
_CANDIDATE = re.compile(
    rf"""(?P<stop>[{_STOPS}](?:[.!?…؟。！？]|[^\S\n\r]\.(?!\w))*+)
        (?P<closers>[)\]"'”’»）」』】》\u200e\u200f\u061c]*+)
        (?P<notes>(?:\[\d[\d,\ –-]{{0,15}}\]|[⁰¹²³⁴-⁹①-⑳]
          |(?<=[a-z]{{2}}\.)\d{{1,2}}(?=\s+[A-Z]))*+)
      | (?P<line>[{_BREAKS}]\s*+)""",
    re.VERBOSE,
)
_IS_HAN = re.compile(f"[{HAN}“”‘’《》（）「」]")
_LAST_CHUNK = re.compile(r"\S*\Z")
_LAST_WORD = re.compile(r"(?:[^\W\d_]+\.)*[^\W\d_]+\Z")
_NEXT_WORD = re.compile(r"[\"'“‘(\[]*([^\W\d_]*)")
_ADDRESS = re.compile(r"://|www\.|\w@\w")
_CITATION = re.compile(r"\((?:[^()]{0,60}\d[^()]{0,20}\)(?!\s*[a-z,])|[^()]{1,60}\)\.)")
_ITEM_NUMBER = re.compile(r"\W*(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivxIVX]{2,4})")
_SPEECH = "said|says|asked|asks|replied|shouted|yelled|exclaimed|answered|cried|wrote"
_SPEAKER = re.compile(rf"(?:[A-Z][\w.]*\s+){{1,3}}(?:{_SPEECH})[.,]\s*(?![\s\"“])")
_HAN_SPEAKER = re.compile(
    r"[的是]|[这那][一句首话]{1,3}[^，。]{0,2}[，是]"
    r"|[^。！？，：“”\s]{1,16}(?:说|道|问|喊|叫|答|想|说着|喊着|问[我他她])(?:。|，(?=[“「]))"
)

# These lead into a name, a number or an example, and never end a sentence.
_LEADING = frozenset(
    "mr mrs ms dr prof rev hon gov sen rep gen capt lt sgt pres mt st vs cf e.g i.e "
    "د أ أ.د ا.د ص".split()
)
_BEFORE_NUMBERS = frozenset(
    "no nos p pp pg pgs par para fig figs vol ch sec art approx ca est ex "
    "jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
# These end a sentence only if what follows looks like the start of one.
_TRAILING = frozenset(
    "al jr sr inc ltd co corp dept univ ave blvd ed eds ph.d ft lb lbs oz hr hrs".split()
)
_STARTERS = frozenset(
    "a after all also although an and another as at because but by even finally first for "
    "he her here his how however i if in it its many most my no not now on one our people second "
    "she since so some students that the their then there therefore these they this those thus "
    "to we what when which while who why with yet you your".split()
)
_SUFFIXES = frozenset(
    "com org net edu gov io co uk cn html htm pdf doc docx txt jpg png js py".split()
)


def find_sentences(text: str, paragraphs: Sequence[Range]) -> list[list[Range]]:
    """For each paragraph, its sentences as offsets, without the white space around them."""
    found = []
    for start, end in paragraphs:
        edges = [start, *(start + offset for offset in _boundaries(text[start:end])), end]
        found.append([strip_range(text, *edge) for edge in pairwise(edges)])
    return found


def _boundaries(text: str) -> Iterator[int]:
    last_word = next((i for i in range(len(text) - 1, -1, -1) if text[i].isalnum()), -1)
    first_word = _next_word_character(text, 0)
    sentence = quotes = counted = 0
    for match in _candidates(text):
        end = match.end()
        # Punctuation alone is no sentence.
        if end > last_word:
            return
        if match.start() <= first_word:
            continue
        if match["line"]:
            before = text[max(0, match.start() - 3) : match.start()].rstrip()
            ends = before.endswith((":", "：", ";")) and bool(LIST_MARKER.match(text, end))
        else:
            if match["closers"].endswith('"') and text[end].isalnum():
                quotes, counted = quotes + text.count('"', counted, end), end
                # With no space on either side, an odd straight quote opens the next sentence.
                end -= quotes % 2
            ends = _ends_sentence(text, sentence, match, end)
        if ends:
            yield end
            sentence, first_word = end, _next_word_character(text, end)


def _candidates(text: str) -> Iterator[re.Match[str]]:
    """`_CANDIDATE.finditer`, but a plain set of characters is several times faster to seek."""
    position = 0
    while (mark := _CANDIDATE_START.search(text, position)) and (
        match := _CANDIDATE.match(text, mark.start())
    ):
        yield match
        position = match.end()


def _next_word_character(text: str, start: int) -> int:
    while start < len(text) and not text[start].isalnum():
        start += 1
    return start


def _ends_sentence(text: str, sentence: int, match: re.Match[str], end: int) -> bool:
    stop, closers = match["stop"], match["closers"].strip("\u200e\u200f\u061c")
    before = text[max(sentence, match.start() - 60) : match.start()]
    spaced = text[end].isspace()
    after = text[end : end + 200].lstrip()[:100]
    if not after:
        return True
    if after[0] in ",，、،:：;；.":
        return False
    if stop in ".．" and _ITEM_NUMBER.fullmatch(before.lstrip()):
        return False
    if stop[0] in "。！？；" or _IS_HAN.match(before[-1]) and _IS_HAN.match(after):
        if closers.endswith(("》", "）", ")")) and stop[0] != "。":
            return False
        return not (closers and _HAN_SPEAKER.match(after) or stop[0] == "…" and after[0] in "的等")
    if stop == ";":
        return False
    if _CITATION.match(after):
        return False
    following = _NEXT_WORD.match(after)[1]  # type: ignore[index]
    if not spaced and _inside_word(before, stop, after, following):
        return False
    if closers and stop != "." and (following[:1].islower() or _SPEAKER.match(after)):
        return False
    if stop == ".":
        return bool(closers or match["notes"]) or _is_full_stop(before, after, following)
    return not (stop[0] in ".…" and stop[-1] in ".…" and following[:1].islower())


def _inside_word(before: str, stop: str, after: str, following: str) -> bool:
    """Whether a mark with no space after it is part of a number, an address or initials."""
    chunk = _LAST_CHUNK.search(before)[0] + stop + after.split()[0]  # type: ignore[index]
    if not following or _ADDRESS.search(chunk):
        return True
    if stop != ".":
        return False
    initial = len(following) == 1 and (after[1:2] == "." or following not in "IA")
    return initial or following in _SUFFIXES or before[-2:] == "Ph"


def _is_full_stop(before: str, after: str, following: str) -> bool:
    match = _LAST_WORD.search(before, max(len(before) - 20, before.rfind(" ") + 1))
    if match is None:
        return True
    word, lower = match[0], match[0].lower()
    glued = before[: -len(word)][-1:]
    if glued.isdigit() or glued in ("'", "’") and len(word) == 1:
        return True
    if lower in _LEADING or lower in _BEFORE_NUMBERS and after[0].isdigit():
        return False
    if lower == "etc":
        return following[:1].isupper()
    initials = word.isascii() and all(len(part) == 1 for part in word.split("."))
    if lower in _TRAILING or initials and (word.isupper() or "." in word or word == "v"):
        return following[:1].isupper() and following.lower() in _STARTERS and after[1:2] != "."
    return True
