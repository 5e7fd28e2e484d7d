"""A linear-chain CRF over the labels of sentences or clauses."""

from typing import Any

import numpy
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from ..sequences import by_step

# The weights are stored smaller than they are used, so that they learn faster.
_SCALE = 3.0
_TINY = 1e-8


class Transitions(nn.Module):
    """Gives each unit's marginals, so that scores stay probabilities and rare labels can be
    weighted in the loss. Each kind of step, such as into a new paragraph, has its own weights.
    """

    def __init__(self, inputs: int, kinds: int = 2) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(kinds, inputs, inputs))

    def forward(self, logits: Tensor, kinds: Tensor, counts: list[int]) -> Tensor:
        """(units, labels) -> log-probabilities of the same shape. `kinds`: of the step to each."""
        emitted = logits.softmax(dim=1) + _TINY
        steps = embedding(kinds, (_SCALE * self.weights).exp().flatten(1))
        steps = steps.view(-1, *self.weights.shape[1:])
        # Each direction's matrices lead from a unit to the next one that it visits.
        ahead = emitted[:, :, None] * steps.roll(-1, 0)
        behind = (steps * emitted[:, None, :]).transpose(1, 2).flip(0)
        passed = _Messages.apply(torch.cat([ahead, behind]), [*counts, *reversed(counts)])
        marginals = emitted * passed[: len(logits)] * passed[len(logits) :].flip(0)
        return (marginals + _TINY**2).log().log_softmax(dim=1)


class _Messages(torch.autograd.Function):
    """The running products of each sequence's matrices, up to a factor.

    These are many tiny steps in a row, for which NumPy is several times faster than Torch. The
    factors get no gradient, because the marginals do not depend on them.
    """

    @staticmethod
    def forward(context: Any, matrices: Tensor, counts: list[int]) -> Tensor:
        rows, sizes = by_step(counts)
        grid = matrices.detach().cpu().numpy()[rows]
        messages = numpy.ones((len(grid), 1, grid.shape[2]), dtype=grid.dtype)
        totals = numpy.ones((len(grid), 1, 1), dtype=grid.dtype)
        firsts = numpy.cumsum([0, *sizes]).tolist()
        steps = [
            (slice(last, last + size), slice(first, first + size))
            for last, first, size in zip(firsts, firsts[1:], sizes[1:], strict=False)
        ]
        for before, now in steps:
            message = messages[before] @ grid[before]
            totals[now] = total = numpy.add.reduce(message, axis=2, keepdims=True)
            numpy.divide(message, total, out=messages[now])
        context.kept = rows, steps, grid, messages, totals
        return torch.from_numpy(messages[rows.argsort(), 0]).to(matrices.device)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        rows, steps, grid, messages, totals = context.kept
        d_messages = gradient.cpu().numpy()[rows][:, :, None]
        d_products = numpy.zeros_like(d_messages)
        for before, now in reversed(steps):
            d_products[before] = d_product = d_messages[now] / totals[now]
            d_messages[before] += grid[before] @ d_product
        d_grid = (d_products * messages).transpose(0, 2, 1)
        return torch.from_numpy(d_grid[rows.argsort()]).to(gradient.device), None
