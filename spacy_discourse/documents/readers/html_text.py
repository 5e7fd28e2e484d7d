"""The text that a browser shows, and which parts of it stand beside the argument."""

import re
from collections import Counter
from typing import Any

from lxml import etree

from ...layout.languages import count_words
from ..texts import DocumentError, Origin, Text

BLOCKS = (
    "address|article|aside|blockquote|body|caption|center|dd|details|div|dl|dt|figcaption|figure|"
    "footer|h[1-6]|header|hr|html|li|main|ol|p|pre|section|summary|table|td|th|tr|ul"
)
# As Word, LibreOffice, Google Docs and converters name a note, and the links to it and from it.
_NOTE = r"_?(doc-|sd)?((foot|end)notes?|ftnt?|edn|fn)([-_]?ref)?([-:]?\d\w*)?$"
_UNSEEN_TAGS = "button del dialog iframe nav noscript rp rt script select style svg template title"
_UNSEEN = (
    " | ".join(f"//{tag}" for tag in _UNSEEN_TAGS.split())
    + "| //xml | //*[@hidden] | //footer[not(ancestor::article | ancestor::blockquote)]"
    + "| //*[@role='navigation' or @role='banner' or @role='contentinfo']"
    + r"| //*[@style][re:test(@style, 'display\s*:\s*none|visibility\s*:\s*hidden', 'i')]"
    + f"| //a[re:test(@href, '^#{_NOTE}')]"
)
_WRAP_IN_CHINESE = re.compile(r"(?<=[\u3001-\u9fff\uff01-\uff5e])\r?\n[ \t]*(?=[\u3001-\u9fff])")
_PARAGRAPH_WORDS = 25


def read_page(origin: Origin, markup: str, warnings: list[str], keep_spaces: bool = False) -> Text:
    """Paragraphs with a blank line between them. Headings, tables and notes are asides."""
    has_blocks = re.search(rf"(?i)<(?:{BLOCKS})[\s>]", markup)
    paragraphs = _paragraphs(markup, keep_spaces or not has_blocks)
    words = Counter[Any]()
    for text, aside in paragraphs:
        words[aside] += count_words(text)
    # Some type their essay in a heading's style, or in the box of a worksheet.
    prose = {aside for aside in words if words[aside] >= _PARAGRAPH_WORDS}
    if None not in prose:
        prose |= {x for text, x in paragraphs if text[-1] in ".。!！" and count_words(text) > 3}
    prose = {aside for aside in prose if aside is not None and not _is_note(aside)}
    cells = {aside for aside in prose if aside.tag in ("td", "th")}
    essay = prose if sum(words[cell] for cell in cells) > words[None] else prose - cells
    asides, start = [], 0
    for text, aside in paragraphs:
        if aside is not None and aside not in essay:
            asides.append((start, start + len(text)))
        start += len(text) + 2
    whole = "\n\n".join(text for text, _ in paragraphs)
    return Text(origin.name, whole, origin.place, warnings, asides=asides)


def _paragraphs(markup: str, keep_spaces: bool) -> list[tuple[str, Any]]:
    """Each one's text, and the heading, cell or note that it lies in."""
    markup = re.sub(r"(?i)(<br\s*/?>)\r?\n|</(?:body|html)>|\x00", r"\1", markup)
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(f"<body>{markup}".encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise DocumentError("its HTML is nested too deeply. Save it as .docx or as text.")
    for element in root.xpath(_UNSEEN, namespaces={"re": "http://exslt.org/regular-expressions"}):
        element.tag = "span"
        element.clear(keep_tail=True)
    texts, asides = [""], {}
    for event, element in etree.iterwalk(root, ("start", "end")):
        if re.fullmatch(BLOCKS, element.tag):
            texts.append("")
        holder = element if event == "start" else element.getparent()
        piece = (element.text if event == "start" else element.tail) or ""
        if piece and not keep_spaces and not holder.xpath("ancestor-or-self::pre | self::textarea"):
            piece = re.sub(r"[ \t\r\n\f]+", " ", _WRAP_IN_CHINESE.sub("", piece))
        if piece.strip() and len(texts) not in asides:
            around = [holder, *holder.iterancestors()]
            inner = (x for x in around if re.fullmatch("h[1-6]|(fig)?caption|t[dh]", x.tag))
            asides[len(texts)] = next(filter(_is_note, around), next(inner, None))
        texts[-1] += "\n" * (element.tag == "br" and event == "start") + piece
    return [(re.sub(" *(\n| ) *", r"\1", texts[n - 1]).strip(), asides[n]) for n in asides]


def _is_note(element: Any) -> bool:
    return any(re.match(_NOTE, element.get(name, "")) for name in ("id", "class", "role"))
