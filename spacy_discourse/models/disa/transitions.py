"""A linear-chain CRF over sentence labels."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

# The weights are stored smaller than they are used, so that they learn faster.
_SCALE = 3.0
_TINY = 1e-8


class Transitions(nn.Module):
    """Gives each sentence's marginals, so that scores stay probabilities and rare labels can
    be weighted in the loss. A step into a new paragraph has weights of its own.
    """

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(2, inputs, inputs))

    def forward(self, logits: Tensor, places: Tensor, counts: list[int]) -> Tensor:
        """(sentences, labels) -> log-probabilities of the same shape."""
        emitted = logits.softmax(dim=1) + _TINY
        steps = (_SCALE * self.weights).exp()[(places[:, 2, 0] == 1).long()]
        # Each direction's matrices lead from a sentence to the next one that it visits.
        ahead = (emitted[:, :, None] * steps.roll(-1, 0)).split(counts)
        behind = (steps * emitted[:, None, :]).transpose(1, 2).split(counts)
        grid = pad_sequence([*ahead, *(own.flip(0) for own in behind)], padding_value=1.0)
        messages = [grid.new_ones(grid.shape[1], 1, grid.shape[2])]
        for matrices in grid[:-1].unbind():
            message = torch.bmm(messages[-1], matrices)
            messages.append(message / message.sum(dim=2, keepdim=True))
        passed = torch.stack(messages)[:, :, 0]
        essay = torch.arange(len(counts)).repeat_interleave(torch.tensor(counts)).to(logits.device)
        index, total = places[:, 0].long().unbind(dim=1)
        marginals = emitted * passed[index - 1, essay] * passed[total - index, essay + len(counts)]
        return (marginals + _TINY**2).log().log_softmax(dim=1)
