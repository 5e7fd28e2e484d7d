"""How time and memory grow with the length of one paragraph."""

import re
import time
import timeit
from functools import partial
from itertools import cycle, islice
from statistics import median

from spacy_discourse.layout.paragraphs import find_paragraphs
from spacy_discourse.layout.sentences import find_sentences
from spacy_discourse.pipeline.bundled import load_pipeline

from .isolation import peak_megabytes

# In words for Arabic, and otherwise in sentences.
SHORT_LENGTHS = {"ar": 10_000, "en-edus": 400, "en": 100, "zh": 100}
LONG_PARAGRAPH = 870_000
_ARABIC_WORD = re.compile("[\u0621-\u0652]+")


def measure_scaling(task: str, texts: list[str], rounds: int) -> list[float]:
    """Seconds for a text, and for ten copies of it as one paragraph.

    Both have one vocabulary and warm caches, so that only the length differs.
    """
    nlp, length = load_pipeline(task), SHORT_LENGTHS[task]
    text = (_unbroken_words if task == "ar" else _sentences)(texts, length) + " "
    nlp(text)
    runs = [partial(nlp, text * copies) for copies in (1, 10)]
    return [median(timeit.repeat(x, "gc.enable()", time.process_time, rounds, 1)) for x in runs]


def measure_long_paragraph(texts: list[str]) -> dict[str, int]:
    """How much one long Arabic paragraph adds to the peak memory of a loaded pipeline."""
    nlp, text = load_pipeline("ar"), _unbroken_words(texts, LONG_PARAGRAPH // 3)[:LONG_PARAGRAPH]
    nlp(text[:100])
    before = peak_megabytes() or 0
    nlp(text)
    return {"characters": len(text), "more_mb": (peak_megabytes() or 0) - before}


def _unbroken_words(texts: list[str], count: int) -> str:
    return " ".join(islice(cycle(_ARABIC_WORD.findall(" ".join(texts))), count))


def _sentences(texts: list[str], count: int) -> str:
    sentences = (
        " ".join(text[start:end].split())
        for text in texts
        for found in find_sentences(text, find_paragraphs(text))
        for start, end in found
        if text[end - 1] in ".。"
    )
    return " ".join(islice(cycle(sentences), count))
