"""A text with its units marked. After an edit, script/paragraphs.js marks one in the same way."""

import unicodedata
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from ..outline import MEANINGS
from ..results import Found, Result

_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}
# style/page.css has this many colours for labels that it does not know.
_SPARE_COLOURS = 8


class Look(NamedTuple):
    css: str
    code: str
    name: str
    meaning: str


class MarkedParagraph(NamedTuple):
    direction: str
    html: Markup


@cache
def look_of(label: str, lang: str) -> Look:
    """A user's label never becomes a class name, and has the same look in every report."""
    if (meaning := MEANINGS.get(label)) is None:
        css = f"spare{zlib.crc32(label.encode()) % _SPARE_COLOURS}"
        return Look(css, label[:2].title(), label, "A label of this model's training data.")
    name = f"{label} {meaning.chinese}".strip() if lang == "zh" else label
    return Look(meaning.role.value, meaning.code, name, meaning.explanation)


def direction_of(text: str, default: str = "ltr") -> str:
    """The way that most words run, or `default` if the first one runs that way.

    So neither a name at the start of an Arabic paragraph nor a long title inside it turns it.
    """
    ways = [way for word in text[:2000].split() if (way := _first_direction(word))]
    if not ways or ways[0] == default:
        return default
    return ways[0] if 2 * ways.count(ways[0]) > len(ways) else default


def text_direction(result: Result) -> str:
    return direction_of(result.text, "rtl" if result.lang in ("ar", "fa", "he", "ur") else "ltr")


def shorten(text: str, lang: str, length: int) -> str:
    text, length = " ".join(text.split()), length // 3 if lang == "zh" else length
    if len(text) <= length:
        return text
    words = text[:length].rpartition(" ")[0]
    return (words if len(words) > length / 2 else text[:length]).rstrip(",.;:，。；：、") + "…"


def marks_of(unit: Found) -> str:
    """The classes that say whose label it is."""
    return " own" if unit.corrected else " unsure" if unit.is_unsure else ""


def element_paragraphs(result: Result, runs: Sequence[Found]) -> Iterator[MarkedParagraph]:
    def attributes(_: int, run: Found) -> str:
        look = look_of(run.label, result.lang)
        source = "" if run.score is None else f", {int(100 * run.score + 0.5)}% sure"
        title = run.label + (", set by a reader" if run.corrected else source)
        return (
            f'class="unit run {look.css}{marks_of(run)}" data-name="{escape(look.name)}" '
            f'title="{escape(title)}" role="button"'
        )

    return _marked_paragraphs(result, runs, attributes)


def edu_paragraphs(result: Result) -> Iterator[MarkedParagraph]:
    def attributes(number: int, edu: Found) -> str:
        nesting = f" embedded depth{2 - edu.depth % 2}" if edu.depth else ""
        return f'class="unit edu{nesting}{marks_of(edu)}" data-name="{number}"'

    return _marked_paragraphs(result, result.edus or (), attributes)


def _marked_paragraphs(
    result: Result, units: Sequence[Found], attributes: Callable[[int, Found], str]
) -> Iterator[MarkedParagraph]:
    """A paragraph holds its text and nothing else, so that selecting and finding work.

    The style sheet draws names and numbers. A loop, since a template would recurse once a level.
    """
    waiting, default = deque(enumerate(units, start=1)), text_direction(result)
    for start, end in result.paragraphs:
        tags: list[tuple[int, str]] = []
        ends = [end]
        while waiting and waiting[0][1].start < end:
            number, unit = waiting.popleft()
            while ends[-1] <= unit.start:
                tags.append((ends.pop(), "</span>"))
            tags.append((unit.start, f'<span {attributes(number, unit)} tabindex="0">'))
            ends.append(min(unit.end, ends[-1]))
        tags += [(offset, "</span>") for offset in reversed(ends[1:])]
        pieces, position = [], start
        for offset, tag in [*tags, (end, "")]:
            pieces += [escape(result.text[position:offset], quote=False), tag]
            position = max(position, offset)
        direction = direction_of(result.text[start:end], default)
        yield MarkedParagraph(direction, Markup("".join(pieces)))


def _first_direction(word: str) -> str | None:
    return next(filter(None, map(_DIRECTIONS.get, map(unicodedata.bidirectional, word))), None)
