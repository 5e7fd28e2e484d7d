"""Copy a finished pipeline's weights into the package."""

import shutil
from pathlib import Path

import spacy
import typer

from spacy_discourse.pipeline.bundled import BUNDLED_FACTORIES, load_pipeline
from spacy_discourse.pipeline.weighted_pipe import PRETRAINED, WeightedPipe

_LARGEST_WEIGHTS = 12_000_000


def bundle(pipeline: Path) -> None:
    nlp = spacy.load(pipeline)
    if nlp.lang not in BUNDLED_FACTORIES:
        raise SystemExit(f"Weights are bundled only for {', '.join(BUNDLED_FACTORIES)}.")
    (pipe,) = (pipe for _, pipe in nlp.pipeline if isinstance(pipe, WeightedPipe))
    ((_, default),) = load_pipeline(nlp.lang).pipeline
    assert isinstance(default, WeightedPipe)
    if pipe.cfg["architecture"] != default.cfg["architecture"]:
        raise SystemExit(f"{pipeline} does not have the default `model`. Change the default first.")
    saved = pipeline / pipe.name
    if (saved / "model").stat().st_size >= _LARGEST_WEIGHTS:
        raise SystemExit(f"{saved} is 12 MB or more. Finish it, or train a smaller model.")
    folder = PRETRAINED / str(default.bundle)
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("cfg.json", "model"):
        shutil.copyfile(saved / name, folder / name)
    print(f"Copied to {folder}. Update the README.md there.")


if __name__ == "__main__":
    typer.run(bundle)
