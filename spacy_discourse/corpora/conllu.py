"""CoNLL-U whose last column marks segments, with `Discourse=` as in GUM or `Seg=` as in DISRPT."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import get_words_and_spaces

from ..annotations import EDUS_KEY, PARAGRAPHS_KEY, Range, Unit
from ..files.sources import CorpusError, read_lines
from ..layout.essays import set_sentences
from ..layout.tokens import set_spans
from .conllu_rows import RowError, format_form, format_row, parse_sentences
from .disrpt import link_across, read_gaps
from .same_unit import SAME_UNIT, mark_tokens, nest_segments
from .tokenized import TokenizedText, assemble_texts, escape_spaces, without_white_space
from .treebanks import read_treebank

_MARK = re.compile(r"[\t|](?:Discourse=|Seg=[BO]|BeginSeg=Yes)")
# The relation, the segment's number, and that of the segment that it depends on.
_DISCOURSE = re.compile(r"([^:;]+):(\d+)(?:->(\d+))?")


def read_conllu(path: Path, nlp: Language) -> Iterator[Doc]:
    """A Doc for each document. Arabic trees that mark no segments get their EDUs by rule."""
    lines = [] if path.suffix.lower() == ".spacy" else list(read_lines(path))
    if not any(_MARK.search(line) for _, line in lines):
        yield from read_treebank(path, nlp)
        return
    gaps = read_gaps(path)
    try:
        for number, found in enumerate(assemble_texts(parse_sentences(lines)), start=1):
            name = found.id or (f"{path.stem}-{number}" if number > 1 else path.stem)
            doc = _segmented_doc(nlp, found, gaps[name])
            doc.user_data.update(id=name, place=f"{path}, line {found.line}")
            if found.genre:
                doc.user_data["genre"] = found.genre
            yield doc
    except RowError as error:
        raise CorpusError(path, error.line, error.problem) from None


def _segmented_doc(nlp: Language, found: TokenizedText, gaps: set[Range]) -> Doc:
    text = found.text
    words, spaces = get_words_and_spaces([text[start:end] for start, end in found.tokens], text)
    doc = Doc(nlp.vocab, words, spaces)
    set_sentences(doc, found.sentences)
    starts, links = _segments(found)
    links += link_across(gaps, [offset for offset, _ in found.words], starts)
    set_spans(doc, EDUS_KEY, nest_segments(text, found.paragraphs, starts, links))
    set_spans(doc, PARAGRAPHS_KEY, [Unit(*paragraph) for paragraph in found.paragraphs])
    return doc


def _segments(found: TokenizedText) -> tuple[list[int], list[Range]]:
    """Where the segments start, and the pairs of starts that are linked as the same unit."""
    starts: list[int] = []
    numbered: dict[int, int] = {}
    links = []
    for offset, word in found.words:
        if word.begins_segment:
            starts.append(offset)
            match = _DISCOURSE.match(word.misc.get("Discourse", ""))
            numbered[int(match[2]) if match else len(starts)] = offset
            if match and match[3] and SAME_UNIT.match(match[1]):
                links.append((word.line, int(match[3]), offset))
    if not starts:
        raise RowError(
            found.line, "this document marks no segment. Mark its segments, or remove it."
        )
    for line, target, _ in links:
        if target not in numbered:
            raise RowError(
                line, f"the document has no segment {target}. Mend this word's same-unit link."
            )
    return starts, [(numbered[target], offset) for _, target, offset in links]


def format_conllu(
    name: str,
    text: str,
    tokens: Sequence[Range],
    sentences: Sequence[Range],
    paragraphs: Sequence[Range],
    edus: Sequence[Unit],
) -> str:
    """One document, with `Seg=` on each word, and a same-unit link where a host resumes."""
    tokens, name = without_white_space(text, tokens), " ".join(name.split())
    if not tokens:
        return ""

    def first_tokens(ranges: Sequence[Range]) -> set[int]:
        found = {bisect_left(tokens, start, key=lambda token: token[0]) for start, _ in ranges}
        return (found | {0}) - {len(tokens)}

    openings = first_tokens(paragraphs)
    columns = _last_columns(text, tokens, openings, edus)
    edges = [*sorted(openings | first_tokens(sentences)), len(tokens)]
    lines = [f"# newdoc id = {name}"]
    for number, (first, last) in enumerate(pairwise(edges), start=1):
        lines += ["# newpar"] * (first in openings)
        lines.append(f"# sent_id = {name.replace(' ', '_')}-{number}")
        lines.append(f"# text = {' '.join(text[tokens[first][0] : tokens[last - 1][1]].split())}")
        for index in range(first, last):
            lines.append(format_row(index - first + 1, text[slice(*tokens[index])], columns[index]))
        lines.append("")
    return "\n".join(lines) + "\n"


def _last_columns(
    text: str, tokens: list[Range], openings: set[int], edus: Sequence[Unit]
) -> list[list[str]]:
    """Each token's segment marks, and what a reader needs to restore the white space."""
    marks = mark_tokens(text, tokens, edus)
    numbers = {index: number for number, index in enumerate(marks, start=1)}
    columns = []
    for index, (start, end) in enumerate(tokens):
        column = ["Seg=B-seg" if index in marks else "Seg=O"]
        if (first := marks.get(index, index)) != index:
            column.insert(0, f"Discourse=same-unit_m:{numbers[index]}->{numbers[first]}")
        if index + 1 == len(tokens):
            after, usual = text[end:], ""
        else:
            after, usual = text[end : tokens[index + 1][0]], "\n" if index + 1 in openings else " "
        if after != usual:
            column.append(f"SpacesAfter={escape_spaces(after)}" if after else "SpaceAfter=No")
        if start and not index:
            column.append(f"SpacesBefore={escape_spaces(text[:start])}")
        if format_form(text[start:end]) != text[start:end]:
            column.append(f"SpacesInToken={escape_spaces(text[start:end])}")
        columns.append(column)
    return columns
