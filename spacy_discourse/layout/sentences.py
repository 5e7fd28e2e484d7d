"""Sentence boundaries by rule, for Latin, Chinese and Arabic script."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..annotations import Range
from .abbreviations import is_full_stop, opens_sentence
from .characters import HAN
from .paragraphs import LIST_MARKER, strip_range

_STOPS = ".!?…؟۔。！？；;．"
_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_INVISIBLE = "\u061c\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_EMOJI = (
    "[\u231a-\u23ff\u2600-\u27bf\u2b50\U0001f000-\U0001faff][\u200d\ufe0f\U000e0020-\U000e007f]*+"
    r"|(?:[:;]-?[()DP]|<3)\)*+(?!\S)"
)
_CANDIDATE_START = re.compile(f"[{_STOPS}{_BREAKS}]")
_CANDIDATE = re.compile(
    rf"""(?P<stop>[{_STOPS}](?:[.!?…؟。！？]|[^\S\n\r]\.(?!\w))*+)
        (?P<closers>[)\]"'”’»）」』】》{_INVISIBLE}]*+)
        (?P<notes>(?:\[\d[\d,\ –-]{{0,15}}\]|[⁰¹²³⁴-⁹①-⑳]
          |(?<=[a-z]{{2}}\.)\d{{1,2}}(?=\s+[A-Z]))*+)
        (?P<emoji>(?:[^\S{_BREAKS}]?(?:{_EMOJI}))*+)
      | (?P<line>[{_BREAKS}]\s*+)""",
    re.VERBOSE,
)
# Most stops are like this one, and need none of the rules below.
_PLAIN_END = re.compile(r"(?<=[a-z]{5})\.\s+[A-Z]")
_IS_HAN = re.compile(f"[{HAN}“”‘’《》（）「」]")
_LAST_CHUNK = re.compile(r"\S*\Z")
_NEXT_WORD = re.compile(r"[\"'“‘(\[]*([^\W\d_]*)")
_ADDRESS = re.compile(r"://|www\.|\w@\w")
_CITATION = re.compile(r"\((?:[^()]{0,60}\d[^()]{0,20}\)(?!\s*[a-z,])|[^()]{1,60}\)\.)")
_ITEM_NUMBER = re.compile(r"\W*(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivxIVX]{2,4})")
_INNER_ITEM = re.compile(r"(?<![A-Za-z\d.])(?<!\d[:：,/-])[1-9a-hA-H]\Z")
_ITEMS = re.compile(rf"(?:^|[,;:，；：、{HAN}]|\band|\bor)\s?(\w)[.．](?!\d)")
_AMOUNT = re.compile(r"\d[\d,]*(?:%|st|nd|rd|th|-\w+)?\s+[^\W\d]")
_CLOSING_BRACKET = re.compile(r"[^()\[\]（）]*[)\]）]")
_DASH = re.compile(r"(?:[—–]+|--|-\s)\s*")
_OPEN_DASH = re.compile(r"\w,?\s?(?:[—–]|--|\s-\s)")

_SPOKE = (
    "said|asked|replied|shouted|yelled|exclaimed|answered|cried|called|screamed|whispered|"
    "muttered|mumbled|wondered|thought|begged|pleaded|demanded|snapped|gasped|groaned|sighed|told"
)
_SPEAKER = re.compile(
    rf"""(?:(?:[A-Z][\w.]*\s+){{1,3}}|(?:The|My|Our|His|Her)\s+(?:\w+\s+){{1,2}})(?:\w+ly\s+)?
        (?:(?:says|asks|wrote)(?:\.|,(?!\s*["“]))
          # A verb that brings a clause or a quotation of its own is no speech tag.
          |(?:{_SPOKE})\b(?!(?:\s+\w+){{0,2}}\s+(?:that|if|whether|why|how|what|is|was|would)\b)
           (?!\s+(?:I|he|she|it|we|they|you|no|yes)\b|[^.!?"“]*["“]))
      | (?:قال|قلت|سأل|تساءل|صاح|صرخ|أجاب|همس|هتف)(?![^.]*[:«"“]|[^.]*\s[أإ]ن)""",
    re.VERBOSE,
)
_HAN_SPEAKER = re.compile(
    r"[的是]|[这那][一句首话]{1,3}[^，。]{0,2}[，是]"
    r"|[^。！？，：“”\s]{1,16}(?:"
    r"(?:说|道|问|喊|叫|答|想|说着|喊着|问(?!题)\w{1,3})(?:。|，(?=[“「]))"
    # These also end words that report no speech, such as 知道 and 来说.
    r"|(?:[说问喊叫答笑叹]道|[地着声我他她]说|[问喊]着?|问[我他她]|回答)，)"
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
        elif _PLAIN_END.match(text, match.start()):
            ends = True
        else:
            if match["closers"].endswith('"') and text[end - 1] == '"' and text[end].isalnum():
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
    stop, closers = match["stop"], match["closers"].strip(_INVISIBLE)
    before = text[max(sentence, match.start() - 100) : match.start()]
    spaced = text[end].isspace() or bool(match["emoji"])
    after = text[end : end + 200].lstrip().lstrip(_INVISIBLE).lstrip()[:100]
    if not after:
        return True
    if after[0] in ",，、،:：;；.":
        return False
    if stop in ".．" and _numbers_an_item(before, after):
        return False
    following = _NEXT_WORD.match(after)[1]  # type: ignore[index]
    if stop[-1] in "!?؟！？" and _interrupts(before, closers, after, following):
        return False
    if stop[0] in "。！？；" or _IS_HAN.match(before[-1]) and _IS_HAN.match(after):
        if closers.endswith(("》", "）", ")")) and stop[0] != "。":
            return False
        return not (closers and _HAN_SPEAKER.match(after) or stop[0] == "…" and after[0] in "的等")
    if stop == ";":
        return False
    if _CITATION.match(after):
        return False
    if not spaced and _inside_word(before, stop, after, following):
        return False
    if closers and stop != "." and (following[:1].islower() or _SPEAKER.match(after)):
        return False
    if stop == ".":
        marked = closers or match["notes"] or match["emoji"]
        return bool(marked) or is_full_stop(before, after, following)
    return not (stop[0] in ".…" and stop[-1] in ".…" and following[:1].islower())


def _numbers_an_item(before: str, after: str) -> bool:
    """Whether a number opens the sentence, or counts up with another inside it."""
    if _ITEM_NUMBER.fullmatch(before.lstrip()):
        return True
    if not _INNER_ITEM.match(before, len(before) - 1):
        return False
    if before[-1] in "1aA":
        if before[:-1].rstrip().endswith((":", "：")):
            return True
        neighbour, where = chr(ord(before[-1]) + 1), after
    else:
        neighbour, where = chr(ord(before[-1]) - 1), before
    return neighbour in _ITEMS.findall(where)


def _interrupts(before: str, closers: str, after: str, following: str) -> bool:
    """Whether a question or exclamation is an aside, between dashes or in brackets."""
    if dash := _DASH.match(after):
        return after[dash.end() : dash.end() + 1].islower() or bool(_OPEN_DASH.search(before))
    opener = max(map(before.rfind, "([（"))
    if opener < 0 or _CLOSING_BRACKET.match(before, opener + 1):
        return False
    if not any(map(str.isalnum, before[:opener])):
        return False
    if _CLOSING_BRACKET.match(closers):
        return following == "I" or not opens_sentence(following)
    return bool(_CLOSING_BRACKET.match(after))


def _inside_word(before: str, stop: str, after: str, following: str) -> bool:
    """Whether a mark with no space after it is part of a number, an address or initials."""
    chunk = _LAST_CHUNK.search(before, before.rfind(" ") + 1)[0]  # type: ignore[index]
    if _ADDRESS.search(chunk + stop + after.split()[0]):
        return True
    if not following:
        return not (len(chunk) > 1 and chunk.isalpha() and _AMOUNT.match(after))
    if stop != ".":
        return False
    is_word = following in "IA" or following in "ia" and len(chunk) > 1
    initial = len(following) == 1 and (after[1:2] == "." or not is_word)
    return initial or following in _SUFFIXES or before[-2:] == "Ph"
