"""Giving a trained essay model other labels, and keeping all that it knows of essays."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy
import torch
from spacy.tokens import Doc
from spacy.training import Example
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from ..annotations import OTHER, element_runs
from ..models.torch_layer import build_module, module_of
from ..pipeline.discourse_elements import DiscourseElements
from ..pipeline.element_decoding import load_decoder, save_decoder, softmax
from ..pipeline.element_inputs import ElementPrediction
from ..pipeline.element_targets import read_targets

# A label that the model finds in so many essays, and the data in none, was left out on purpose.
_TELLING_ABSENCE = 5
_ROUNDS = 100
# A flow that is smaller than this beside the main ones comes from the model's errors.
_SMALLEST_SHARE = 0.3
# Two labels that coincide this much are the same but for their names.
_SAME = 0.8
# How strongly a new label's row is held to the mixture of old rows that it starts from.
_PULL = 3.0


def adopt_labels(
    pipe: DiscourseElements, examples: Sequence[Example], wanted: set[str]
) -> dict[str, list[str]]:
    """Give `pipe` the `wanted` labels. Returns the old labels that each one now starts from.

    If none is new, the model also keeps those that a few essays may lack by chance.
    """
    old, docs = list(pipe.labels), [example.predicted for example in examples]
    predictions, evidence = _predict(pipe, docs)
    pipe.set_annotations(docs, predictions)
    _drop_unfit_screen(pipe, docs)
    new = sorted({*wanted, OTHER})
    if set(new) <= set(old):
        found = Counter(x for doc in docs for x in {run.label_ for run in element_runs(doc)})
        new = [label for label in old if label in new or found[label] < _TELLING_ABSENCE]
    if new == old:
        return {label: [label] for label in old}

    if not evidence:
        raise ValueError("No text has a body to learn from. Give whole essays, not only titles.")
    probabilities = softmax(numpy.concatenate([x.logits for x in predictions]))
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
    _rebuild_output(pipe, sources, shares, torch.cat(evidence), targets)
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
    # Each flow, as a share of the largest from its old label, and of the largest to its new one.
    given, taken = flows / flows.max(axis=1, keepdims=True), flows / flows.max(axis=0)
    is_main = numpy.maximum(given, taken) == 1
    return flows * (same | is_main | (numpy.minimum(given, taken) >= _SMALLEST_SHARE))


def _predict(
    pipe: DiscourseElements, docs: Sequence[Doc]
) -> tuple[list[ElementPrediction], list[Tensor]]:
    """The predictions, and what the classifier was given for their rows."""
    evidence: list[Tensor] = []
    pipe.require_weights()
    classifier = module_of(pipe.model.get_ref("network")).classifier
    with classifier.register_forward_pre_hook(lambda _, inputs: evidence.append(inputs[0])):
        return pipe.predict(docs), evidence


def _rebuild_output(
    pipe: DiscourseElements,
    sources: numpy.ndarray,
    shares: numpy.ndarray,
    evidence: Tensor,
    targets: numpy.ndarray,
) -> None:
    """`sources`: the old labels' parts in each new one. `shares`: the new ones' in each old."""
    layer, (before, after) = pipe.model.get_ref("network"), sources.shape
    network = module_of(layer)
    tensors = network.state_dict()
    mix, parts, gold = (torch.from_numpy(x).to(evidence) for x in (sources, shares, targets))
    rows = torch.column_stack([tensors["classifier.weight"], tensors["classifier.bias"]])
    inputs = pad(evidence, (0, 1), value=1.0)
    start = mix.T @ rows[:before]
    # A part of a label is less likely than the whole.
    start[:, -1] += torch.xlogy(mix, parts).sum(dim=0)
    # An old label's probability goes to the heir that the gold names, or else to all its heirs.
    heirs = gold[:, None, :] * (parts > 0)
    heirs += (1 - heirs.sum(dim=2, keepdim=True)) * parts
    wanted = torch.einsum("ro,ron->rn", (inputs @ rows[:before].T).softmax(dim=1), heirs)
    # A further row, for where spans start, belongs to no label.
    rows = torch.cat([_fit_rows(start, inputs, wanted), rows[before:]])
    tensors["classifier.weight"], tensors["classifier.bias"] = rows[:, :-1], rows[:, -1]
    if "transitions.weights" in tensors:
        tensors["transitions.weights"] = mix.T @ tensors["transitions.weights"] @ mix
    build_module(layer, **{**network.sizes, "labels": after}).load_state_dict(tensors)
    pipe.model.set_dim("nO", after, force=True)


def _fit_rows(start: Tensor, inputs: Tensor, wanted: Tensor) -> Tensor:
    """A mean of rows is a poor row for merged labels, and cannot tell split ones apart."""
    change = torch.zeros_like(start, requires_grad=True)
    optimizer = torch.optim.LBFGS([change], max_iter=_ROUNDS, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        error = cross_entropy(inputs @ (start + change).T, wanted, reduction="sum")
        (total := error + _PULL * change.square().sum()).backward()
        return total

    optimizer.step(loss)
    return start + change.detach()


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


def _drop_unfit_screen(pipe: DiscourseElements, labelled: Sequence[Doc]) -> None:
    """A model that learns from stories or reports should not warn that they are no arguments."""
    doubts = [text for doc in labelled for text in doc.spans[pipe.spans_key].attrs["warnings"]]
    if 2 * sum("argument" in text for text in doubts) > len(labelled):
        pipe.cfg["screens"] = {k: x for k, x in pipe.cfg["screens"].items() if k != "argument"}
