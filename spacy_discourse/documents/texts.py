"""What reading gives: texts, and word of what could not be read."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..annotations import Range

_SURROGATE = re.compile("[\ud800-\udfff]")


class DocumentError(ValueError):
    """A file or a text that cannot be done. The message gives the reason and the remedy."""


class UsageError(ValueError):
    """A wrong call, found before any work is done."""


@dataclass
class Text:
    id: str
    text: str
    # Where a person would look for it: a path, with the line or row if there is one.
    place: str
    warnings: list[str] = field(default_factory=list)
    # The share of the input that had been read with it.
    progress: float = 0.0
    # Headings, tables and footnotes, where the file marks them.
    asides: list[Range] = field(default_factory=list)
    # The file's own tokens and sentences, which are kept.
    tokens: list[Range] | None = None
    sentences: list[Range] | None = None
    # The JSON record of a result that a person has corrected, which is not labelled anew.
    corrected: dict[str, Any] | None = None

    def __post_init__(self) -> None:
        self.id, self.place = encodable(self.id), encodable(self.place)
        if (whole := encodable(self.text)) != self.text:
            self.warnings = [*self.warnings, "Broken characters were replaced by \ufffd."]
        self.text = whole.replace("\0", " ")


class Failure(NamedTuple):
    """An input that was not done, which makes the exit status 1."""

    place: str
    problem: str
    # The place without the user's folders, for a page that others may see.
    name: str = ""


class Skipped(NamedTuple):
    """Something in a folder, archive or workbook that holds no texts."""

    place: str
    reason: str
    name: str = ""


Item = Text | Failure | Skipped


@dataclass(frozen=True)
class ReadOptions:
    text_column: str | None = None
    id_column: str | None = None
    encoding: str | None = None
    # An ending that says what standard input and the files named one by one hold.
    input_format: str | None = None


class Origin(NamedTuple):
    """A file's short name, from which ids are made, and its full one for messages."""

    name: str
    place: str
    # Whether the user named it, as against a folder or an archive that holds it.
    named: bool = False

    def inside(self, member: str) -> "Origin":
        return Origin(f"{self.name}/{member}", f"{self.place}/{member}")

    def at(self, part: str) -> "Origin":
        """A line, row, column or sheet of the file."""
        return Origin(f"{self.name}, {part}", f"{self.place}, {part}", self.named)

    def fail(self, problem: str) -> Failure:
        return Failure(encodable(self.place), encodable(problem), encodable(self.name))

    def skip(self, reason: str) -> Skipped:
        return Skipped(encodable(self.place), reason, encodable(self.name))


def encodable(text: str) -> str:
    """The text without halves of characters, which cut JSON and odd file names leave."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def missing_library(library: str, files: str) -> DocumentError:
    return DocumentError(
        f"reading {files} needs {library}. Run `pip install {library}`, "
        'or `pip install ".[documents]"` in a clone of spacy_discourse.'
    )
