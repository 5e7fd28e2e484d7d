"""The package's own segmenters on the test split, for the rows that they add to Table VI."""

import hashlib
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from scripts.experiments.result_files import Results
from spacy_discourse.annotations import EDUS_KEY, units_of
from spacy_discourse.pipeline.bundled import load_pipeline

from .documents import Document, fingerprint
from .experiments import by_genre


def score_segmenters(test: list[Document], transformer: Path, results: Path) -> None:
    """The ruler and the bundled model take seconds, so they always run and are never stale."""
    ruler = spacy.blank("ar")
    ruler.add_pipe("arabic_edu_ruler")
    for name, nlp in (("ruler", ruler), ("bundled", load_pipeline("ar"))):
        kept = Results(results / f"test-{name}.json", corpus=fingerprint(test))
        kept.store("EDUs", _score(nlp, test))
    if not transformer.exists():
        print(f"There is no {transformer}, so the transformer's row stays as it is.")
        return
    kept = Results(
        results / "test-transformer.json", corpus=fingerprint(test), pipeline=_digest(transformer)
    )
    kept.once("EDUs", lambda: _score(spacy.load(transformer), test))


def _score(nlp: Language, test: list[Document]) -> dict[str, Any]:
    docs = (nlp(document.text) for document in test)
    return by_genre(test, [units_of(doc.spans[EDUS_KEY]) for doc in docs])


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
