"""Segmenters' scores on a corpus, whole and by genre, beside a rule."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy
import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc

from scripts.experiments.publishing import publish
from spacy_discourse.annotations import EDUS_KEY, TOP_LEVEL, Unit
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.layout.paragraphs import find_paragraphs, strip_range
from spacy_discourse.layout.sentences import find_sentences
from spacy_discourse.layout.tokens import set_spans
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.pipeline.devices import use_gpu
from spacy_discourse.scoring.bootstrap import summarize
from spacy_discourse.scoring.edu_scores import edu_items, reference_items, sentence_items

_CONNECTIVES = "because|although|though|while|when|if|unless|until|whereas|which|who|but|so that"
_CUT = re.compile(rf"(?<=[,;:])\s+|\s+(?=(?:{_CONNECTIVES})\b)")
# Fewer words between two commas are usually an item in a list.
_SHORTEST_CLAUSE = 3


def score_by_genre(data: Path, output: Path, models: list[str], gpu_id: int = -1) -> None:
    """From raw text. A model is a pipeline, a bundled name, `ar-rule` or `en-rule`.

    DATA is a DocBin or a folder of them. The measure `segment` is DISRPT's.
    """
    use_gpu(gpu_id)
    references, rows = load_docs(data, spacy.Vocab()), {}
    for model in models:
        counts: dict[tuple[str, str], list[Any]] = defaultdict(list)
        docs = _load(model).pipe(reference.text for reference in references)
        for doc, gold in zip(docs, references, strict=True):
            items = edu_items(doc, gold) | {"sentence": sentence_items(doc, gold)}
            for measure, wanted in reference_items(gold).items():
                found = items[measure]
                for genre in {"all", gold.user_data.get("genre", "all")}:
                    row = len(found & wanted), len(found - wanted), len(wanted - found)
                    counts[genre, measure].append(row)
        for genre, measure in sorted(counts, key=lambda key: (key[0] != "all", key[0])):
            rows[f"{model}: {genre}: {measure}"] = summarize(numpy.array(counts[genre, measure]))
    publish(rows, output)


def _load(model: str) -> Language:
    rules = {"ar-rule": "arabic_edu_ruler", "en-rule": "commas_and_connectives"}
    if model not in rules:
        return load_pipeline(model)
    nlp = spacy.blank(model[:2])
    nlp.add_pipe(rules[model])
    return nlp


def cut_at_commas_and_connectives(doc: Doc) -> Doc:
    """The English baseline: flat units of three words or more, within the rule's sentences."""
    text, units = doc.text, []
    for sentences in find_sentences(text, find_paragraphs(text)):
        for start, end in sentences:
            for cut in (match.end() for match in _CUT.finditer(text, start, end)):
                if (
                    min(text.count(" ", start, cut), text.count(" ", cut, end) + 1)
                    >= _SHORTEST_CLAUSE
                ):
                    units.append(Unit(*strip_range(text, start, cut), TOP_LEVEL))
                    start = cut
            units.append(Unit(start, end, TOP_LEVEL))
    set_spans(doc, EDUS_KEY, units)
    return doc


Language.component("commas_and_connectives", func=cut_at_commas_and_connectives)

if __name__ == "__main__":
    typer.run(score_by_genre)
