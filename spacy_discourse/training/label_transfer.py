"""Giving a trained essay model other labels, and keeping all that it knows of essays."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy
import torch
from spacy.training import Example

from ..annotations import OTHER
from ..models.torch_layer import build_module, module_of
from ..pipeline.discourse_elements import DiscourseElements
from ..pipeline.element_decoding import load_decoder, save_decoder, softmax
from ..pipeline.element_inputs import ElementPrediction
from ..pipeline.element_screens import log_odds
from ..pipeline.element_targets import read_targets
from ..pipeline.element_warnings import body_text

# A label that the model finds in so many essays, and the data in none, was left out on purpose.
_TELLING_ABSENCE = 5
_ROUNDS = 100
# Where less of an old label goes to a new one, beside its main heir, that is the model's error.
_SMALLEST_SHARE = 0.3
# Two labels that coincide this much are the same but for their names.
_SAME = 0.8


def adopt_labels(
    pipe: DiscourseElements, examples: Sequence[Example], wanted: set[str]
) -> dict[str, list[str]]:
    """Give `pipe` the `wanted` labels. Returns the old labels that each one now starts from.

    If none is new, the model also keeps those that a few essays may lack by chance.
    """
    old, predictions = list(pipe.labels), pipe.predict([eg.predicted for eg in examples])
    _drop_unfit_screen(pipe.cfg, predictions)
    new = sorted({*wanted, OTHER})
    if set(new) <= set(old):
        found = Counter(old[i] for x in predictions for i in set(x.logits.argmax(axis=1)))
        new = [label for label in old if label in new or found[label] < _TELLING_ABSENCE]
    if new == old:
        return {label: [label] for label in old}

    probabilities = numpy.concatenate(
        [softmax(x.logits) for x in predictions if len(x.logits)] or [numpy.zeros((0, len(old)))]
    )
    targets = numpy.concatenate(
        [
            read_targets(eg.reference, pipe.spans_key, x.rows.ranges, new)[0]
            for eg, x in zip(examples, predictions, strict=True)
        ]
    )
    counts = targets.sum(axis=0)
    for label in [x for x, count in zip(new, counts, strict=True) if not count and x not in old]:
        warnings.warn(
            f"The label {label!r} is in the body of no essay to learn from, so it will not be "
            "given. Titles, headers and sign-offs are always Other.",
            stacklevel=2,
        )
    # The model leans to rare labels as its loss did, so the targets must lean as much.
    weights = counts.clip(min=1) ** -pipe.class_weight_power
    flows = match_labels(probabilities, targets * weights / weights.mean(), old, new)
    sources, shares = flows / flows.sum(axis=0), flows / flows.sum(axis=1, keepdims=True).clip(1e-9)
    _rebuild_output(pipe, sources, shares)
    _carry_calibration(pipe.cfg, old, new, sources, shares)
    pipe.cfg.update(labels=new, label_counts=counts.round().astype(int).tolist())
    return {
        label: [old[i] for i in (-column).argsort() if column[i] > 0.05]
        for label, column in zip(new, sources.T, strict=True)
    }


def match_labels(
    probabilities: numpy.ndarray, targets: numpy.ndarray, old: Sequence[str], new: Sequence[str]
) -> numpy.ndarray:
    """(old, new): how much of the text passes from each old label to each new one.

    Counting where they coincide would take the model's errors for kinship. So this finds, by
    expectation maximization, the shares that best turn its `probabilities` into the `targets`.
    """
    same = numpy.array(old)[:, None] == numpy.array(new)
    # A label that stays gives nothing to another that stays.
    allowed = same | ~(same.any(axis=1, keepdims=True) & same.any(axis=0))
    flows = allowed.astype("float64")
    for _ in range(_ROUNDS):
        shares = flows / flows.sum(axis=1, keepdims=True)
        surprise = targets / (probabilities @ shares).clip(min=1e-9)
        flows = shares * (probabilities.T @ surprise) + same + 1e-6 * allowed
    is_main_source = flows == flows.max(axis=0)
    is_large = flows >= _SMALLEST_SHARE * flows.max(axis=1, keepdims=True)
    return flows * (same | is_main_source | is_large)


def _rebuild_output(pipe: DiscourseElements, sources: numpy.ndarray, shares: numpy.ndarray) -> None:
    """`sources`: the old labels' parts in each new one. `shares`: the new ones' in each old."""
    layer, (before, after) = pipe.model.get_ref("network"), sources.shape
    network = module_of(layer)
    tensors = network.state_dict()
    mix = torch.from_numpy(sources).to(tensors["classifier.weight"])
    for name in ("classifier.weight", "classifier.bias"):
        # A further row, for where spans start, belongs to no label.
        tensors[name] = torch.cat([mix.T @ tensors[name][:before], tensors[name][before:]])
    # A part of a label is less likely than the whole, and several together are more likely.
    shifts = (sources * numpy.log(shares.clip(min=1e-9) / sources.clip(min=1e-9))).sum(axis=0)
    tensors["classifier.bias"][:after] += torch.from_numpy(shifts).to(mix)
    if "transitions.weights" in tensors:
        tensors["transitions.weights"] = mix.T @ tensors["transitions.weights"] @ mix
    build_module(layer, **{**network.sizes, "labels": after}).load_state_dict(tensors)
    pipe.model.set_dim("nO", after, force=True)


def _carry_calibration(
    cfg: dict[str, Any],
    old: Sequence[str],
    new: Sequence[str],
    sources: numpy.ndarray,
    shares: numpy.ndarray,
) -> None:
    if "decoder" in cfg:
        decoder = load_decoder(cfg["decoder"], old)
        decoder = decoder._replace(
            bias=decoder.bias @ sources,
            split=decoder.split @ sources,
            # The model is less sure of a part of a label than it was of the whole.
            weakest=decoder.weakest @ (sources * shares),
        )
        cfg["decoder"] = save_decoder(decoder, new)
    if "presence" in cfg:
        pairs = [(old[i], new[j]) for i, j in numpy.argwhere((sources > _SAME) & (shares > _SAME))]
        known = cfg["presence"]
        cfg["presence"] = {to: known[name] for name, to in pairs if name in known and to != OTHER}


def _drop_unfit_screen(cfg: dict[str, Any], predictions: Sequence[ElementPrediction]) -> None:
    """A model that learns from stories or reports should not warn that they are no arguments."""
    if screen := cfg.get("screens", {}).get("argument"):
        doubted = sum(log_odds(screen, body_text(x.layout)) > 0 for x in predictions)
        if 2 * doubted > len(predictions):
            cfg["screens"] = {name: x for name, x in cfg["screens"].items() if name != "argument"}
