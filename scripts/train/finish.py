"""Finish a pipeline that `spacy train` made."""

from pathlib import Path

import spacy
import typer

from spacy_discourse.training.corpus import Corpus
from spacy_discourse.training.finishing import finish


def finish_checkpoint(trained: Path, dev: Path, output: Path) -> None:
    """Round our layers' weights to 16 bits, calibrate on DEV, and save to OUTPUT."""
    nlp = spacy.load(trained)
    finish(nlp, Corpus(dev)(nlp), output)


if __name__ == "__main__":
    typer.run(finish_checkpoint)
