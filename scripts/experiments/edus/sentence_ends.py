"""How many sentence ends that people set does a segmenter find as EDU boundaries?"""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import typer

from scripts.experiments.publishing import publish
from spacy_discourse.files.sources import read_json_lines
from spacy_discourse.pipeline.bundled import load_pipeline


def sentence_ends(model: str, documents: Path, output: Path) -> None:
    """DOCUMENTS is JSONL with a list of `sentences`. They are joined by spaces."""
    nlp = load_pipeline(model)
    ends: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for _, record in read_json_lines(documents):
        doc, offset = nlp(" ".join(record["sentences"])), 0
        starts = {edu.start_char for edu in doc.spans["edus"]}
        for sentence, _ in pairwise(record["sentences"]):
            offset += len(sentence) + 1
            marked = sentence.rstrip('"»”) ').endswith(tuple(".!?؟…:؛،,"))
            for kind in ("all", "after punctuation" if marked else "with no punctuation"):
                ends[kind] += 1
                found[kind] += offset in starts
    rows = {kind: {"ends": count, "found": found[kind] / count} for kind, count in ends.items()}
    publish(rows, output)


if __name__ == "__main__":
    typer.run(sentence_ends)
