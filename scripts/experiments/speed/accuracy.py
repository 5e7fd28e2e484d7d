"""The one score that stands beside each speed."""

from pathlib import Path

import srsly
from spacy.language import Language

from spacy_discourse.annotations import EDUS_KEY, ELEMENTS_KEY
from spacy_discourse.scoring.reports import Report, edu_report, element_report
from spacy_discourse.training.corpus import Corpus

from .baselines import train_baseline


def score(nlp: Language, data: Path) -> Report:
    """From raw text, but Chinese on the corpus's sentences, as in docs/results.md."""
    examples = list(Corpus(data, gold_sentences=nlp.lang == "zh")(nlp))
    docs = nlp.pipe((example.predicted for example in examples), batch_size=8)
    for example, doc in zip(examples, docs, strict=True):
        example.predicted = doc
    if nlp.lang == "ar":
        return edu_report(examples, EDUS_KEY)
    return element_report(examples, ELEMENTS_KEY)


def headline(report: Report) -> float:
    """Boundary F1, or macro-F1: by word if the corpus's spans are not whole sentences."""
    if "EDUs" in report:
        return report["EDUs"]["boundary"]["F1"]
    table = report.get("Elements by word") or report["Elements by sentence"]
    return table["macro, without Other"]["F1"]


def baseline_accuracy(lang: str, factory: str, corpus: Path, steps: int, seed: int) -> float:
    return headline(
        score(train_baseline(lang, factory, corpus, steps, seed), corpus / "test.spacy")
    )


def recorded_accuracy(pipeline: Path, scores: Path) -> float | None:
    """What `spacy discourse evaluate` wrote. A transformer takes minutes over a test split."""
    # `final` holds the weights of `model-best`, so scores of either will do.
    configs = (folder / "config.cfg" for folder in (pipeline.with_name("model-best"), pipeline))
    trained = next(config for config in configs if config.exists()).stat().st_mtime
    if scores.exists() and scores.stat().st_mtime >= trained:
        return headline(srsly.read_json(scores))  # type: ignore[arg-type]
    print(f"{scores} is missing or older than {pipeline}. Evaluate it to fill in its accuracy.")
    return None
