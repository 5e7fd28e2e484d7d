"""The raw text that is timed, taken from the converted corpora."""

import random
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from scripts.data.raw_texts import read_raw_text


@cache
def corpus_texts(folder: Path) -> list[str]:
    """A language's unlabelled texts, or else those of its training split, in a fixed order."""
    unlabelled = [folder / name for name in ("raw.jsonl", "unseen.jsonl")]
    paths = [path for path in unlabelled if path.exists()] or [folder / "train.spacy"]
    texts = [text for source in read_raw_text(paths) for text in source]
    return random.Random(0).sample(texts, len(texts))


def word_count(text: str, lang: str) -> int:
    """Words between white space. In Chinese, each character is one."""
    return sum(map(len, text.split())) if lang == "zh" else len(text.split())


def first_words(texts: Iterable[str], lang: str, words: int) -> list[str]:
    """The first texts, until they hold that many words."""
    taken = []
    for text in texts:
        taken.append(text)
        words -= word_count(text, lang)
        if words <= 0:
            break
    return taken
