"""Cutting texts of any length into windows of word pieces, and finding each word's pieces again."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy
from spacy.tokens import Doc

from ...layout.paragraph_words import Words
from ...layout.tokens import text_of, token_offsets


class Window(NamedTuple):
    """What the encoder reads at once, with its markers, and the pieces that it answers for."""

    pieces: list[int]
    own: slice


# Thinc would walk through every piece of a tuple.
@dataclass
class Windows:
    windows: list[Window]
    # For each word, its first piece and how many it has. The windows' own pieces count end to end.
    firsts: numpy.ndarray
    counts: numpy.ndarray


def cut_windows(texts: Sequence[Doc | Words], tokenizer: Any, size: int, overlap: int) -> Windows:
    """Windows hold at most `size` pieces, and a piece belongs to the one where it sees most."""
    spelt = list(map(_spell, texts))
    encodings = tokenizer.backend_tokenizer.encode_batch(
        [text for text, _, _ in spelt], add_special_tokens=False
    )
    opening, closing = [tokenizer.cls_token_id], [tokenizer.sep_token_id]
    windows, firsts, counts, passed = [], [], [], 0
    for (_, starts, ends), encoding in zip(spelt, encodings, strict=True):
        pieces, offsets = encoding.ids, numpy.array(encoding.offsets, "int64").reshape(-1, 2)
        for start, first, last, end in window_edges(len(pieces), size - 2, overlap):
            own = slice(1 + first - start, 1 + last - start)
            windows.append(Window(opening + pieces[start:end] + closing, own))
        lowest = numpy.maximum.accumulate(offsets[:, 1]).searchsorted(starts, side="right")
        counts.append((offsets[:, 0].searchsorted(ends) - lowest).clip(min=0))
        firsts.append(passed + lowest)
        passed += len(pieces)
    return Windows(windows, numpy.concatenate(firsts), numpy.concatenate(counts))


def window_edges(length: int, size: int, overlap: int) -> list[tuple[int, int, int, int]]:
    """For each window: its start, the start and end of its own pieces, and its end."""
    if length <= size:
        return [(0, 0, length, length)] if length else []
    margin = min(overlap // 2, size // 4)
    count = -(-(length - 2 * margin) // (size - 2 * margin))
    inner = [margin + (length - 2 * margin) * number // count for number in range(1, count)]
    return [
        (max(first - margin, 0), first, last, min(last + margin, length))
        for first, last in pairwise([0, *inner, length])
    ]


def _spell(text: Doc | Words) -> tuple[str, numpy.ndarray, numpy.ndarray]:
    """The text, and the offsets at which its words start and end."""
    if isinstance(text, Doc):
        return text_of(text), *token_offsets(text)
    lengths = numpy.fromiter(map(len, text.forms), "int64", len(text))
    spaces = numpy.array(text.spaces, dtype="int64")
    ends = (lengths + spaces).cumsum() - spaces
    joined = "".join(
        form + " " * space for form, space in zip(text.forms, text.spaces, strict=True)
    )
    return joined.rstrip(" "), ends - lengths, ends
