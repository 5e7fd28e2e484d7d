"""Words a second, peak memory and the time to a first result, from raw text."""

import time
from typing import Any

from .isolation import in_new_process, peak_megabytes
from .systems import ACCURATE, COMPACT, ENCODER, TAGGER, TOKENIZER, build, encoder_of, language_of
from .texts import first_words, word_count

_FIRST_TEXTS = {"ar": "نزل المطر.", "en": "It rained.", "zh": "下雨了。"}
# Caches warm up as text goes by, so a speed belongs to the size of its sample.
_WORDS = {TOKENIZER: 50_000, COMPACT: 50_000, TAGGER: 50_000, ACCURATE: 1000, ENCODER: 1000}


def side_by_side(task: str, texts: list[str], rounds: int) -> dict[str, dict[str, Any]]:
    """Each system's median round. They take turns, so that a busy minute slows them all."""
    encoder = in_new_process(encoder_of, task)
    runs = {x: list[dict]() for x in _WORDS}
    for _ in range(rounds):
        for system in runs:
            sample = first_words(texts, language_of(task), _WORDS[system])
            runs[system].append(in_new_process(measure_round, task, system, sample, encoder))
    return {
        system: sorted(own, key=lambda run: run["seconds"])[rounds // 2]
        for system, own in runs.items()
    }


def measure_round(task: str, system: str, texts: list[str], encoder: str = "") -> dict[str, Any]:
    started, lang = time.process_time(), language_of(task)
    run = build(task, system, encoder)
    run([_FIRST_TEXTS[lang]])
    ready = time.process_time()
    run(texts)
    return {
        "seconds": time.process_time() - ready,
        "words": sum(word_count(text, lang) for text in texts),
        "first_result": ready - started,
        "peak_mb": peak_megabytes(),
    }
