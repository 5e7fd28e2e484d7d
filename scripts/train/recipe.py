"""Run one config with spaCy's training, resume it if it was stopped, and finish its best step."""

import hashlib
import math
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import spacy
import srsly
import typer
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config, registry, resolve_dot_names
from thinc.api import Config

from spacy_discourse.pipeline.bundled import BUNDLED_PIPELINES, load_pipeline
from spacy_discourse.pipeline.devices import use_gpu
from spacy_discourse.training.finishing import finish, trained_pipe

_RECIPES = Path(__file__).parents[2] / "configs" / "bundled"
_STARTER_STEPS = 60
_SECONDS_BETWEEN_CHECKPOINTS = 240
# What a recipe starts from if an earlier step could make it.
_HEAD_STARTS = ("table", "start_from")


def run_recipe(
    recipe: Path,
    output: Path,
    overrides: Annotated[list[str] | None, typer.Argument(help="Such as vars.steps=50.")] = None,
    gpu_id: int = -1,
) -> None:
    """OUTPUT gets spaCy's checkpoints, and the finished pipeline as `final`.

    RECIPE is a config, or the name of a bundled pipeline.
    It needs `paths.corpus`, `vars.steps`, and a `vars.learn_rate` that falls linearly.
    """
    use_gpu(gpu_id)
    if str(recipe) in BUNDLED_PIPELINES:
        recipe = _RECIPES / f"{trained_pipe(load_pipeline(str(recipe))).bundle}.cfg"
    settings = dict(map(_parse, overrides or ()))
    settings |= _fit_to_corpus(load_config(recipe, settings, interpolate=True))
    config = load_config(recipe, settings, interpolate=True)
    run, steps = _identify(config), config["vars"]["steps"]
    # spaCy deletes its two checkpoints when it starts, so they are moved aside.
    last = _keep_higher(output / "model-last", partial(_steps, run=run))
    done = _steps(last, run)
    if done:
        print(f"Resuming {output} from step {done:,} of {steps:,}.")
        settings |= {
            "paths.start_from": str(last),
            "vars.steps": steps - done,
            "vars.learn_rate": config["vars"]["learn_rate"] * (1 - done / steps),
            "system.seed": config["system"]["seed"] + done,
        }
    if done < steps:
        _keep_higher(output / "model-best", partial(_score, run=run))
        stamp = {"@callbacks": "scripts.StampProgress.v1", "run": run, "first_step": done}
        todo = load_config(recipe, settings)
        every = config["training"]["eval_frequency"]
        todo["training"]["eval_frequency"] = _ending_on(steps - done, every)
        # Scoring dev in 32 bits would take a large part of the run.
        for encoder in _encoders(todo):
            encoder["precision"] = "bfloat16"
        todo["training"]["before_update"] = stamp | {"checkpoint": str(output / "model-last")}
        output.mkdir(parents=True, exist_ok=True)
        train(init_nlp(todo, use_gpu=gpu_id), output, use_gpu=gpu_id, stdout=sys.stdout)
    nlp = spacy.load(max(output.glob("model-best*"), key=partial(_score, run=run)))
    for saved, asked in zip(_encoders(nlp.config), _encoders(config), strict=True):
        saved["precision"] = asked["precision"]
    nlp.config["vars"].update(config["vars"])
    nlp.config["system"].update(config["system"])
    del nlp.meta["progress"]
    nlp.meta["had_teacher"] = any(Path(config["paths"]["corpus"]).glob("silver/**/*.spacy"))
    (dev,) = resolve_dot_names(config, ["corpora.dev"])
    finish(nlp, dev(nlp), output / "final")


@registry.callbacks("scripts.StampProgress.v1")
def make_stamp(
    run: str, first_step: int, checkpoint: str
) -> Callable[[Language, dict[str, Any]], None]:
    """Has each checkpoint say which run it is from, and after how many steps.

    It also saves one every few minutes. spaCy saves only after scoring dev, which is slow.
    """
    saved = time.monotonic()

    def stamp(nlp: Language, state: dict[str, Any]) -> None:
        nonlocal saved
        nlp.meta["progress"] = {"run": run, "steps": first_step + state["step"]}
        if time.monotonic() - saved >= _SECONDS_BETWEEN_CHECKPOINTS and state["step"]:
            nlp.to_disk(checkpoint)
            saved = time.monotonic()

    return stamp


def _encoders(config: Config) -> list[dict[str, Any]]:
    """The settings of each adapted transformer."""
    layers = (x.get("model", {}).get("tok2vec", {}) for x in config["components"].values())
    return [layer for layer in layers if "precision" in layer]


def _parse(override: str) -> tuple[str, Any]:
    key, _, value = override.partition("=")
    try:
        return key, srsly.json_loads(value)
    except ValueError:
        return key, value


def _fit_to_corpus(config: Config) -> dict[str, Any]:
    paths, changes = config["paths"], dict[str, Any]()
    source = Path(paths["corpus"]) / "source.json"
    if source.exists() and srsly.read_json(source)["starter"]:  # type: ignore[call-overload,index]
        print("Training on the STARTER corpus: its scores say nothing about real text.")
        changes["vars.steps"] = min(_STARTER_STEPS, config["vars"]["steps"])
    for name in _HEAD_STARTS:
        if paths.get(name) not in (None, "bundled") and not Path(paths[name]).exists():
            print(f"There is no {paths[name]}. Starting from random vectors scores lower.")
            changes[f"paths.{name}"] = None
    return changes


def _ending_on(steps: int, every: int) -> int:
    """An interval that ends near the last step. One that is not scored cannot be the best."""
    return steps // math.ceil(steps / every)


def _identify(config: Config) -> str:
    """Another recipe, or other data, makes another run."""
    read = (Path(path) for path in _paths_in(config["corpora"]))
    files = [x for path in read for x in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    sizes = [(file.name, file.stat().st_size) for file in files if file.is_file()]
    return hashlib.sha256(f"{config.to_str()}{sizes}".encode()).hexdigest()[:16]


def _paths_in(section: dict[str, Any]) -> Iterator[str]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _paths_in(value)
        elif key == "path":
            yield value


def _meta(checkpoint: Path, run: str) -> Any:
    """Empty unless the checkpoint is from this run, and was written to its end."""
    if not (checkpoint / "vocab" / "strings.json").exists():
        return {}
    meta: Any = srsly.read_json(checkpoint / "meta.json")
    return meta if meta.get("progress", {}).get("run") == run else {}


def _keep_higher(checkpoint: Path, rank: Callable[[Path], float]) -> Path:
    """Where the higher of this checkpoint and the one kept earlier now lies."""
    kept = checkpoint.with_name(f"{checkpoint.name}-before")
    if rank(checkpoint) > rank(kept):
        shutil.rmtree(kept, ignore_errors=True)
        checkpoint.rename(kept)
    return kept


def _steps(checkpoint: Path, run: str) -> int:
    return _meta(checkpoint, run).get("progress", {}).get("steps", 0)


def _score(checkpoint: Path, run: str) -> float:
    if not (meta := _meta(checkpoint, run)):
        return -1.0
    weights = load_config(checkpoint / "config.cfg")["training"]["score_weights"]
    return sum(x * (meta["performance"].get(name) or 0) for name, x in weights.items() if x)


if __name__ == "__main__":
    typer.run(run_recipe)
