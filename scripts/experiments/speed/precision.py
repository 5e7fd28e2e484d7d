"""What eight bits cost a `_trf` pipeline in accuracy."""

from pathlib import Path

import spacy

from scripts.experiments.headlines import headline
from spacy_discourse.pipeline.bundled import BUNDLED_PIPELINES
from spacy_discourse.scoring.reports import report
from spacy_discourse.training.corpus import Corpus

from .systems import language_of

# On 200 essays, a few rare elements move macro-F1 by more than rounding does.
_MOST_TEXTS = 600


def measure_precision(task: str, data: Path, precision: str) -> dict[str, float]:
    nlp = spacy.blank(language_of(task))
    config = {"model": {"tok2vec": {"precision": precision}}}
    nlp.add_pipe(BUNDLED_PIPELINES[f"{task}-trf"], config=config)
    examples = list(Corpus(data, gold_sentences=task == "zh", limit=_MOST_TEXTS)(nlp))
    return {"texts": len(examples), "F1": headline(task, report(nlp, examples))["F1"]}
