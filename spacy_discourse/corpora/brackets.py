"""The bracket format: one paragraph a line, each EDU in square brackets."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import EDUS_KEY, PARAGRAPHS_KEY, Range, Unit, label_by_nesting, units_of
from ..files.sources import CorpusError, read_lines
from ..layout.paragraphs import strip_range
from ..layout.tokens import make_reference

_SYNTAX = re.compile(r"\\[\[\]\\nr]|[\[\]]|[^\[\]\\]+|\\")
_ESCAPES = {"[": r"\[", "]": r"\]", "\\": r"\\", "\n": r"\n", "\r": r"\r"}
_UNESCAPED = {escape: char for char, escape in _ESCAPES.items()}
_METADATA = re.compile(r"#\s*(\w+)\s*=\s*(.*?)\s*")


def parse_brackets(marked: str) -> tuple[str, list[Unit]]:
    """The text without its brackets, and its EDUs. Raises ValueError naming the column."""
    pieces: list[str] = []
    length = 0
    opened: list[tuple[int, int]] = []
    found: list[tuple[int, int, int]] = []
    for match in _SYNTAX.finditer(marked):
        piece, column = match[0], match.start() + 1
        if piece == "[":
            opened.append((length, column))
        elif piece == "]":
            if not opened:
                raise ValueError(f"the ] at column {column} closes nothing. Remove it or write \\]")
            start, column = opened.pop()
            found.append((start, length, column))
        elif not opened and piece.strip():
            raise ValueError(f"the text at column {column} is in no EDU. Put it in brackets")
        else:
            pieces.append(_UNESCAPED.get(piece, piece))
            length += len(pieces[-1])
    if opened:
        raise ValueError(f"the [ at column {opened[-1][1]} is never closed. Add ] or write \\[")
    text = "".join(pieces)
    return text, label_by_nesting(_checked_ranges(text, found))


def _checked_ranges(text: str, found: list[tuple[int, int, int]]) -> Iterator[Range]:
    starts, ends = set(), set()
    for start, end, column in found:
        start, end = strip_range(text, start, end)
        if start == end:
            raise ValueError(f"the EDU at column {column} is empty. Remove its brackets")
        if start in starts or end in ends:
            raise ValueError(
                f"the EDU at column {column} shares its first or last word with one that it "
                "embeds. Write them side by side"
            )
        starts.add(start)
        ends.add(end)
        yield start, end


def format_brackets(text: str, edus: Sequence[Unit]) -> str:
    """The inverse of `parse_brackets`. A line break inside an EDU is written `\\n`."""
    edges = sorted([(edu.end, "]", -1) for edu in edus] + [(edu.start, "[", 1) for edu in edus],
                   key=lambda edge: (edge[0], edge[2]))  # fmt: skip
    pieces, position, depth = [], 0, 0
    for offset, bracket, step in edges:
        between = text[position:offset]
        pieces += [between.translate(str.maketrans(_ESCAPES)) if depth else between, bracket]
        position, depth = offset, depth + step
    return "".join([*pieces, text[position:]])


def doc_to_brackets(doc: Doc, spans_key: str = EDUS_KEY) -> str:
    return format_brackets(doc.text, units_of(doc.spans[spans_key]))


def read_brackets(path: Path, nlp: Language) -> Iterator[Doc]:
    """One Doc for each `# doc = id` line, or one for the whole file if it has none."""
    metadata: dict[str, str] = {"id": path.stem}
    paragraphs: list[tuple[str, list[Unit]]] = []
    for number, line in read_lines(path):
        line = line.strip()
        if line.startswith("#"):
            if comment := _METADATA.fullmatch(line):
                name, value = comment.groups()
                if name == "doc":
                    if paragraphs:
                        yield join_paragraphs(nlp, paragraphs, **metadata)
                    metadata, paragraphs = {"id": value}, []
                elif name in ("genre", "labels"):
                    metadata[name] = value
        elif line:
            metadata.setdefault("place", f"{path}, line {number}")
            try:
                paragraphs.append(parse_brackets(line))
            except ValueError as error:
                raise CorpusError(path, number, f"{error}.") from None
    if paragraphs:
        yield join_paragraphs(nlp, paragraphs, **metadata)


def join_paragraphs(
    nlp: Language, paragraphs: Sequence[tuple[str, Sequence[Unit]]], **metadata: str
) -> Doc:
    """One Doc from paragraphs and their EDUs, joined by line breaks."""
    edus, extents, offset = [], [], 0
    for text, units in paragraphs:
        edus += [Unit(unit.start + offset, unit.end + offset, unit.label) for unit in units]
        start, end = strip_range(text, 0, len(text))
        extents.append(Unit(start + offset, end + offset))
        offset += len(text) + 1
    whole = "\n".join(text for text, _ in paragraphs)
    return make_reference(nlp, whole, {EDUS_KEY: edus, PARAGRAPHS_KEY: extents}, **metadata)
