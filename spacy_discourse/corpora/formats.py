"""The annotated formats that `spacy discourse convert` reads."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..files.sources import CorpusError
from .brackets import read_brackets
from .brat import read_brat
from .conllu import read_conllu
from .csv_labels import read_csv_labels
from .disa import read_disa
from .disrpt import read_disrpt
from .persuade import SPLITS, read_persuade

Reader = Callable[[Path, Language], Iterator[Doc]]

# Each format's reader, and the endings of its files in a folder.
FORMATS: dict[str, tuple[Reader, tuple[str, ...]]] = {
    "brackets": (read_brackets, (".txt",)),
    "disrpt": (read_disrpt, (".tok",)),
    "conllu": (read_conllu, (".conllu",)),
    "disa": (read_disa, (".json", ".jsonl")),
    "brat": (read_brat, (".ann",)),
    "persuade": (read_persuade, ()),
    "csv": (read_csv_labels, (".csv", ".tsv")),
}


def read_corpus(
    path: Path,
    source_format: str,
    nlp: Language,
    split: str | None = None,
    split_components: bool = False,
) -> list[Doc]:
    """The reference Docs of a file, or of a folder's files. `split` selects from PERSUADE."""
    if source_format not in FORMATS:
        raise ValueError(f"Unknown format {source_format!r}. Use one of: {', '.join(FORMATS)}.")
    reader, endings = FORMATS[source_format]
    if split is not None:
        if source_format != "persuade" or split not in SPLITS:
            raise ValueError(f"Only persuade has splits, and they are: {', '.join(SPLITS)}.")
        reader = partial(read_persuade, split=split)
    if split_components:
        if source_format != "brat":
            raise ValueError("Only brat has components to split. Leave out --split-components.")
        reader = partial(read_brat, split_components=True)
    files = [path]
    if path.is_dir() and endings:
        files = sorted(file for file in path.iterdir() if file.suffix.lower() in endings)
        # macOS puts a file of attributes beside each one that it copies to another system.
        files = [file for file in files if not file.name.startswith("._")]
    docs = [doc for file in files for doc in reader(file, nlp)]
    if not docs:
        raise CorpusError(path, None, f"no document in the {source_format} format. Check --from.")
    return docs
