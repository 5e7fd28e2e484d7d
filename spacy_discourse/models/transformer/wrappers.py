"""Helpers for transformer configs. They work on whatever encoder the config names."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, Span
from spacy.util import registry
from thinc.api import Model, Optimizer
from thinc.types import Floats2d

from ...layout.tokens import token_offsets
from ..tok2vec import Tok2Vec
from ..torch_layer import module_of
from .split_encoder import Precision, SplitEncoder

_LAYER_NUMBER = re.compile(r"(?:^|\.)layers?\.(\d+)\.")


@registry.misc("spacy_discourse.CharacterWindows.v1")
def make_character_windows(
    size: int = 500, overlap: int = 100
) -> Callable[[Iterable[Doc]], list[list[Span]]]:
    """A span getter whose windows are measured in characters.

    WordPiece and SentencePiece make at most one piece for each character and word, so
    a window of 500 fits 512 pieces. A window of so many tokens gives no such guarantee.
    """
    if not 0 <= overlap < size:
        raise ValueError(f"The overlap ({overlap}) must be smaller than the size ({size}).")
    return partial(_windows_of_docs, size=size, overlap=overlap)


def _windows_of_docs(docs: Iterable[Doc], size: int, overlap: int) -> list[list[Span]]:
    return [_windows(doc, size, overlap) for doc in docs]


def _windows(doc: Doc, size: int, overlap: int) -> list[Span]:
    if not len(doc):
        return []
    starts, ends = token_offsets(doc)
    # Windows of equal size need no padding.
    count = max(1, -(-(int(ends[-1]) - overlap) // (size - overlap)))
    size = min(size, (int(ends[-1]) - overlap) // count + overlap + overlap // 4 + 1)
    windows, first = [], 0
    while True:
        last = max(first + 1, int(ends.searchsorted(starts[first] + size, side="right")))
        windows.append(doc[first:last])
        if last == len(doc):
            return windows
        first = max(first + 1, min(last, int(starts.searchsorted(ends[last - 1] - overlap))))


@registry.architectures("spacy_discourse.FrozenLayers.v1")
def build_frozen_layers(tok2vec: Tok2Vec, frozen: int = 0) -> Tok2Vec:
    """Train a transformer without its embeddings and its lowest `frozen` layers.

    XLM-R's embeddings are two thirds of its weights, and a small corpus sees few of them.
    """
    return Model("frozen_layers", _forward, init=_init, layers=[tok2vec], attrs={"frozen": frozen})


def _init(model: Tok2Vec, X: list[Doc] | None = None, Y: object = None) -> None:
    model.layers[0].initialize(X=X)


def _forward(model: Tok2Vec, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    if is_train:
        for layer in model.walk():
            if layer.shims:
                for name, weight in module_of(layer).named_parameters():
                    number = _LAYER_NUMBER.search(name)
                    low = number is not None and int(number[1]) < model.attrs["frozen"]
                    weight.requires_grad_(not low and "embeddings" not in name)
    return model.layers[0](docs, is_train)


@registry.architectures("spacy_discourse.CachedLayers.v1")
def build_cached_layers(
    tok2vec: Tok2Vec,
    frozen: int = 0,
    cache: str | None = None,
    precision: Precision = "float32",
    training_precision: Precision | None = None,
) -> Tok2Vec:
    """As `FrozenLayers.v1`, but the frozen layers' output is kept in the folder `cache`.

    Only a process that trains uses it, so a loaded pipeline never fills a disk. The precision
    "bfloat16" is several times faster on processors that have AVX512-BF16.
    """
    precisions = {False: precision, True: training_precision or precision}
    forward = partial(_cached_forward, frozen, Path(cache) if cache else None, precisions)
    return Model("cached_layers", forward, init=_init, layers=[tok2vec])


def _cached_forward(
    frozen: int,
    cache: Path | None,
    precisions: dict[bool, Precision],
    model: Tok2Vec,
    docs: list[Doc],
    is_train: bool,
) -> tuple[list[Floats2d], Callable]:
    (encoder,) = (module_of(layer) for layer in model.walk() if layer.shims)
    # Loading weights makes a new module, so this cannot be done once and for all in `init`.
    if not isinstance(encoder.forward, SplitEncoder):
        encoder.forward = SplitEncoder(encoder, frozen, cache)
    encoder.forward.uses_cache |= is_train
    encoder.forward.precision = precisions[is_train]
    return model.layers[0](docs, is_train)


class TwoRateAdam(Optimizer):
    """Tells a transformer's weights from the others by the layer number in their names."""

    def __init__(self, learn_rate: Any, encoder_share: float, **settings: Any) -> None:
        super().__init__(learn_rate, use_averages=False, **settings)
        self.encoder_share = encoder_share

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> Any:
        share = self.encoder_share if _LAYER_NUMBER.search(key[1]) else 1.0
        return super().__call__(key, weights, gradient, lr_scale=lr_scale * share)


@registry.optimizers("spacy_discourse.TwoRateAdam.v1")
def make_two_rate_adam(
    learn_rate: Any, encoder_share: float, L2: float = 0.0, grad_clip: float = 1.0
) -> Optimizer:
    """Adam at `learn_rate` for fresh layers, and at `encoder_share` of it for the encoder."""
    return TwoRateAdam(learn_rate, encoder_share, L2=L2, grad_clip=grad_clip)
