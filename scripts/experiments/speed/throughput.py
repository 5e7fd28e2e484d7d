"""Words a second, peak memory and the time to a first result, from raw text."""

import time
from pathlib import Path
from typing import Any

import spacy

from .isolation import in_new_process, peak_megabytes
from .systems import build
from .texts import word_count

# spaCy's own components are slower at its default of 1,000.
BATCH_SIZE = 32
# A run of fewer seconds is noisy, and is done three times.
_SHORT = 3.0
_FIRST_TEXTS = {"ar": "نزل المطر.", "en": "It rained.", "zh": "下雨了。"}


def measure_throughput(lang: str, system: str | Path, texts: list[str]) -> dict[str, Any]:
    """The median round. Each has a new process, so that no cache knows the text."""
    rounds = [in_new_process(_one_round, lang, system, texts)]
    if rounds[0]["seconds"] < _SHORT:
        rounds += [in_new_process(_one_round, lang, system, texts) for _ in range(2)]
    return sorted(rounds, key=lambda x: x["seconds"])[len(rounds) // 2]


def _one_round(lang: str, system: str | Path, texts: list[str]) -> dict[str, Any]:
    blank = spacy.blank(lang)
    started = time.process_time()
    nlp = build(blank, system)
    nlp(_FIRST_TEXTS[lang])
    ready = time.process_time()
    for _doc in nlp.pipe(texts, batch_size=min(nlp.batch_size, BATCH_SIZE)):
        pass
    return {
        "seconds": time.process_time() - ready,
        "words": sum(word_count(text, lang) for text in texts),
        "first_result": ready - started,
        "peak_mb": peak_megabytes(),
    }
