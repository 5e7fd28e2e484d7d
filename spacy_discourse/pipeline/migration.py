"""Opening what was stored in format 1: its weights, and the names in its configs."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import safetensors.torch
import srsly
import torch
from spacy.tokens import Doc, Span
from spacy.util import registry
from thinc.api import Model, Optimizer
from torch import Tensor

from ..layout.tokens import token_offsets
from ..models.disa.attention import build_inter_sentence_attention
from ..models.disa.element_encoder import build_element_encoder
from ..models.disa.model import DiSA, build_disa
from ..models.disa.parts import Part
from ..models.disa.positions import build_projected_positions
from ..models.disa.sentence_encoders import (
    ConvolutionalEncoder,
    build_convolutional_sentence_encoder,
)
from ..models.embed.pieces import build_piece_embed
from ..models.tok2vec import Tok2Vec
from ..models.torch_layer import module_of
from ..models.transformer.int8 import int8_copy
from ..models.transformer.running import Precision, encode, with_modules

# What each kind of layer's module takes from the data. Format 1 saved all its settings.
_SIZES = {
    "bilstm_tok2vec": ("inputs",),
    "hashed_word_embed": (),
    "piece_embed": ("rows", "pieces"),
    "static_embed": ("inputs",),
}
_LAYER_NUMBER = re.compile(r"(?:^|\.)layers?\.(\d+)\.")
_USUAL: Any = "default"


def migrate(cfg: dict[str, Any], saved: dict[str, list], model: Model) -> None:
    """Rewrite a component's `cfg` and Thinc's dict of its weights, for `model` to load."""
    if cfg.get("format_version", 1) > 1:
        return
    cfg.pop("architecture", None)
    if saved["nodes"][0]["name"] == "edu_tagger":
        _add_sentence_column(cfg, saved)
    if saved["nodes"][0]["name"] == "disa":
        _join_disa_parts(saved, len(model.get_ref("tok2vec").layers))
    numbers = {layer.id: number for number, layer in enumerate(model.walk())}
    for layer in model.walk():
        if layer.name in _SIZES:
            shims = saved["shims"][numbers[layer.layers[-1].id]]
            if state := _state(shims):
                sizes = {name: state["settings"][name] for name in _SIZES[layer.name]}
                shims[0] = _shim(sizes, state["weights"])


def _state(shims: list[bytes]) -> Any:
    state = srsly.msgpack_loads(shims[0])["state"]
    return state and srsly.msgpack_loads(state)


def _shim(sizes: dict[str, Any], weights: bytes) -> bytes:
    state = srsly.msgpack_dumps({"sizes": sizes, "weights": weights})
    return srsly.msgpack_dumps({"config": {}, "state": state})


def _join_disa_parts(saved: dict[str, list], tok2vec_children: int) -> None:
    """Each part was a Thinc layer over a torch layer. The nodes are numbered breadth first."""
    parts = dict(sorted(saved["nodes"][0]["refs"].items(), key=lambda item: item[1]))
    wrapped = [name for name in parts if name not in ("tok2vec", "features", "classifier")]
    first = 1 + len(parts) + tok2vec_children
    holders = dict(zip(wrapped, range(first, first + len(wrapped)), strict=True))
    network = holders["classifier"] = parts["classifier"]
    states = {name: _state(saved["shims"][number]) for name, number in holders.items()}
    if states["classifier"]:
        tensors = {
            f"{name}.{key}".replace("classifier.linear", "classifier"): tensor
            for name, state in states.items()
            for key, tensor in safetensors.torch.load(state["weights"]).items()
        }
        sizes = {
            "inputs": states["sentence_encoder"]["settings"]["inputs"],
            "features": saved["nodes"][parts["features"]]["dims"]["nO"]
            if "features" in parts
            else 0,
            "labels": saved["nodes"][0]["dims"]["nO"],
        }
        saved["shims"][network] = [_shim(sizes, safetensors.torch.save(tensors))]
    gone = {*holders.values(), *(parts[name] for name in wrapped)} - {network}
    for field, entries in saved.items():
        saved[field] = [entry for number, entry in enumerate(entries) if number not in gone]
    for node in saved["nodes"]:
        node["refs"] = {}


class _SwitchedEncoder(NamedTuple):
    part: Part
    switches: dict[str, bool]


@registry.architectures("spacy_discourse.DiSA.v1")
def build_disa_v1(
    tok2vec: Any = _USUAL,
    sentence_encoder: Any = _USUAL,
    positions: Any = _USUAL,
    element_encoder: Any = _USUAL,
    element_attention: Any = _USUAL,
    content_attention: Any = _USUAL,
    dropout: float = 0.2,
    features: Any = None,
) -> DiSA:
    """spaCy filled in the parts that a config left out, while this was the default."""
    given = (tok2vec, sentence_encoder, positions, element_encoder)
    usual: tuple[Callable, ...] = (
        *(build_piece_embed, build_convolutional_sentence_encoder, build_projected_positions),
        *(build_element_encoder_v2, build_inter_sentence_attention, build_inter_sentence_attention),
    )
    pairs = zip((*given, element_attention, content_attention), usual, strict=True)
    parts = [build() if isinstance(part, str) else part for part, build in pairs]
    switches: Any = {}
    if isinstance(parts[3], _SwitchedEncoder):
        parts[3], switches = parts[3]
    return build_disa(*parts, dropout=dropout, features=features, **switches)  # type: ignore[misc]


@registry.architectures("spacy_discourse.ElementEncoder.v2")
def build_element_encoder_v2(
    width: int = 192,
    depth: int = 1,
    dropout: float = 0.3,
    likeness: bool = True,
    title: bool = True,
    shortcut: bool = True,
    transitions: bool = True,
    span_starts: bool = True,
) -> Any:
    names = ("likeness", "title", "shortcut", "transitions", "span_starts")
    switches = zip(names, (likeness, title, shortcut, transitions, span_starts), strict=True)
    return _SwitchedEncoder(build_element_encoder(width, depth, dropout), dict(switches))


@registry.architectures("spacy_discourse.ConvolutionalSentenceEncoder.v1")
def build_convolutional_sentence_encoder_v1(
    width: int = 128, filters: int = 160, window: int = 1, dropout: float = 0.0
) -> Part:
    sizes: Any = {"width": width, "filters": filters, "window": window}
    return partial(ConvolutionalEncoder, dropout=dropout, opening=False, **sizes)


@registry.misc("spacy_discourse.CharacterWindows.v1")
def make_character_windows(
    size: int = 500, overlap: int = 100
) -> Callable[[Iterable[Doc]], list[list[Span]]]:
    if not 0 <= overlap < size:
        raise ValueError(f"The overlap ({overlap}) must be smaller than the size ({size}).")
    return partial(_character_windows, size, overlap)


def _character_windows(most: int, overlap: int, docs: Iterable[Doc]) -> list[list[Span]]:
    found: list[list[Span]] = []
    for doc in docs:
        found.append([])
        starts, ends = token_offsets(doc)
        first, last, length = 0, 0, int(ends.max(initial=0)) - overlap
        count = max(1, -(-length // (most - overlap)))
        size = min(most, length // count + overlap + overlap // 4 + 1)
        while last < len(doc):
            last = max(first + 1, int(ends.searchsorted(starts[first] + size, side="right")))
            found[-1].append(doc[first:last])
            first = max(first + 1, min(last, int(starts.searchsorted(ends[last - 1] - overlap))))
    return found


@registry.architectures("spacy_discourse.FrozenLayers.v1")
def build_frozen_layers(tok2vec: Tok2Vec, frozen: int = 0) -> Tok2Vec:
    return build_cached_layers(tok2vec, frozen)


@registry.architectures("spacy_discourse.CachedLayers.v1")
def build_cached_layers(
    tok2vec: Tok2Vec,
    frozen: int = 0,
    cache: str | Path | None = None,
    precision: Precision = "float32",
    training_precision: Precision | None = None,
) -> Tok2Vec:
    """A fully tuned encoder. `cache` and `training_precision` only made training faster."""
    forward = partial(_run_tuned_encoder, frozen, precision)
    return Model("tuned_encoder", forward, init=_init_child, layers=[tok2vec])


def _init_child(model: Tok2Vec, X: list[Doc] | None = None, Y: object = None) -> None:
    model.layers[0].initialize(X=X)


def _run_tuned_encoder(
    frozen: int, precision: Precision, model: Tok2Vec, docs: list[Doc], is_train: bool
) -> Any:
    (encoder,) = (module_of(layer) for layer in model.walk() if layer.shims)
    if not isinstance(encoder.forward, _TunedEncoder):
        for name, weight in encoder.named_parameters():
            low = (number := _LAYER_NUMBER.search(name)) and int(number[1]) < frozen
            weight.requires_grad_(not low and "embeddings" not in name)
        encoder.forward = _TunedEncoder(with_modules(encoder, {}), precision)
    return model.layers[0](docs, is_train)


class _TunedEncoder:
    """Stands in for a Hugging Face model's `forward`, whose mode Thinc changes under threads."""

    def __init__(self, encoder: Any, precision: Precision) -> None:
        self.encoder, self.precision = encoder, precision
        self.rounded: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "rounded": None}

    def __call__(self, input_ids: Tensor, attention_mask: Tensor, **unused: Any) -> Any:
        from transformers.modeling_outputs import BaseModelOutput

        real, encoder, learns = attention_mask.bool(), self.encoder, torch.is_grad_enabled()
        longest = encoder.config.max_position_embeddings - 2
        windows = [
            part.tolist()
            for row, kept in zip(input_ids, real, strict=True)
            for part in row[kept].tensor_split(max(1, -(-int(kept.sum()) // longest)))
        ]
        encoder.train(learns)
        if learns:
            self.rounded = None
        elif self.precision == "int8" and input_ids.is_cpu:
            markers = windows[0][0], int(input_ids[0][real[0]][-1])
            encoder = self.rounded = self.rounded or int8_copy(encoder, markers)
        states = torch.cat(encode(encoder, windows, "float32" if learns else self.precision))
        output = states.new_zeros(*real.shape, states.shape[1]).index_put((real,), states)
        # The caller backpropagates even when every layer is frozen.
        if learns and not output.requires_grad:
            output.requires_grad_()
        return BaseModelOutput(last_hidden_state=output)  # type: ignore[arg-type]


class _TwoRateAdam(Optimizer):
    encoder_share = 1.0

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> Any:
        share = self.encoder_share if _LAYER_NUMBER.search(key[1]) else 1.0
        return super().__call__(key, weights, gradient, lr_scale=lr_scale * share)


@registry.optimizers("spacy_discourse.TwoRateAdam.v1")
def make_two_rate_adam(
    learn_rate: Any, encoder_share: float, L2: float = 0.0, grad_clip: float = 1.0
) -> Optimizer:
    optimizer = _TwoRateAdam(learn_rate, L2=L2, grad_clip=grad_clip, use_averages=False)
    optimizer.encoder_share = encoder_share
    return optimizer


def _add_sentence_column(cfg: dict[str, Any], saved: dict[str, list]) -> None:
    """A segmenter of format 1 scored no sentences. Its third node is its output layer."""
    cfg.update(knows_sentences=False, offsets={})
    for node in (saved["nodes"][0], saved["nodes"][2]):
        node["dims"]["nO"] += 1
    weights = saved["params"][2]
    for name, array in weights.items():
        if array is not None:
            weights[name] = numpy.concatenate([array, numpy.zeros_like(array[:1])])
