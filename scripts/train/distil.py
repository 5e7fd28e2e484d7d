"""Have a teacher pipeline label raw text, for a student to train on its probabilities."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from scripts.data.raw_texts import held_out_by, read_raw_text
from spacy_discourse.annotations import PARAGRAPHS_KEY, units_of
from spacy_discourse.files.atomic import open_atomically
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.files.sources import CorpusError
from spacy_discourse.layout.essays import has_sentences, set_sentences
from spacy_discourse.layout.paragraphs import find_paragraphs
from spacy_discourse.layout.sentences import find_sentences
from spacy_discourse.layout.tokens import set_spans, text_of
from spacy_discourse.models.torch_layer import has_fast_bfloat16
from spacy_discourse.pipeline.bundled import BUNDLED_PIPELINES, load_pipeline
from spacy_discourse.pipeline.devices import use_gpu
from spacy_discourse.pipeline.edu_segmenter import EduSegmenter
from spacy_discourse.training.edu_variants import labelled_text
from spacy_discourse.training.finishing import trained_pipe

# A passage of this many characters fits one window of an encoder.
PASSAGE_CHARACTERS = 800
_SHARD_CHARACTERS = 500_000
_BATCH = 1024

# A text, and the Doc that it came from if it keeps that Doc's sentences.
_Item = tuple[str, Doc | None]


def distil(
    teacher: str,
    output: Path,
    inputs: list[Path],
    corpus: Path | None = None,
    gold_sentences: bool = False,
    shards: int = 0,
    worker: int = 0,
    workers: int = 1,
    gpu_id: int = -1,
) -> None:
    """TEACHER is a pipeline, or a bundled one such as ar-trf.

    Text that overlaps the dev or test split of the converted --corpus is left out.
    INPUTS are DocBins, .txt files, .jsonl(.gz) files with a `text` field, or folders of text.
    OUTPUT gets a DocBin for each 500,000 characters, up to --shards. Those already there are
    kept, so a run can be resumed, or shared by processes that differ in --worker.
    """
    if not 0 <= worker < workers:
        raise SystemExit(f"--worker counts from 0, and must be under --workers ({workers}).")
    use_gpu(gpu_id)
    nlp = _load_teacher(teacher)
    pipe: Any = trained_pipe(nlp)
    pipe.keep_probabilities = True
    label = _label_passages if isinstance(pipe, EduSegmenter) else _label_essays
    for number, shard in enumerate(_shards(inputs, gold_sentences, corpus)):
        path = output / f"{number:04}.spacy"
        if shards and number >= shards:
            break
        if number % workers == worker and not path.exists():
            started = time.monotonic()
            docs = DocBin(["ORTH", "SENT_START"], docs=label(nlp, pipe.spans_key, shard))
            with open_atomically(path) as file:
                file.write(docs.to_bytes())
            print(f"{path}: {len(docs):,} texts, {time.monotonic() - started:.0f} s", flush=True)


def _load_teacher(name: str) -> Language:
    """A bundled adapter runs in 16 bits where the processor has them, which beats eight."""
    if not (name in BUNDLED_PIPELINES and name.endswith("-trf") and has_fast_bfloat16()):
        return load_pipeline(name)
    nlp = spacy.blank(name.partition("-")[0])
    nlp.add_pipe(BUNDLED_PIPELINES[name], config={"model": {"tok2vec": {"precision": "bfloat16"}}})
    return nlp


def _label_passages(nlp: Language, spans_key: str, shard: list[_Item]) -> Iterator[Doc]:
    # Texts of like length need little padding.
    passages = sorted((part for text, _ in shard for part in _passages(text)), key=len)
    vocab = Vocab()
    for text, doc in zip(passages, nlp.pipe(passages, batch_size=_BATCH), strict=True):
        yield labelled_text(vocab, text, doc.spans[spans_key].attrs["probabilities"], spans_key)


def _label_essays(nlp: Language, spans_key: str, shard: list[_Item]) -> Iterator[Doc]:
    for doc in nlp.pipe((_laid_out(nlp, *item) for item in shard), batch_size=_BATCH):
        doc.spans[spans_key].attrs["teacher"] = True
        yield doc


def _laid_out(nlp: Language, text: str, given: Doc | None) -> Doc:
    doc = nlp.make_doc(text)
    if given is not None and PARAGRAPHS_KEY in given.spans:
        set_spans(doc, PARAGRAPHS_KEY, units_of(given.spans[PARAGRAPHS_KEY]))
    if given is not None and has_sentences(given):
        set_sentences(doc, [(x.start_char, x.end_char) for x in given.sents])
    return doc


def _passages(text: str) -> Iterator[str]:
    """Paragraphs, or runs of whole sentences from a long one."""
    for paragraph in find_paragraphs(text):
        first, last = paragraph
        long = last - first > PASSAGE_CHARACTERS
        for start, end in find_sentences(text, [paragraph])[0] if long else ():
            if end - first > PASSAGE_CHARACTERS and start > first:
                yield text[first:start].rstrip()
                first = start
        yield text[first:last]


def _shards(inputs: list[Path], gold_sentences: bool, corpus: Path | None) -> Iterator[list[_Item]]:
    shard, size, held_out = [], 0, held_out_by(corpus) if corpus else ()
    for path in inputs:
        for item in _read(path, gold_sentences):
            if item[0] in held_out:
                continue
            shard.append(item)
            size += len(item[0])
            if size >= _SHARD_CHARACTERS:
                yield shard
                shard, size = [], 0
    if shard:
        yield shard


def _read(path: Path, gold_sentences: bool) -> list[_Item]:
    if path.suffix == ".spacy":
        return [(text_of(x), x if gold_sentences else None) for x in load_docs(path, Vocab())]
    return [(text, None) for source in read_raw_text([path]) for text in source]


if __name__ == "__main__":
    try:
        typer.run(distil)
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
