"""Turning a checkpoint into a pipeline that is fit to hand on."""

from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.vocab import Vocab

from ..models.torch_layer import round_to_half_precision
from ..pipeline.weighted_pipe import WeightedPipe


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
    # `resume_training` cannot read variables, and the run's paths mean nothing elsewhere.
    nlp.config["training"]["optimizer"] = nlp.config.interpolate()["training"]["optimizer"]
    nlp.config["training"]["before_update"] = None
    paths = nlp.config["paths"]
    paths.update({name: "corpus" if name == "corpus" else None for name in paths})
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    # Strings seen in training would carry the corpus's words into a package.
    if not nlp.vocab.vectors.size:
        Vocab().strings.to_disk(output / "vocab" / "strings.json")
