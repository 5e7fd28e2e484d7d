"""RST trees in the XML of RSTTool and rstWeb: `.rs3`, and `.rs4`, which adds signals."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import EDUS_KEY, PARAGRAPHS_KEY, TOP_LEVEL, Range, Unit
from ..files.sources import CorpusError
from ..layout.paragraphs import find_paragraphs
from ..layout.tokens import make_reference
from .same_unit import SAME_UNIT, flatten_edus, nest_segments

# rstWeb offers only the relations that a file declares, and takes the first as its default.
_RELATIONS = {"elaboration": "rst", "embedded": "rst", "joint": "multinuc", "same-unit": "multinuc"}
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_UNSPACED_LANGUAGES = ("zh", "ja")


@dataclass
class _Element:
    tag: str
    line: int
    attributes: dict[str, str]
    pieces: list[str] = field(default_factory=list)


def read_rs3(path: Path, nlp: Language) -> Iterator[Doc]:
    """The file's one Doc. A segment that ends in a line break ends a paragraph."""
    elements = _read_elements(path)
    space = "" if nlp.lang in _UNSPACED_LANGUAGES else " "
    text, segments, breaks = "", [], set()
    for element in elements:
        written = "".join(element.pieces)
        if element.tag == "segment" and (words := " ".join(written.split())):
            segments.append((element, len(text)))
            # A break before the text as well is only the XML's indentation.
            if "\n" in written[len(written.rstrip()) :] and not written.startswith("\n"):
                breaks.add(len(text) + len(words))
            text += words + ("\n" if len(text) + len(words) in breaks else space)
    if not (text := text.rstrip()):
        raise CorpusError(path, None, "no <segment> has text. Give an rs3 or rs4 file.")
    links = _same_unit_links(path, elements, segments)
    edus = nest_segments(text, [(0, len(text))], [start for _, start in segments], links)
    paragraphs: list[Unit] = []
    for start, end, label in edus:
        if label == TOP_LEVEL:
            continues = paragraphs and paragraphs[-1].end not in breaks
            paragraphs.append(Unit(paragraphs.pop().start if continues else start, end))
    yield make_reference(nlp, text, {EDUS_KEY: edus, PARAGRAPHS_KEY: paragraphs}, id=path.stem)


def _read_elements(path: Path) -> list[_Element]:
    parser = expat.ParserCreate()
    elements: list[_Element] = []
    opened: list[_Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        # Markup inside a segment adds its text to the segment's.
        if opened and opened[-1].tag == "segment":
            opened.append(opened[-1])
        else:
            elements.append(_Element(tag, parser.CurrentLineNumber, attributes))
            opened.append(elements[-1])

    def refuse_entity(*_: object) -> None:
        # Entities can read other files, or grow a small file to gigabytes.
        raise ValueError("it declares an entity, which is not read")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: opened.pop()
    parser.CharacterDataHandler = lambda piece: opened[-1].pieces.append(piece)
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(path.read_bytes(), True)
    except OSError as error:
        raise CorpusError(path, None, f"{error.strerror}. Check the path.") from None
    except (expat.ExpatError, ValueError, LookupError) as error:
        problem = expat.ErrorString(error.code) if isinstance(error, expat.ExpatError) else error
        raise CorpusError(
            path,
            parser.CurrentLineNumber,
            f"{problem}. Save it as plain XML in UTF-8, with & written &amp; and < written &lt;.",
        ) from None
    return elements


def _same_unit_links(
    path: Path, elements: list[_Element], segments: list[tuple[_Element, int]]
) -> list[Range]:
    """The starts of segments whose subtrees are nuclei of one same-unit group."""
    nodes = _index_nodes(path, elements)
    relations = (element.attributes for element in elements if element.tag == "rel")
    multinuclear = {one.get("name") for one in relations if one.get("type") == "multinuc"}
    # Each group's first nuclear segment stands for it.
    heads: dict[str, int] = {}
    links = []
    for node, start in segments:
        while (parent := nodes.get(node.attributes.get("parent", ""))) is not None:
            relation, above = node.attributes.get("relname", ""), parent.attributes["id"]
            if parent.attributes.get("type") != "multinuc":
                is_nucleus = relation == "span"
            elif SAME_UNIT.match(relation):
                links.append((heads.get(above, start), start))
                is_nucleus = True
            else:
                is_nucleus = relation in multinuclear
            if not is_nucleus or above in heads:
                break
            heads[above], node = start, parent
    return links


def _index_nodes(path: Path, elements: list[_Element]) -> dict[str, _Element]:
    found = [element for element in elements if element.tag in ("segment", "group")]
    nodes: dict[str, _Element] = {}
    for node in found:
        name = node.attributes.get("id")
        if not name or name in nodes:
            raise CorpusError(
                path, node.line, f"this {node.tag} has no id of its own. Give it one."
            )
        nodes[name] = node
    for node in found:
        if (parent := node.attributes.get("parent", "")) not in nodes and parent not in ("", "0"):
            raise CorpusError(path, node.line, f"nothing has the id {parent!r}. Mend the parent.")
    return nodes


def format_rs3(text: str, edus: Sequence[Unit]) -> str:
    """One text's segments, with a host's parts joined as same-unit, and no other structure.

    A tree has no gaps, so what a host embeds hangs from the part before it, as `embedded`.
    """
    segments = flatten_edus(text, edus)
    root = ElementTree.Element("rst")
    relations = ElementTree.SubElement(ElementTree.SubElement(root, "header"), "relations")
    for name, kind in _RELATIONS.items():
        ElementTree.SubElement(relations, "rel", name=name, type=kind)
    body = ElementTree.SubElement(root, "body")
    paragraph_ends = {end for _, end in find_paragraphs(text)[:-1]}
    parts: dict[int, list[int]] = {}
    for index, ((start, end), first) in enumerate(segments):
        words = _NOT_XML.sub("\ufffd", " ".join(text[start:end].split()))
        segment = ElementTree.SubElement(body, "segment", id=str(index + 1))
        segment.text = words + "\n" * (end in paragraph_ends)
        parts.setdefault(first, []).append(index)
    _join_parts(body, parts)
    ElementTree.indent(root, "\t")
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def _join_parts(body: ElementTree.Element, parts: dict[int, list[int]]) -> None:
    """`parts` has each EDU's segments, under the index of its first."""

    def add_group(kind: str) -> ElementTree.Element:
        return ElementTree.SubElement(body, "group", id=str(len(body) + 1), type=kind)

    def attach(node: ElementTree.Element, parent: ElementTree.Element, relation: str) -> None:
        node.attrib.update(parent=parent.attrib["id"], relname=relation)

    tops = {x: add_group("multinuc") if len(own) > 1 else body[x] for x, own in parts.items()}
    for first, own in parts.items():
        for part, resumed in pairwise(own):
            span = add_group("span")
            attach(span, tops[first], "same-unit")
            attach(body[part], span, "span")
            inner = part + 1
            while inner < resumed:
                attach(tops[inner], body[part], "embedded")
                inner = parts[inner][-1] + 1
        if len(own) > 1:
            attach(body[own[-1]], tops[first], "same-unit")
