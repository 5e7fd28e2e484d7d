"""Running a measurement on one thread, in a process that has seen no text."""

import gc
import multiprocessing
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import torch

Measurement = TypeVar("Measurement")

# `spacy.blank` imports these. Forking after them spares every measurement several seconds.
_IMPORTED_BY_SPACY = [
    "spacy_discourse.pipeline.edu_segmenter",
    "spacy_discourse.pipeline.discourse_elements",
    "spacy_transformers",
]


def in_new_process(
    measure: Callable[..., Measurement], *arguments: Any, method: str = "forkserver"
) -> Measurement:
    multiprocessing.set_forkserver_preload(_IMPORTED_BY_SPACY)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method), _prepare) as pool:
        return pool.submit(measure, *arguments).result()


def peak_megabytes() -> int | None:
    """None except on Linux. `getrusage` would count the parent's peak too."""
    status = Path("/proc/self/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return round(int(peak[1]) * 1024 / 1e6) if peak else None


def _prepare() -> None:
    torch.set_num_threads(1)
    # A forked child copies each page that it first writes to, and this writes to most of them.
    gc.collect()
