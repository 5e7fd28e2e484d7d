"""Plain text, token rows, Markdown and HTML, in files and in the cells of tables."""

import html
import re
from collections.abc import Iterator
from typing import IO

from charset_normalizer.utils import any_specified_encoding
from markdown_it import MarkdownIt

from ...corpora.tokenized import read_tokenized
from ...files.decoding import open_text
from ..texts import DocumentError, Origin, ReadOptions, Text
from .html_text import BLOCKS, read_page

_FORMATTING = f"{BLOCKS}|a|b|code|del|em|font|i|ins|mark|s|small|span|strong|style|su[bp]|u"
_TAG = re.compile(r'(?is)<(?:!--.*?-->|(/?)([a-z][\w:-]*)((?:\s(?:"[^"<]*"|[^<>"])*)?)/?>)?')
opens_as_html = re.compile(rf"\s*<(?:!doctype html|(?:{BLOCKS})(?:>|\s[^<>]*=))", re.I).match
_SURE_TAG = re.compile(rf"<br\s*/?>|</(?:{_FORMATTING})>", re.I)
_ENTITY = re.compile(r"&(?:nbsp|amp|quot|apos|[lg]t|[lr][sd]quo|[mn]dash|#\d+|#x[\da-f]+);", re.I)
_FRONT_MATTER = re.compile(r"\A---[ \t]*\r?\n[\w-]+:.*?\n(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.S)
_FOOTNOTE = re.compile(r"^(\[\^[\w-]+\]): *", re.M)

# Students indent paragraphs, which Markdown would take for code.
_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
_MARKDOWN.disable(["code", "html_block"]).add_render_rule(
    "html_inline", lambda _, tokens, at, __, env: _escape_strays(tokens[at].content, env["source"])
)


def read_plain(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    """The text exactly as it is, line ends included, so that offsets fit the file."""
    file, warnings = open_text(stream, options.encoding)
    yield Text(origin.name, file.read(), origin.place, warnings)


def read_token_rows(
    stream: IO[bytes], origin: Origin, options: ReadOptions, ending: str
) -> Iterator[Text]:
    file, warnings = open_text(stream, options.encoding)
    try:
        documents = list(read_tokenized(file.read(), ending)) or [("", "", [], None)]
    except ValueError as error:
        raise DocumentError(str(error)) from None
    for number, (name, text, tokens, sentences) in enumerate(documents, start=1):
        name = name or (origin.name if len(documents) == 1 else f"{origin.name}:{number}")
        yield Text(name, text, origin.place, [*warnings], tokens=tokens, sentences=sentences)


def read_markdown(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    file, warnings = open_text(stream, options.encoding)
    source = _FRONT_MATTER.sub("", file.read())
    marks, source = _FOOTNOTE.findall(source), _FOOTNOTE.sub('\n<span id="fn1">', source)
    source = re.sub("|".join(map(re.escape, marks)), "", source)
    yield read_page(origin, _MARKDOWN.render(source, {"source": source.lower()}), warnings)


def read_html(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    declared = any_specified_encoding(stream.read(4096))
    stream.seek(0)
    # Pages often declare these by default, whatever they hold.
    declared = None if declared in ("ascii", "latin_1", "cp1252", "utf_16") else declared
    file, warnings = open_text(stream, options.encoding, declared)
    yield read_page(origin, file.read(), warnings)


def read_cell(name: str, cell: str, place: str, warnings: list[str]) -> Text:
    """A cell without the HTML that learning platforms export."""
    if (is_page := bool(opens_as_html(cell))) or _SURE_TAG.search(cell):
        return read_page(Origin(name, place), _escape_strays(cell, cell.lower(), is_page), warnings)
    return Text(name, _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell), place, warnings)


def _escape_strays(markup: str, whole: str, is_page: bool = False) -> str:
    """Keep as text each `<` that opens no real tag, as in `a<b`, `<NAME>` or a lone `<title>`."""

    def escaped(tag: re.Match[str]) -> str:
        closes, name, attributes = tag[1], (tag[2] or "").lower(), (tag[3] or "").strip(" /")
        unpaired = ("br hr html body p li div td tr" if is_page else "br hr").split()
        paired = f"<{name}" in whole if closes else f"</{name}>" in whole
        is_bare = re.fullmatch(r"(?:[\w-]+=\S+(?:\s+|$))*", attributes)
        is_tag = re.search("=[\"']", attributes) or (is_bare and (paired or name in unpaired))
        known = name and (is_page or re.fullmatch(f"br|img|tbody|thead|{_FORMATTING}", name))
        return tag[0] if (is_tag and known) or tag[0][:4] == "<!--" else html.escape(tag[0], False)

    return _TAG.sub(escaped, re.sub(r"(?i)<!(?:doctype html|\[(?:end)?if)[^<>]*>", "", markup))
