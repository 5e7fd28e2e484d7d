"""Train one transformer pipeline, with settings that about an hour of one CPU core can pay for."""

from pathlib import Path
from typing import Any

import typer

from .finish import finish
from .stages import Stage, train_stages
from .train_compact import CONFIGS

_ENGLISH = {"vars.layers": 8, "vars.length_weight_power": 0.5, "vars.batch_essays": 4}
_CHINESE = {"vars.window": 500, "vars.gold_sentences": True, "vars.title": True}
ENCODERS = {
    "ar": "FacebookAI/xlm-roberta-base",
    "en": "FacebookAI/roberta-base",
    "zh": "google-bert/bert-base-chinese",
}
STAGES = {
    "ar": [Stage("", ("train", "extra"), 1200, {"training.eval_frequency": 200})],
    "en": [Stage("", ("train", "written"), 2000, _ENGLISH)],
    "zh": [Stage("", ("train",), 1000, _CHINESE)],
}


def train_transformer(
    lang: str, corpus: Path, output: Path, encoder: str = "", seed: int = 0, gpu_id: int = -1
) -> None:
    """OUTPUT gets `model-best`, which predicts in bfloat16, and the finished `final`."""
    if lang not in STAGES:
        raise SystemExit(f"The languages are {', '.join(STAGES)}. For others, use `spacy train`.")
    config, overrides = transformer_recipe(lang, corpus, output.parent / "cache", seed, encoder)
    trained = train_stages(config, overrides, STAGES[lang], corpus, output, gpu_id)
    finish(trained, corpus / "dev.spacy", output / "final")


def transformer_recipe(
    lang: str, corpus: Path, cache: Path, seed: int, encoder: str = ""
) -> tuple[Path, dict[str, Any]]:
    overrides = {
        "nlp.lang": lang,
        "system.seed": seed,
        "paths.dev": str(corpus / "dev.spacy"),
        "vars.encoder": encoder or ENCODERS[lang],
        "vars.precision": "bfloat16",
    }
    if lang == "ar":
        return CONFIGS / "edus_transformer.cfg", overrides
    return CONFIGS / "elements_transformer.cfg", overrides | {"paths.cache": str(cache)}


if __name__ == "__main__":
    typer.run(train_transformer)
