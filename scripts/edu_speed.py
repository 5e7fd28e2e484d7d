"""The bundled Arabic pipeline's speed beside spaCy's default tagger, on one thread."""

import random
import time
from collections.abc import Callable
from pathlib import Path

import spacy
import torch
import typer
from raw_texts import read_raw_text
from spacy.language import Language
from tables import publish

from spacy_discourse.pipeline.bundled import load_pipeline


def _default_tagger() -> Language:
    """Untrained, which does not change its speed."""
    nlp = spacy.blank("ar")
    nlp.add_pipe("tagger").add_label("X")  # type: ignore[attr-defined]
    nlp.initialize()
    return nlp


def edu_speed(texts: Path, output: Path, words: int = 100_000, rounds: int = 3) -> None:
    """TEXTS is as for distil.py. Each round has a fresh pipeline and text that is new to it."""
    torch.set_num_threads(1)
    pool = [text for source in read_raw_text([texts]) for text in source]
    random.Random(0).shuffle(pool)
    makers: dict[str, Callable[[], Language]] = {
        "tokenizer": lambda: spacy.blank("ar"),
        "default tagger": _default_tagger,
        "bundled ar": lambda: load_pipeline("ar"),
    }
    speeds: dict[str, list[float]] = {name: [] for name in makers}
    for _ in range(rounds):
        sample, size = [], 0
        while size < words:
            sample.append(pool.pop())
            size += len(sample[-1].split())
        for name, make in makers.items():
            nlp = make()
            nlp("نص.")
            started = time.process_time()
            for _doc in nlp.pipe(sample):
                pass
            speeds[name].append(size / (time.process_time() - started))
    medians = {name: sorted(found)[len(found) // 2] for name, found in speeds.items()}
    rows = {
        name: {
            "words a second": round(speed),
            "times the tagger": speed / medians["default tagger"],
        }
        for name, speed in medians.items()
    }
    publish(rows, output)


if __name__ == "__main__":
    typer.run(edu_speed)
