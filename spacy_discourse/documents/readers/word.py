"""The body of a Word document, as it reads with every tracked change accepted.

Comments, running heads and footnotes are in other parts of the file, which are not opened.
"""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from zipfile import ZipFile

from .. import limits
from ..texts import DocumentError, Origin, ReadOptions, Text
from .office import damaged, open_package

# `Fallback` repeats a text box for older programs, and `rt` is pronunciation above the line.
_NOT_SHOWN = frozenset(["del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr"])
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")


def read_word(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    with open_package(stream, "Word", ".docx") as package:
        try:
            document = _parse(package, _main_part(package))
        except (KeyError, ParseError):
            raise damaged("Word", ".docx") from None
    body = document.find("{*}body")
    if body is None:
        raise damaged("Word", ".docx")
    text = "\n\n".join(filter(None, map(str.strip, _paragraphs(body))))
    if not text and any(body.find(f".//{{*}}{name}") is not None for name in ("drawing", "pict")):
        raise DocumentError(
            "it holds pictures and no text, as a scan does. Run OCR on it, or ask for typed text."
        )
    warnings = []
    if body.find(".//{*}altChunk") is not None:
        warnings.append("A file embedded in it was not read. Save it again in Word to include it.")
    yield Text(origin.name, text, origin.place, warnings)


class _Builder(TreeBuilder):
    def doctype(self, name: str, pubid: str, system: str) -> None:
        # Word never writes one, and its entities could unpack without limit.
        raise ParseError


def _parse(package: ZipFile, name: str) -> Element:
    limits.check_unpacked([package.getinfo(name)], limits.UNPACKED_WORD_TEXT)
    parser = XMLParser(target=_Builder())
    parser.feed(package.read(name))
    return parser.close()


def _main_part(package: ZipFile) -> str:
    if "_rels/.rels" in package.namelist():
        for relation in _parse(package, "_rels/.rels"):
            if relation.get("Type", "").endswith("/officeDocument"):
                return relation.get("Target", "").lstrip("/")
    return "word/document.xml"


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _shown_children(element: Element) -> Iterator[Element]:
    for child in element:
        name = _name(child)
        if not (
            name in _NOT_SHOWN
            or (name == "r" and _is_on(child.find("{*}rPr/{*}vanish")))
            or (name == "tr" and child.find("{*}trPr/{*}del") is not None)
            or (name == "sdt" and _is_on(child.find("{*}sdtPr/{*}showingPlcHdr")))
        ):
            yield child


def _is_on(setting: Element | None) -> bool:
    return setting is not None and not any(value in _OFF for value in setting.attrib.values())


def _paragraphs(container: Element) -> Iterator[str]:
    unfinished = ""
    for child in _shown_children(container):
        if _name(child) != "p":
            yield from _paragraphs(child)
            continue
        boxes: list[Element] = []
        unfinished += "".join(_characters(child, boxes))
        # Deleting a paragraph's mark joins it to the next.
        if all(child.find(f"{{*}}pPr/{{*}}rPr/{{*}}{how}") is None for how in ("del", "moveFrom")):
            yield unfinished
            unfinished = ""
        for box in boxes:
            yield from _paragraphs(box)
    yield unfinished


def _characters(element: Element, boxes: list[Element]) -> Iterator[str]:
    """A paragraph's own text. The text boxes anchored in it are added to `boxes`."""
    for child in _shown_children(element):
        name = _name(child)
        if name == "t":
            yield child.text or ""
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name == "txbxContent":
            boxes.append(child)
        else:
            yield from _characters(child, boxes)
