"""Groups of segmenter experiments. Each is an override of a shipped config, and runs once."""

from pathlib import Path
from typing import Any, NamedTuple

import spacy
import srsly
import typer
from spacy.cli.train import train
from spacy.language import Language

from scripts.experiments.publishing import publish
from spacy_discourse.scoring.reports import report
from spacy_discourse.training.corpus import Corpus

CONFIGS = Path(__file__).parents[3] / "configs"


class Experiment(NamedTuple):
    corpus: str = "ar"
    overrides: dict[str, Any] = {}
    config: str = "edus.cfg"
    # A corpus to train on first.
    first: str | None = None
    # The settings of `arabic_edu_ruler`, which then stands in for a trained model.
    ruler: dict[str, Any] | None = None


def _misc(name: str, **settings: Any) -> dict[str, Any]:
    return {"@misc": f"spacy_discourse.{name}.v1", **settings}


def _morphology(analyser: str) -> Experiment:
    features = _misc("MorphologyFeatures", base=_misc("ArabicFeatures"), analyser=_misc(analyser))
    return Experiment(overrides={"components.segmenter.model.tok2vec.embed.features": features})


def _disrpt(lang: str, overrides: dict[str, Any], config: str = "edus.cfg") -> Experiment:
    common = {
        "nlp.lang": lang,
        "components.segmenter.factory": "edu_segmenter",
        "vars.gold_tokens": True,
        "corpora.train.augmenter": None,
        # These corpora keep their own tokens, and mark no sentences.
        "components.segmenter.sentences": False,
    }
    return Experiment(f"disrpt_{lang}", common | overrides, config)


_SPLICE = {
    "@augmenters": "spacy_discourse.SpliceEmbedded.v1",
    "level": 0.1,
    "then": {
        "@augmenters": "spacy_discourse.ArabicSpelling.v1",
        "level": 0.2,
        "punctuation_level": 0.2,
    },
}
_SHORT_RUN = {"vars.steps": 400, "training.eval_frequency": 200}
GROUPS = {
    "arabic": {
        "ruler-punctuation": Experiment(ruler={"cues": False}),
        "ruler-cues": Experiment(ruler={"punctuation": False}),
        "ruler-both": Experiment(ruler={}),
        "ruler-both-buckwalter": Experiment(ruler={"analyser": _misc("BuckwalterAnalyser")}),
        "small": Experiment(),
        "small-buckwalter": _morphology("BuckwalterAnalyser"),
        "small-alkhalil": _morphology("AlkhalilAnalyser"),
        "small-padt": Experiment(first="padt"),
        "small-splice": Experiment(overrides={"corpora.train.augmenter": _SPLICE}),
    },
    "disrpt": {
        "annodis": _disrpt("fr", {"vars.steps": 300, "training.eval_frequency": 50}),
        "prstc": _disrpt("fa", {"vars.steps": 400, "training.eval_frequency": 50}),
        "gcdt": _disrpt("zh", {"vars.steps": 400, "training.eval_frequency": 50}),
    },
    "annodis-transformer": {
        "annodis-transformer": _disrpt("fr", _SHORT_RUN, "edus_transformer.cfg")
    },
}


def edu_experiments(group: str, corpus: Path, output: Path, seed: int = 0) -> None:
    """Models are chosen on dev and scored on test. Delete one's folder to run it again."""
    if group not in GROUPS:
        raise SystemExit(f"The groups are: {', '.join(GROUPS)}.")
    rows: dict[str, Any] = {}
    for name, experiment in GROUPS[group].items():
        folder = output / f"{name}-{seed}"
        if not (folder / "scores.json").exists():
            nlp = _pipeline(experiment, corpus, folder, seed)
            gold_tokens = experiment.overrides.get("vars.gold_tokens", False)
            test = Corpus(corpus / experiment.corpus / "test.spacy", gold_tokens=gold_tokens)
            folder.mkdir(parents=True, exist_ok=True)
            srsly.write_json(folder / "scores.json", report(nlp, list(test(nlp))))
        scores: Any = srsly.read_json(folder / "scores.json")
        rows |= {f"{name}: {measure}": x for measure, x in scores["EDUs"].items() if x["gold"]}
    publish(rows, output / f"{group}-{seed}.json")


def _pipeline(experiment: Experiment, corpus: Path, folder: Path, seed: int) -> Language:
    if experiment.ruler is not None:
        nlp = spacy.blank("ar")
        nlp.add_pipe("arabic_edu_ruler", config=experiment.ruler)
        return nlp
    overrides = {
        "system.seed": seed,
        "paths.dev": str(corpus / experiment.corpus / "dev.spacy"),
        **experiment.overrides,
    }
    for name in filter(None, (experiment.first, experiment.corpus)):
        overrides["paths.train"] = str(corpus / name / "train.spacy")
        train(CONFIGS / experiment.config, folder / name, overrides=overrides)
        overrides["paths.start_from"] = str(folder / name / "model-best")
    nlp = spacy.load(folder / experiment.corpus / "model-best")
    if experiment.overrides.get("vars.gold_tokens"):
        _choose_nesting_threshold(nlp, corpus / experiment.corpus / "dev.spacy")
    return nlp


def _choose_nesting_threshold(nlp: Language, dev: Path) -> None:
    """DISRPT's measure counts resumptions, so it rewards bolder nesting than ours do."""
    pipe: Any = nlp.get_pipe("segmenter")
    scores = {}
    for pipe.nesting_threshold in (0.3, 0.2, 0.1, 0.05):
        examples = list(Corpus(dev, gold_tokens=True)(nlp))
        scores[pipe.nesting_threshold] = nlp.evaluate(examples)["spans_edus_segment_f"]
    pipe.nesting_threshold = max(scores, key=scores.__getitem__)
    print(f"Dev F1 by nesting_threshold: {scores}")


if __name__ == "__main__":
    typer.run(edu_experiments)
