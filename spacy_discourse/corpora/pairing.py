"""Finding the same texts in several DocBins, whatever their order and their tokens."""

from collections import defaultdict, deque
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.vocab import Vocab

from .reader import load_docs
from .sources import CorpusError

_EXCERPT = 20


class Entry(NamedTuple):
    """A Doc, and where it stands."""

    path: Path
    number: int
    doc: Doc
    text: str

    @property
    def name(self) -> str:
        given = self.doc.user_data.get("id")
        return f"Doc {self.number}" + (f" ({given})" if given else "")


def pair_docs(paths: Sequence[Path]) -> list[list[Entry]]:
    """For each text that is not blank, its Doc in each file. Repeats pair up in order."""
    first, *others = map(_read, paths)
    partners = [_partners(first, other) for other in others]
    return [list(entries) for entries in zip(first, *partners, strict=True)]


def shared_groups(
    texts: Sequence[Sequence[Entry]], keys: Sequence[str]
) -> dict[str, list[list[Doc]]]:
    """For each key that every file uses, the Docs of the texts that have its span group."""
    files = list(zip(*texts, strict=True))
    used = [[key for key in keys if any(x.doc.spans.get(key) for x in file)] for file in files]
    shared = list(keys)
    for file, own in zip(files, used, strict=True):
        if not set(shared) & set(own):
            raise CorpusError(
                file[0].path,
                None,
                f"no Doc has spans under {' or '.join(map(repr, shared))}. "
                "Compare files with the same kind of labels, or give --spans-key.",
            )
        shared = [key for key in shared if key in own]
    groups: dict[str, list[list[Doc]]] = {key: [] for key in shared}
    for key in shared:
        for entries in texts:
            lacking = [entry for entry in entries if key not in entry.doc.spans]
            if not lacking:
                groups[key].append([entry.doc for entry in entries])
            elif len(lacking) < len(entries):
                problem = f"{lacking[0].name} has no {key!r}. Label it, or drop it from every file."
                raise CorpusError(lacking[0].path, None, problem)
    return groups


def _read(path: Path) -> list[Entry]:
    docs = enumerate(load_docs(path, Vocab()), start=1)
    entries = [Entry(path, number, doc, text) for number, doc in docs if (text := doc.text).strip()]
    if not entries:
        raise CorpusError(path, None, "no Doc with text. Give a labelled .spacy file.")
    return entries


def _partners(entries: list[Entry], others: list[Entry]) -> list[Entry]:
    waiting: dict[str, deque[Entry]] = defaultdict(deque)
    for other in others:
        waiting[other.text].append(other)
    partners, unmatched = [], []
    for entry in entries:
        if waiting[entry.text]:
            partners.append(waiting[entry.text].popleft())
        else:
            unmatched.append(entry)
    spare = [other for queue in waiting.values() for other in queue]
    if unmatched and spare:
        raise _difference(unmatched[0], spare)
    for extra, file in ((unmatched, others[0].path), (spare, entries[0].path)):
        if extra:
            more = f", nor are {len(extra) - 1} more" if len(extra) > 1 else ""
            problem = f"{extra[0].name} is not in {file}{more}. Give files with the same texts."
            raise CorpusError(extra[0].path, None, problem)
    return partners


def _difference(entry: Entry, candidates: list[Entry]) -> CorpusError:
    def shared_start(other: Entry) -> int:
        return len(commonprefix([entry.text, other.text]))

    given = entry.doc.user_data.get("id")
    namesakes = [other for other in candidates if given and other.doc.user_data.get("id") == given]
    nearest = max(namesakes or candidates, key=shared_start)
    offset = shared_start(nearest)
    here, there = (
        repr(text[offset : offset + _EXCERPT]) if text[offset:] else "the end"
        for text in (entry.text, nearest.text)
    )
    return CorpusError(
        entry.path,
        None,
        f"{entry.name} is not in {nearest.path}. The nearest there, {nearest.name}, differs at "
        f"character {offset + 1}: {here} here, {there} there. "
        "Label the same texts, with the same white space.",
    )
