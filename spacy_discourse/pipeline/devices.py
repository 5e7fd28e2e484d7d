"""Choosing the device, as spaCy's own commands do."""

from thinc.api import require_gpu


def use_gpu(gpu_id: int) -> None:
    """Call in each thread that loads or runs a pipeline. A negative id changes nothing."""
    if gpu_id < 0:
        return
    try:
        require_gpu(gpu_id)
    except (ValueError, RuntimeError) as error:
        raise ValueError(
            f"GPU {gpu_id} is not available: {error}. "
            "Install spaCy with GPU support, or give -1 as the GPU id to use the CPU."
        ) from None
