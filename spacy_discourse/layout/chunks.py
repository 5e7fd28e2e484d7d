"""Cutting a text into pieces within a budget, at the largest boundaries that will do."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from spacy.tokens import Doc

from ..annotations import EDUS_KEY, Range, Unit, find_hosts, units_of
from .essays import has_sentences
from .paragraphs import doc_paragraphs, strip_range
from .sentences import find_sentences

Length = Callable[[str], float]
# The offsets at which one may cut, in order, strictly between a start and an end.
_Level = Callable[[int, int], Sequence[int]]

_PAUSE = re.compile(r"[,;:،؛—](?=\s)|[，、；：](?![”’」』）])")
_SPACE = re.compile(r"\s+")
_JOINER = "\u200d"


def chunk(doc: Doc, max_length: int, length: Length = len) -> list[str]:
    """Pieces that rejoin to `doc.text`, each with `length(piece) <= max_length`.

    It cuts at paragraph ends, then sentence ends, then EDU ends, and inside an EDU only when
    that alone is too long. `length` may count anything that grows with the text, such as tokens.
    """
    offsets, text = chunk_offsets(doc, max_length, length), doc.text
    return [text[start:end] for start, end in offsets]


def chunk_offsets(
    doc: Doc, max_length: int, length: Length = len, *, spans_key: str = EDUS_KEY
) -> list[Range]:
    """The character offsets at which the pieces of `chunk` start and end."""
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a Doc, not {type(doc).__name__}. Give `nlp(text)`.")
    text = doc.text
    sentences = [(s.start_char, s.end_char) for s in doc.sents] if has_sentences(doc) else None
    edus = units_of(doc.spans.get(spans_key, ()))
    return cut_text(text, max_length, length, doc_paragraphs(doc, text), sentences, edus)


def cut_text(
    text: str,
    max_length: int,
    length: Length,
    paragraphs: Sequence[Range],
    sentences: Sequence[Range] | None = None,
    edus: Sequence[Unit] = (),
) -> list[Range]:
    """`chunk_offsets` without a Doc. Sentences that are not given are found where needed."""
    if max_length < 1:
        raise ValueError(f"`max_length` must be 1 or more, not {max_length}.")

    def sentence_starts(start: int, end: int) -> list[int]:
        return [first for first, _ in find_sentences(text, [(start, end)])[0][1:]]

    by_sentence = sentence_starts if sentences is None else _edges(sentences)
    by_depth = _group_by_depth(edus)
    levels = [
        # Rules may end a sentence, in a quotation say, where the segmenter ends no EDU.
        *(_outside(by_depth[0], level) for level in (_edges(paragraphs), by_sentence)),
        *map(_edges, by_depth),
        by_sentence,
        _after(_PAUSE, text),
        _after(_SPACE, text),
        lambda start, end: [at for at in range(start + 1, end) if _starts_letter(text, at)],
        lambda start, end: range(start + 1, end),
    ]
    cutter = _Cutter(text, max_length, length)
    return cutter.share_white_space(list(cutter.cut(*strip_range(text, 0, len(text)), levels)))


class _Cutter:
    def __init__(self, text: str, max_length: int, length: Length) -> None:
        self.text = text
        self.max_length = max_length
        self.length = length

    def cut(self, start: int, end: int, levels: Sequence[_Level]) -> Iterator[Range]:
        """Pack the first level's parts together, and hand those too long to the next level."""
        if not levels:
            raise self._too_small(start)
        edges = pairwise([start, *levels[0](start, end), end])
        parts = [part for edge in edges if (part := strip_range(self.text, *edge))[0] < part[1]]
        ends = [part_end for _, part_end in parts]
        index = 0
        while index < len(parts):
            first = parts[index][0]
            count = self._count_fitting(first, ends, index)
            if count:
                yield first, ends[index + count - 1]
            else:
                yield from self.cut(*parts[index], levels[1:])
            index += count or 1

    def share_white_space(self, contents: list[Range]) -> list[Range]:
        """White space joins the piece before it, else the next, else stands alone."""
        pieces: list[Range] = []
        position, size = 0, len(self.text)
        for start, end in [*contents, (size, size)]:
            if pieces:
                first = pieces.pop()[0]
                position += self._count_fitting(first, range(position + 1, start + 1))
                pieces.append((first, position))
            while position < start and not self._fits(position, end):
                count = self._count_fitting(position, range(position + 1, start + 1))
                if not count:
                    raise self._too_small(position)
                pieces.append((position, position + count))
                position += count
            if position < end:
                pieces.append((position, end))
            position = end
        return pieces

    def _fits(self, start: int, end: int) -> bool:
        return self.length(self.text[start:end]) <= self.max_length

    def _count_fitting(self, start: int, ends: Sequence[int], first: int = 0) -> int:
        """How many of `ends[first:]` fit. It doubles and then halves, as `length` may be slow."""
        good, bad = 0, 1
        while first + bad <= len(ends) and self._fits(start, ends[first + bad - 1]):
            good, bad = bad, 2 * bad
        bad = min(bad, len(ends) - first + 1)
        while bad - good > 1:
            middle = (good + bad) // 2
            if self._fits(start, ends[first + middle - 1]):
                good = middle
            else:
                bad = middle
        return good

    def _too_small(self, offset: int) -> ValueError:
        return ValueError(
            f"The character {self.text[offset]!r} at offset {offset} is alone longer than "
            f"{self.max_length}. Raise `max_length`."
        )


def _group_by_depth(edus: Sequence[Unit]) -> list[list[Range]]:
    groups: list[list[Range]] = [[]]
    depths: list[int] = []
    for edu, host in zip(edus, find_hosts(edus), strict=True):
        depths.append(0 if host is None else depths[host] + 1)
        if depths[-1] == len(groups):
            groups.append([])
        groups[depths[-1]].append(edu[:2])
    return groups


def _edges(ranges: Sequence[Range]) -> _Level:
    offsets = sorted({offset for pair in ranges for offset in pair})
    return lambda start, end: offsets[bisect_right(offsets, start) : bisect_left(offsets, end)]


def _outside(ranges: Sequence[Range], level: _Level) -> _Level:
    def is_free(offset: int) -> bool:
        index = bisect_left(ranges, (offset,)) - 1
        return index < 0 or ranges[index][1] <= offset

    return lambda start, end: list(filter(is_free, level(start, end)))


def _after(pattern: re.Pattern[str], text: str) -> _Level:
    return lambda start, end: [m.end() for m in pattern.finditer(text, start, end) if m.end() < end]


def _starts_letter(text: str, offset: int) -> bool:
    """False at a vowel mark or an accent, and beside a joiner."""
    joined = _JOINER in text[offset - 1 : offset + 1]
    return not joined and not unicodedata.category(text[offset]).startswith("M")
