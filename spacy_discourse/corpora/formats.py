"""The annotated formats that `spacy discourse convert` and `train` read."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import ELEMENTS_KEY, OTHER, exact_spans
from ..files.docbins import load_docs
from ..files.sources import CorpusError
from .brackets import read_brackets
from .brat import read_brat
from .conllu import read_conllu
from .csv_labels import read_csv_labels
from .disa import read_disa
from .disrpt import read_disrpt
from .offset_records import read_json_records
from .offsets import read_offsets
from .persuade import SPLITS, read_persuade
from .rst import read_rs3

Reader = Callable[[Path, Language], Iterable[Doc]]


def _read_docbin(path: Path, nlp: Language) -> Iterator[Doc]:
    for number, doc in enumerate(load_docs(path, nlp.vocab), start=1):
        doc.user_data.setdefault("place", f"{path}, document {number}")
        yield doc


# Each format's reader, and the endings of its files in a folder.
FORMATS: dict[str, tuple[Reader, tuple[str, ...]]] = {
    "brackets": (read_brackets, (".txt",)),
    "disrpt": (read_disrpt, (".tok",)),
    "conllu": (read_conllu, (".conllu",)),
    "rs3": (read_rs3, (".rs3", ".rs4")),
    "offsets": (read_offsets, (".json", ".jsonl")),
    "disa": (read_disa, (".json", ".jsonl")),
    "brat": (read_brat, (".ann",)),
    "persuade": (read_persuade, ()),
    "csv": (read_csv_labels, (".csv", ".tsv")),
    "docbin": (_read_docbin, (".spacy",)),
}
_OTHER_NAMES = {
    "rs4": "rs3",
    **dict.fromkeys(("doccano", "prodigy", "label-studio", "jsonl"), "offsets"),
}
# A label is rare if it has fewer spans than this, and the commonest has several times as many.
_FEW_SPANS, _TIMES_COMMONER = 5, 3


def read_corpus(
    path: Path,
    source_format: str,
    nlp: Language,
    split: str | None = None,
    split_components: bool = False,
) -> list[Doc]:
    """The reference Docs of a file, or of a folder's files. `split` selects from PERSUADE.

    Each has `user_data["place"]`: its file and, where that holds several, its line.
    """
    name = _OTHER_NAMES.get(source_format, source_format)
    if name not in FORMATS:
        names = ", ".join([*FORMATS, *_OTHER_NAMES])
        raise ValueError(f"Unknown format {source_format!r}. Use one of: {names}.")
    reader, endings = FORMATS[name]
    if split is not None:
        if name != "persuade" or split not in SPLITS:
            raise ValueError(f"Only persuade has splits, and they are: {', '.join(SPLITS)}.")
        reader = partial(read_persuade, split=split)
    if split_components:
        if name != "brat":
            raise ValueError("Only brat has components to split. Leave out --split-components.")
        reader = partial(read_brat, split_components=True)
    docs = []
    for file in _files(path, endings) if endings else [path]:
        for doc in reader(file, nlp):
            doc.user_data.setdefault("place", str(file))
            docs.append(doc)
    if not docs:
        raise CorpusError(path, None, f"no document in the {source_format} format. Check --from.")
    return docs


def _files(path: Path, endings: tuple[str, ...]) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.iterdir() if file.suffix.lower() in endings)
    # macOS puts a file of attributes beside each one that it copies to another system.
    return [file for file in files if not file.name.startswith("._")]


def guess_format(path: Path) -> str:
    """The key in `FORMATS` for a file, or for a folder whose corpus files are of one kind."""
    endings = tuple(ending for _, own in FORMATS.values() for ending in own)
    found = {_file_format(file) for file in _files(path, endings)} - {None}
    # A folder of any format may have a README.txt, and brat's texts end in .txt too.
    names = sorted(map(str, found - {"brackets"} or found))
    if len(names) == 1:
        return names[0]
    if names:
        problem = f"it holds several formats ({', '.join(names)}). Give the files of one."
    else:
        known = ", ".join(dict.fromkeys(endings))
        problem = f"no labelled corpus. Give files that end in {known}, or convert with --from."
    raise CorpusError(path, None, problem)


def _file_format(file: Path) -> str | None:
    ending = file.suffix.lower()
    name = next((name for name, (_, own) in FORMATS.items() if ending in own), None)
    if name == "brackets" and file.with_suffix(".ann").is_file():
        return "brat"
    if name == "offsets":
        _, first = next(read_json_records(file), ("", None))
        return "disa" if isinstance(first, dict) and "sents" in first else name
    if name == "csv" and file.is_file():
        with file.open("rb") as stream:
            return "persuade" if b"discourse_type" in stream.read(1000) else name
    return name


def warn_of_rare_labels(docs: Iterable[Doc]) -> None:
    """Name each element label that has too few spans to learn from, as a misspelt one has."""
    places: dict[str, list[str]] = {}
    for doc in docs:
        for span in exact_spans(doc, ELEMENTS_KEY) or ():
            places.setdefault(span.label_, []).append(doc.user_data.get("place", ""))
    places.pop(OTHER, None)
    most = max(map(len, places.values()), default=0)
    for label, found in places.items():
        if len(found) < _FEW_SPANS and _TIMES_COMMONER * len(found) <= most:
            count = f"{len(found)} spans" if found[1:] else "1 span"
            warnings.warn(
                f"{'; '.join(dict.fromkeys(found))}: the label {label!r} is rare, with {count}. "
                "Check its spelling, label more of it, or merge it with another.",
                stacklevel=2,
            )
