"""Raw text from .txt files, .jsonl(.gz) files with a `text` field, DocBins, or folders."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import srsly
from spacy.vocab import Vocab

from spacy_discourse.arabic.normalization import fold
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.files.sources import CorpusError, read_json_lines, read_text
from spacy_discourse.layout.characters import HAN

# Texts that share a run of this many words are taken to be the same text.
_SHARED_RUN = 8
# A shorter text, such as a greeting, is found inside others by chance.
_SHORTEST_QUOTED = 5
# Chinese has no spaces, so up to two characters count as a word.
_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\s{HAN}]+")


class HeldOut:
    """`text in held_out` if it shares a run of words with one of these, or all of a short one."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.runs: set[tuple[str, ...]] = set()
        # By their first two words.
        self.short: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
        for words in map(_words, texts):
            self.runs.update(_runs(words, _SHARED_RUN))
            if len(words) < _SHARED_RUN:
                self.short.setdefault(words[:2], []).append(words)

    def __contains__(self, text: str) -> bool:
        words = _words(text)
        if not self.runs.isdisjoint(_runs(words, _SHARED_RUN)):
            return True
        return words in self.short.get(words[:2], ()) or any(
            len(short) >= _SHORTEST_QUOTED and words[at : at + len(short)] == short
            for at, pair in enumerate(_runs(words, 2))
            if pair in self.short
            for short in self.short[pair]
        )


def held_out_by(corpus: Path) -> HeldOut:
    """What a converted corpus keeps for dev and test."""
    patterns = ("**/dev.spacy", "**/test.spacy", "*/dev/*.spacy", "*/test/*.spacy", "unseen.jsonl")
    files = (file for pattern in patterns for file in corpus.glob(pattern))
    return HeldOut(text for file in files for text in _read_texts(file))


def read_raw_text(paths: Sequence[Path]) -> list[list[str]]:
    """Each file's texts."""
    sources = [list(_read_texts(file)) for path in paths for file in _text_files(path)]
    if not any(sources):
        raise CorpusError(paths[0], None, "no text is left to use. Give .txt or .jsonl files.")
    return sources


def _text_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("*") if file.is_file())
    tables = [file for file in files if file.name.endswith((".jsonl", ".jsonl.gz"))]
    # A .txt beside JSONL files is a note on their source.
    return tables or [file for file in files if file.suffix.lower() == ".txt"]


def _read_texts(path: Path) -> Iterator[str]:
    if path.suffix == ".spacy":
        yield from (doc.text for doc in load_docs(path, Vocab()))
        return
    if not path.name.endswith((".jsonl", ".jsonl.gz")):
        yield read_text(path)
        return
    if not path.exists():
        raise CorpusError(path, None, "no such file. Check the path.")
    zipped = path.suffix == ".gz"
    for number, record in (
        enumerate(srsly.read_gzip_jsonl(path), 1) if zipped else read_json_lines(path)
    ):
        if not isinstance(record, dict) or not isinstance(record.get("text"), str):
            raise CorpusError(path, number, "there is no `text` field. Add one to each record.")
        yield record["text"]


def _words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_letters, _WORD.findall(text))))


def _runs(words: tuple[str, ...], size: int) -> Iterable[tuple[str, ...]]:
    return zip(*(words[skip:] for skip in range(size)), strict=False)


@cache
def _letters(word: str) -> str:
    return "".join(filter(str.isalpha, fold(word)))
