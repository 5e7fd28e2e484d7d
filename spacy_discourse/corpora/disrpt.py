"""The DISRPT shared task's `.tok` files, with nesting from the `.rels` file beside them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..annotations import EDUS_KEY, PARAGRAPHS_KEY, Range, Unit
from ..files.sources import CorpusError, read_lines
from ..layout.tokens import set_spans
from .conllu_rows import RowError, format_row, parse_sentences
from .same_unit import mark_tokens, nest_segments
from .tokenized import assemble_texts, without_white_space

_TOKEN_RANGES = re.compile(r"\d+(-\d+)?(,\d+(-\d+)?)*")


def read_disrpt(path: Path, nlp: Language) -> Iterator[Doc]:
    """A Doc for each document, with the corpus's own tokens, all in one paragraph."""
    gaps = read_gaps(path)
    try:
        texts = list(assemble_texts(parse_sentences(read_lines(path), check_ids=False)))
    except RowError as error:
        raise CorpusError(path, error.line, error.problem) from None
    for found in texts:
        name, rows = found.id or path.stem, [row for _, row in found.words]
        doc = Doc(nlp.vocab, [row.form for row in rows], [True] * (len(rows) - 1) + [False])
        text, offsets = doc.text, [token.idx for token in doc]
        starts = [offset for offset, row in zip(offsets, rows, strict=True) if row.begins_segment]
        links = link_across(gaps[name], offsets, starts)
        set_spans(doc, EDUS_KEY, nest_segments(text, [(0, len(text))], starts, links))
        doc.spans[PARAGRAPHS_KEY] = [Span(doc, 0, len(doc))]
        doc.user_data.update(id=name, place=f"{path}, line {found.line}")
        yield doc


def format_tok(name: str, text: str, tokens: Sequence[Range], edus: Sequence[Unit]) -> str:
    """One document in `.tok` format. A host that resumes begins a segment, as in DISRPT."""
    tokens = without_white_space(text, tokens)
    marks = mark_tokens(text, tokens, edus)
    lines = [f"# newdoc id = {' '.join(name.split())}"]
    for index, (start, end) in enumerate(tokens):
        mark = "Seg=B-seg" if index in marks else "Seg=O"
        lines.append(format_row(index + 1, text[start:end], [mark]))
    return "\n".join(lines) + "\n\n"


def read_gaps(corpus: Path) -> dict[str, set[Range]]:
    """For each document, the words that interrupt a unit in the corpus's `.rels`, from 0."""
    path, gaps = corpus.with_suffix(".rels"), defaultdict(set)
    for number, line in read_lines(path) if path.is_file() else ():
        columns = line.split("\t")
        if not line.strip() or columns[1:2] == ["unit1_toks"]:
            continue
        if len(columns) < 3 or not all(map(_TOKEN_RANGES.fullmatch, columns[1:3])):
            raise CorpusError(
                path, number, "columns 2 and 3 must list tokens, as in 59-69,72-77. Mend the row."
            )
        for unit in columns[1:3]:
            parts = [part.split("-") for part in unit.split(",")]
            for before, after in pairwise(parts):
                gaps[columns[0]].add((int(before[-1]), int(after[0]) - 1))
    return gaps


def link_across(gaps: Iterable[Range], words: Sequence[int], starts: Sequence[int]) -> list[Range]:
    """The starts of the segments on both sides of each gap. `words` are the words' offsets."""
    edges = sorted({words[0], *starts})
    inner = set(edges[1:])
    return [
        (edges[bisect_left(edges, words[first]) - 1], words[after])
        for first, after in gaps
        if first < after < len(words) and {words[first], words[after]} <= inner
    ]
