"""The default and the transformer essay model on the DiSA article's four English classes."""

from pathlib import Path
from statistics import fmean
from typing import Any

import spacy
import srsly
import typer

from scripts.experiments.publishing import publish
from scripts.train.stages import Stage, train_stages
from scripts.train.train_compact import compact_recipe
from scripts.train.train_transformer import transformer_recipe
from spacy_discourse.scoring.reports import report
from spacy_discourse.training.corpus import Corpus

_SEEDS = (0, 1, 2)
_PROTOCOL = {
    "vars.gold_sentences": True,
    "vars.title": True,
    "corpora.train.augmenter": None,
    "components.discourse_elements.scorer": {
        "@scorers": "spacy_discourse.ElementScorer.v1",
        "average_other": True,
    },
}
# With under 300 essays, the embeddings must be kept from learning them by heart.
_SMALL_CORPUS = {
    "vars.table_rate": 0.1,
    "vars.topic_swap": 0.5,
    "vars.batch_essays": 4,
    "training.eval_frequency": 300,
}
_STAGES = {
    "compact": Stage("labelled", ("train",), 600, _PROTOCOL | _SMALL_CORPUS),
    "transformer": Stage("labelled", ("train",), 440, {**_PROTOCOL, "vars.layers": 8}),
}


def disa_english(model: str, corpus: Path, output: Path, gpu_id: int = -1) -> None:
    """MODEL is `compact` or `transformer`. A seed that has been scored is not run again."""
    if model not in _STAGES:
        raise SystemExit(f"The models are: {', '.join(_STAGES)}.")
    rows: dict[str, dict[str, Any]] = {}
    for seed in _SEEDS:
        folder = output / f"{model}-{seed}"
        if not (folder / "scores.json").exists():
            config, overrides = (
                compact_recipe("en", corpus, None, seed)
                if model == "compact"
                else transformer_recipe("en", corpus, output / "cache", seed)
            )
            trained = train_stages(config, overrides, [_STAGES[model]], corpus, folder, gpu_id)
            nlp = spacy.load(trained)
            test = Corpus(corpus / "test.spacy", gold_sentences=True)
            srsly.write_json(folder / "scores.json", report(nlp, list(test(nlp))))
        scores: Any = srsly.read_json(folder / "scores.json")
        table = scores["Elements by sentence"]
        rows[f"seed {seed}"] = {label: row["F1"] for label, row in table.items()}
    rows["mean"] = {label: fmean(row[label] for row in rows.values()) for label in table}
    publish(rows, output / f"{model}.json")


if __name__ == "__main__":
    typer.run(disa_english)
