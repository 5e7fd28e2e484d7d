"""Train one compact pipeline, with the settings that suit the corpus that was converted."""

import json
from pathlib import Path
from typing import Any

import typer
from cut_embeddings import cut_embeddings
from finish import finish
from spacy.cli.train import train

CONFIGS = Path(__file__).parent.parent / "configs"
_SETTINGS: dict[str, dict[str, Any]] = {
    "ar": {},
    "en": {"vars.steps": 1800, "training.eval_frequency": 300},
    "zh": {"vars.steps": 600, "training.eval_frequency": 100, "vars.gold_sentences": True},
}
_STARTER_SETTINGS = {"vars.steps": 60, "training.eval_frequency": 20}
_EMBEDDINGS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "zh": "google-bert/bert-base-chinese",
}


def train_compact(lang: str, corpus: Path, output: Path, seed: int = 0, gpu_id: int = -1) -> None:
    """OUTPUT gets spaCy's checkpoints, and the finished pipeline as `final`."""
    config, overrides = compact_recipe(lang, corpus, seed)
    train(config, output, use_gpu=gpu_id, overrides=overrides)
    finish(output / "model-best", corpus / "dev.spacy", output / "final")


def compact_recipe(lang: str, corpus: Path, seed: int) -> tuple[Path, dict[str, Any]]:
    """The config and its overrides. `source.json` is where prepare.py marks the starter."""
    if lang not in _SETTINGS:
        raise SystemExit(
            f"The languages are {', '.join(_SETTINGS)}. For others, use `spacy train`."
        )
    source = corpus / "source.json"
    is_starter = source.exists() and json.loads(source.read_text("utf-8"))["starter"]
    overrides = {
        "nlp.lang": lang,
        "system.seed": seed,
        "paths.train": str(corpus / "train.spacy"),
        "paths.dev": str(corpus / "dev.spacy"),
        **(_STARTER_SETTINGS if is_starter else _SETTINGS[lang]),
    }
    if is_starter:
        print(f"Training {lang} on the STARTER corpus: its scores say nothing about real text.")
    elif lang in _EMBEDDINGS and (table := _table(_EMBEDDINGS[lang], corpus)):
        overrides["paths.table"] = str(table)
    return CONFIGS / ("edus.cfg" if lang == "ar" else "elements.cfg"), overrides


def _table(model: str, corpus: Path) -> Path | None:
    table = corpus / "table.safetensors"
    if not table.exists():
        try:
            cut_embeddings(model, table)
        except OSError as error:
            print(f"No embeddings from {model} ({error}). Starting from random ones scores lower.")
            return None
    return table


if __name__ == "__main__":
    typer.run(train_compact)
