"""Running windows end to end as one row, so that a CPU multiplies each weight once, unpadded."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad

# In these, every piece attends to its whole window, and positions count from this number.
_FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2}
_ATTENTION = "within_windows"
# A kernel is compiled for each new shape, so rows and windows come in few lengths.
_ROW_STEP, _WINDOW_STEP = 128, 32
# Up to this length, attention is as fast in 32 bits.
_SHORT_WINDOW = 96
_LONGEST_ROW = 2048


def allow_packing(encoder: Any) -> None:
    """Have this copy of an encoder take packed rows, if its kind can."""
    from transformers import AttentionInterface

    if encoder.config.model_type in _FIRST_POSITION:
        AttentionInterface.register(_ATTENTION, _attend_within_windows)
        encoder.set_attn_implementation(_ATTENTION)


def takes_packed_rows(encoder: Any) -> bool:
    return encoder.config._attn_implementation == _ATTENTION


def encode_packed(encoder: Any, windows: Sequence[list[int]]) -> list[Tensor]:
    """Each window's (pieces, width) states."""
    rows: list[list[list[int]]] = [[]]
    for window in windows:
        if sum(map(len, rows[-1])) + len(window) > _LONGEST_ROW:
            rows.append([])
        rows[-1].append(window)
    return [states for row in rows if row for states in _encode_row(encoder, row)]


def _encode_row(encoder: Any, windows: list[list[int]]) -> list[Tensor]:
    filler = [0] * (-sum(map(len, windows)) % _ROW_STEP or _ROW_STEP)
    pieces = torch.tensor([list(chain(*windows, filler))])
    lengths = [*map(len, windows), len(filler)]
    positions = torch.cat([*(torch.arange(x) for x in lengths[:-1]), torch.tensor(filler)])
    found = encoder(
        pieces,
        token_type_ids=torch.zeros_like(pieces),
        position_ids=positions[None] + _FIRST_POSITION[encoder.config.model_type],
        lengths=lengths,
    )
    return list(found.last_hidden_state[0].float().split(lengths)[:-1])


def _attend_within_windows(
    module: Any, query: Tensor, key: Tensor, value: Tensor, mask: None, **options: Any
) -> tuple[Tensor, None]:
    """From (1, heads, pieces, width) to (1, pieces, heads, width), as transformers asks."""
    parts = zip(*(x.split(options["lengths"], dim=2) for x in (query, key, value)), strict=True)
    attended = [_attend(q[0], k[0], v[0], options["scaling"]) for q, k, v in parts]
    return torch.cat([x.transpose(0, 1) for x in attended])[None], None


def _attend(query: Tensor, key: Tensor, value: Tensor, scale: float) -> Tensor:
    """Plain products: torch's fused kernel is half as fast in 16 bits."""
    length = query.shape[1]
    if length <= _SHORT_WINDOW:
        with torch.autocast("cpu", enabled=False):
            weights = (query.float() @ key.float().mT * scale).softmax(-1)
            return (weights @ value.float()).to(value.dtype)
    query, key, value = (pad(x, (0, 0, 0, -length % _WINDOW_STEP)) for x in (query, key, value))
    hidden = query.new_zeros(key.shape[1])
    hidden[length:] = -torch.inf
    return (torch.baddbmm(hidden, query * scale, key.mT).softmax(-1) @ value)[:, :length]
