"""Convert the corpora into corpus/<name>/{train,dev,test}.spacy."""

import csv
import io
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import spacy
import srsly
import typer
from spacy.tokens import Doc

from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.files.docbins import save_docs
from spacy_discourse.files.sources import CorpusError, read_text

from .extra_essays import read_extra_essays
from .rebuild_arabic_edus import rebuild

ASSETS = Path(__file__).parents[2] / "assets"
STANDOFF = ASSETS / "arabic-edus" / "standoff.jsonl"
EXTRA_EDUS = STANDOFF.with_name("extra.jsonl")
EXTRA_ESSAYS = ASSETS / "essays" / "persuade-extra.jsonl"
SPLITS = ("train", "dev", "test")
DISRPT = {"fr": "fra.sdrt.annodis", "fa": "fas.rst.prstc", "zh": "zho.rst.gcdt"}

Splits = dict[str, list[Doc]]
app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def main(corpora: Path, output: Path) -> None:
    """The corpora of the three compact pipelines. The starter stands in for an absent one."""
    readers: dict[str, tuple[str, Callable[[Path], Splits | None]]] = {
        "ar": ("arabic-edus", _arabic_edus),
        "en": ("PERSUADE", _persuade),
        "zh": ("DiSA's Chinese essays", partial(_disa, lang="zh")),
    }
    for lang, (name, read) in readers.items():
        splits = read(corpora)
        source = {"corpus": name if splits else "starter", "starter": not splits}
        if not splits:
            print(
                f"{lang}: {corpora} does not hold {name}, so the STARTER corpus is used. It is "
                "tiny, model-written and model-labelled: the pipeline will run, but will not be "
                "useful. docs/training.md says how to get the real corpus."
            )
            splits = _starter(lang)
        if not source["starter"]:
            splits |= _additions(lang, corpora)
        _save(splits, output / lang)
        srsly.write_json(output / lang / "source.json", source)
    if (corpora / "arabic-text" / "barec").is_dir():
        _barec(corpora, output / "ar")


@app.command()
def disrpt(corpora: Path, output: Path) -> None:
    """French, Persian and Chinese EDUs."""
    for lang, name in DISRPT.items():
        files = {split: corpora / "disrpt" / name / f"{name}_{split}.tok" for split in SPLITS}
        for file in files.values() if lang == "fr" else ():
            # Without it, the French units would silently come out flat.
            read_text(file.with_suffix(".rels"))
        _save(_read(files, "disrpt", lang), output / f"disrpt_{lang}")


@app.command()
def disa_english(corpora: Path, output: Path) -> None:
    """The DiSA article's English essays. They are for research only."""
    if not (splits := _disa(corpora, "en")):
        raise CorpusError(corpora / "disa", None, "no En_train.json. Run `assets --extra`.")
    _save(splits, output / "disa_en")


@app.command()
def treebanks(corpora: Path, output: Path) -> None:
    """EDUs derived from PADT and PUD."""
    folder = corpora / "arabic-treebanks"
    padt = folder / "ar_padt-ud-train.conllu"
    padt = padt if padt.exists() else padt.with_suffix(".spacy")
    _save(_read({"train": padt}, "conllu", "ar"), output / "padt")
    _save(_read({"test": folder / "ar_pud-ud-test.conllu"}, "conllu", "ar"), output / "pud")


def _barec(corpora: Path, output: Path) -> None:
    """BAREC documents that are in no split of arabic-edus.

    Those of its dev file become raw text. Those of its test file are never trained on.
    """
    labelled = {record["doc"] for record in srsly.read_jsonl(STANDOFF)}  # type: ignore[index,call-overload]
    output.mkdir(parents=True, exist_ok=True)
    for part, name in (("dev", "raw"), ("test", "unseen")):
        path = corpora / "arabic-text" / "barec" / f"{part}.csv"
        rows = csv.DictReader(io.StringIO(read_text(path), newline=""))
        if not {"Document", "Sentence"} <= set(rows.fieldnames or ()):
            raise CorpusError(path, 1, "these are not BAREC's columns. Download the file again.")
        documents: dict[str, list[str]] = {}
        for row in rows:
            # BAREC repeats WikiNews articles, under other names than arabic-edus gives them.
            if row["Document"] not in labelled and "wikinews" not in row["Document"].lower():
                documents.setdefault(row["Document"], []).append(" ".join(row["Sentence"].split()))
        records = (
            {"doc": doc, "text": " ".join(sentences), "sentences": sentences}
            for doc, sentences in documents.items()
        )
        srsly.write_jsonl(output / f"{name}.jsonl", records)


def _arabic_edus(corpora: Path) -> Splits | None:
    def read(folder: Path) -> Splits:
        return _read({split: folder / f"{split}.txt" for split in SPLITS}, "brackets", "ar")

    if (corpora / "arabic-edus" / "train.txt").exists():
        return read(corpora / "arabic-edus")
    if not any((corpora / "arabic-text").glob("*/*.[ct]sv")):
        return None
    with tempfile.TemporaryDirectory() as folder:
        rebuild(STANDOFF, corpora / "arabic-text", Path(folder))
        return read(Path(folder))


def _additions(lang: str, corpora: Path) -> Splits:
    """The project's own further training data, from whichever of its sources are there."""
    nlp, splits = spacy.blank(lang), {}
    if lang == "ar" and (corpora / "arabic-text" / "barec").is_dir():
        with tempfile.TemporaryDirectory() as folder:
            files = rebuild(EXTRA_EDUS, corpora / "arabic-text", Path(folder))
            splits["extra"] = [doc for file in files for doc in read_corpus(file, "brackets", nlp)]
    if (written := ASSETS / "essays" / f"written-{lang}.jsonl").exists():
        splits["written"] = read_corpus(written, "disa", nlp)
    if lang == "en" and (texts := corpora / "persuade" / "unlabelled.jsonl.gz").exists():
        splits["extra"] = list(read_extra_essays(EXTRA_ESSAYS, texts, nlp))
    return splits


def _persuade(corpora: Path) -> Splits | None:
    table, nlp = corpora / "persuade" / "train.csv", spacy.blank("en")
    return {x: read_corpus(table, "persuade", nlp, x) for x in SPLITS} if table.exists() else None


def _disa(corpora: Path, lang: str) -> Splits | None:
    prefix = {"zh": "Ch", "en": "En"}[lang]
    files = {split: corpora / "disa" / f"{prefix}_{split}.json" for split in ("train", "test")}
    if not any(file.exists() for file in files.values()):
        return None
    splits = _read(files, "disa", lang)
    # The article selects on a tenth of train.
    splits["dev"] = splits["train"][9::10]
    del splits["train"][9::10]
    return splits


def _starter(lang: str) -> Splits:
    ending, source_format = ("txt", "brackets") if lang == "ar" else ("jsonl", "disa")
    files = {split: ASSETS / "starter" / lang / f"{split}.{ending}" for split in SPLITS}
    return _read(files, source_format, lang)


def _read(files: dict[str, Path], source_format: str, lang: str) -> Splits:
    nlp = spacy.blank(lang)
    return {split: read_corpus(file, source_format, nlp) for split, file in files.items()}


def _save(splits: Splits, folder: Path) -> None:
    for split, docs in splits.items():
        save_docs(docs, folder / f"{split}.spacy")
    print(f"{folder}: " + ", ".join(f"{len(docs)} {split}" for split, docs in splits.items()))


if __name__ == "__main__":
    try:
        app()
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
