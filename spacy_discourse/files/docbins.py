"""Reading and writing spaCy's DocBin files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import srsly.msgpack
from spacy.tokens import Doc, DocBin
from spacy.training.corpus import walk_corpus
from spacy.vocab import Vocab

from .atomic import open_atomically
from .sources import CorpusError


@contextmanager
def _known_codecs() -> Iterator[None]:
    """srsly searches all entry points for each span group, which is most of a DocBin's time."""
    found = (getattr(srsly.msgpack, f"msgpack_{x}", None) for x in ("encoders", "decoders"))
    searching = [codecs for codecs in found if codecs is not None and codecs.entry_points]
    for codecs in searching:
        for name, codec in codecs.get_all().items():
            codecs.register(name, func=codec)
        codecs.entry_points = False
    try:
        yield
    finally:
        for codecs in searching:
            codecs.entry_points = True


@_known_codecs()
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


@_known_codecs()
def save_docs(docs: Sequence[Doc], path: Path) -> None:
    """Write a DocBin. An interruption leaves no half file."""
    with open_atomically(path) as file:
        file.write(DocBin(docs=docs, store_user_data=True).to_bytes())
