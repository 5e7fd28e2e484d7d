"""The DISRPT shared task's `.tok` files, with nesting from the `.rels` file beside them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..annotations import EDUS_KEY, PARAGRAPHS_KEY, Range, Unit, find_interruptions
from ..annotations import label_by_nesting as nest
from ..files.sources import CorpusError, read_lines
from ..layout.tokens import set_spans

_NEW_DOC = re.compile(r"#\s*newdoc[ _]id\s*=\s*(.*?)\s*")
_TOKEN_RANGES = re.compile(r"\d+(-\d+)?(,\d+(-\d+)?)*")
_BEGINS = ("Seg=B-seg", "BeginSeg=Yes")
_REMEDY = "Use a .tok file as DISRPT publishes it."


def read_disrpt(path: Path, nlp: Language) -> Iterator[Doc]:
    """A Doc for each document, with the corpus's own tokens, all in one paragraph."""
    rels = path.with_suffix(".rels")
    split_units = _read_split_units(rels) if rels.is_file() else {}
    for name, words, starts in _read_tok(path):
        doc = Doc(nlp.vocab, words, [True] * (len(words) - 1) + [False])
        edus = _join_segments(sorted({0, *starts, len(words)}), split_units.get(name, set()))
        ranges = [(doc[start].idx, doc[start:end].end_char) for start, end in edus]
        set_spans(doc, EDUS_KEY, nest(ranges))
        doc.spans[PARAGRAPHS_KEY] = [Span(doc, 0, len(doc))]
        doc.user_data["id"] = name
        yield doc


def format_tok(name: str, text: str, tokens: Sequence[Range], edus: Sequence[Unit]) -> str:
    """One document in `.tok` format. A host that resumes begins a segment, as in DISRPT."""
    begins = {edu.start for edu in edus} | {resume for _, resume in find_interruptions(edus, text)}
    lines = [f"# newdoc id = {' '.join(name.split())}"]
    words = [(start, " ".join(text[start:end].split())) for start, end in tokens]
    for number, (start, word) in enumerate((pair for pair in words if pair[1]), start=1):
        mark = "Seg=B-seg" if start in begins else "Seg=O"
        lines.append("\t".join([str(number), word, *"_" * 7, mark]))
    return "\n".join(lines) + "\n\n"


def _read_tok(path: Path) -> Iterator[tuple[str, list[str], list[int]]]:
    name = path.stem
    words: list[str] = []
    starts: list[int] = []
    for number, line in read_lines(path):
        if new_doc := _NEW_DOC.fullmatch(line):
            if words:
                yield name, words, starts
            name, words, starts = new_doc[1], [], []
        elif line.strip() and not line.startswith("#"):
            columns = line.rstrip().split("\t")
            if len(columns) != 10:
                raise CorpusError(path, number, f"{len(columns)} columns, not 10. {_REMEDY}")
            # A row such as 3-4 repeats the words that follow it.
            if not columns[0].strip().isdigit():
                continue
            if not columns[1].strip():
                raise CorpusError(path, number, f"the token is empty. {_REMEDY}")
            if any(mark in _BEGINS for mark in columns[9].split("|")):
                starts.append(len(words))
            words.append(columns[1].strip())
    if words:
        yield name, words, starts


def _read_split_units(path: Path) -> dict[str, set[Range]]:
    """For each document, the gaps in its discontinuous units, as token ranges from 0."""
    gaps = defaultdict(set)
    for number, line in read_lines(path):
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


def _join_segments(edges: list[int], gaps: set[Range]) -> list[Range]:
    """Join the segments on both sides of each gap. A gap that would cross another is left."""
    known = set(edges[1:-1])
    kept: list[Range] = []
    for start, end in sorted(gaps, key=lambda gap: (gap[1] - gap[0], gap)):
        apart = all(end < a or b < start or (start < a and b < end) for a, b in kept)
        if start < end and {start, end} <= known and apart:
            kept.append((start, end))
    opening, resuming = {start for start, _ in kept}, {end for _, end in kept}
    edus, stack = [], [0]
    for edge in edges[1:]:
        if edge not in opening:
            edus.append((stack.pop(), edge))
        if edge not in resuming:
            stack.append(edge)
    return edus
