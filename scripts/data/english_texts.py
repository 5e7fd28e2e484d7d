"""The documents and paragraphs of the unlabelled English files that project.yml fetches."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from spacy_discourse.files.sources import CorpusError, read_text

Documents = Iterable[Iterable[str]]

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_HTML_PARAGRAPH = re.compile(r"<p\b[^>]*>(.*?)</p>", re.S)
_SPACE_BEFORE_MARK = re.compile(r"\s+(?=[,.;:!?])")
_NOT_PROSE = re.compile(
    r"\A---\n.*?\n---\n|^ *```.*?^ *```|<aside.*?</aside>|\{[%:#].*?\}|(?<=\])\([^()\s]*\)",
    re.S | re.M,
)
_BLOCK = re.compile(r"\n\s*\n[ >]*(?:#+ |[-*] +|\d+\. +)?|\n *(?:[-*]|\d+\.) +")


def _column(text: str, name: str, **dialect: object) -> Iterable[str]:
    return (row[name] for row in csv.DictReader(io.StringIO(text), **dialect))  # type: ignore[call-overload]


def _field(text: str, name: str) -> Iterable[str]:
    return (json.loads(line)[name] for line in text.split("\n") if line.strip())


def _gap(text: str) -> Documents:
    snippets = _column(text, "Text", delimiter="\t", quoting=csv.QUOTE_NONE)
    return ([snippet.replace("``", '"').replace("''", '"')] for snippet in snippets)


def xquad_articles(text: str) -> Documents:
    return ([x["context"] for x in article["paragraphs"]] for article in json.loads(text)["data"])


def _wikinews(text: str) -> Documents:
    return (article.split("\n") for article in _column(text, "text"))


def _stories(text: str) -> Documents:
    for story in _field(text, "document"):
        plain = (html.unescape(_TAG.sub("", x)) for x in _HTML_PARAGRAPH.findall(story))
        yield [_SPACE_BEFORE_MARK.sub("", x) for x in plain if "ranscriber" not in x]


def _speeches(text: str) -> Documents:
    speeches = text.partition("End of the Project Gutenberg")[0].split("\n***\n")[1:]
    return (re.split(r"\n\s*\n", speech) for speech in speeches)


def _answers(text: str) -> Documents:
    # Indented lines quote third parties.
    answers = (answer.split("\n") for answer in _field(text, "answer"))
    return ([line for line in lines if not line.startswith("  ")] for lines in answers)


def _chat(text: str) -> Documents:
    return [text.split("\n")]


def _dialogues(text: str) -> Documents:
    talks = (talk.split("\n") for talk in _column(text, "dialogue"))
    return ([re.sub(r"\A\s*\w+:", "", turn) for turn in turns] for turns in talks)


def _markdown(text: str) -> Documents:
    return [_BLOCK.split(re.sub(r"[\[\]]", "", _TAG.sub("", _NOT_PROSE.sub("", text))))]


# By a pattern for the file's name.
_READERS: dict[str, Callable[[str], Documents]] = {
    "gap-*.tsv": _gap,
    "xquad.*.json": xquad_articles,
    "wikinews_*.csv": _wikinews,
    "squality-*.jsonl": _stories,
    "sotu-*.txt": _speeches,
    "skeptics.jsonl": _answers,
    "diabla.*": _chat,
    "mts-dialog-*.csv": _dialogues,
    "*.md": _markdown,
}


def english_files(folder: Path) -> list[Path]:
    """The files of a folder that can be read here. An absent folder has none."""
    return sorted(path for pattern in _READERS for path in folder.glob(pattern))


def read_english_documents(path: Path) -> list[list[str]]:
    """Each document's paragraphs, with single spaces."""
    text = read_text(path).replace("\r\n", "\n")
    try:
        (read,) = (read for pattern, read in _READERS.items() if path.match(pattern))
        documents = [[" ".join(x.split()) for x in document] for document in read(text)]
    except (KeyError, TypeError, AttributeError, ValueError, csv.Error):
        raise CorpusError(path, None, "not the expected file. Download it again.") from None
    kept = ([x for x in document if any(map(str.isalpha, x))] for document in documents)
    return [document for document in kept if document]


def read_english(path: Path) -> list[str]:
    """A file's paragraphs, with single spaces."""
    return [paragraph for document in read_english_documents(path) for paragraph in document]
