"""The segmenter's model, and what the columns of its output mean.

Two things are scored. For each word: does an EDU start here? For each start: does it
interrupt the EDU before it, and if so, at which later word does that host resume? The
second scores the interruption as a whole span, so it can weigh both of its ends.
"""

from collections.abc import Callable

import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Linear, Model, normal_init
from thinc.types import Floats2d
from torch import Tensor

from ..tok2vec import Tok2Vec, output_width, split_rows

_START, _RESUME = 0, 1
# How much a start favours interruptions that hold 1, 2, 3 or more EDUs, and of each length.
_BY_COUNT = slice(2, 6)
_BY_LENGTH = slice(6, 14)
_LENGTH_BANDS = (2, 3, 5, 8, 12, 18, 28)
# The remaining columns are a query and a key, which pair a start with a resumption.
_PAIRING = 14
# Both events are rare. Starting from these logits spares a fresh model learning that.
_START_PRIOR, _RESUME_PRIOR = -1.5, -6.0

EduModel = Model[list[Doc], Floats2d]


@registry.architectures("spacy_discourse.EduTagger.v1")
def build_edu_tagger(tok2vec: Tok2Vec, pairing_width: int = 16) -> EduModel:
    """Docs -> (tokens of all Docs, columns)."""
    columns = _PAIRING + 2 * pairing_width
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


def resumption_logits(
    outputs: Tensor, starts: Tensor, limits: Tensor, allowed: Tensor, reach: int
) -> Tensor:
    """(starts, 1 + reach): column 0 is no interruption, column k a host resuming k words on.

    starts: sorted word numbers. limits: the end of each one's paragraph.
    allowed: (words), where a host may resume.
    """
    distances = torch.arange(1, reach + 1, device=outputs.device)
    candidates = starts[:, None] + distances
    inside = candidates < limits[:, None]
    candidates = candidates.clamp(max=len(outputs) - 1)
    own = outputs[starts]
    queries, keys = own[:, _PAIRING:].chunk(2, dim=1)[0], outputs[:, _PAIRING:].chunk(2, dim=1)[1]
    ahead = keys.index_select(0, candidates.flatten()).view(*candidates.shape, keys.shape[1])
    pairing = (ahead * queries[:, None]).sum(dim=2) / keys.shape[1] ** 0.5
    own_rank = torch.arange(len(starts), device=outputs.device)[:, None]
    further_edus = (torch.searchsorted(starts, candidates) - own_rank - 1).clamp(0, 3)
    bands = torch.bucketize(distances, torch.tensor(_LENGTH_BANDS, device=outputs.device))
    logits = (
        outputs[:, _RESUME][candidates]
        + own[:, _BY_COUNT].gather(1, further_edus)
        + own[:, _BY_LENGTH][:, bands]
        + pairing
        + _RESUME_PRIOR
    )
    logits = logits.masked_fill(~(inside & allowed[candidates]), -1e4)
    return torch.cat([logits.new_zeros(len(starts), 1), logits], dim=1)


def _small_init(ops: object, shape: tuple[int, int]) -> Floats2d:
    return 0.3 * normal_init(ops, shape)  # type: ignore[arg-type, return-value]


def _init(model: EduModel, X: list[Doc] | None = None, Y: object = None) -> None:
    tok2vec, output = model.layers
    output.set_dim("nI", output_width(tok2vec, X), force=True)
    output.initialize()


def _forward(model: EduModel, docs: list[Doc], is_train: bool) -> tuple[Floats2d, Callable]:
    tok2vec, output = model.layers
    vectors, backprop_tok2vec = tok2vec(docs, is_train)
    scores, backprop_output = output(model.ops.flatten(vectors), is_train)

    def backprop(d_scores: Floats2d) -> list[Doc]:
        d_vectors = backprop_output(d_scores)
        return backprop_tok2vec(split_rows(model, d_vectors, [len(doc) for doc in docs]))

    return scores, backprop
