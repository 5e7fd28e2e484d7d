"""An embedding layer that can start from a pretrained WordPiece table."""

import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy
import torch
from safetensors import safe_open
from spacy.attrs import IS_ALPHA, IS_STOP, LOWER
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d
from torch import Tensor, nn

from ..tok2vec import READS_TYPES, Tok2Vec
from ..torch_layer import Module, build_module, module_of, torch_layer
from .word_types import RowCache, embed_docs

_LONGEST_WORD = 40
_PLAIN_QUOTES = str.maketrans("‘’´", "'''")


@registry.architectures("spacy_discourse.PieceEmbed.v1")
def build_piece_embed(
    width: int = 96,
    table: str | None = None,
    rows: int = 20000,
    word_dropout: float = 0.15,
    topic_swap: float = 0.0,
    table_rate: float = 1.0,
) -> Tok2Vec:
    """`table` is a file made by scripts/train/cut_embeddings.py, and is read only to initialize.

    Without one, words are hashed into `rows` random vectors. In training, a share `topic_swap`
    of the content words that a Doc repeats are replaced by other content words, and the table
    learns at `table_rate` times the rate of the rest.
    """
    return Model(
        "piece_embed",
        partial(_forward, topic_swap),
        init=partial(_init, table, rows),
        layers=[torch_layer(partial(PieceTable, width, word_dropout), table_rate)],
        dims={"nO": width},
        attrs={READS_TYPES: True},
    )


def split_into_pieces(vocabulary: dict[str, int], word: str) -> list[int]:
    """WordPiece: the longest known piece each time. Unknown characters are skipped."""
    word = word[:_LONGEST_WORD].lower().replace("`", "'")
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", word.translate(_PLAIN_QUOTES))
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if word in vocabulary:
        return [vocabulary[word]]
    rows, start = [], 0
    while start < len(word):
        continues = start > 0 and word[start - 1 : start + 1].isalnum()
        for end in range(len(word), start, -1):
            if (piece := "##" * continues + word[start:end]) in vocabulary:
                rows.append(vocabulary[piece])
                break
        start = end
    return rows


def _piece_rows(vocabulary: dict[str, int], rows: int, word: str) -> list[list[int]]:
    if vocabulary:
        return [split_into_pieces(vocabulary, word)]
    return [[hash_string(word.lower()) % rows]]


def _init(table: str | None, rows: int, model: Tok2Vec, X: object = None, Y: object = None) -> None:
    width, pieces = model.get_dim("nO"), ""
    if not table:
        vectors = 0.1 * torch.randn(rows, width)
    elif not Path(table).is_file():
        raise ValueError(f"{table}: no such table. Make it with scripts/train/cut_embeddings.py.")
    else:
        with safe_open(table, framework="pt") as file:
            vectors, pieces = file.get_tensor("vectors"), file.metadata()["pieces"]
        if vectors.shape[1] < width:
            raise ValueError(f"{table} is only {vectors.shape[1]} wide. Lower `width`.")
    module = build_module(model.layers[0], rows=len(vectors), pieces=pieces)
    module.table.data.copy_(vectors[:, :width])


def swap_topic_words(docs: list[Doc], types: numpy.ndarray, rate: float) -> numpy.ndarray:
    """`types` numbers each token's word. A swapped word gets one stand-in throughout its Doc."""
    table = numpy.concatenate([doc.to_array([LOWER, IS_ALPHA, IS_STOP]) for doc in docs])
    owners = numpy.arange(len(docs), dtype="uint64").repeat([len(doc) for doc in docs])
    content = numpy.flatnonzero(table[:, 1] > table[:, 2])
    _, words, counts = numpy.unique(
        (table[:, 0] + owners)[content], return_inverse=True, return_counts=True
    )
    swapped = ((counts > 1) & (numpy.random.random(len(counts)) < rate))[words]
    stand_ins = numpy.random.permutation(types[content])[words]
    types = types.copy()
    types[content[swapped]] = stand_ins[swapped]
    return types


def _forward(
    topic_swap: float, model: Tok2Vec, docs: list[Doc], is_train: bool
) -> tuple[list[Floats2d], Callable]:
    def look_up(docs: list[Doc], dropout: float) -> tuple[numpy.ndarray, ...]:
        rows, sizes, types = module_of(model.layers[0]).cache(docs, dropout)
        if is_train and topic_swap:
            types = swap_topic_words(docs, types, topic_swap)
        return rows, sizes, types

    return embed_docs(model, look_up, docs, is_train)


class PieceTable(Module):
    """`pieces` names the rows, one a line, so that the vocabulary is saved with the weights."""

    def __init__(self, width: int, word_dropout: float, rows: int, pieces: str) -> None:
        super().__init__(rows=rows, pieces=pieces)
        self.word_dropout = word_dropout
        vocabulary = {piece: row for row, piece in enumerate(pieces.split("\n")) if piece}
        self.cache = RowCache(partial(_piece_rows, vocabulary, rows))
        self.table = nn.Parameter(torch.empty(rows, width))

    def forward(self, pieces: Tensor, sizes: Tensor, types: Tensor) -> Tensor:
        """The mean of each word type's pieces, for each token: (tokens, width)."""
        means = nn.functional.embedding_bag(pieces, self.table, sizes.cumsum(0) - sizes)
        vectors = means.index_select(0, types)
        if self.training and (rate := self.word_dropout):
            vectors = vectors * (torch.rand(len(types), 1, device=types.device) >= rate)
        return vectors
