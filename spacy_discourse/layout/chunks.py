"""Cutting a text into pieces within a budget, at the largest boundaries that will do."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from spacy.tokens import Doc

from ..annotations import EDUS_KEY, Range, Unit, find_hosts, units_of
from .essays import has_sentences
from .heading_lines import ends_as_prose, find_heading_lines
from .packing import Length, Level, Packer
from .paragraphs import doc_paragraphs
from .sentences import find_sentences
from .unbreakable import find_unbreakable

_PAUSE = re.compile(r"[,;:،؛—](?=\s)|[，、；：](?![”’」』）])")
_SPACE = re.compile(r"\s+")


def chunk(doc: Doc, max_length: int, length: Length = len, *, overlap: int = 0) -> list[str]:
    """Even pieces that rejoin to `doc.text`, each with `length(piece) <= max_length`.

    It cuts at paragraph ends, then sentence ends, then EDU ends, and inside an EDU only when
    that alone is too long. `length` may count anything that grows with the text, such as tokens.
    With `overlap`, a piece first repeats whole sentences or EDUs, up to that length.
    """
    offsets, text = chunk_offsets(doc, max_length, length, overlap=overlap), doc.text
    return [text[start:end] for start, end in offsets]


def chunk_offsets(
    doc: Doc, max_length: int, length: Length = len, *, spans_key: str = EDUS_KEY, overlap: int = 0
) -> list[Range]:
    """The character offsets at which the pieces of `chunk` start and end."""
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a Doc, not {type(doc).__name__}. Give `nlp(text)`.")
    text = doc.text
    sentences = [(s.start_char, s.end_char) for s in doc.sents] if has_sentences(doc) else None
    edus = units_of(doc.spans.get(spans_key, ()))
    paragraphs = doc_paragraphs(doc, text)
    return cut_text(text, max_length, length, paragraphs, sentences, edus, overlap=overlap)


def cut_text(
    text: str,
    max_length: int,
    length: Length,
    paragraphs: Sequence[Range],
    sentences: Sequence[Range] | None = None,
    edus: Sequence[Unit] = (),
    *,
    overlap: int = 0,
) -> list[Range]:
    """`chunk_offsets` without a Doc. Sentences that are not given are found where needed."""
    if max_length < 1:
        raise ValueError(f"`max_length` must be 1 or more, not {max_length}.")
    if not 0 <= overlap < max_length:
        raise ValueError(f"`overlap` must be from 0 to {max_length - 1}, not {overlap}.")
    packer = Packer(text, max_length, length, overlap)
    if text and packer.fits(0, len(text)):
        return [(0, len(text))]

    def sentence_starts(start: int, end: int) -> list[int]:
        return [first for first, _ in find_sentences(text, [(start, end)])[0][1:]]

    by_sentence = sentence_starts if sentences is None else _edges(sentences)
    by_depth = _group_by_depth(edus)
    levels = [
        # Rules may end a sentence, in a quotation say, where the segmenter ends no EDU.
        *(_outside(by_depth[0], level) for level in (_edges(paragraphs), by_sentence)),
        *map(_edges, by_depth),
        by_sentence,
        _sparing(text, _after(_PAUSE, text)),
        _sparing(text, _after(_SPACE, text)),
        _after(_SPACE, text),
        _sparing(text, _characters),
        _characters,
    ]
    levels = [_between_graphemes(packer, level) for level in levels]
    headings = _kept_headings(packer, paragraphs, levels, {edu[:2] for edu in edus})
    levels = [_outside(headings, level) for level in levels]
    # Only a grapheme that is alone too long reaches the last level.
    pieces = packer.share_white_space(packer.cut(0, len(text), [*levels, _characters]))
    if not overlap:
        return pieces

    def unit_starts(start: int, end: int) -> list[int]:
        """Those of paragraphs, sentences and top-level EDUs."""
        return sorted(offset for level in levels[:3] for offset in level(start, end))

    return packer.add_overlap(pieces, unit_starts)


def _kept_headings(
    packer: Packer, paragraphs: Sequence[Range], levels: Sequence[Level], edus: set[Range]
) -> list[Range]:
    """Stretches that are not to be cut: each from a heading into the text that it heads."""
    kept: list[Range] = []
    bodies: dict[int, Range] = {}
    for number in reversed(find_heading_lines(packer.text, paragraphs)):
        start, body = paragraphs[number][0], bodies.get(number + 1, paragraphs[number + 1])
        if _can_lead(packer, start, body, levels, edus):
            if number + 1 in bodies:
                kept.pop()
            kept.append((start, body[0] + 1))
            bodies[number] = body
    return kept[::-1]


def _can_lead(
    packer: Packer, heading: int, body: Range, levels: Sequence[Level], edus: set[Range]
) -> bool:
    """Whether a heading fits with its body's opening, once that is cut as far as it may be.

    An EDU that fits is never cut for a heading. Nor is a sentence, for a heading that takes
    most of the piece, or for what may only be a line of verse or of a list.
    """
    start, end = body
    spares_sentences = 2 * packer.size(heading, start) > packer.max_length
    spares_sentences |= not ends_as_prose(packer.text[start:end])
    for level in levels[1:]:
        end = packer.parts(start, end, level(start, end))[0][1]
        if packer.fits(heading, end):
            return True
        if (spares_sentences or (start, end) in edus) and packer.fits(start, end):
            break
    return False


def _characters(start: int, end: int) -> range:
    return range(start + 1, end)


def _between_graphemes(packer: Packer, level: Level) -> Level:
    return lambda start, end: [
        offset for offset in map(packer.grapheme_start, level(start, end)) if offset > start
    ]


def _group_by_depth(edus: Sequence[Unit]) -> list[list[Range]]:
    groups: list[list[Range]] = [[]]
    depths: list[int] = []
    for edu, host in zip(edus, find_hosts(edus), strict=True):
        depths.append(0 if host is None else depths[host] + 1)
        if depths[-1] == len(groups):
            groups.append([])
        groups[depths[-1]].append(edu[:2])
    return groups


def _edges(ranges: Sequence[Range]) -> Level:
    offsets = sorted({offset for pair in ranges for offset in pair})
    return lambda start, end: offsets[bisect_right(offsets, start) : bisect_left(offsets, end)]


def _outside(ranges: Sequence[Range], level: Level) -> Level:
    def is_free(offset: int) -> bool:
        index = bisect_left(ranges, (offset,)) - 1
        return index < 0 or ranges[index][1] <= offset

    return lambda start, end: list(filter(is_free, level(start, end)))


def _sparing(text: str, level: Level) -> Level:
    """The level's cuts that leave addresses, code, abbreviations and the like whole."""

    def cuts(start: int, end: int) -> Sequence[int]:
        whole = [(start + a, start + b) for a, b in find_unbreakable(text[start:end])]
        return _outside(whole, level)(start, end)

    return cuts


def _after(pattern: re.Pattern[str], text: str) -> Level:
    return lambda start, end: [m.end() for m in pattern.finditer(text, start, end) if m.end() < end]
