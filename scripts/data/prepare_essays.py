"""Convert the essay corpora into corpus/<name>/{train,dev,test}.spacy."""

from pathlib import Path

import spacy
import typer

from scripts.train.cut_embeddings import cut_embeddings
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.corpora.persuade import SPLITS
from spacy_discourse.files.sources import CorpusError

from .splits import ASSETS, Splits, read_splits, read_starter, save_source, save_splits

_CORPORA = {"en": "PERSUADE", "zh": "DiSA's Chinese essays"}
_EMBEDDINGS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "zh": "google-bert/bert-base-chinese",
}

app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def main(corpora: Path, output: Path) -> None:
    """The corpora of the essay pipelines. The starter stands in for an absent one."""
    for lang, name in _CORPORA.items():
        folder = output / lang
        if splits := _persuade(corpora) if lang == "en" else _disa(corpora, lang):
            written = ASSETS / "essays" / f"written-{lang}.jsonl"
            save_splits(splits | read_splits({"written": written}, "disa", lang), folder)
            _cut_table(lang, folder)
        else:
            save_splits(read_starter(lang, name, corpora), folder)
        save_source(folder, name if splits else None)


@app.command()
def disa_english(corpora: Path, output: Path) -> None:
    """The DiSA article's English essays. They are for research only."""
    if not (splits := _disa(corpora, "en")):
        raise CorpusError(corpora / "disa", None, "no En_train.json. Run `assets --extra`.")
    save_splits(splits, output / "disa_en")
    _cut_table("en", output / "disa_en")
    save_source(output / "disa_en", "DiSA's English essays")


def _persuade(corpora: Path) -> Splits | None:
    table, nlp = corpora / "persuade" / "train.csv", spacy.blank("en")
    return {x: read_corpus(table, "persuade", nlp, x) for x in SPLITS} if table.exists() else None


def _disa(corpora: Path, lang: str) -> Splits | None:
    prefix = {"zh": "Ch", "en": "En"}[lang]
    files = {split: corpora / "disa" / f"{prefix}_{split}.json" for split in ("train", "test")}
    if not any(file.exists() for file in files.values()):
        return None
    splits = read_splits(files, "disa", lang)
    # The article selects on a tenth of train.
    splits["dev"] = splits["train"][9::10]
    del splits["train"][9::10]
    return splits


def _cut_table(lang: str, folder: Path) -> None:
    if not (table := folder / "table.safetensors").exists():
        try:
            cut_embeddings(_EMBEDDINGS[lang], table)
        except OSError as error:
            print(f"No embeddings from {_EMBEDDINGS[lang]} ({error}). Random ones score lower.")


if __name__ == "__main__":
    try:
        app()
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
