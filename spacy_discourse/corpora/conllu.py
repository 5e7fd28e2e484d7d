"""CoNLL-U whose last column marks segments, with `Discourse=` as in GUM or `Seg=` as in DISRPT."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import get_words_and_spaces

from ..annotations import EDUS_KEY, PARAGRAPHS_KEY, Unit
from ..files.sources import CorpusError, read_lines
from ..layout.tokens import set_spans
from .conllu_rows import RowError, parse_sentences
from .same_unit import nest_segments
from .tokenized import TokenizedText, assemble_texts
from .treebanks import read_treebank

_MARK = re.compile(r"[\t|](?:Discourse=|Seg=[BO]|BeginSeg=Yes)")
# The relation, the segment's number, and that of the segment that it depends on.
_DISCOURSE = re.compile(r"([^:;]+):(\d+)(?:->(\d+))?")
_SAME_UNIT = re.compile(r"same[-_ ]?unit", re.IGNORECASE)


def read_conllu(path: Path, nlp: Language) -> Iterator[Doc]:
    """A Doc for each document. Arabic trees that mark no segments get their EDUs by rule."""
    lines = [] if path.suffix.lower() == ".spacy" else list(read_lines(path))
    if not any(_MARK.search(line) for _, line in lines):
        yield from read_treebank(path, nlp)
        return
    try:
        for number, found in enumerate(assemble_texts(parse_sentences(lines)), start=1):
            doc = _segmented_doc(nlp, found)
            doc.user_data["id"] = found.id or (f"{path.stem}-{number}" if number > 1 else path.stem)
            if found.genre:
                doc.user_data["genre"] = found.genre
            yield doc
    except RowError as error:
        raise CorpusError(path, error.line, error.problem) from None


def _segmented_doc(nlp: Language, found: TokenizedText) -> Doc:
    text = found.text
    words, spaces = get_words_and_spaces([text[start:end] for start, end in found.tokens], text)
    doc = Doc(nlp.vocab, words, spaces)
    later = {start for start, _ in found.sentences[1:]}
    starts = [token.i == 0 or token.idx in later for token in doc]
    doc = Doc(nlp.vocab, words, spaces, sent_starts=list(starts))
    set_spans(doc, EDUS_KEY, nest_segments(text, found.paragraphs, *_segments(found)))
    set_spans(doc, PARAGRAPHS_KEY, [Unit(*paragraph) for paragraph in found.paragraphs])
    return doc


def _segments(found: TokenizedText) -> tuple[list[int], list[tuple[int, int]]]:
    """Where the segments start, and the pairs of starts that are linked as the same unit."""
    starts: list[int] = []
    numbered: dict[int, int] = {}
    links = []
    for offset, word in found.words:
        given = word.misc.get("Discourse")
        if given is None and word.misc.get("Seg") != "B-seg" and word.misc.get("BeginSeg") != "Yes":
            continue
        starts.append(offset)
        match = _DISCOURSE.match(given or "")
        numbered[int(match[2]) if match else len(starts)] = offset
        if match and match[3] and _SAME_UNIT.match(match[1]):
            links.append((word.line, int(match[3]), offset))
    for line, target, _ in links:
        if target not in numbered:
            raise RowError(
                line, f"the document has no segment {target}. Mend this word's same-unit link."
            )
    return starts, [(numbered[target], offset) for _, target, offset in links]
