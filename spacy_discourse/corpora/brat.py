"""Essays in brat's standoff format, as Stab and Gurevych (2017) publish theirs."""

import re
import warnings
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import ELEMENTS_KEY, OTHER, PARAGRAPHS_KEY, Range, Unit
from ..files.sources import CorpusError, read_lines, read_text
from ..layout.essays import set_sentences
from ..layout.paragraphs import find_paragraphs, strip_range
from ..layout.sentences import find_sentences
from ..layout.tokens import make_reference

COMPONENTS_KEY = "components"

_RANGE = r"[0-9]{1,9} +[0-9]{1,9}"
_ENTITY = re.compile(rf"T\S+\s+(\S+)\s+({_RANGE}(?:;{_RANGE})*)\s+(\S.*)")
# Relations, events, attributes, normalisations, equivalences and notes.
_IGNORED = re.compile(r"[REAMN][0-9]|[*#]")
_CLOSING_MARKS = re.compile(r"(?:\s*[,;:.!?，；：。！？、)）”’»]|[\"'])*")


class _Entity(NamedTuple):
    line: int
    label: str
    fragments: list[Range]
    quoted: str


def read_brat(path: Path, nlp: Language, split_components: bool = False) -> Iterator[Doc]:
    """`path` is an essay's `.ann` or `.txt` file. The entities are kept as `components`.

    A sentence takes the label of the component that covers most of it, or `Other` if it has
    none. `split_components` first cuts it between components (section 5.2 of Song et al. 2020).
    """
    annotations, essay = _find_pair(path)
    text, components = _locate(annotations, essay, list(_read_entities(annotations)))
    paragraphs = find_paragraphs(text, "lines")
    if not paragraphs:
        raise CorpusError(essay, None, "the essay is empty. Remove it and its .ann file.")
    if not components:
        warnings.warn(
            f"{annotations} marks nothing, so every sentence is Other. Remove it if the essay "
            "has not been annotated.",
            stacklevel=2,
        )
    has_title = len(paragraphs) > 1 and not _within(paragraphs[0], components)
    units = [one for found in find_sentences(text, paragraphs[has_title:]) for one in found]
    if split_components:
        units = [part for sentence in units for part in _cut(text, sentence, components)]
    groups = {
        ELEMENTS_KEY: [Unit(*unit, _main_label(unit, components)) for unit in units],
        COMPONENTS_KEY: components,
        PARAGRAPHS_KEY: [Unit(*paragraph) for paragraph in paragraphs],
    }
    doc = make_reference(nlp, text, groups, id=path.stem)
    set_sentences(doc, paragraphs[:has_title] + units)
    yield doc


def _find_pair(path: Path) -> tuple[Path, Path]:
    if path.suffix.lower() not in (".ann", ".txt"):
        raise CorpusError(path, None, "not a brat file. Give an .ann file, or a folder of them.")
    pair = []
    for ending in (".ann", ".txt"):
        choices = (path.with_suffix(ending), path.with_suffix(ending.upper()))
        pair.append(next((file for file in choices if file.is_file()), choices[0]))
        if not pair[-1].is_file():
            raise CorpusError(path, None, f"{pair[-1].name} is missing. Put it beside this file.")
    return pair[0], pair[1]


def _read_entities(annotations: Path) -> Iterator[_Entity]:
    for number, line in read_lines(annotations):
        if not (line := line.strip()) or _IGNORED.match(line):
            continue
        if not (match := _ENTITY.fullmatch(line)):
            problem = "not a brat annotation. Write an entity as T1, tab, Claim 10 25, tab, text."
            raise CorpusError(annotations, number, problem)
        offsets = [int(offset) for offset in match[2].replace(";", " ").split()]
        fragments = list(zip(offsets[::2], offsets[1::2], strict=True))
        yield _Entity(number, match[1], fragments, match[3])


def _locate(annotations: Path, essay: Path, entities: list[_Entity]) -> tuple[str, list[Unit]]:
    """The text and its components. An entity in fragments covers what lies between them."""
    text, shift = _as_annotated(read_text(essay), entities)
    located = []
    for entity in entities:
        if not _fits(entity, text, shift):
            problem = (
                f"at these offsets {essay.name} has {_marked(entity, text, shift)[:60]!r}, not "
                f"{entity.quoted[:60]!r}. Restore the text that was annotated, or mend the line."
            )
            raise CorpusError(annotations, entity.line, problem)
        offsets = [offset - shift for fragment in entity.fragments for offset in fragment]
        unit = Unit(*strip_range(text, min(offsets), max(offsets)), entity.label)
        located.append((unit, entity.line))
    located.sort()
    for (earlier, earlier_line), (later, line) in pairwise(located):
        if later.start < earlier.end:
            problem = f"this entity overlaps that of line {earlier_line}. Keep only one of them."
            raise CorpusError(annotations, line, problem)
    return text, [unit for unit, _ in located]


def _as_annotated(text: str, entities: list[_Entity]) -> tuple[str, int]:
    """The reading that the offsets fit best, and by how much they are ahead of it.

    Editors and git change line ends after annotation, and brat counts a byte-order mark.
    """
    plain = text.replace("\r\n", "\n")
    readings = [(x, shift) for shift in (0, 1) for x in (text, plain, plain.replace("\n", "\r\n"))]
    return max(readings, key=lambda reading: sum(_fits(x, *reading) for x in entities))


def _marked(entity: _Entity, text: str, shift: int) -> str:
    return " ".join(text[start - shift : end - shift] for start, end in entity.fragments)


def _fits(entity: _Entity, text: str, shift: int) -> bool:
    inside = all(shift <= start < end <= len(text) + shift for start, end in entity.fragments)
    return inside and _marked(entity, text, shift).split() == entity.quoted.split()


def _within(unit: Range, components: list[Unit]) -> list[Unit]:
    """The components' parts that lie in a unit."""
    parts = (Unit(max(x.start, unit[0]), min(x.end, unit[1]), x.label) for x in components)
    return [part for part in parts if part.start < part.end]


def _cut(text: str, sentence: Range, components: list[Unit]) -> list[Range]:
    """Each part ends with its component and the punctuation that closes it."""
    edges = [sentence[0]]
    for earlier, later in pairwise(_within(sentence, components)):
        marks = _CLOSING_MARKS.match(text, earlier.end, later.start)
        edges.append(marks.end() if marks else earlier.end)
    return [strip_range(text, *part) for part in pairwise([*edges, sentence[1]])]


def _main_label(unit: Range, components: list[Unit]) -> str:
    parts = _within(unit, components)
    return max(parts, key=lambda part: part.end - part.start).label if parts else OTHER
