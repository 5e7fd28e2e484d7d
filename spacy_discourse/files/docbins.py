"""Reading and writing spaCy's DocBin files."""

from collections.abc import Sequence
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.training.corpus import walk_corpus
from spacy.vocab import Vocab

from .atomic import open_atomically
from .sources import CorpusError


def load_docs(path: Path, vocab: Vocab) -> list[Doc]:
    """The Docs of a `.spacy` file, or of all those in a folder."""
    if not path.exists():
        raise CorpusError(path, None, "no such file. Make it with `spacy discourse convert`.")
    docs: list[Doc] = []
    for file in walk_corpus(path, ".spacy") if path.is_dir() else [path]:
        try:
            docs.extend(DocBin().from_disk(file).get_docs(vocab))
        except (ValueError, KeyError):
            raise CorpusError(
                file, None, "not a DocBin. Make one with `spacy discourse convert`."
            ) from None
    return docs


def save_docs(docs: Sequence[Doc], path: Path) -> None:
    """Write a DocBin. An interruption leaves no half file."""
    with open_atomically(path) as file:
        file.write(DocBin(docs=docs, store_user_data=True).to_bytes())
