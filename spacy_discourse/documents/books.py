"""Running a pipeline over a text too long for one Doc, with offsets into the whole."""

from bisect import bisect_left, bisect_right
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import PARAGRAPHS_KEY, Range, Unit
from ..layout.chunks import cut_text
from ..layout.paragraphs import find_paragraphs, strip_range
from ..layout.tokens import set_spans
from .tokenizing import make_doc

# The network's memory grows with a Doc, and pieces of this length are no slower.
_PIECE = 100_000


def piece_length(nlp: Language) -> int:
    return min(_PIECE, nlp.max_length)


def annotate_in_pieces(nlp: Language, text: str) -> Doc:
    """EDUs never cross a paragraph, so cutting between paragraphs changes none."""
    conventions = (pipe.paragraphs for _, pipe in nlp.pipeline if hasattr(pipe, "paragraphs"))
    # How a book marks paragraphs shows in the whole of it, and not in every piece.
    paragraphs = find_paragraphs(text, next(conventions, "auto"))
    pieces = cut_text(text, piece_length(nlp), len, paragraphs)
    pieces = _rejoin_paragraphs(pieces, paragraphs, nlp.max_length)
    docs = []
    for start, end in pieces:
        doc = make_doc(nlp, text[start:end])
        set_spans(doc, PARAGRAPHS_KEY, _within(paragraphs, start, end, text))
        docs.append(nlp(doc))
    whole = Doc.from_docs(docs, ensure_whitespace=False)
    set_spans(whole, PARAGRAPHS_KEY, [Unit(*paragraph) for paragraph in paragraphs])
    for (start, _), doc in zip(pieces, docs, strict=True):
        for key, group in doc.spans.items():
            if scores := group.attrs.get("scores"):
                empty: dict[str, Any] = {**scores, "starts": [], "values": []}
                kept = whole.spans[key].attrs.setdefault("scores", empty)
                kept["starts"] += [start + offset for offset in scores["starts"]]
                kept["values"] += scores["values"]
    return whole


def _rejoin_paragraphs(pieces: list[Range], paragraphs: list[Range], limit: int) -> list[Range]:
    """A cut inside a paragraph forces a boundary, so only one longer than `limit` gets any."""
    joined = pieces[:1]
    for start, end in pieces[1:]:
        before = bisect_left(paragraphs, start, key=lambda paragraph: paragraph[0])
        is_inside = before > 0 and start < paragraphs[before - 1][1]
        if is_inside and end - joined[-1][0] <= limit:
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _within(paragraphs: list[Range], start: int, end: int, text: str) -> list[Unit]:
    first = bisect_right(paragraphs, start, key=lambda paragraph: paragraph[1])
    last = bisect_left(paragraphs, end, key=lambda paragraph: paragraph[0])
    cut = (strip_range(text, max(a, start), min(b, end)) for a, b in paragraphs[first:last])
    return [Unit(a - start, b - start) for a, b in cut if a < b]
