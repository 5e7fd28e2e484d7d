"""Thinc layers around torch modules, saved without pickle."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

import safetensors.torch
import srsly
import torch
from thinc.api import (
    Model,
    Optimizer,
    PyTorchShim,
    PyTorchWrapper_v3,
    get_torch_default_device,
    torch2xp,
    xp2torch,
)
from thinc.types import ArgsKwargs, Floats2d


class Module(torch.nn.Module):
    """A module that remembers its arguments, so that its saved form can rebuild it.

    spaCy loads a component without initializing it, when sizes that depend on the
    data, such as the number of labels, are not yet known.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__()
        self.settings = settings


class _InPlaceShim(PyTorchShim):
    """Thinc's own update wraps each weight in one more view at every step. The views are never
    freed, and they scatter the heap so that a long run takes gigabytes.
    """

    rate = 1.0

    def finish_update(self, optimizer: Optimizer) -> None:
        for name, weight in self._model.named_parameters():
            if weight.grad is not None:
                arrays: Any = (torch2xp(weight.data), torch2xp(weight.grad))
                updated, _ = optimizer((self.id, name), *arrays, lr_scale=self.rate)
                weight.data.copy_(xp2torch(updated, device=weight.device))
                weight.grad.zero_()


def torch_layer(module_class: type[Module], rate: float = 1.0) -> Model[tuple, Floats2d]:
    """A layer from a tuple of arguments to one array. `build_module` gives it its module.

    The gradient that it returns is that of its first argument, if that is an array of floats.
    It learns at `rate` times the optimizer's rate.
    """
    layer = PyTorchWrapper_v3(cast(Any, None), convert_inputs=_convert_inputs)
    layer.shims[0] = shim = _InPlaceShim(
        None, serialize_model=_serialize, deserialize_model=partial(_deserialize, module_class)
    )
    shim.rate = rate
    return layer


def build_module(layer: Model, module: Module) -> None:
    cast(Any, layer.shims[0])._model = module.to(get_torch_default_device())


def module_of(layer: Model) -> Any:
    return cast(Any, layer.shims[0])._model


def round_to_half_precision(model: Model) -> None:
    """Round every torch weight to 16 bits, which halves the size of the saved model."""
    for layer in model.walk():
        if layer.shims and isinstance(module := module_of(layer), Module):
            module.half().float()


def _convert_inputs(model: Model, inputs: tuple, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    device = cast(Any, model.shims[0]).device
    arguments = [
        xp2torch(value, device=device) if hasattr(value, "dtype") else value for value in inputs
    ]
    differentiable = is_train and arguments[0].is_floating_point()
    arguments[0].requires_grad_(differentiable)

    def convert_gradient(gradients: ArgsKwargs) -> Any:
        return torch2xp(gradients.args[0]) if differentiable else None

    return ArgsKwargs(args=tuple(arguments), kwargs={}), convert_gradient


def _serialize(module: Module | None) -> bytes:
    if module is None:
        return b""
    tensors = {name: _narrowed(value.cpu()) for name, value in module.state_dict().items()}
    weights = safetensors.torch.save(tensors)
    return srsly.msgpack_dumps({"settings": module.settings, "weights": weights})


def _narrowed(tensor: torch.Tensor) -> torch.Tensor:
    """The tensor in 16 bits, if that loses nothing."""
    if tensor.is_floating_point() and torch.equal(tensor.half().float(), tensor):
        tensor = tensor.half()
    return tensor.contiguous()


def _deserialize(
    module_class: type[Module], previous: Module | None, data: bytes, device: torch.device
) -> Module | None:
    if not data:
        return None
    saved = srsly.msgpack_loads(data)
    # Loading must not disturb the random state of a training run.
    with torch.random.fork_rng(devices=[]):
        module = module_class(**saved["settings"])
    module.load_state_dict(safetensors.torch.load(saved["weights"]))
    return module.to(device)
