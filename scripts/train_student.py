"""Train a compact pipeline on a teacher's probabilities, then on the labelled corpus."""

import shutil
from pathlib import Path
from typing import Any

import typer
from finish import finish
from spacy.cli.train import train
from train_compact import compact_recipe

# Overrides for the two stages, by config.
_STAGES: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "edus.cfg": (
        {"vars.steps": 800, "vars.batch_words": 2000, "training.eval_frequency": 200},
        {"vars.steps": 80, "vars.learn_rate": 0.0007, "training.eval_frequency": 40},
    ),
    "elements.cfg": (
        {"vars.steps": 3000, "vars.gold_sentences": False, "training.eval_frequency": 500},
        {"vars.steps": 400, "vars.learn_rate": 0.0007, "training.eval_frequency": 100},
    ),
}


def train_student(
    lang: str,
    corpus: Path,
    output: Path,
    raw_text: Path | None = None,
    seed: int = 0,
    gpu_id: int = -1,
    steps: int = 0,
) -> None:
    """CORPUS has `silver`, from distil.py. --steps replaces each stage's number of steps.

    A finished first stage is kept, until the teacher's output changes.
    """
    config, overrides = compact_recipe(lang, corpus, raw_text, seed)
    shards = list((corpus / "silver").glob("*.spacy"))
    if not shards:
        raise SystemExit(f"{corpus / 'silver'} is empty. Run `spacy project run distil` first.")
    length = {"vars.steps": steps, "training.eval_frequency": max(1, steps // 4)} if steps else {}
    on_silver, on_gold = ({**overrides, **stage, **length} for stage in _STAGES[config.name])
    done = output / "silver" / "done"
    if not done.exists() or done.stat().st_mtime < max(x.stat().st_mtime for x in shards):
        # The labelled corpus joins in, since it is nearer than the raw text to what is scored.
        mixed = output / "mixed"
        shutil.rmtree(mixed, ignore_errors=True)
        shutil.copytree(corpus / "silver", mixed)
        shutil.copy(corpus / "train.spacy", mixed)
        on_silver["paths.train"] = str(mixed)
        train(config, output / "silver", use_gpu=gpu_id, overrides=on_silver)
        done.touch()
    on_gold["paths.start_from"] = str(output / "silver" / "model-best")
    train(config, output / "gold", use_gpu=gpu_id, overrides=on_gold)
    finish(output / "gold" / "model-best", corpus / "dev.spacy", output / "final")


if __name__ == "__main__":
    typer.run(train_student)
