"""Word, OpenDocument and RTF texts, as they read with every tracked change accepted."""

import io
import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring
from zipfile import BadZipFile, ZipFile

import mammoth

from ..limits import UNPACKED_WORD_TEXT, open_package
from ..texts import DocumentError, Origin, ReadOptions, Text, missing_library
from .html_text import read_page

_WORD_PART = re.compile(r"word/(?:document\d*|footnotes|endnotes|styles)\.xml")
_HEADINGS = "\n".join(f"p[style-name='{x}'] => h1:fresh" for x in ("Title", "Subtitle", "Caption"))
# Mammoth drops what it does not know, with the text inside, so these get names that it knows.
_RENAMED = {
    **dict.fromkeys(
        "fldSimple ruby rubyBase dir bdo hyperlink moveTo customXml".split(), "smartTag"
    ),
    **{"cr": "br", "ptab": "tab", "drawing": "pict", "object": "pict", "moveFrom": "del"},
}
_HIDDEN_BY = {"r": "{*}rPr/{*}vanish", "sdt": "{*}sdtPr/{*}showingPlcHdr"}
_SIGNS = {"den": "/", "sup": "^", "sub": "_", "rad": "√"}
_WARNINGS = {
    "oMath": "An equation was read as plain characters, and its brackets were left out.",
    "object": "An embedded object, such as an equation, was left out.",
    "altChunk": "A file embedded in it was not read. Save it again in Word to include it.",
}
_ODT_AS_HTML = {"p": "p", "h": "h1", "table-cell": "td", "line-break": "br"} | dict.fromkeys(
    "annotation tracked-changes note-citation ruby-text desc binary-data forms".split(), "del"
)
_RTF_EDITS = {
    # Pictures, which the parser would walk through digit by digit.
    r"(?:[0-9a-fA-F]{32}\s*){16,}": "",
    # What a tracked change deleted, and hidden text, become groups to be ignored.
    r"\{(?=(?:\s*\\[a-z]+-?\d* ?)*?\s*\\(?:deleted|v)(?![a-z0-9]))": r"{\\*",
    r"\\(?:nest)?cell(?![a-z])": r"\\par",
    r'\\(?:listtext|pntext)\b|HYPERLINK(?=\s+")': r"\\*",
}


def read_word(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    """Comments and running heads are in other parts of the file, which are not opened."""
    package, used = open_package(stream, UNPACKED_WORD_TEXT), set[str]()
    with ZipFile(plain := io.BytesIO(), "w") as copy:
        for name in filter(_WORD_PART.fullmatch, package.namelist()):
            root = fromstring(package.read(name))
            used.update(map(_name, root.iter()))
            copy.writestr(re.sub(r"\d", "", name), _simplified(root))
    if "body" not in used:
        raise BadZipFile
    yield _document(origin, mammoth.convert_to_html(plain, style_map=_HEADINGS).value, used)


def read_odt(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    """Its XML is HTML under other names. odfpy's converter fails on a footnote."""
    root = fromstring(open_package(stream, UNPACKED_WORD_TEXT).read("content.xml"))
    used, page = set(map(_name, root.iter())), Element("div")
    page.extend(root.iterfind("{*}body"))
    for element in list(page.iter()):
        name = "desc" if "svg" in element.tag else _name(element)
        name = "h" if name == "p" and "Title" in element.attrib.values() else name
        element.tag, element.attrib = _ODT_AS_HTML.get(name, "span"), {}
        element.text = {"s": " ", "tab": "\t"}.get(name, element.text)
        # These would part the sentence that they are anchored in.
        if name in ("note", "frame", "custom-shape"):
            SubElement(page, "div", id="fn1" if name == "note" else "").extend(element)
            del element[:]
    yield _document(origin, tostring(page, "unicode", "html"), used)


def read_rtf(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    try:
        from striprtf.striprtf import rtf_to_text
    except ImportError:
        raise missing_library("striprtf", ".rtf files") from None
    source = stream.read().decode("cp1252", "replace")
    if "{\\rtf" not in source[:20]:
        raise DocumentError("it is corrupt, or not really RTF. Open it and save it as .docx.")
    for pattern, replacement in _RTF_EDITS.items():
        source = re.sub(pattern, replacement, source)
    # An emoji comes as two halves.
    halves = rtf_to_text(source, errors="replace").encode("utf-16", "surrogatepass")
    text = "\n\n".join(filter(None, map(str.strip, halves.decode("utf-16", "replace").split("\n"))))
    has_more = re.search(r"\\(?:footnote|shptxt|mmath)\b", source)
    warnings = ["Notes, text boxes or equations were left out. Save it as .docx."] * bool(has_more)
    yield Text(origin.name, text, origin.place, warnings)


def _document(origin: Origin, page: str, used: set[str]) -> Text:
    warnings = [warning for name, warning in _WARNINGS.items() if name in used]
    document = read_page(origin, page, warnings, keep_spaces=True)
    if used & {"drawing", "pict", "image"} and not document.text:
        raise DocumentError("it holds pictures and no text. Run OCR on it, or ask for typed text.")
    return document


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _simplified(root: Element) -> bytes:
    """A part with all its visible text in elements that mammoth reads, and little else."""
    word = root.tag.removesuffix(_name(root))
    for element in root.iter():
        name = _name(element)
        if name in ("drawing", "pict", "object"):
            element[:] = element.findall(".//{*}txbxContent")
        elif name in ("style", "latentStyles", "rPr"):
            element[:] = [child for child in element if _name(child) in ("name", "del", "moveFrom")]
        elif name == "br":
            element.attrib.clear()
        elif name == "body":
            # A paragraph whose mark was deleted needs another after it to join.
            SubElement(element, f"{word}p")
        elif name == "AlternateContent" and len(element):
            element[-1].tag = element[-1].tag.replace("Choice", "Fallback")
        elif name in _HIDDEN_BY and (flag := element.find(_HIDDEN_BY[name])) is not None:
            element[:] = element[:] if flag.get(f"{word}val") in ("0", "false", "off") else []
        if element.tag.endswith(f"/math}}{name}"):
            if name in _SIGNS and len(element):
                element.insert(0, sign := Element(f"{word}t"))
                sign.text = _SIGNS[name]
            element.tag = word + ("t" if name == "t" else "smartTag")
        elif name in _RENAMED:
            element.tag = word + _RENAMED[name]
    return tostring(root)
