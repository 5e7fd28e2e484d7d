"""Average the weights of two pipelines, one of which was trained on from the other."""

from pathlib import Path

import typer
from thinc.api import Model

from spacy_discourse.models.torch_layer import Module, module_of
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.training.corpus import Corpus
from spacy_discourse.training.finishing import finish, trained_pipe


def average(later: Path, earlier: str, dev: Path, output: Path) -> None:
    """EARLIER may be a bundled pipeline, such as ar-trf. The mean is calibrated on DEV."""
    nlp = load_pipeline(str(later))
    own, other = trained_pipe(nlp), trained_pipe(load_pipeline(earlier))
    other.require_weights()
    move_halfway(own.model, other.model)
    finish(nlp, Corpus(dev)(nlp), output)


def move_halfway(model: Model, towards: Model) -> None:
    for own, other in zip(model.walk(), towards.walk(), strict=True):
        for name in own.param_names:
            own.set_param(name, (own.get_param(name) + other.get_param(name)) / 2)
        # A frozen encoder is no `Module` of ours, and is the same in both.
        if own.shims and isinstance(module := module_of(own), Module):
            pairs = zip(module.parameters(), module_of(other).parameters(), strict=True)
            for weight, wanted in pairs:
                weight.data = (weight.data + wanted.data) / 2


if __name__ == "__main__":
    typer.run(average)
