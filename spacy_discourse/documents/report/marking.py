"""A text's units, arranged as the templates show them."""

import zlib
from collections import deque
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from ...layout.languages import detect_language
from ..outline import MEANINGS, Outline
from ..results import Found, Result

_RIGHT_TO_LEFT = ("ar", "fa", "he", "ur")
# report.css has this many colours for labels that it does not know.
_SPARE_COLOURS = 8


class Look(NamedTuple):
    css_class: str
    code: str


class Piece(NamedTuple):
    text: str
    # None for what lies between the labelled sentences.
    sentence: Found | None = None
    # Whether it is the first of a run with one label, and so carries the label's name.
    is_named: bool = False


def look_of(label: str) -> Look:
    """A user's label never becomes a class name, and has the same look in every report."""
    if label in MEANINGS:
        return Look(MEANINGS[label].role.value, MEANINGS[label].code)
    return Look(f"spare{zlib.crc32(label.encode()) % _SPARE_COLOURS}", label[:2].title())


def is_right_to_left(result: Result) -> bool:
    return result.lang in _RIGHT_TO_LEFT or detect_language(result.text) == "ar"


def shorten(text: str, lang: str, length: int) -> str:
    text, length = " ".join(text.split()), length // 3 if lang == "zh" else length
    if len(text) <= length:
        return text
    words = text[:length].rpartition(" ")[0]
    return (words if len(words) > length / 2 else text[:length]).rstrip(",.;:，。；：、") + "…"


def element_paragraphs(result: Result, essay: Outline) -> Iterator[list[Piece]]:
    """The whole text by paragraph, including any that has no label."""
    waiting = deque((s, s is part.sentences[0]) for part in essay.passages for s in part.sentences)
    position = 0
    for start, end in result.paragraphs:
        # A parser's sentence may have run on into this paragraph.
        position, pieces = max(position, start), []
        while waiting and waiting[0][0].start < end:
            sentence, is_named = waiting.popleft()
            pieces.append(Piece(result.text[position : sentence.start]))
            pieces.append(Piece(result.text_of(sentence), sentence, is_named))
            position = sentence.end
        pieces.append(Piece(result.text[position:end]))
        if pieces := [piece for piece in pieces if piece.text]:
            yield pieces


def edu_paragraphs(result: Result) -> Iterator[Markup]:
    """Each paragraph as nested boxes. A loop, since a template would recurse once a level."""
    numbered = enumerate(result.edus or (), start=1)
    for _, group in groupby(numbered, key=lambda pair: pair[1].paragraph):
        edges: list[tuple[int, bool, str]] = []
        for number, edu in group:
            kind = "edu" if not edu.depth else f"edu embedded depth{2 - edu.depth % 2}"
            opening = f'<span class="{kind}"><b class="count">{number}</b>'
            edges += [(edu.start, True, opening), (edu.end, False, "</span>")]
        edges.sort(key=lambda edge: edge[:2])
        pieces, position = [], edges[0][0]
        for offset, _, tag in edges:
            pieces += [str(escape(result.text[position:offset])), tag]
            position = offset
        yield Markup("".join(pieces))
