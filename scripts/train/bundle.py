"""Copy a finished pipeline's weights into the package."""

from pathlib import Path

import spacy
import srsly
import typer

from spacy_discourse.models.transformer.layer import drop_encoders
from spacy_discourse.pipeline.bundled import BUNDLED_PIPELINES, load_pipeline
from spacy_discourse.pipeline.weighted_pipe import PRETRAINED
from spacy_discourse.training.finishing import trained_pipe

_LARGEST_WEIGHTS = 12_000_000
# The compact Chinese model gains nothing from a teacher.
_STUDENTS = ("ar", "en-edus", "en")


def bundle(pipeline: Path, name: str) -> None:
    """NAME is the bundled pipeline to replace, such as ar or en-edus-trf."""
    if name not in BUNDLED_PIPELINES:
        raise SystemExit(f"The bundled pipelines are {', '.join(BUNDLED_PIPELINES)}.")
    nlp, default = spacy.load(pipeline), trained_pipe(load_pipeline(name))
    if not (licence := nlp.config.get("vars", {}).get("licence")):
        raise SystemExit(f"{pipeline} has no vars.licence. Train it from configs/bundled/.")
    if name in _STUDENTS and not nlp.meta.get("had_teacher"):
        raise SystemExit(f"{pipeline} was trained with no teacher. Run its `distil-` step first.")
    # Raises unless the weights fit the component's default model.
    default.from_bytes(trained_pipe(nlp).to_bytes(exclude=["vocab"]))
    cfg = {key: value for key, value in default.cfg.items() if key != "card"} | {"licence": licence}
    drop_encoders(default.model)
    weights = default.model.to_bytes()
    if len(weights) >= _LARGEST_WEIGHTS:
        raise SystemExit(f"{pipeline} has 12 MB of weights or more. Train a smaller model.")
    folder = PRETRAINED / str(default.bundle)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model").write_bytes(weights)
    srsly.write_json(folder / "cfg.json", cfg)
    print(f"Copied to {folder}. Update the README.md there.")


if __name__ == "__main__":
    typer.run(bundle)
