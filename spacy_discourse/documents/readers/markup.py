"""Plain text, Markdown and HTML, in files and in the cells of tables."""

import codecs
import html
import re
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import IO

from markdown_it import MarkdownIt

from ...files.decoding import open_text
from ..texts import DocumentError, Origin, ReadOptions, Text

_BLOCK_NAMES = (
    "address|article|aside|blockquote|body|caption|center|dd|details|div|dl|dt|figcaption|figure|"
    "footer|h[1-6]|header|hr|html|li|main|ol|p|pre|section|summary|table|td|th|tr|ul"
)
_BLOCK = re.compile(_BLOCK_NAMES)
_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_UNSEEN = re.compile(
    "button|del|dialog|iframe|nav|noscript|rp|rt|script|select|style|svg|template|title|xml"
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_PAGE_ROLES = ("navigation", "banner", "contentinfo")
_BREAKING_TAG = re.compile(rf"<(?:br|{_BLOCK_NAMES})(?:\s[^<>]*)?/?>", re.I)
_OPENS_WITH_TAG = re.compile(rf"\s*<(?:!doctype html|(?:{_BLOCK_NAMES})[\s>])", re.I)
_SURE_TAG = re.compile(rf"<br\s*/?>|</(?:{_BLOCK_NAMES}|a|b|em|font|i|span|strong|u)>", re.I)
_ENTITY = re.compile(r"&(?:nbsp|amp|quot|apos|[lg]t|[lr][sd]quo|[mn]dash|#\d+|#x[\da-f]+);", re.I)
_CHARSET = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I)
# Browsers read these labels as the larger encodings.
_SUPERSETS = {"iso8859-1": "cp1252", "ascii": "cp1252", "gb2312": "gb18030", "gbk": "gb18030"}
_FRONT_MATTER = re.compile(r"\A---[ \t]*\r?\n[\w-]+:.*?\n(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.S)
_SOURCE_SPACE = re.compile(r"[ \t\r\n\f]+")
_WRAP_IN_CHINESE = re.compile(r"(?<=[\u3001-\u9fff\uff01-\uff5e])\r?\n[ \t]*(?=[\u3001-\u9fff])")

# Students indent paragraphs, which Markdown would take for code.
_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
_MARKDOWN.disable("code")


def read_plain(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    """The text exactly as it is, line ends included, so that offsets fit the file."""
    file, warnings = open_text(stream, options.encoding)
    text = file.read()
    if text.startswith(("{\\rtf", "%PDF-")):
        raise DocumentError("this is RTF or PDF with another ending. Save it as .docx or text.")
    yield Text(origin.name, text, origin.place, warnings)


def read_markdown(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    file, warnings = open_text(stream, options.encoding)
    page = _MARKDOWN.render(_FRONT_MATTER.sub("", file.read()))
    yield Text(origin.name, html_to_text(page), origin.place, warnings)


def read_html(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    declared = _declared_encoding(stream.read(4096))
    stream.seek(0)
    file, warnings = open_text(stream, options.encoding, declared)
    yield Text(origin.name, html_to_text(file.read()), origin.place, warnings)


def opens_as_html(text: str) -> bool:
    return bool(_OPENS_WITH_TAG.match(text))


def cell_to_text(cell: str) -> str:
    """A cell without the HTML that learning platforms export. A lone `<b>` or `a < b` stays."""
    if opens_as_html(cell) or _SURE_TAG.search(cell):
        return html_to_text(cell)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)


def html_to_text(markup: str) -> str:
    """What a browser shows as the content, with a blank line between paragraphs."""
    parser = _TextParser(keep_lines=not _BREAKING_TAG.search(markup))
    parser.feed(markup)
    parser.close()
    parser.end_paragraph()
    return "\n\n".join(parser.paragraphs)


def _declared_encoding(head: bytes) -> str | None:
    found = _CHARSET.search(head)
    try:
        name = codecs.lookup(found[1].decode()).name if found else "utf"
        "".encode(name)
    except (LookupError, UnicodeError):
        return None
    return None if name.startswith("utf") else _SUPERSETS.get(name, name)


class _TextParser(HTMLParser):
    def __init__(self, keep_lines: bool) -> None:
        super().__init__()
        self.paragraphs: list[str] = []
        self._keep_lines = keep_lines
        self._pieces: list[str] = []
        # Each open element, and whether it or one around it is hidden.
        self._stack: list[tuple[str, bool]] = []
        self._open: Counter[str] = Counter()

    @property
    def _hidden(self) -> bool:
        return bool(self._stack) and self._stack[-1][1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if _BLOCK.fullmatch(tag):
            if self._stack and self._stack[-1][0] in ("p", "li" if tag == "li" else "p"):
                self.handle_endtag(self._stack[-1][0])
            self.end_paragraph()
        elif tag == "br" and not self._hidden:
            self._pieces.append("\n")
        if not _VOID.fullmatch(tag):
            self._stack.append((tag, self._hidden or self._hides(tag, dict(attrs))))
            self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.end_paragraph()
        while self._open[tag]:
            closed, _ = self._stack.pop()
            self._open[closed] -= 1
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        if self._hidden:
            return
        if not (self._keep_lines or self._open["pre"] or self._open["textarea"]):
            data = _SOURCE_SPACE.sub(" ", _WRAP_IN_CHINESE.sub("", data))
        self._pieces.append(data)

    def end_paragraph(self) -> None:
        if self._hidden:
            return
        lines = "".join(self._pieces).split("\n")
        paragraph = "\n".join(re.sub("  +", " ", line).strip(" \r") for line in lines).strip()
        if paragraph:
            self.paragraphs.append(paragraph)
        self._pieces = []

    def _hides(self, tag: str, attributes: dict[str, str | None]) -> bool:
        return bool(
            _UNSEEN.fullmatch(tag)
            or (tag == "footer" and not self._open["article"] and not self._open["blockquote"])
            or "hidden" in attributes
            or attributes.get("role") in _PAGE_ROLES
            or _HIDING_STYLE.search(attributes.get("style") or "")
        )
