"""Running a BERT-style encoder in two halves: frozen below, trained above."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from .int8 import int8_copy
from .state_cache import StateCache

# These are an embedding module followed by `encoder.layer`, with nothing in between.
_FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert")
# Torch compiles a 16-bit product anew for each shape, so sizes are rounded up to a few.
_ROW_STEP = 64
# The made-up text on which eight-bit layers measure their inputs.
_SAMPLE_WINDOWS, _SAMPLE_PIECES = 4, 126

Precision = Literal["float32", "bfloat16", "int8"]


class SplitEncoder:
    """Stands in for a Hugging Face model's `forward`. Its weights stay where they are."""

    def __init__(self, encoder: Any, frozen: int, cache: Path | None) -> None:
        config = encoder.config
        if config.model_type not in _FAMILIES:
            raise ValueError(
                f"CachedLayers.v1 cannot split a {config.model_type!r} model. Choose an encoder "
                f"of one of the types {', '.join(_FAMILIES)}, or use FrozenLayers.v1."
            )
        layers = encoder.encoder.layer
        if not 0 <= frozen <= len(layers):
            raise ValueError(f"`frozen` is {frozen}. Set it between 0 and {len(layers)}.")
        self.embeddings, self.lower, self.upper = (
            encoder.embeddings,
            layers[:frozen],
            layers[frozen:],
        )
        self.frozen = nn.ModuleList([self.embeddings, self.lower]).requires_grad_(False)
        # RoBERTa numbers its positions from 2.
        self.longest = config.max_position_embeddings - 2
        self.cache = StateCache(cache, self.frozen.parameters()) if cache else None
        self.uses_cache = False
        self.precision: Precision = "float32"
        self._int8: nn.ModuleList | None = None

    def __getstate__(self) -> dict[str, Any]:
        # Torch's packed eight-bit weights cannot be sent to another process.
        return {**vars(self), "_int8": None}

    def __call__(self, input_ids: Tensor, attention_mask: Tensor, **unused: Any) -> Any:
        from transformers.modeling_outputs import BaseModelOutput

        real = attention_mask.bool()
        # A window with more pieces than the model has positions is cut, so that none is lost.
        sequences = [
            part
            for row, kept in zip(input_ids.long(), real, strict=True)
            for part in row[kept].tensor_split(max(1, -(-int(kept.sum()) // self.longest)))
        ]
        states = torch.cat(self._final_states(sequences)).float()
        output = states.new_zeros(*real.shape, states.shape[1]).index_put((real,), states)
        # The caller backpropagates even when every layer is frozen.
        if torch.is_grad_enabled() and not output.requires_grad:
            output.requires_grad_()
        return BaseModelOutput(last_hidden_state=output)  # type: ignore[arg-type]

    def _final_states(self, sequences: list[Tensor]) -> list[Tensor]:
        if torch.is_grad_enabled():
            # The weights are about to change.
            self._int8 = None
        elif self.precision == "int8" and sequences[0].is_cpu:
            if self._int8 is None:
                self._int8 = self._quantize(sequences[0])
            return _run(self._int8, self._embed(sequences))
        # Without the processor's own instructions, 16 bits are slower than 32.
        is_half = self.precision == "bfloat16" and torch.cpu._is_avx512_bf16_supported()
        with torch.autocast("cpu", torch.bfloat16, enabled=is_half):
            return _run(self.upper, self._lower_states(sequences))

    def _quantize(self, window: Tensor) -> nn.ModuleList:
        """A fixed sample, between a real window's markers, makes every process round alike."""
        rows, seeded = self.embeddings.word_embeddings.num_embeddings, torch.Generator()
        sample = torch.randint(
            rows, (_SAMPLE_WINDOWS, _SAMPLE_PIECES), generator=seeded.manual_seed(0)
        )
        layers = int8_copy(self.lower + self.upper).eval()
        _run(layers, self._embed([torch.cat([window[:1], row, window[-1:]]) for row in sample]))
        return layers

    def _embed(self, sequences: list[Tensor]) -> list[Tensor]:
        return [self.embeddings(input_ids=pieces[None])[0] for pieces in sequences]

    @torch.no_grad()
    def _lower_states(self, sequences: list[Tensor]) -> list[Tensor]:
        read: Callable = self.cache.read if self.cache and self.uses_cache else lambda _: None
        states = [read(pieces) for pieces in sequences]
        missing = [index for index, found in enumerate(states) if found is None]
        # Dropout would make the kept output differ from run to run.
        self.frozen.eval()
        embedded = self._embed([sequences[index] for index in missing])
        for index, computed in zip(missing, _run(self.lower, embedded), strict=True):
            if self.cache and self.uses_cache:
                computed = self.cache.write(sequences[index], computed)
            states[index] = computed
        return states


def _run(layers: Iterable[Any], sequences: list[Tensor]) -> list[Tensor]:
    """Each (pieces, width) sequence after the layers. They lie end to end, without padding."""
    if not sequences:
        return []
    lengths = [len(sequence) for sequence in sequences]
    states = pad(torch.cat(sequences), (0, 0, 0, -sum(lengths) % _ROW_STEP))
    lengths.append(len(states) - sum(lengths))
    for layer in layers:
        attended = _attend(layer.attention.self, states, lengths)
        states = layer.feed_forward_chunk(layer.attention.output(attended, states))
    return list(states.split(lengths)[:-1])


def _attend(attention: Any, states: Tensor, lengths: list[int]) -> Tensor:
    """Self-attention within each sequence. The last of `lengths` is filling."""
    parts = [
        project(states).unflatten(1, (attention.num_attention_heads, -1)).split(lengths)
        for project in (attention.query, attention.key, attention.value)
    ]
    attended = []
    for own in zip(*(part[:-1] for part in parts), strict=True):
        queries, keys, values = (x.transpose(0, 1) for x in own)
        # On a CPU, these plain products are up to three times faster than torch's fused kernel.
        weights = ((queries * keys.shape[2] ** -0.5) @ keys.mT).softmax(dim=2)
        attended.append((weights @ values).transpose(0, 1))
    return torch.cat([*attended, parts[2][-1]]).flatten(1)
