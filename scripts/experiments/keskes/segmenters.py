"""The package's own segmenters on the test split, for the rows that they add to Table VI."""

from pathlib import Path

import spacy
from spacy.language import Language

from scripts.experiments.result_files import Results
from spacy_discourse.annotations import EDUS_KEY, units_of
from spacy_discourse.pipeline.bundled import load_pipeline

from .documents import Document, fingerprint
from .experiments import by_genre


def score_segmenters(test: list[Document], results: Path) -> None:
    """These are measured every time, so that new weights never leave a stale row."""
    ruler = spacy.blank("ar")
    ruler.add_pipe("arabic_edu_ruler")
    _store("ruler", ruler, test, results)
    _store("bundled", load_pipeline("ar"), test, results)
    try:
        transformer = load_pipeline("ar-trf")
    except ImportError as error:
        print(f"The transformer's rows stay as they are. {error}")
    else:
        _store("transformer", transformer, test, results)


def _store(name: str, nlp: Language, test: list[Document], results: Path) -> None:
    docs = nlp.pipe(document.text for document in test)
    scores = by_genre(test, [units_of(doc.spans[EDUS_KEY]) for doc in docs])
    Results(results / f"test-{name}.json", corpus=fingerprint(test)).store("EDUs", scores)
