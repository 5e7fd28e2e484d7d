"""Have a teacher pipeline label raw text, for a student to train on its probabilities."""

import random
import time
from collections.abc import Iterator
from itertools import chain, zip_longest
from pathlib import Path

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from scripts.data.raw_texts import read_raw_text
from spacy_discourse.files.docbins import save_docs
from spacy_discourse.files.sources import CorpusError
from spacy_discourse.layout.paragraphs import find_paragraphs
from spacy_discourse.layout.sentences import find_sentences
from spacy_discourse.pipeline.discourse_elements import DiscourseElements
from spacy_discourse.pipeline.edu_segmenter import EduSegmenter

# A passage of this many characters fits one window of the transformer config.
PASSAGE_CHARACTERS = 480
_SHARD_CHARACTERS = 100_000


def distil(
    teacher: str,
    corpus: Path,
    texts: list[Path],
    shards: int = typer.Option(0, help="Stop at this many shards of 100,000 characters."),
    worker: int = 0,
    workers: int = 1,
) -> None:
    """TEXTS are .txt files, .jsonl(.gz) files with a `text` field, or folders of them.

    What overlaps CORPUS's dev or test split is left out. The DocBins go to CORPUS/silver. Those
    already there are kept, so a run can be resumed, or shared by processes that differ in --worker.
    """
    nlp = spacy.load(teacher)
    pipe = _teaching_component(nlp, teacher)
    sources = read_raw_text(texts, corpus)
    if isinstance(pipe, EduSegmenter):
        sources = [[part for text in source for part in _passages(text)] for source in sources]
    for number, shard in enumerate(_shards(sources)):
        path = corpus / "silver" / f"{number:04}.spacy"
        if shards and number >= shards:
            break
        if number % workers == worker and not path.exists():
            started = time.monotonic()
            docs = list(_label(nlp, pipe, shard))
            save_docs(docs, path)
            print(f"{path}: {sum(map(len, docs))} tokens, {time.monotonic() - started:.0f} s")


def _teaching_component(nlp: Language, name: str) -> EduSegmenter | DiscourseElements:
    for _, pipe in reversed(nlp.pipeline):
        if isinstance(pipe, EduSegmenter):
            pipe.keep_probabilities = True
            return pipe
        if isinstance(pipe, DiscourseElements):
            pipe.keep_scores = True
            return pipe
    raise ValueError(f"{name} has no EDU segmenter and no discourse_elements, so it cannot teach.")


def _label(
    nlp: Language, pipe: EduSegmenter | DiscourseElements, texts: list[str]
) -> Iterator[Doc]:
    # Texts of like length need little padding.
    for batch in minibatch(sorted(texts, key=lambda text: -sum(map(str.isalpha, text))), 6):
        for doc in nlp.pipe(batch, batch_size=len(batch)):
            doc.spans[pipe.spans_key].attrs["teacher"] = True
            doc.user_data.clear()
            yield doc


def _passages(text: str) -> Iterator[str]:
    """Runs of whole sentences."""
    for sentences in find_sentences(text, find_paragraphs(text)):
        first, last = sentences[0]
        for start, end in sentences[1:]:
            if end - first > PASSAGE_CHARACTERS:
                yield text[first:last]
                first = start
            last = end
        yield text[first:last]


def _shards(sources: list[list[str]]) -> Iterator[list[str]]:
    """The files take turns, so that a run that stops early has every kind of text."""
    rng = random.Random(0)
    shuffled = [rng.sample(source, len(source)) for source in sources]
    shard, size = [], 0
    for text in filter(None, chain.from_iterable(zip_longest(*shuffled))):
        shard.append(text)
        size += len(text)
        if size >= _SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


if __name__ == "__main__":
    try:
        typer.run(distil)
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
