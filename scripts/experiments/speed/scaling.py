"""How the time grows when one text is ten times longer."""

import re
import time
import timeit
from functools import partial
from itertools import cycle, islice

from spacy_discourse.layout.paragraphs import find_paragraphs
from spacy_discourse.layout.sentences import find_sentences
from spacy_discourse.pipeline.bundled import load_pipeline

SHORT_LENGTHS = {"ar": 10_000, "en": 100, "zh": 100}
_ARABIC_WORD = re.compile("[\u0621-\u0652]+")
_SENTENCES_IN_A_PARAGRAPH = 5


def measure_scaling(lang: str, texts: list[str], length: int) -> list[float]:
    """Seconds for a text, and for ten copies of it as one text.

    Both have one vocabulary and warm caches, so that only the length differs.
    """
    nlp = load_pipeline(lang)
    text = _unbroken_words(texts, length) + " " if lang == "ar" else _one_essay(texts, length)
    runs = [partial(nlp, text * copies) for copies in (1, 10)]
    return [min(timeit.repeat(run, "gc.enable()", time.process_time, 3, 1)) for run in runs]


def _unbroken_words(texts: list[str], count: int) -> str:
    return " ".join(islice(cycle(_ARABIC_WORD.findall(" ".join(texts))), count))


def _one_essay(texts: list[str], count: int) -> str:
    sentences = (
        text[start:end]
        for text in texts
        for found in find_sentences(text, find_paragraphs(text))
        for start, end in found
        if text[end - 1] in ".。"
    )
    return "".join(
        sentence + (" " if number % _SENTENCES_IN_A_PARAGRAPH else "\n\n")
        for number, sentence in enumerate(islice(cycle(sentences), count), start=1)
    )
