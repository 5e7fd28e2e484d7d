"""Train one compact pipeline, with the settings that suit the corpus that was converted."""

import json
from pathlib import Path
from typing import Any

import typer
from cut_embeddings import cut_embeddings
from finish import finish
from pretrain_words import pretrain_words
from raw_texts import read_raw_text
from spacy.cli.train import train
from spacy.training.initialize import init_nlp
from spacy.util import load_config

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


def train_compact(
    lang: str,
    corpus: Path,
    output: Path,
    raw_text: Path | None = None,
    seed: int = 0,
    gpu_id: int = -1,
) -> None:
    """OUTPUT gets spaCy's checkpoints, and the finished pipeline as `final`."""
    config, overrides = compact_recipe(lang, corpus, raw_text, seed)
    train(config, output, use_gpu=gpu_id, overrides=overrides)
    finish(output / "model-best", corpus / "dev.spacy", output / "final")


def compact_recipe(
    lang: str, corpus: Path, raw_text: Path | None, seed: int
) -> tuple[Path, dict[str, Any]]:
    """The config and its overrides. Pretrained embeddings are made once, and kept in `corpus`."""
    if lang not in _SETTINGS:
        raise SystemExit(
            f"The languages are {', '.join(_SETTINGS)}. For others, use `spacy train`."
        )
    config = CONFIGS / ("edus.cfg" if lang == "ar" else "elements.cfg")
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
    elif lang == "ar" and (words := _words(config, overrides, corpus, raw_text)):
        overrides["paths.start_from"] = str(words)
    return config, overrides


def _words(config: Path, overrides: dict, corpus: Path, raw_text: Path | None) -> Path | None:
    words = corpus / "words"
    if not words.exists():
        if raw_text is None or not raw_text.exists():
            print(f"No raw text at {raw_text}. Starting from random word vectors scores lower.")
            return None
        nlp, unfinished = init_nlp(load_config(config, overrides)), corpus / "words.part"
        pretrain_words(nlp, read_raw_text([raw_text], corpus), unfinished)
        unfinished.rename(words)
    return words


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
