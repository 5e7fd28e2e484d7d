"""Turning a checkpoint into a pipeline that is fit to hand on."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.vocab import Vocab

from ..models.torch_layer import round_to_half_precision
from ..pipeline.weighted_pipe import WeightedPipe

# What the components' `calibrate` methods fit, in their `cfg`.
_FITTED = ("temperature", "decoder", "presence", "offsets")
# An earlier calibration counts as much as a dev set with so many sentences or EDUs.
_EARLIER_SPANS = 400


def trained_pipe(nlp: Language) -> WeightedPipe:
    """The pipeline's last trainable component of this package."""
    for _, pipe in reversed(nlp.pipeline):
        if isinstance(pipe, WeightedPipe):
            return pipe
    raise ValueError("The pipeline has no EDU segmenter and no discourse_elements. Give another.")


def finish(nlp: Language, dev: Iterable[Example], output: Path) -> None:
    """Round our layers' weights to 16 bits, calibrate on `dev`, and save."""
    pipe = trained_pipe(nlp)
    round_to_half_precision(pipe.model)
    pipe.calibrate(dev)
    save_pipeline(nlp, output)


def calibration_of(pipe: WeightedPipe) -> dict[str, Any]:
    return {name: deepcopy(pipe.cfg[name]) for name in _FITTED if name in pipe.cfg}


def calibrate_gently(pipe: WeightedPipe, dev: Sequence[Example], earlier: dict[str, Any]) -> None:
    """Move from the `earlier` calibration towards the one that fits `dev`, by the size of `dev`."""
    pipe.cfg.update(deepcopy(earlier))
    if spans := sum(len(example.reference.spans[pipe.spans_key]) for example in dev):
        pipe.calibrate(dev)
        pipe.cfg.update(_between(earlier, calibration_of(pipe), spans / (spans + _EARLIER_SPANS)))


def _between(old: Any, new: Any, share: float) -> Any:
    if old is None:
        return new
    if isinstance(new, Mapping):
        return {key: _between(old.get(key), value, share) for key, value in new.items()}
    if isinstance(new, Sequence):
        return [_between(*pair, share) for pair in zip(old, new, strict=True)]
    return round(old + share * (new - old), 4)


def save_pipeline(nlp: Language, output: Path) -> None:
    """Save it with nothing of the run's paths or of the corpus's words."""
    # `resume_training` cannot read variables, and the run's paths mean nothing elsewhere.
    nlp.config["training"]["optimizer"] = nlp.config.interpolate()["training"]["optimizer"]
    nlp.config["training"]["before_update"] = None
    paths = nlp.config["paths"]
    paths.update({name: "corpus" if name == "corpus" else None for name in paths})
    output.parent.mkdir(parents=True, exist_ok=True)
    if nlp.vocab.vectors.size:
        nlp.to_disk(output)
    else:
        nlp.to_disk(output, exclude=["strings"])
        Vocab().strings.to_disk(output / "vocab" / "strings.json")
