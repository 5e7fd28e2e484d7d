"""The segmenter's model, and what the columns of its output mean.

For each word: does an EDU start here, and does a sentence? For each start: does it
interrupt the EDU before it, and if so, at which later word does that host resume? That
scores the interruption as a whole span, so it can weigh both of its ends.
"""

from collections.abc import Callable
from typing import cast

import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Linear, Model, normal_init, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor
from torch.nn.functional import linear

from ..tok2vec import Tok2Vec, output_width, split_rows

_START, _RESUME, _SENTENCE = 0, 1, -1
# How much a start favours interruptions that hold 1, 2, 3 or more EDUs, and of each length.
_BY_COUNT = slice(2, 6)
_BY_LENGTH = slice(6, 14)
_LENGTH_BANDS = (2, 3, 5, 8, 12, 18, 28)
# From here to the last column are a query and a key, which pair a start with a resumption.
_PAIRING = 14
# These events are rare. Starting from these logits spares a fresh model learning that.
_START_PRIOR, _RESUME_PRIOR, _SENTENCE_PRIOR = -1.5, -6.0, -3.0
# Each start has a row of keys, so a long text's starts are scored in blocks.
_STARTS_AT_ONCE = 2048

EduModel = Model[list[Doc], Floats2d]


@registry.architectures("spacy_discourse.EduTagger.v1")
def build_edu_tagger(tok2vec: Tok2Vec, pairing_width: int = 16) -> EduModel:
    """Docs -> (tokens of all Docs, columns)."""
    columns = _PAIRING + 2 * pairing_width + 1
    return Model(
        "edu_tagger",
        _forward,
        init=_init,
        layers=[tok2vec, Linear(columns, init_W=_small_init)],
        refs={"tok2vec": tok2vec},
        dims={"nO": columns},
    )


def start_logits(outputs: Tensor) -> Tensor:
    """(words, columns) -> (words)"""
    return outputs[:, _START] + _START_PRIOR


def sentence_logits(outputs: Tensor) -> Tensor:
    """(words, columns) -> (words)"""
    return outputs[:, _SENTENCE] + _SENTENCE_PRIOR


def resumption_logits(
    outputs: Tensor, starts: Tensor, limits: Tensor, allowed: Tensor, reach: int
) -> Tensor:
    """(starts, 1 + reach): column 0 is no interruption, column k a host resuming k words on.

    starts: sorted word numbers. limits: the end of each one's paragraph.
    allowed: (words), where a host may resume.
    """
    distances = torch.arange(1, reach + 1, device=outputs.device)
    bands = torch.bucketize(distances, torch.tensor(_LENGTH_BANDS, device=outputs.device))
    queries, keys = outputs[:, _PAIRING:_SENTENCE].chunk(2, dim=1)
    keys, resumes = keys.contiguous(), outputs[:, _RESUME] + _RESUME_PRIOR
    starts_before = torch.bincount(starts + 1, minlength=len(outputs) + 1).cumsum(0)
    blocks = []
    for block, ends in zip(
        starts.split(_STARTS_AT_ONCE), limits.split(_STARTS_AT_ONCE), strict=True
    ):
        candidates = block[:, None] + distances
        inside = candidates < ends[:, None]
        candidates = candidates.clamp(max=len(outputs) - 1)
        cells, own = candidates.flatten(), outputs[block]
        ahead = keys.index_select(0, cells).view(*candidates.shape, keys.shape[1])
        further_edus = starts_before.index_select(0, cells).view_as(candidates)
        further_edus = (further_edus - starts_before[block + 1, None]).clamp(0, 3)
        logits = (
            resumes.index_select(0, cells).view_as(candidates)
            + own[:, _BY_COUNT].gather(1, further_edus)
            + own[:, _BY_LENGTH].index_select(1, bands)
            + (ahead * queries[block, None]).sum(dim=2) / keys.shape[1] ** 0.5
        )
        inside &= allowed.index_select(0, cells).view_as(candidates)
        blocks.append(logits.masked_fill(~inside, -1e4))
    return torch.nn.functional.pad(torch.cat(blocks), (1, 0))


def _small_init(ops: object, shape: tuple[int, int]) -> Floats2d:
    return 0.3 * normal_init(ops, shape)  # type: ignore[arg-type, return-value]


def _init(model: EduModel, X: list[Doc] | None = None, Y: object = None) -> None:
    tok2vec, output = model.layers
    output.set_dim("nI", output_width(tok2vec, X), force=True)
    output.initialize()


def _forward(model: EduModel, docs: list[Doc], is_train: bool) -> tuple[Floats2d, Callable]:
    tok2vec, output = model.layers
    vectors, backprop_tok2vec = tok2vec(docs, is_train)
    if not is_train:
        # Torch multiplies several times faster than Thinc's BLIS.
        arrays = model.ops.flatten(vectors), output.get_param("W"), output.get_param("b")
        return cast(Floats2d, torch2xp(linear(*map(xp2torch, arrays)))), lambda _: []
    scores, backprop_output = output(model.ops.flatten(vectors), is_train)

    def backprop(d_scores: Floats2d) -> list[Doc]:
        d_vectors = backprop_output(d_scores)
        return backprop_tok2vec(split_rows(model, d_vectors, [len(doc) for doc in docs]))

    return scores, backprop
