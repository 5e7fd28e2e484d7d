"""The text, tokens and sentences that the rows of a `.tok` or CoNLL-U file stand for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from ..annotations import Range
from ..layout.paragraphs import strip_range
from .conllu_rows import Sentence, TokenRow, WrittenToken, parse_sentences

# How UD writes white space in `SpacesAfter`, `SpacesBefore` and `SpacesInToken`.
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_UNESCAPED = {escape: char for char, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\[strnp\\]|\\u[0-9A-Fa-f]{4}")


@dataclass
class TokenizedText:
    id: str
    genre: str | None
    line: int
    text: str = ""
    tokens: list[Range] = field(default_factory=list)
    sentences: list[Range] = field(default_factory=list)
    paragraphs: list[Range] = field(default_factory=list)
    # Each word's row, with the offset at which its token starts.
    words: list[tuple[int, TokenRow]] = field(default_factory=list)


def read_tokenized(
    text: str, ending: str
) -> Iterator[tuple[str, str, list[Range], list[Range] | None]]:
    """Each document's id (empty if it has none), text, tokens and sentences.

    The tokens are the file's words, which DISRPT's scorer counts. So a multiword token that is
    not its words side by side, such as French `du`, is spelt out. A `.tok` file has no sentences.
    """
    has_sentences = ending.lower() != ".tok"
    lines = enumerate(re.split("\r\n?|\n", text.removeprefix("\ufeff")), start=1)
    for found in assemble_texts(parse_sentences(lines, check_ids=has_sentences), spell_out=True):
        yield found.id, found.text, found.tokens, found.sentences if has_sentences else None


def assemble_texts(
    sentences: Iterable[Sentence], spell_out: bool = False
) -> Iterator[TokenizedText]:
    """A text for each `# newdoc`, with a line break before each `# newpar`."""
    document: list[Sentence] = []
    for sentence in sentences:
        name = sentence.marks.get("newdoc")
        # PUD repeats a document's id before each of its sentences.
        if document and name is not None and (not name or name != document[0].marks.get("newdoc")):
            yield _assemble(document, spell_out)
            document = []
        document.append(sentence)
    if document:
        yield _assemble(document, spell_out)


def _assemble(sentences: list[Sentence], spell_out: bool) -> TokenizedText:
    marks, first = sentences[0].marks, sentences[0].tokens[0]
    found = TokenizedText(marks.get("newdoc", ""), marks.get("genre"), first.line)
    pieces = [_spaces(first, "SpacesBefore") or ""]
    length, opens = len(pieces[0]), True
    for sentence, following in zip_longest(sentences, sentences[1:]):
        start = length
        closes = following is None or "newpar" in following.marks
        for token in sentence.tokens:
            parts, between = _parts(token, spell_out)
            for form, words in parts:
                found.tokens.append((length, length + len(form)))
                found.words += [(length, word) for word in words]
                length += len(form) + len(between)
            after = " " * token.spaced
            if closes and token is sentence.tokens[-1]:
                after = "\n" if following else ""
            pieces += [between.join(form for form, _ in parts)]
            pieces += [_spaces(token, "SpacesAfter") or after]
            length += len(pieces[-1]) - len(between)
        end = found.tokens[-1][1]
        found.sentences.append((start, end))
        found.paragraphs.append((start if opens else found.paragraphs.pop()[0], end))
        opens = closes
    found.text = "".join(pieces)
    return found


def _parts(token: WrittenToken, spell_out: bool) -> tuple[list[tuple[str, list[TokenRow]]], str]:
    """The tokens that a written one becomes, each with its words, and what stands between them."""
    if len(token.words) == 1:
        exact = _unescape(token.misc.get("SpacesInToken", ""))
        form = token.words[0].form
        return [(exact if exact.split() == form.split() else form, token.words)], ""
    parts = [(word.form, [word]) for word in token.words]
    if "".join(form for form, _ in parts) == token.form:
        return parts, ""
    return (parts, " ") if spell_out else ([(token.form, token.words)], "")


def _spaces(token: WrittenToken, name: str) -> str | None:
    spaces = _unescape(token.misc.get(name, ""))
    return spaces if spaces.isspace() else None


def _unescape(value: str) -> str:
    return _ESCAPE.sub(lambda match: _UNESCAPED.get(match[0]) or chr(int(match[0][2:], 16)), value)


def escape_spaces(text: str) -> str:
    """White space as the last column holds it."""
    return "".join(
        _ESCAPES.get(char) or (f"\\u{ord(char):04X}" if char.isspace() else char) for char in text
    )


def without_white_space(text: str, ranges: Iterable[Range]) -> list[Range]:
    """spaCy keeps white space in tokens of its own, which have no rows."""
    stripped = (strip_range(text, start, end) for start, end in ranges)
    return [(start, end) for start, end in stripped if start < end]
