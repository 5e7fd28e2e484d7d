"""Training in stages, each from the last one's best weights. A finished stage is not run again."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import srsly
from spacy.cli.train import train

_EVALUATIONS = 4


class Stage(NamedTuple):
    name: str
    # DocBins or folders of them in the corpus, without `.spacy`. Absent ones are skipped.
    data: tuple[str, ...]
    steps: int
    settings: dict[str, Any] = {}


def train_stages(
    config: Path,
    overrides: dict[str, Any],
    stages: Sequence[Stage],
    corpus: Path,
    output: Path,
    gpu_id: int = -1,
) -> Path:
    """Returns the last stage's best checkpoint."""
    overrides, history = dict(overrides), [config.read_text("utf-8")]
    for stage in stages:
        folder, files = output / stage.name, _files(corpus, stage.data)
        settings = {
            **overrides,
            "paths.train": str(folder / "data"),
            "vars.steps": stage.steps,
            "training.eval_frequency": max(1, stage.steps // _EVALUATIONS),
            **stage.settings,
        }
        history.append(str((settings, [(file.name, file.stat().st_mtime_ns) for file in files])))
        done = folder / "done.json"
        if not done.exists() or srsly.read_json(done) != history:
            shutil.rmtree(folder, ignore_errors=True)
            (folder / "data").mkdir(parents=True)
            for number, file in enumerate(files):
                shutil.copyfile(file, folder / "data" / f"{number}.spacy")
            train(config, folder, use_gpu=gpu_id, overrides=settings)
            srsly.write_json(done, history)
        overrides["paths.start_from"] = str(folder / "model-best")
    return Path(overrides["paths.start_from"])


def _files(corpus: Path, names: Sequence[str]) -> list[Path]:
    patterns = (pattern for name in names for pattern in (f"{name}.spacy", f"{name}/*.spacy"))
    return [file for pattern in patterns for file in sorted(corpus.glob(pattern))]
