"""How a segmenter's boundaries change when one text is written in other ways."""

import random
from pathlib import Path

import numpy
import typer

from scripts.experiments.publishing import publish
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.scoring.bootstrap import summarize
from spacy_discourse.scoring.edu_scores import edu_items
from spacy_discourse.training.arabic_spellings import RESPELLINGS, remove_punctuation
from spacy_discourse.training.rewriting import rewrite_reference


def edu_robustness(model: str, data: Path, output: Path) -> None:
    """`moved` is the boundaries gained or lost, as a share of those in the original text."""
    nlp = load_pipeline(model)
    references = load_docs(data, nlp.vocab)
    originals = list(nlp.pipe(reference.text for reference in references))
    rows = {}
    for name, respell in {**RESPELLINGS, "all punctuation removed": remove_punctuation}.items():
        rng = random.Random(0)
        counts, edited, moved, total = [], 0, 0, 0
        for reference, original in zip(references, originals, strict=True):
            edits = respell(reference.text, rng)
            gold = rewrite_reference(nlp, reference, edits)
            docs = (rewrite_reference(nlp, original, edits), nlp(gold.text), gold)
            before, after, wanted = (edu_items(doc, gold)["boundary"] for doc in docs)
            counts.append((len(after & wanted), len(after - wanted), len(wanted - after)))
            edited, moved, total = (
                edited + len(edits),
                moved + len(before ^ after),
                total + len(before),
            )
        scores = summarize(numpy.array(counts))
        rows[name] = {
            "edits": edited,
            "moved": moved / total,
            "boundary F1": scores["F1"],
            "95% interval": scores["95% interval"],
        }
    publish(rows, output)


if __name__ == "__main__":
    typer.run(edu_robustness)
