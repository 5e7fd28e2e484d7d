"""Thinc layers around torch modules: safe in threads, and saved without pickle."""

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
from torch.nn.utils import parameters_to_vector


class Module(torch.nn.Module):
    """A module that remembers what it took from the data, such as the number of labels.

    spaCy loads a component without initializing it, so those `sizes` are saved with the weights.
    All other settings come from the config.
    """

    def __init__(self, **sizes: Any) -> None:
        super().__init__()
        self.sizes = sizes


class _Shim(PyTorchShim):
    def __init__(self, build: Callable[..., Module], rate: float) -> None:
        super().__init__(None, serialize_model=_serialize, deserialize_model=partial(_load, build))
        self.build = build
        self.rate = rate

    def predict(self, inputs: ArgsKwargs) -> Any:
        """Thinc's own ends by turning dropout on, under any other thread that is predicting."""
        if self._model.training:
            self._model.eval()
        with torch.no_grad():
            return self._model(*inputs.args, **inputs.kwargs)

    def finish_update(self, optimizer: Optimizer) -> None:
        """One step for all the weights, in place.

        Thinc's own waits for the GPU at each tensor, and wraps it in a view that is never freed.
        """
        weights = list(self._model.parameters())
        if all(weight.grad is None for weight in weights):
            return
        with torch.no_grad():
            gradients = [torch.zeros_like(x) if x.grad is None else x.grad for x in weights]
            arrays: Any = [torch2xp(parameters_to_vector(x)) for x in (weights, gradients)]
            updated, _ = optimizer((self.id, "weights"), *arrays, lr_scale=self.rate)
            parts = xp2torch(updated, device=self.device).split([x.numel() for x in weights])
            for weight, part in zip(weights, parts, strict=True):
                weight.copy_(part.view_as(weight))
                weight.grad = None


def torch_layer(build: Callable[..., Module], rate: float = 1.0) -> Model[tuple, Floats2d]:
    """A layer from a tuple of arguments to one array. `build_module` gives it its module.

    `build` makes the module from its sizes. The gradient that the layer returns is that of its
    first argument, if that is an array of floats. It learns at `rate` times the optimizer's rate.
    """
    layer = PyTorchWrapper_v3(cast(Any, None), convert_inputs=_convert_inputs)
    layer.shims[0] = _Shim(build, rate)
    return layer


def build_module(layer: Model, **sizes: Any) -> Any:
    shim: Any = layer.shims[0]
    shim._model = _placed(shim.build(**sizes))
    return shim._model


def module_of(layer: Model) -> Any:
    return cast(Any, layer.shims[0])._model


def round_to_half_precision(model: Model) -> None:
    """Round the weights of our own layers to 16 bits, which halves their saved size."""
    for layer in model.walk():
        if layer.shims and isinstance(module := module_of(layer), Module):
            module.half().float()


def has_fast_bfloat16() -> bool:
    """Without the processor's own instructions, 16 bits are slower than 32."""
    return bool(torch.cpu._is_avx512_bf16_supported())


def _placed(module: Module) -> Module:
    """In 32 bits whatever the program's default. Apple's GPUs lack kernels that these use."""
    device = get_torch_default_device()
    return module.float().to("cpu" if device.type == "mps" else device).eval()


def _convert_inputs(model: Model, inputs: tuple, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    weight = next(module_of(model).parameters(), None)
    device = get_torch_default_device() if weight is None else weight.device
    arguments = [
        xp2torch(value, device=device) if hasattr(value, "shape") else value for value in inputs
    ]
    first = arguments[0]
    differentiable = is_train and torch.is_tensor(first) and first.is_floating_point()
    if differentiable:
        first.requires_grad_()

    def convert_gradient(gradients: ArgsKwargs) -> Any:
        return torch2xp(gradients.args[0]) if differentiable else None

    return ArgsKwargs(args=tuple(arguments), kwargs={}), convert_gradient


def _serialize(module: Module | None) -> bytes:
    if module is None:
        return b""
    tensors = {name: _narrowed(value.cpu()) for name, value in module.state_dict().items()}
    return srsly.msgpack_dumps({"sizes": module.sizes, "weights": safetensors.torch.save(tensors)})


def _narrowed(tensor: torch.Tensor) -> torch.Tensor:
    """The tensor in 16 bits, if that loses nothing."""
    if tensor.is_floating_point() and torch.equal(tensor.half().float(), tensor):
        tensor = tensor.half()
    return tensor.contiguous()


def _load(
    build: Callable[..., Module], previous: Module | None, data: bytes, device: torch.device
) -> Module | None:
    """Raises if the saved tensors' names or shapes are not those that the config builds."""
    if not data:
        return None
    saved = srsly.msgpack_loads(data)
    # Loading must not disturb the random state of a training run.
    with torch.random.fork_rng(devices=[]):
        module = build(**saved["sizes"])
    module.load_state_dict(safetensors.torch.load(saved["weights"]))
    return _placed(module)
