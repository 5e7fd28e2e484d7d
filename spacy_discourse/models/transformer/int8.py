"""Eight-bit matrix products for an encoder on a CPU, through ONNX Runtime.

Plain dynamic quantization has one scale for all of its input, and XLM-R's few huge activations
then round the others away. Here each channel is first evened out against its weights, and each
row gets a scale of its own.
"""

from typing import Any

import torch
from torch import Tensor, nn

from .fetching import layer_stack
from .running import with_modules

# The made-up text on which the layers measure their inputs.
_SAMPLE_PIECES = 126
# Processors without VNNI add two products in 16 bits, which larger weights would overflow.
_LARGEST_WEIGHT = 63


def int8_copy(encoder: Any, markers: tuple[int, int]) -> nn.Module:
    """A copy that can only predict. `markers` are the pieces that open and close a window."""
    linears = [x for x in layer_stack(encoder).modules() if isinstance(x, nn.Linear)]
    meters = {linear: _Meter(linear) for linear in linears}
    # A fixed sample makes every process round alike.
    sample = torch.randint(
        encoder.config.vocab_size,
        (1, min(_SAMPLE_PIECES + 2, encoder.config.max_position_embeddings - 2)),
        generator=torch.Generator().manual_seed(0),
    )
    sample[0, 0], sample[0, -1] = markers
    with torch.no_grad():
        with_modules(encoder, meters).eval()(sample)
        rounded = {linear: Int8Linear(linear, meter.sizes) for linear, meter in meters.items()}
    return with_modules(encoder, rounded).eval()


class _Meter(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.linear = linear

    def forward(self, inputs: Tensor) -> Tensor:
        self.sizes = inputs.flatten(0, -2).abs().amax(dim=0)
        return self.linear(inputs)


class Int8Linear(nn.Module):
    """`sizes` is how large each channel of the input gets."""

    def __init__(self, linear: nn.Linear, sizes: Tensor) -> None:
        super().__init__()
        weights = linear.weight.detach()
        evening = (weights.abs().amax(dim=0) / sizes.clamp(min=sizes.median() + 1e-6)).sqrt()
        weights = weights / evening.clamp(min=1e-9)
        scales = weights.abs().amax(dim=1).clamp(min=1e-12) / _LARGEST_WEIGHT
        self.session = _session(
            evening=evening,
            weights=(weights / scales[:, None]).round_().to(torch.int8).T,
            scales=scales,
            bias=torch.zeros_like(scales) if linear.bias is None else linear.bias.detach(),
            tiny=scales.new_tensor(1e-6),
        )

    def forward(self, inputs: Tensor) -> Tensor:
        (outputs,) = self.session.run(None, {"inputs": inputs.flatten(0, -2).numpy()})
        return torch.from_numpy(outputs).unflatten(0, inputs.shape[:-1])


def _session(**constants: Tensor) -> Any:
    import onnxruntime
    from onnx import TensorProto, helper, numpy_helper

    node, runtime = helper.make_node, "com.microsoft"
    nodes = [
        node("Mul", ["inputs", "evening"], ["evened"]),
        node("Abs", ["evened"], ["sizes"]),
        node("ReduceMax", ["sizes"], ["largest"], axes=[1]),
        node("Add", ["largest", "tiny"], ["row_scales"]),
        node("Div", ["evened", "row_scales"], ["rows"]),
        node("DynamicQuantizeMatMul", ["rows", "weights", "scales"], ["products"], domain=runtime),
        node("Mul", ["products", "row_scales"], ["scaled"]),
        node("Add", ["scaled", "bias"], ["outputs"]),
    ]
    inputs, outputs = [
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, width])]
        for name, width in zip(("inputs", "outputs"), constants["weights"].shape, strict=True)
    ]
    tensors = [
        numpy_helper.from_array(x.contiguous().numpy(), name) for name, x in constants.items()
    ]
    model = helper.make_model(
        helper.make_graph(nodes, "linear", inputs, outputs, tensors),
        ir_version=8,
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(runtime, 1)],
    )
    options = onnxruntime.SessionOptions()
    # Windows run side by side, and a session with no threads of its own survives a fork.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # Windows builds would otherwise report each session to Microsoft.
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
