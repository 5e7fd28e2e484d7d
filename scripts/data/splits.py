"""What the scripts that convert corpora share: reading and saving splits, and the starter."""

from pathlib import Path

import spacy
import srsly
from spacy.tokens import Doc

from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.files.docbins import save_docs

ASSETS = Path(__file__).parents[2] / "assets"
SPLITS = ("train", "dev", "test")

Splits = dict[str, list[Doc]]


def read_splits(files: dict[str, Path], source_format: str, lang: str) -> Splits:
    nlp = spacy.blank(lang)
    return {split: read_corpus(file, source_format, nlp) for split, file in files.items()}


def save_splits(splits: Splits, folder: Path) -> None:
    for split, docs in splits.items():
        save_docs(docs, folder / f"{split}.spacy")
    print(f"{folder}: " + ", ".join(f"{len(docs)} {split}" for split, docs in splits.items()))


def read_starter(lang: str, missing: str, corpora: Path) -> Splits:
    """The tiny corpus that stands in for the one named `missing`, with a note that says so."""
    print(
        f"{lang}: {corpora} does not hold {missing}, so the STARTER corpus is used. It is "
        "tiny, model-written and model-labelled: the pipeline will run, but will not be "
        "useful. docs/training.md says how to get the real corpus."
    )
    ending, source_format = ("txt", "brackets") if lang == "ar" else ("jsonl", "disa")
    files = {split: ASSETS / "starter" / lang / f"{split}.{ending}" for split in SPLITS}
    return read_splits(files, source_format, lang)


def save_source(folder: Path, name: str | None) -> None:
    """Say which corpus a folder holds. None is the starter, on which recipes run briefly."""
    srsly.write_json(folder / "source.json", {"corpus": name or "starter", "starter": not name})
