"""Running an encoder over windows, at the precision and in the batches that suit the device."""

import copy
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any, Literal

import torch
from torch import Tensor, nn

from ..torch_layer import has_fast_bfloat16
from .packed_rows import allow_packing, encode_packed, takes_packed_rows

Precision = Literal["float32", "bfloat16", "int8"]

# A call costs as much as this many padded pieces on a CPU, and far more on a GPU.
_FREE_PADDING, _FREE_PADDING_ON_GPU = 64, 8192
_MOST_PIECES = 16_384


def with_modules(encoder: nn.Module, replacements: Mapping[Any, nn.Module]) -> nn.Module:
    """A copy that has other modules in some places, and shares every other weight."""
    shared = {id(x): x for x in chain(encoder.parameters(), encoder.buffers())}
    return copy.deepcopy(encoder, shared | {id(old): new for old, new in replacements.items()})


def in_bfloat16(encoder: Any) -> Any:
    """A copy for a CPU with 16-bit instructions. Autocast would round the weights at each call."""
    if encoder.device.type != "cpu" or not has_fast_bfloat16():
        return encoder
    linears = [x for x in encoder.modules() if isinstance(x, nn.Linear)]
    rounded: Any = with_modules(encoder, {x: copy.deepcopy(x).bfloat16() for x in linears})
    allow_packing(rounded)
    return rounded


def encode(encoder: Any, windows: Sequence[list[int]], precision: Precision) -> list[Tensor]:
    """Each window's (pieces, width) states."""
    device = encoder.device
    if precision == "int8" and device.type == "cpu":
        return _encode_each_alone(encoder, windows)
    is_fast = has_fast_bfloat16() if device.type == "cpu" else device.type == "cuda"
    states: dict[int, Tensor] = {}
    free_padding = _FREE_PADDING if device.type == "cpu" else _FREE_PADDING_ON_GPU
    with torch.autocast(device.type, torch.bfloat16, enabled=precision == "bfloat16" and is_fast):
        if takes_packed_rows(encoder):
            return encode_packed(encoder, windows)
        for group in _similar_lengths(windows, free_padding):
            longest, filler = len(windows[group[0]]), encoder.config.pad_token_id or 0
            rows = [windows[index] + [filler] * (longest - len(windows[index])) for index in group]
            real = torch.arange(longest) < torch.tensor([[len(windows[x])] for x in group])
            found = encoder(torch.tensor(rows).to(device), attention_mask=real.to(device))
            states.update(zip(group, found.last_hidden_state.float().unbind(), strict=True))
    return [states[index][: len(window)] for index, window in enumerate(windows)]


def _encode_each_alone(encoder: Any, windows: Sequence[list[int]]) -> list[Tensor]:
    """One window to a thread. Rounding to eight bits would magnify any effect of the batch."""

    def encode_one(window: list[int]) -> Tensor:
        with torch.no_grad():
            return encoder(torch.tensor([window])).last_hidden_state[0]

    threads = torch.get_num_threads()
    if threads == 1:
        return list(map(encode_one, windows))
    try:
        with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            return list(pool.map(encode_one, windows))
    finally:
        # The workers' setting would otherwise be that of every thread started later.
        torch.set_num_threads(threads)


def _similar_lengths(windows: Sequence[list[int]], free_padding: int) -> list[list[int]]:
    groups: list[list[int]] = []
    longest = padding = 0
    for index in sorted(range(len(windows)), key=lambda index: -len(windows[index])):
        padding += longest - len(windows[index])
        if not groups or padding > free_padding or longest * len(groups[-1]) >= _MOST_PIECES:
            groups.append([])
            longest, padding = len(windows[index]), 0
        groups[-1].append(index)
    return groups
