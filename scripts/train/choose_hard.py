"""Choose the raw sentences from which a student would learn most.

A teacher is slow, and most of what it says a compact segmenter knows already.
"""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy
import spacy
import srsly
import typer
from spacy.language import Language
from spacy.util import minibatch

from scripts.data.raw_texts import read_raw_text
from spacy_discourse.layout.paragraphs import find_paragraphs
from spacy_discourse.layout.sentences import find_sentences
from spacy_discourse.pipeline.edu_segmenter import EduSegmenter

from .distil import PASSAGE_CHARACTERS

# Without this many words added to each sentence's length, fragments would win.
_LENGTH_PRIOR = 5


def choose_hard(
    student: str, output: Path, texts: list[Path], scan: int = 300_000, keep: int = 65_000
) -> None:
    """Of each file in TEXTS, read --scan words and keep the hardest --keep, for distil.py."""
    nlp = spacy.load(student)
    (pipe,) = (pipe for _, pipe in nlp.pipeline if isinstance(pipe, EduSegmenter))
    pipe.keep_probabilities = True
    output.mkdir(parents=True, exist_ok=True)
    for number, source in enumerate(read_raw_text(texts)):
        chosen = _first_words(random.Random(0).sample(source, len(source)), scan)
        if sum(len(text.split()) for text in chosen) > keep:
            ranked = sorted(_rated_sentences(nlp, pipe, chosen), reverse=True)
            chosen = _joined(_first_words([sentence for _, sentence in ranked], keep))
        srsly.write_jsonl(output / f"{number}.jsonl", ({"text": text} for text in chosen))


def _rated_sentences(
    nlp: Language, pipe: EduSegmenter, texts: list[str]
) -> Iterator[tuple[float, str]]:
    """For each word: the student's doubt about starts, plus the embeddings that it suspects."""
    for batch in minibatch(texts, 128):
        for text, prediction in zip(batch, pipe.predict(map(nlp.make_doc, batch)), strict=True):
            doubt = numpy.zeros(len(text))
            for offset, probability in prediction.probabilities["starts"]:
                doubt[offset] += probability * (1 - probability)
            for offset, _, probability in prediction.probabilities["resumptions"]:
                doubt[offset] += probability
            for sentences in find_sentences(text, find_paragraphs(text)):
                for start, end in sentences:
                    words = text[start:end].split()
                    yield doubt[start:end].sum() / (len(words) + _LENGTH_PRIOR), " ".join(words)


def _first_words(texts: list[str], words: int) -> list[str]:
    return texts[: numpy.cumsum([len(text.split()) for text in texts]).searchsorted(words) + 1]


def _joined(sentences: list[str]) -> list[str]:
    """Passages, so that the student also learns where sentences end."""
    passages: list[str] = []
    for sentence in sentences:
        if passages and len(passages[-1]) + len(sentence) < PASSAGE_CHARACTERS:
            passages[-1] += f" {sentence}"
        else:
            passages.append(sentence)
    return passages


if __name__ == "__main__":
    typer.run(choose_hard)
