"""Eight-bit matrix products for a transformer on a CPU.

Torch's plain dynamic quantization uses one scale for a whole batch, and XLM-R's few huge
activations then round all the others away. Here each input channel is first evened out
against its weights, and each row gets a scale of its own.
"""

import copy
import warnings
from typing import TypeGuard

import torch
from thinc.api import Model
from torch import Tensor, nn

from ..torch_layer import module_of

_SMALLEST = 256


class Int8Linear(nn.Module):
    """Runs its first batch in full precision, to learn the size of each channel."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.linear = linear
        self.quantized: nn.Module | None = None

    def forward(self, inputs: Tensor) -> Tensor:
        if self.quantized is None:
            self._quantize(inputs.flatten(0, -2))
            return self.linear(inputs)
        inputs = inputs * self.evening
        scales = inputs.abs().amax(dim=-1, keepdim=True).clamp_(min=1e-6)
        outputs = self.quantized(inputs.div_(scales)).mul_(scales)
        return outputs if self.linear.bias is None else outputs.add_(self.linear.bias)

    def _quantize(self, sample: Tensor) -> None:
        weights = self.linear.weight.detach()
        sizes = sample.abs().amax(dim=0)
        self.evening = (weights.abs().amax(dim=0) / sizes.clamp(min=sizes.median() + 1e-6)).sqrt()
        evened = nn.Linear(weights.shape[1], weights.shape[0], bias=False)
        evened.weight.data = weights / self.evening.clamp(min=1e-9)
        with warnings.catch_warnings(action="ignore"):
            settings = {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
            self.quantized = torch.ao.quantization.quantize_dynamic(nn.Sequential(evened), settings)


def int8_copy(layers: nn.ModuleList) -> nn.ModuleList:
    """A copy that can only predict. The original can still be saved and trained."""
    swaps = {id(module): Int8Linear(module) for module in layers.modules() if _is_large(module)}
    return copy.deepcopy(layers, swaps)


def use_int8(model: Model) -> None:
    """Swap the large linear layers of a model's torch modules. It can then only predict."""
    for layer in model.walk():
        for parent in list(module_of(layer).modules()) if layer.shims else []:
            for name, child in parent.named_children():
                if _is_large(child):
                    setattr(parent, name, Int8Linear(child))


def _is_large(module: nn.Module) -> TypeGuard[nn.Linear]:
    return isinstance(module, nn.Linear) and min(module.weight.shape) >= _SMALLEST
