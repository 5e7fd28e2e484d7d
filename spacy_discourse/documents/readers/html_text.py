"""The text that a browser shows, and which parts of it stand beside the argument."""

import re
from collections import Counter
from html.parser import HTMLParser
from typing import NamedTuple

from ...annotations import Range
from ...layout.languages import count_words

BLOCKS = (
    "address|article|aside|blockquote|body|caption|center|dd|details|div|dl|dt|figcaption|figure|"
    "footer|h[1-6]|header|hr|html|li|main|ol|p|pre|section|summary|table|td|th|tr|ul"
)
_BLOCK = re.compile(BLOCKS)
_BLOCK_TAG = re.compile(rf"<(?:{BLOCKS})[\s>]", re.I)
_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_UNSEEN = re.compile(
    "button|del|dialog|iframe|nav|noscript|rp|rt|script|select|style|svg|template|title|xml"
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
# As Word, LibreOffice, Google Docs and converters name a note, and the links to it and from it.
_NOTE = re.compile(
    r"#?_?(?:doc-|sd)?(?:(?:foot|end)notes?|ftnt?|edn|fn)(?:[-_]?ref)?(?:[-:]?\d\w*)?"
)
_WRAP_IN_CHINESE = re.compile(r"(?<=[\u3001-\u9fff\uff01-\uff5e])\r?\n[ \t]*(?=[\u3001-\u9fff])")
_PARAGRAPH_WORDS = 25


class _Element(NamedTuple):
    tag: str = ""
    hidden: bool = False
    # That of the innermost heading, cell or note around it, and the number of that one.
    role: str = "body"
    number: int = 0


def html_to_text(markup: str, keep_spaces: bool = False) -> tuple[str, list[Range]]:
    """Paragraphs with a blank line between them, and where headings, tables and notes lie."""
    parser = _TextParser(keep_spaces or not _BLOCK_TAG.search(markup))
    parser.feed(re.sub(r"(?i)(<br\s*/?>)\r?\n", r"\1", markup))
    parser.close()
    parser.end_paragraph()
    words = Counter[int]()
    for text, element in parser.paragraphs:
        words[element.number] += count_words(text)
    # Some type their essay in a heading's style, or in the box of a worksheet.
    prose = {
        element.number: element.role
        for text, element in parser.paragraphs
        if words[element.number] >= _PARAGRAPH_WORDS
        or (words[0] < _PARAGRAPH_WORDS and text[-1] in ".。!！" and count_words(text) > 3)
    }
    in_cells = sum(words[number] for number, role in prose.items() if role == "cell")
    may_argue = ("heading", "cell") if in_cells > words[0] else ("heading",)
    asides, start = [], 0
    for text, element in parser.paragraphs:
        if element.number and prose.get(element.number) not in may_argue:
            asides.append((start, start + len(text)))
        start += len(text) + 2
    return "\n\n".join(text for text, _ in parser.paragraphs), asides


class _TextParser(HTMLParser):
    def __init__(self, keep_spaces: bool) -> None:
        super().__init__()
        self.paragraphs: list[tuple[str, _Element]] = []
        self._keep_spaces, self._pieces, self._count = keep_spaces, list[str](), 0
        self._stack, self._open, self._owner = [_Element()], Counter[str](), _Element()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if _BLOCK.fullmatch(tag):
            if self._stack[-1].tag in ("p", "li" if tag == "li" else "p"):
                self.handle_endtag(self._stack[-1].tag)
            self.end_paragraph()
        elif tag == "br" and not self._stack[-1].hidden:
            self._pieces.append("\n")
        if _VOID.fullmatch(tag):
            return
        around, given = self._stack[-1], {name: value or "" for name, value in attrs}
        element = around._replace(tag=tag, hidden=around.hidden or self._hides(tag, given))
        if around.role != "note" and (role := _role(tag, given)):
            self._count += 1
            element = element._replace(role=role, number=self._count)
        self._stack.append(element)
        self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.end_paragraph()
        still_open = self._open[tag] - 1
        while self._open[tag] > still_open >= 0:
            self._open[self._stack.pop().tag] -= 1

    def handle_data(self, data: str) -> None:
        if self._stack[-1].hidden:
            return
        if not (self._keep_spaces or self._open["pre"] or self._open["textarea"]):
            data = re.sub(r"[ \t\r\n\f]+", " ", _WRAP_IN_CHINESE.sub("", data))
        if data.strip() and not any(map(str.strip, reversed(self._pieces))):
            self._owner = self._stack[-1]
        self._pieces.append(data)

    def end_paragraph(self) -> None:
        if not self._stack[-1].hidden:
            lines = re.sub("  +", " ", "".join(self._pieces)).split("\n")
            if paragraph := "\n".join(line.strip(" \r") for line in lines).strip():
                self.paragraphs.append((paragraph, self._owner))
            self._pieces = []

    def _hides(self, tag: str, given: dict[str, str]) -> bool:
        return bool(
            _UNSEEN.fullmatch(tag)
            or (tag == "footer" and not self._open["article"] and not self._open["blockquote"])
            or "hidden" in given
            or given.get("role") in ("navigation", "banner", "contentinfo")
            or _HIDING_STYLE.search(given.get("style", ""))
            or (given.get("href", "")[:1] == "#" and _NOTE.fullmatch(given["href"]))
        )


def _role(tag: str, given: dict[str, str]) -> str | None:
    if any(_NOTE.fullmatch(given.get(name, "")) for name in ("id", "class", "role")):
        return "note"
    if re.fullmatch("h[1-6]|caption|figcaption", tag):
        return "heading"
    return "cell" if tag in ("td", "th") else None
