"""Low-rank updates of a frozen encoder (LoRA; Hu et al. 2022)."""

import threading
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, linear

from ..torch_layer import Module
from .fetching import layer_stack
from .int8 import int8_copy
from .running import Precision, encode, in_bfloat16, with_modules
from .windows import Windows

_SCALE = 2.0
_preparing = threading.Lock()


def adapted_maps(encoder: nn.Module, adapted: int) -> list[nn.Linear]:
    """The linear maps of the highest `adapted` layers."""
    layers = layer_stack(encoder)[-adapted:]
    return [module for module in layers.modules() if isinstance(module, nn.Linear)]


class Adapter(Module):
    """Holds only the updates. The encoder never changes, and is an argument of each call.

    encoder: its `name`, its `layers`, how many are `adapted`, and its `fingerprint`.
    shapes: each adapted map's (outputs, inputs).
    """

    def __init__(
        self, precision: Precision, rank: int, encoder: dict[str, Any], shapes: list[list[int]]
    ) -> None:
        super().__init__(rank=rank, encoder=encoder, shapes=shapes)
        self.adapted, self.precision = encoder["adapted"], precision
        self.down = nn.ParameterList(
            torch.randn(rank, inputs) / (3 * inputs) ** 0.5 for _, inputs in shapes
        )
        self.up = nn.ParameterList(torch.zeros(outputs, rank) for outputs, _ in shapes)
        self._copies: dict[str, nn.Module] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_copies": {}}

    def _apply(self, *arguments: Any, **options: Any) -> Any:
        """Torch moves and rounds weights through this."""
        self._copies = {}
        return super()._apply(*arguments, **options)

    def forward(self, cut: Windows, holder: Any) -> Tensor:
        """(words, width): the mean of each word's pieces. `holder` has the encoder."""
        pieces = [window.pieces for window in cut.windows]
        if self.training:
            self._copies.pop("predicting", None)
            states = encode(self._copy("learning", self._learning, holder), pieces, "bfloat16")
        else:
            encoder = self._copy("predicting", self._predicting, holder)
            states = encode(encoder, pieces, self.precision)
        own = torch.cat([rows[x.own] for rows, x in zip(states, cut.windows, strict=True)])
        offsets = cut.counts.cumsum() - cut.counts
        rows = torch.from_numpy((cut.firsts - offsets).repeat(cut.counts))
        rows += torch.arange(len(rows))
        device = self.up[0].device
        return embedding_bag(rows.to(device), own.to(device), torch.from_numpy(offsets).to(device))

    def _copy(self, purpose: str, make: Callable[[Any], nn.Module], holder: Any) -> nn.Module:
        if purpose not in self._copies:
            with _preparing:
                if purpose not in self._copies:
                    self._copies[purpose] = make(holder)
        return self._copies[purpose]

    def _updates(self, holder: Any) -> zip:
        return zip(adapted_maps(holder.transformer, self.adapted), self.down, self.up, strict=True)

    def _learning(self, holder: Any) -> nn.Module:
        updated = {frozen: _Updated(frozen, down, up) for frozen, down, up in self._updates(holder)}
        encoder = in_bfloat16(with_modules(holder.transformer, updated)).eval()
        # Only between the maps: on a CPU, dropout of attention costs as much as the products.
        for name, module in layer_stack(encoder)[-self.adapted :].named_modules():
            if name.endswith("output.dropout"):
                module.train()
        return encoder

    def _predicting(self, holder: Any) -> nn.Module:
        """With the updates added to the weights, they cost nothing."""
        merged = {}
        for frozen, down, up in self._updates(holder):
            merged[frozen] = plain = with_modules(frozen, {})
            update = (up @ down).to(frozen.weight.device)
            plain.weight = nn.Parameter(
                update.mul_(_SCALE).add_(frozen.weight), requires_grad=False
            )
        encoder: Any = with_modules(holder.transformer, merged).eval()
        if self.precision == "int8" and encoder.device.type == "cpu":
            return int8_copy(
                encoder, (holder.tokenizer.cls_token_id, holder.tokenizer.sep_token_id)
            )
        return in_bfloat16(encoder) if self.precision == "bfloat16" else encoder


class _Updated(nn.Module):
    def __init__(self, frozen: nn.Linear, down: Tensor, up: Tensor) -> None:
        super().__init__()
        self.frozen, self.down, self.up = frozen, down, up

    def forward(self, inputs: Tensor) -> Tensor:
        # On Apple's GPUs only the encoder is on the device.
        down, up = self.down.to(inputs.device), self.up.to(inputs.device)
        rows = inputs.flatten(0, -2)
        if torch.is_autocast_enabled(rows.device.type):
            rows = rows.bfloat16()
        # In place, since a pass over the outputs costs a CPU more than the update does.
        outputs = self.frozen(rows).addmm_(linear(rows, down) * _SCALE, up.T.to(rows.dtype))
        return outputs.unflatten(0, inputs.shape[:-1])
