"""DiSA's JSON lines: `title`, `sents`, `labels`, and `pid`, each sentence's paragraph."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import ELEMENTS_KEY, PARAGRAPHS_KEY, Unit
from ..files.sources import CorpusError, read_json_lines
from ..layout.essays import set_sentences
from ..layout.tokens import make_reference

_UNSPACED_LANGUAGES = ("zh", "ja")


def read_disa(path: Path, nlp: Language) -> Iterator[Doc]:
    """The title and paragraphs are joined by line breaks. The title has no label."""
    space = "" if nlp.lang in _UNSPACED_LANGUAGES else " "
    for number, record in read_json_lines(path):
        try:
            title = _joined(record.get("title") or "", space)
            sentences = _sentences(record, space)
        except ValueError as error:
            raise CorpusError(path, number, str(error)) from None
        text, elements = title, []
        paragraphs = [Unit(0, len(title))] if title else []
        previous = None
        for sentence, label, paragraph in sentences:
            opens = paragraph != previous
            text += ("\n" if text else "") if opens else space
            elements.append(Unit(len(text), len(text) + len(sentence), label))
            text += sentence
            start = elements[-1].start if opens else paragraphs.pop().start
            paragraphs.append(Unit(start, len(text)))
            previous = paragraph
        groups = {ELEMENTS_KEY: elements, PARAGRAPHS_KEY: paragraphs}
        name = str(record.get("file", f"{path.stem}-{number}"))
        doc = make_reference(nlp, text, groups, id=name, place=f"{path}, line {number}")
        set_sentences(doc, [unit[:2] for unit in paragraphs[: bool(title)] + elements])
        yield doc


def _sentences(record: dict[str, Any], space: str) -> list[tuple[str, str, int]]:
    for field in ("sents", "labels", "pid"):
        if not isinstance(record.get(field), list):
            raise ValueError(
                f"`{field}` is missing or not a list. Give one item for each sentence."
            )
    sentences, labels, paragraphs = record["sents"], record["labels"], record["pid"]
    if not len(sentences) == len(labels) == len(paragraphs):
        raise ValueError(
            f"{len(sentences)} sentences, {len(labels)} labels and {len(paragraphs)} paragraph "
            "numbers. Give one label and one `pid` for each sentence."
        )
    if not all(isinstance(label, str) and label.strip() for label in labels):
        raise ValueError("a label is empty or not text. Use `Other` for none.")
    if not all(isinstance(paragraph, int) for paragraph in paragraphs):
        raise ValueError("`pid` must hold whole numbers. Count paragraphs from 1.")
    texts = [_joined(sentence, space) for sentence in sentences]
    if not texts or not all(texts):
        raise ValueError("the essay or one of its sentences is empty. Remove it.")
    return list(zip(texts, map(str.strip, labels), paragraphs, strict=True))


def _joined(words: Any, space: str) -> str:
    if isinstance(words, list) and all(isinstance(word, str) for word in words):
        return space.join(words).strip()
    if not isinstance(words, str):
        raise ValueError(f"{words!r} is no sentence. Give text or a list of words.")
    return words.strip()
