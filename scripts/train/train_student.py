"""Train a compact pipeline on a teacher's probabilities, then on the labelled corpus."""

from pathlib import Path

import typer

from .finish import finish
from .stages import Stage, train_stages
from .train_compact import STAGES, compact_recipe

# Steps on the teacher's output, and then on the labelled corpus alone.
_STEPS = {"ar": (2400, 200), "en": (3000, 400), "zh": (3000, 400)}
_ON_SILVER: dict[str, dict] = {
    "ar": {"vars.batch_words": 2000},
    "zh": {"vars.gold_sentences": False},
}
# Boundaries are learned first, and take most of a small network unless nesting then weighs more.
_NESTING = {"components.segmenter.nesting_weight": 4.0, "vars.learn_rate": 0.004}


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

    A finished stage is kept, until its data or settings change.
    """
    config, overrides = compact_recipe(lang, corpus, raw_text, seed)
    if not any((corpus / "silver").glob("*.spacy")):
        raise SystemExit(f"{corpus / 'silver'} is empty. Run `spacy project run distil` first.")
    first, last = STAGES[lang][0], STAGES[lang][-1]
    long, short = (steps, steps) if steps else _STEPS[lang]
    stages = [
        # The labelled corpus joins in, since it is nearer than the raw text to what is scored.
        Stage("silver", ("silver", *first.data), long, first.settings | _ON_SILVER.get(lang, {})),
        Stage("gold", last.data, short, last.settings | {"vars.learn_rate": 0.0007}),
    ]
    if lang == "ar":
        stages.insert(1, stages[0]._replace(name="nesting", settings=stages[0].settings | _NESTING))
    trained = train_stages(config, overrides, stages, corpus, output, gpu_id)
    finish(trained, corpus / "dev.spacy", output / "final")


if __name__ == "__main__":
    typer.run(train_student)
