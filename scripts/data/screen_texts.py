"""Assignments, and writing that is no argument, in fixed splits."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import srsly

from .english_texts import read_english_documents
from .splits import ASSETS

Item = TypeVar("Item")

_PUBLIC = {"public news": "wikinews_*.csv", "public stories": "squality-*.jsonl"}
_PASSAGE_CHARACTERS = 1800


def take_split(items: Sequence[Item], split: str) -> list[Item]:
    """Of every ten items, two are test, one is dev, and the rest are train."""
    wanted = {"test": (0, 5), "dev": (1,), "train": (2, 3, 4, 6, 7, 8, 9)}[split]
    return [item for number, item in enumerate(items) if number % 10 in wanted]


def read_assignments(lang: str, split: str) -> list[str]:
    return [record["text"] for record in take_split(_written(f"assignments-{lang}"), split)]


def read_not_arguments(lang: str, split: str, texts: Path | None = None) -> dict[str, list[str]]:
    """By kind. `texts` is the folder of public English text, which adds news and stories."""
    kinds: dict[str, list[str]] = {}
    for record in _written(f"not-arguments-{lang}"):
        kinds.setdefault(record["kind"], []).append(record["text"])
    kinds = {kind: take_split(found, split) for kind, found in kinds.items()}
    for kind, pattern in _PUBLIC.items() if texts and lang == "en" else ():
        files = sorted(texts.glob(pattern))  # type: ignore[union-attr]
        documents = [document for file in files for document in read_english_documents(file)]
        kinds[kind] = [text for x in take_split(documents, split) for text in _passages(x)]
    return {kind: found for kind, found in kinds.items() if found}


def _written(name: str) -> list[Any]:
    return list(srsly.read_jsonl(ASSETS / "essays" / f"{name}.jsonl"))


def _passages(paragraphs: list[str]) -> Iterator[str]:
    """Stretches about as long as an essay."""
    text = ""
    for paragraph in paragraphs:
        text += paragraph + "\n"
        if len(text) >= _PASSAGE_CHARACTERS:
            yield text.strip()
            text = ""
    if len(text) >= _PASSAGE_CHARACTERS / 3:
        yield text.strip()
