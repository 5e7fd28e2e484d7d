"""Finish a trained pipeline."""

from pathlib import Path

import spacy
import typer

from spacy_discourse.models.torch_layer import round_to_half_precision
from spacy_discourse.pipeline.discourse_elements import DiscourseElements
from spacy_discourse.pipeline.weighted_pipe import WeightedPipe
from spacy_discourse.training.corpus import Corpus


def finish(trained: Path, dev: Path, output: Path) -> None:
    """Round our layers' weights to 16 bits, calibrate essay scores on DEV, and save to OUTPUT."""
    nlp = spacy.load(trained)
    (pipe,) = (pipe for _, pipe in nlp.pipeline if isinstance(pipe, WeightedPipe))
    round_to_half_precision(pipe.model)
    if isinstance(pipe, DiscourseElements):
        print(f"Temperature: {pipe.calibrate(Corpus(dev)(nlp)):.2f}")
    # `resume_training` cannot read variables, and the run's paths mean nothing elsewhere.
    nlp.config["paths"] = dict.fromkeys(nlp.config["paths"])
    nlp.config["training"]["optimizer"] = nlp.config.interpolate()["training"]["optimizer"]
    if "precision" in nlp.config.get("vars", {}):
        # In 16 bits, scores depend a little on the batch.
        nlp.config["vars"]["precision"] = "float32"
    nlp.to_disk(output)
    # Strings seen in training would carry the corpus's words into a package.
    spacy.blank(nlp.vocab.lang).vocab.to_disk(output / "vocab")


if __name__ == "__main__":
    typer.run(finish)
