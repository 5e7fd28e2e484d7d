"""Fixed vectors for a corpus's words: from a word2vec file, or from BERT's embedding table."""

import re
from collections.abc import Collection
from pathlib import Path

import numpy
import spacy
from safetensors import safe_open
from safetensors.numpy import save_file
from spacy.vectors import Vectors

from spacy_discourse.files.sources import CorpusError
from spacy_discourse.layout.characters import HAN
from spacy_discourse.models.embed.pieces import split_into_pieces

from .essays import Essays

WordVectors = dict[str, numpy.ndarray]

_INNER_HAN = re.compile(f"##[{HAN}]")


def corpus_words(essays: Essays) -> set[str]:
    examples = [*essays.train, *essays.dev, *essays.test]
    keys = numpy.unique(numpy.concatenate([eg.predicted.to_array("ORTH") for eg in examples]))
    return {essays.nlp.vocab.strings[key] for key in keys.tolist()}


def copy_character_rows(table: Path) -> None:
    """BERT reads each Chinese character as a word, so it never trained their `##` rows."""
    vectors, pieces = _read_table(table)
    rows = {piece: row for row, piece in enumerate(pieces)}
    sources = [
        rows.get(x[2:], row) if _INNER_HAN.fullmatch(x) else row for row, x in enumerate(pieces)
    ]
    save_file({"vectors": vectors[sources]}, table, {"pieces": "\n".join(pieces)})


def _read_table(table: Path) -> tuple[numpy.ndarray, list[str]]:
    with safe_open(table, framework="numpy") as file:
        return file.get_tensor("vectors"), file.metadata()["pieces"].split("\n")


def average_pieces(table: Path, words: Collection[str]) -> WordVectors:
    """Each word's mean word piece, in a table made by scripts/train/cut_embeddings.py."""
    vectors, pieces = _read_table(table)
    vocabulary = {piece: row for row, piece in enumerate(pieces)}
    rows = {word: split_into_pieces(vocabulary, word) for word in words}
    return {word: vectors[own].mean(axis=0) for word, own in rows.items() if own}


def read_package(name: str, words: Collection[str]) -> WordVectors:
    """From an installed spaCy pipeline. Only its vocabulary is loaded."""
    package = spacy.util.get_package_path(name)
    (folder,) = package.glob("*/vocab")
    vocab = spacy.vocab.Vocab().from_disk(folder, exclude=["lookups"])
    return {x: numpy.asarray(vocab.get_vector(x)) for x in words if vocab.has_vector(x)}


def read_word2vec(path: Path, words: Collection[str]) -> WordVectors:
    """Only the lines of `words` are parsed, because Tencent's file has millions."""
    wanted, found, width = {word.encode(): word for word in words}, {}, None
    try:
        lines = path.open("rb")
    except OSError as error:
        raise CorpusError(path, None, f"{error.strerror}. Check the path.") from None
    with lines:
        for number, line in enumerate(lines, start=1):
            fields = line.removeprefix(b"\xef\xbb\xbf").split(maxsplit=1)
            is_header = number == 1 and len(line.split()) == 2
            if is_header or not fields or fields[0] not in wanted:
                continue
            try:
                vector = numpy.array(line.split()[1:], dtype="float32")
            except ValueError:
                vector = numpy.array([])
            width = width or len(vector)
            if not width or len(vector) != width or not numpy.isfinite(vector).all():
                problem = f"not a word and {width or 'its'} numbers. Mend or remove the line."
                raise CorpusError(path, number, problem)
            found[wanted[fields[0]]] = vector
    if not found:
        problem = "no word of the corpus is here. Give word2vec's text format, unpacked, in UTF-8."
        raise CorpusError(path, None, problem)
    return found


def give_vectors(essays: Essays, vectors: WordVectors) -> None:
    """All get the same length, so that one learning rate suits every table."""
    words = sorted(vectors)
    table = numpy.stack([vectors[word] for word in words])
    table /= numpy.sqrt((table**2).mean(axis=1, keepdims=True)).clip(min=1e-9)
    strings = essays.nlp.vocab.strings
    keys = [strings.add(word) for word in words]
    essays.nlp.vocab.vectors = Vectors(strings=strings, data=table, keys=keys)
