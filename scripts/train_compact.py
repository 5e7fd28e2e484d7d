"""Train one compact pipeline, with the settings that suit the corpus that was converted."""

from pathlib import Path
from typing import Any

import srsly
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
    source: Any = srsly.read_json(corpus / "source.json")
    overrides = {
        "nlp.lang": lang,
        "system.seed": seed,
        "paths.train": str(corpus / "train.spacy"),
        "paths.dev": str(corpus / "dev.spacy"),
        **(_STARTER_SETTINGS if source["starter"] else _SETTINGS[lang]),
    }
    if source["starter"]:
        print(f"Training {lang} on the STARTER corpus: its scores say nothing about real text.")
    elif lang in _EMBEDDINGS and (table := _table(_EMBEDDINGS[lang], corpus)):
        overrides["paths.table"] = str(table)
    config = CONFIGS / ("edus.cfg" if lang == "ar" else "elements.cfg")
    train(config, output, use_gpu=gpu_id, overrides=overrides)
    finish(output / "model-best", corpus / "dev.spacy", output / "final")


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
