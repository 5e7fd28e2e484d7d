"""What each `precision` of a transformer costs in accuracy and gains in speed."""

import time
from pathlib import Path
from typing import Any

import spacy

from scripts.data.raw_texts import read_raw_text

from .accuracy import score
from .texts import word_count


def measure_precision(pipeline: Path, data: Path, precision: str) -> dict[str, Any]:
    """For an Arabic pipeline that was trained from configs/edus_transformer.cfg."""
    nlp = spacy.load(pipeline, config={"components.segmenter.model.tok2vec.precision": precision})
    # Eight-bit weights are made on first use.
    nlp("نزل المطر.")
    started = time.process_time()
    scores = score(nlp, data)["EDUs"]
    return {
        "seconds": time.process_time() - started,
        "words": sum(word_count(text, "ar") for text in read_raw_text([data])[0]),
        **{name: scores[name]["F1"] for name in ("boundary", "edu", "embedded")},
    }
