"""The paragraphs of the everyday Arabic files. Labels count them from 1, so the rules are fixed."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from spacy_discourse.files.sources import CorpusError, read_text

_ARABIC = re.compile("[\u0621-\u064a]")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|\u200f|\[عدل\]")
_NOT_PROSE = re.compile(r"\A---\n.*?\n---\n|^ *```.*?^ *```|\{#[\w-]+\}|\{/\*.*?\*/\}", re.S | re.M)


def _lines(text: str) -> Iterable[str]:
    return _TAG.sub("", text).splitlines()


def _gulf(text: str) -> Iterable[str]:
    return (row["Tweets with Decoded emojis"] for row in csv.DictReader(io.StringIO(text)))


def _maghrebi(text: str) -> Iterable[str]:
    rows = csv.DictReader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE)
    return (html.unescape(row["tweet"]).replace("\\n", " ").removesuffix("'") for row in rows)


def _legal(text: str) -> Iterable[str]:
    return (line for part in json.loads(text)["provisions"] for line in _lines(part["content"]))


def _markdown(text: str) -> Iterable[str]:
    return _lines(_NOT_PROSE.sub("", text.replace("\r\n", "\n")))


# By the name of the file's folder.
KINDS: dict[str, Callable[[str], Iterable[str]]] = {
    "egyptian": _lines,
    "gulf": _gulf,
    "levantine": _lines,
    "maghrebi": _maghrebi,
    "legal": _legal,
    "classical": _lines,
    "techdocs": _markdown,
}


def read_everyday(path: Path) -> list[str]:
    """The paragraphs that are mainly Arabic, with single spaces."""
    text = read_text(path)
    try:
        lines = [" ".join(line.split()) for line in KINDS[path.parent.name](text)]
    except (KeyError, TypeError, AttributeError, ValueError, csv.Error):
        raise CorpusError(path, None, "not the expected file. Download it again.") from None
    return [line for line in lines if 3 * len(_ARABIC.findall(line)) > len(line)]
