"""What the corpus readers share: opening a file, and saying where it is wrong."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import srsly

from .decoding import marked_encoding


class CorpusError(ValueError):
    """A corpus that cannot be read. The message names the file, the place and the remedy."""

    def __init__(self, path: Path | str, line: int | None, problem: str) -> None:
        super().__init__(f"{path}{'' if line is None else f', line {line}'}: {problem}")


def read_text(path: Path) -> str:
    """A corpus file's text, in UTF-8 or a marked encoding, with its line ends as they are."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise CorpusError(path, None, f"{error.strerror}. Check the path.") from None
    try:
        return data.decode(marked_encoding(data) or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CorpusError(path, line, "this is not UTF-8. Save the file as UTF-8.") from None


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line with its number, counted as an editor counts them."""
    text = read_text(path).replace("\r\n", "\n").replace("\r", "\n")
    return enumerate(text.split("\n"), start=1)


def read_json_lines(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in read_lines(path):
        if not line.strip():
            continue
        try:
            record = srsly.json_loads(line)
        except ValueError:
            record = None
        if not isinstance(record, dict):
            raise CorpusError(path, number, "not a JSON object. Write one on each line.")
        yield number, record
