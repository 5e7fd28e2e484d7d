"""How a segmenter's two thresholds trade precision for recall."""

from pathlib import Path

import typer

from scripts.experiments.publishing import publish
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.pipeline.edu_segmenter import EduSegmenter
from spacy_discourse.training.corpus import Corpus


def edu_thresholds(model: str, data: Path, output: Path) -> None:
    nlp = load_pipeline(model)
    (pipe,) = (pipe for _, pipe in nlp.pipeline if isinstance(pipe, EduSegmenter))
    corpus, rows = Corpus(data), {}
    for setting, measure in (("threshold", "boundary"), ("nesting_threshold", "embedded")):
        default = getattr(pipe, setting)
        for value in (0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9):
            setattr(pipe, setting, value)
            scores = nlp.evaluate(corpus(nlp))[f"spans_{pipe.spans_key}_per_type"]
            rows[f"{setting} {value}"] = {
                "measure": measure,
                **{name.upper(): score for name, score in scores[measure].items()},
                "EDU F1": scores["edu"]["f"],
            }
        setattr(pipe, setting, default)
    publish(rows, output)


if __name__ == "__main__":
    typer.run(edu_thresholds)
