"""DiSA's parts, each registered so that a config can swap or drop it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..torch_layer import Module, build_module, torch_layer
from .attention import AttendedValues, InterSentenceAttention
from .element_encoder import AddedFeatures, ElementEncoder
from .likeness import FEATURES
from .mean_encoder import MeanEncoder
from .positions import (
    KINDS,
    LearnedPositions,
    ProjectedPositions,
    RelativePositions,
    SinusoidalPositions,
)
from .sentence_encoders import ConvolutionalEncoder, RecurrentEncoder
from .transitions import Transitions

# Its input is a tuple: an array of vectors, then what is needed to group them.
Part = Model[tuple, Floats2d]


@registry.architectures("spacy_discourse.RecurrentSentenceEncoder.v1")
def build_recurrent_sentence_encoder(
    width: int, max_words: int | None = None, dropout: float = 0.0, bfloat16: bool = False
) -> Part:
    """`bfloat16` trains in 16 bits on processors that have AVX512-BF16."""
    settings = {"width": width, "max_words": max_words, "dropout": dropout}
    return _part(RecurrentEncoder, width, **settings, **({"bfloat16": True} if bfloat16 else {}))


@registry.architectures("spacy_discourse.ConvolutionalSentenceEncoder.v1")
def build_convolutional_sentence_encoder(
    width: int = 128, filters: int = 160, window: int = 1, dropout: float = 0.0
) -> Part:
    return _part(
        ConvolutionalEncoder, width, width=width, filters=filters, window=window, dropout=dropout
    )


@registry.architectures("spacy_discourse.ConvolutionalSentenceEncoder.v2")
def build_opening_sentence_encoder(
    width: int = 128, filters: int = 160, window: int = 1, dropout: float = 0.2
) -> Part:
    """Adds a pooling that favours a sentence's first words."""
    part = build_convolutional_sentence_encoder(width, filters, window, dropout)
    part.attrs["settings"]["opening"] = True
    return part


@registry.architectures("spacy_discourse.MeanSentenceEncoder.v1")
def build_mean_sentence_encoder() -> Part:
    return _part(MeanEncoder, None)


@registry.architectures("spacy_discourse.RelativePositions.v1")
def build_relative_positions(kinds: Sequence[str] = KINDS) -> Part:
    if not kinds or not set(kinds) <= set(KINDS):
        raise ValueError(f"`kinds` must hold one or more of {list(KINDS)}, not {list(kinds)}.")
    return _part(RelativePositions, None, kinds=list(kinds))


@registry.architectures("spacy_discourse.SinusoidalPositions.v1")
def build_sinusoidal_positions() -> Part:
    return _part(SinusoidalPositions, None)


@registry.architectures("spacy_discourse.LearnedPositions.v1")
def build_learned_positions(rows: int = 64) -> Part:
    if rows < 1:
        raise ValueError(f"`rows` is the highest position told apart, so {rows} is too few.")
    return _part(LearnedPositions, None, rows=rows)


@registry.architectures("spacy_discourse.ProjectedPositions.v1")
def build_projected_positions() -> Part:
    return _part(ProjectedPositions, None)


@registry.architectures("spacy_discourse.ElementEncoder.v1")
def build_element_encoder(width: int = 192, depth: int = 1, dropout: float = 0.0) -> Part:
    return _part(ElementEncoder, width, width=width, depth=depth, dropout=dropout)


@registry.architectures("spacy_discourse.ElementEncoder.v2")
def build_extended_element_encoder(
    width: int = 192,
    depth: int = 1,
    dropout: float = 0.3,
    likeness: bool = True,
    title: bool = True,
    shortcut: bool = True,
    transitions: bool = True,
    span_starts: bool = True,
) -> Part:
    """The same BiLSTM, with additions for DiSA to put round it. See docs/discourse-elements.md."""
    part = build_element_encoder(width, depth, dropout)
    part.attrs["additions"] = {
        "likeness": likeness,
        "title": title,
        "shortcut": shortcut,
        "transitions": transitions,
        "span_starts": span_starts,
    }
    return part


@registry.architectures("spacy_discourse.InterSentenceAttention.v1")
def build_inter_sentence_attention(key_width: int, bins: Sequence[int] = (1, 2, 4, 8)) -> Part:
    return _part(InterSentenceAttention, sum(bins), key_width=key_width, bins=list(bins))


@registry.architectures("spacy_discourse.AttendedValues.v1")
def build_attended_values(key_width: int) -> Part:
    return _part(AttendedValues, key_width, key_width=key_width)


def build_likeness(title: bool) -> Part:
    """Tells each sentence where else its words occur. `title` includes the essay's title."""
    part = _part(AddedFeatures, None, features=FEATURES)
    part.attrs["title"] = title
    return part


def build_transitions() -> Part:
    return _part(Transitions, None)


def _part(module_class: type[Module], outputs: int | None, **settings: Any) -> Part:
    """A layer whose module is built once `nI` is known. With no `outputs`, it keeps its width."""
    return Model(
        module_class.__name__,
        _forward,
        init=partial(_init, module_class, outputs),
        layers=[torch_layer(module_class)],
        dims={"nI": None, "nO": outputs},
        attrs={"settings": settings},
    )


def _init(
    module_class: type[Module], outputs: int | None, model: Part, X: object = None, Y: object = None
) -> None:
    inputs = model.get_dim("nI")
    model.set_dim("nO", outputs or inputs, force=True)
    build_module(model.layers[0], module_class(inputs=inputs, **model.attrs["settings"]))


def _forward(model: Part, inputs: tuple, is_train: bool) -> tuple[Floats2d, Callable]:
    return model.layers[0](inputs, is_train)
