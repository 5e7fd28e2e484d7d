"""Train one compact pipeline, with the settings that suit the corpus that was converted."""

import json
from pathlib import Path
from typing import Any

import typer
from spacy.training.initialize import init_nlp
from spacy.util import load_config

from scripts.data.raw_texts import read_raw_text

from .cut_embeddings import cut_embeddings
from .finish import finish
from .pretrain_words import pretrain_words
from .stages import Stage, train_stages

CONFIGS = Path(__file__).parents[2] / "configs"
_ENGLISH = {"vars.batch_essays": 16, "vars.length_weight_power": 0.5, "vars.topic_swap": 0.3}
_CHINESE = {
    "vars.batch_essays": 8,
    "vars.gold_sentences": True,
    "vars.table_rate": 0.1,
    "vars.topic_swap": 0.15,
}
STAGES = {
    "ar": [Stage("labelled", ("train", "extra"), 500)],
    "en": [
        Stage("all", ("train", "extra", "written"), 1800, _ENGLISH),
        # The model-made labels follow other habits than the raters', who have the last word.
        Stage("raters", ("train", "written"), 400, {**_ENGLISH, "vars.learn_rate": 0.001}),
    ],
    "zh": [
        Stage("all", ("train", "written"), 1200, _CHINESE),
        Stage("raters", ("train",), 240, {**_CHINESE, "vars.learn_rate": 0.001}),
    ],
}
_STARTER_STEPS = 60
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
    """OUTPUT gets each stage's checkpoints, and the finished pipeline as `final`."""
    config, overrides = compact_recipe(lang, corpus, raw_text, seed)
    stages = STAGES[lang]
    if is_starter(corpus):
        stages = [stages[0]._replace(steps=_STARTER_STEPS)]
    trained = train_stages(config, overrides, stages, corpus, output, gpu_id)
    finish(trained, corpus / "dev.spacy", output / "final")


def is_starter(corpus: Path) -> bool:
    source = corpus / "source.json"
    return source.exists() and json.loads(source.read_text("utf-8"))["starter"]


def compact_recipe(
    lang: str, corpus: Path, raw_text: Path | None, seed: int
) -> tuple[Path, dict[str, Any]]:
    """The config and its overrides. Pretrained embeddings are made once, and kept in `corpus`."""
    if lang not in STAGES:
        raise SystemExit(f"The languages are {', '.join(STAGES)}. For others, use `spacy train`.")
    config = CONFIGS / ("edus.cfg" if lang == "ar" else "elements.cfg")
    overrides = {
        "nlp.lang": lang,
        "system.seed": seed,
        "paths.train": str(corpus / "train.spacy"),
        "paths.dev": str(corpus / "dev.spacy"),
    }
    if is_starter(corpus):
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
