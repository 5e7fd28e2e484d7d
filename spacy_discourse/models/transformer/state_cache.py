"""The output of frozen layers, kept on disk in half precision."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

import numpy
import torch
from torch import Tensor


class StateCache:
    """A file for each sequence of word pieces, in a folder named after the frozen weights.

    So no file goes stale, a stopped run keeps what it has done, and runs can share a cache.
    """

    def __init__(self, folder: Path, weights: Iterable[Tensor]) -> None:
        self.folder = folder / _digest(weights)

    def read(self, pieces: Tensor) -> Tensor | None:
        try:
            states = numpy.load(self._file(pieces))
        except (OSError, ValueError, EOFError):
            # A missing or damaged file is computed again.
            return None
        return torch.from_numpy(states).to(pieces.device).float()

    def write(self, pieces: Tensor, states: Tensor) -> Tensor:
        """Returns what `read` will, so that a run is the same with an empty or a full cache."""
        file, halves = self._file(pieces), states.half()
        unfinished = file.with_name(f".{os.getpid()}.npy")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            numpy.save(unfinished, halves.cpu().numpy())
            unfinished.replace(file)
        except OSError as error:
            raise ValueError(
                f"{self.folder}: the cache cannot be written ({error}). "
                "Set paths.cache to a folder with room, or to null."
            ) from None
        return halves.float()

    def _file(self, pieces: Tensor) -> Path:
        return self.folder / f"{_digest([pieces])}.npy"


def _digest(tensors: Iterable[Tensor]) -> str:
    digest = hashlib.sha256()
    for tensor in tensors:
        digest.update(tensor.detach().cpu().contiguous().numpy().data)
    return digest.hexdigest()[:24]
