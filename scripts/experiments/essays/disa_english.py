"""The compact and the transformer essay recipe on the DiSA article's four English classes."""

from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import spacy
import srsly
import typer

from scripts.experiments.publishing import publish
from scripts.train.recipe import run_recipe
from spacy_discourse.scoring.reports import report
from spacy_discourse.training.corpus import Corpus

_CONFIGS = Path(__file__).parents[3] / "configs" / "bundled"
_SEEDS = (0, 1, 2)
_SCORER = {"@scorers": "spacy_discourse.ElementScorer.v1", "average_other": True}
_PROTOCOL = {
    "corpora.train.corpora.raters.gold_sentences": True,
    "corpora.train.corpora.raters.augmenter": None,
    "corpora.dev.gold_sentences": True,
    "corpora.sample.gold_sentences": True,
    "training.score_weights.spans_elements_sentence_macro_f": 1.0,
    "training.score_weights.spans_elements_word_macro_f": 0.0,
    "training.score_weights.spans_elements_span_macro_f": 0.0,
    "training.eval_frequency": 150,
    "vars.class_weight_power": 0.3,
    "vars.batch_essays": 4,
    "vars.steps": 600,
}
_MODELS: dict[str, tuple[str, str, dict[str, Any]]] = {
    # With under 300 essays, the embeddings must be kept from learning them by heart.
    "compact": ("", "discourse_elements", {"vars.table_rate": 0.1, "vars.topic_swap": 0.5}),
    "transformer": ("_trf", "discourse_elements_trf", {"vars.learn_rate": 0.001}),
}


def disa_english(
    model: str,
    corpus: Path,
    output: Path,
    seed: Annotated[list[int] | None, typer.Option(help="Only these, of 0, 1 and 2.")] = None,
    gpu_id: int = -1,
) -> None:
    """MODEL is `compact` or `transformer`. A seed that has been scored is not run again."""
    if model not in _MODELS:
        raise SystemExit(f"The models are: {', '.join(_MODELS)}.")
    files = {number: output / f"{model}-{number}" / "scores.json" for number in _SEEDS}
    for number, file in files.items():
        if number in (seed or _SEEDS) and not file.exists():
            _train(model, corpus, file.parent, number, gpu_id)
            nlp, test = spacy.load(file.parent / "final"), corpus / "test.spacy"
            srsly.write_json(file, report(nlp, list(Corpus(test, gold_sentences=True)(nlp))))
    if not all(file.exists() for file in files.values()):
        return
    rows: dict[str, dict[str, Any]] = {}
    for number, file in files.items():
        table = srsly.read_json(file)["Elements by sentence"]  # type: ignore[call-overload,index]
        rows[f"seed {number}"] = {label: row["F1"] for label, row in table.items()}
    rows["mean"] = {label: fmean(row[label] for row in rows.values()) for label in table}
    publish(rows, output / f"{model}.json")


def _train(model: str, corpus: Path, output: Path, seed: int, gpu_id: int) -> None:
    ending, component, own = _MODELS[model]
    settings = {
        **_PROTOCOL,
        **own,
        "paths.corpus": str(corpus),
        "system.seed": seed,
        f"components.{component}.scorer": _SCORER,
        f"components.{component}.length_weight_power": 0.0,
        f"components.{component}.model.title": True,
    }
    overrides = [f"{key}={srsly.json_dumps(value)}" for key, value in settings.items()]
    run_recipe(_CONFIGS / f"elements_en{ending}.cfg", output, overrides, gpu_id)


if __name__ == "__main__":
    typer.run(disa_english)
