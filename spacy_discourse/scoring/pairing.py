"""Finding the same texts in several DocBins, whatever their order, tokens and white space."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..annotations import Unit, units_of
from ..files.docbins import load_docs
from ..files.sources import CorpusError
from ..layout.tokens import make_reference

_EXCERPT = 20


class Entry(NamedTuple):
    """A Doc, and where it stands. `letters` is its text without white space."""

    path: Path
    number: int
    doc: Doc
    letters: str

    @property
    def name(self) -> str:
        given = self.doc.user_data.get("id")
        return f"Doc {self.number}" + (f" ({given})" if given else "")


def pair_docs(paths: Sequence[Path]) -> list[list[Entry]]:
    """For each text that is not blank, its Doc in each file. Repeats pair up in order.

    All are spaced as in the first file, so that their offsets can be compared.
    """
    first, *others = map(_read, paths)
    partners = [_partners(first, other) for other in others]
    nlp = Language()
    return [
        [entry, *(other._replace(doc=_respace(other.doc, entry.doc.text, nlp)) for other in rest)]
        for entry, *rest in zip(first, *partners, strict=True)
    ]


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
    entries = [Entry(path, number, doc, "".join(doc.text.split())) for number, doc in docs]
    entries = [entry for entry in entries if entry.letters]
    if not entries:
        raise CorpusError(path, None, "no Doc with text. Give a labelled .spacy file.")
    return entries


def _partners(entries: list[Entry], others: list[Entry]) -> list[Entry]:
    waiting: dict[str, deque[Entry]] = defaultdict(deque)
    for other in others:
        waiting[other.letters].append(other)
    partners, unmatched = [], []
    for entry in entries:
        if waiting[entry.letters]:
            partners.append(waiting[entry.letters].popleft())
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
        return len(commonprefix([entry.letters, other.letters]))

    given = entry.doc.user_data.get("id")
    namesakes = [other for other in candidates if given and other.doc.user_data.get("id") == given]
    nearest = max(namesakes or candidates, key=shared_start)
    texts = entry.doc.text, nearest.doc.text
    offsets = [[*_letter_offsets(text), len(text)][shared_start(nearest)] for text in texts]
    here, there = (
        repr(text[offset : offset + _EXCERPT]) if text[offset:] else "the end"
        for text, offset in zip(texts, offsets, strict=True)
    )
    remedy = "Label the same texts."
    if normalize("NFC", entry.letters) == normalize("NFC", nearest.letters):
        remedy = "They look alike, but compose their marks differently. Save both in Unicode NFC."
    return CorpusError(
        entry.path,
        None,
        f"{entry.name} is not in {nearest.path}. The nearest there, {nearest.name}, differs at "
        f"character {offsets[0] + 1}: {here} here, {there} there. {remedy}",
    )


def _letter_offsets(text: str) -> list[int]:
    return [offset for offset, character in enumerate(text) if not character.isspace()]


def _respace(doc: Doc, text: str, nlp: Language) -> Doc:
    """The Doc's spans on a text that has the same letters. A table loses blank lines, say."""
    if (own := doc.text) == text:
        return doc
    old, new = _letter_offsets(own), _letter_offsets(text)
    groups: dict[str, list[Unit]] = {key: [] for key in doc.spans}
    for key, units in groups.items():
        for unit in units_of(doc.spans[key]):
            first, after = bisect_left(old, unit.start), bisect_left(old, unit.end)
            if first < after:
                units.append(Unit(new[first], new[after - 1] + 1, unit.label))
    return make_reference(nlp, text, groups)
