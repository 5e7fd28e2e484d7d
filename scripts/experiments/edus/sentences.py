"""Arabic sentences against those that people cut, on documents that nothing was trained on."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from pathlib import Path

import numpy
import spacy
import typer
from spacy.language import Language

from scripts.experiments.publishing import publish
from spacy_discourse.files.sources import read_json_lines
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.pipeline.devices import use_gpu
from spacy_discourse.scoring.bootstrap import summarize


def compare_sentences(
    documents: Path, output: Path, models: list[str], split: str = "test", gpu_id: int = -1
) -> None:
    """DOCUMENTS is JSONL with a `split` and a list of `sentences`, which are joined by spaces.

    F1 is over sentence starts, less each document's first.
    """
    use_gpu(gpu_id)
    gold = [x["sentences"] for _, x in read_json_lines(documents) if x["split"] == split]
    rule = spacy.blank("ar")
    rule.add_pipe("discourse_senter")
    systems: dict[str, Callable[[str], set[int]]] = {
        **{name: partial(_starts, load_pipeline(name)) for name in models},
        "discourse_senter": partial(_starts, rule),
        "pySBD": _pysbd_starts,
    }
    rows = {}
    for name, find in systems.items():
        counts = []
        for sentences in gold:
            wanted = set(accumulate(len(sentence) + 1 for sentence in sentences[:-1]))
            found = find(" ".join(sentences)) - {0}
            counts.append((len(found & wanted), len(found - wanted), len(wanted - found)))
        rows[name] = summarize(numpy.array(counts))
    publish(rows, output)


def _starts(nlp: Language, text: str) -> set[int]:
    return {sentence.start_char for sentence in nlp(text).sents}


def _pysbd_starts(text: str) -> set[int]:
    from pysbd import Segmenter

    starts, at = set(), 0
    for sentence in map(str.strip, Segmenter(language="ar").segment(text)):
        if sentence and (start := text.find(sentence, at)) >= 0:
            starts.add(start)
            at = start + len(sentence)
    return starts


if __name__ == "__main__":
    typer.run(compare_sentences)
