"""Running a pipeline over a text too long for one Doc, with offsets into the whole."""

from bisect import bisect_left
from collections import Counter
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import PARAGRAPHS_KEY, Range, Unit
from ..layout.chunks import cut_text
from ..layout.paragraphs import find_paragraphs
from ..layout.tokens import set_spans
from .runs import parts_in
from .texts import Text
from .tokenizing import doc_of, set_asides

# The network's memory grows with a Doc, and pieces of this length are no slower.
_PIECE = 100_000


def piece_length(nlp: Language) -> int:
    return min(_PIECE, nlp.max_length)


def annotate_in_pieces(nlp: Language, book: Text) -> Doc:
    """EDUs never cross a paragraph, so cutting between paragraphs changes none."""
    text = book.text
    conventions = (pipe.paragraphs for _, pipe in nlp.pipeline if hasattr(pipe, "paragraphs"))
    # How a book marks paragraphs shows in the whole of it, and not in every piece.
    paragraphs = find_paragraphs(text, next(conventions, "auto"))
    pieces = cut_text(text, piece_length(nlp), len, paragraphs, book.sentences)
    pieces = _rejoin_paragraphs(pieces, paragraphs, nlp.max_length)
    docs = []
    for start, end in pieces:
        piece = Text(book.id, text[start:end], book.place)
        piece.tokens = _within(book.tokens or [], start, end, text)
        piece.sentences = _within(book.sentences or [], start, end, text)
        doc = doc_of(nlp, piece)
        set_spans(doc, PARAGRAPHS_KEY, [Unit(*x) for x in _within(paragraphs, start, end, text)])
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
    # What holds of a few pieces, such as another language, does not hold of the book.
    for (key, warning), count in Counter(x for doc in docs for x in _warnings(doc)).items():
        if 2 * count > len(docs):
            whole.spans[key].attrs.setdefault("warnings", []).append(warning)
    set_asides(whole, book)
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


def _warnings(doc: Doc) -> list[tuple[str, str]]:
    return [(key, x) for key, group in doc.spans.items() for x in group.attrs.get("warnings", ())]


def _within(ranges: list[Range], start: int, end: int, text: str) -> list[Range]:
    return [(first - start, last - start) for first, last in parts_in(text, ranges, start, end)]
