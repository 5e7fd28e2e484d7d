"""The ten columns of CoNLL-U and `.tok` files: sentences of written tokens and their words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

_COMMENT = re.compile(r"#\s*(?:meta::)?(newdoc|newpar|text|genre)(?:[\s_]+id)?\s*(?:=\s*(.*))?")
_ROW_BREAK = re.compile(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]")
_ID = re.compile(r"(\d{1,7})(?:([-.])(\d{1,7}))?")


class RowError(ValueError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")
        self.line, self.problem = line, problem


class TokenRow(NamedTuple):
    line: int
    id: str
    form: str
    lemma: str
    pos: str
    features: str
    head: str
    relation: str
    misc: dict[str, str]

    @property
    def begins_segment(self) -> bool:
        misc = self.misc
        return "Discourse" in misc or misc.get("Seg") == "B-seg" or misc.get("BeginSeg") == "Yes"


@dataclass
class WrittenToken:
    """A token as it stands in the text. A multiword token has several words."""

    line: int
    form: str
    misc: dict[str, str]
    spaced: bool
    words: list[TokenRow] = field(default_factory=list)


class Sentence(NamedTuple):
    tokens: list[WrittenToken]
    # Those of `newdoc`, `newpar` and `genre` that stand before it, with their values.
    marks: dict[str, str]

    @property
    def text(self) -> str:
        return "".join(token.form + " " * token.spaced for token in self.tokens).rstrip()


def parse_sentences(
    lines: Iterable[tuple[int, str]], *, check_text: bool = False, check_ids: bool = True
) -> Iterator[Sentence]:
    """The sentences of numbered lines. A `# text` that agrees with the words gives the spacing."""
    marks: dict[str, str] = {}
    text: tuple[int, str] | None = None
    rows: list[TokenRow] = []
    for number, line in [*lines, (0, "")]:
        line = line.strip()
        if line and not line.startswith("#"):
            rows.append(_parse_row(number, line))
            continue
        comment = _COMMENT.fullmatch(line)
        if rows and (not line or (comment and comment[1] == "newdoc")):
            tokens = _written_tokens(rows, check_ids)
            if text:
                _space_as_in(text, tokens, check_text)
            yield Sentence(tokens, marks)
            marks, text, rows = {}, None, []
        if comment and comment[1] != "text":
            marks[comment[1]] = comment[2] or ""
        elif comment and comment[2] and not rows:
            text = number, " ".join(comment[2].split())
    if text:
        raise RowError(text[0], "no words follow this text. Restore the file's end.")


def _parse_row(number: int, line: str) -> TokenRow:
    columns = [column.strip() for column in line.split("\t")]
    if len(columns) != 10:
        raise RowError(number, f"{len(columns)} columns, not 10. Separate the columns with tabs.")
    index, form, lemma, pos, _, features, head, relation, _, misc = columns
    pairs = (item.partition("=")[::2] for item in misc.split("|"))
    return TokenRow(number, index, form, lemma, pos, features, head, relation, dict(pairs))


def _written_tokens(rows: list[TokenRow], check_ids: bool) -> list[WrittenToken]:
    tokens: list[WrittenToken] = []
    count = owed = 0
    for row in rows:
        match = _ID.fullmatch(row.id)
        if match and match[2] == ".":
            continue
        if not match or (check_ids and int(match[1]) != count + 1) or (match[2] and owed):
            raise RowError(
                row.line,
                f"the ID is {row.id!r}, where word {count + 1} should be. "
                "Number the words from 1, and end each tree with an empty line.",
            )
        if not row.form:
            raise RowError(row.line, "the word is empty. Fill in column 2.")
        if not owed:
            owed = max(int(match[3] or 0) - int(match[1]), 0) + 1
            spaced = row.misc.get("SpaceAfter") != "No"
            tokens.append(WrittenToken(row.line, row.form, row.misc, spaced))
        if not match[2]:
            tokens[-1].words.append(row)
            count, owed = count + 1, owed - 1
    if owed or not tokens:
        raise RowError(rows[-1].line, "the tree stops early. Restore its last words.")
    return tokens


def _space_as_in(given: tuple[int, str], tokens: list[WrittenToken], check_text: bool) -> None:
    line, text = given
    position, spaces = 0, []
    for token in tokens:
        form = " ".join(token.form.split())
        if not text.startswith(form, position):
            if not check_text:
                return
            raise RowError(
                token.line,
                f"{form!r} is not the next word of the text on line {line}. "
                "Make them agree, or delete that line.",
            )
        spaces.append(text.startswith(" ", position + len(form)))
        position += len(form) + spaces[-1]
    if position < len(text):
        raise RowError(tokens[-1].words[-1].line, "the tree stops early. Restore its last words.")
    for token, spaced in zip(tokens[:-1], spaces, strict=False):
        token.spaced = spaced


def format_form(token: str) -> str:
    """A token as a column can hold it."""
    return _ROW_BREAK.sub(" ", token)


def format_row(number: int, token: str, misc: Iterable[str]) -> str:
    return "\t".join([str(number), format_form(token), *"_" * 7, "|".join(misc)])
