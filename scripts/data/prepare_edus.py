"""Convert the corpora of the EDU segmenters."""

import random
import re
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import spacy
import srsly
import typer
from spacy.tokens import Doc

from spacy_discourse.annotations import EDUS_KEY, PARAGRAPHS_KEY, Unit, units_of
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.files.sources import CorpusError, read_text
from spacy_discourse.layout.essays import has_sentences, set_sentences
from spacy_discourse.layout.tokens import make_reference

from .barec_sentences import read_barec, sentence_passages
from .english_texts import english_files, read_english, xquad_articles
from .everyday_labels import read_labelled, read_written
from .everyday_texts import KINDS, read_everyday
from .raw_texts import HeldOut, read_raw_text
from .rebuild_arabic_edus import rebuild
from .splits import ASSETS, SPLITS, Splits, read_splits, read_starter, save_source, save_splits

LABELS = ASSETS / "arabic-edus"
DISRPT = {"fr": "fra.sdrt.annodis", "fa": "fas.rst.prstc", "zh": "zho.rst.gcdt"}
# GUM's other genres bar commercial use.
OPEN_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")

app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def arabic(corpora: Path, output: Path) -> None:
    """Writes OUTPUT/ar. The starter stands in for an absent corpus."""
    folder, texts = output / "ar", corpora / "arabic-text"
    if not (splits := _edited_arabic(corpora)):
        splits = read_starter("ar", "arabic-edus", corpora)
        save_splits(splits | {"selection": splits["dev"]}, folder)
        save_source(folder, None)
        return
    nlp = spacy.blank("ar")
    everyday = read_labelled(LABELS / "everyday.jsonl", texts, nlp)
    everyday |= read_written(LABELS / "written", nlp)
    barec = read_barec(texts / "barec", LABELS) if (texts / "barec").is_dir() else {}
    judged = [*splits["dev"], *splits["test"]]
    judged += [doc for (split, _), docs in everyday.items() if split != "train" for doc in docs]
    unseen = [
        {"doc": name, "split": split, "text": " ".join(sentences), "sentences": sentences}
        for split in ("dev", "test")
        for name, sentences in barec.get(split, {}).items()
    ]
    held_out = HeldOut([*(doc.text for doc in judged), *(str(x["text"]) for x in unseen)])

    extra = [x for doc in _extra_arabic(texts) for x in _paragraphs(doc)]
    splits["extra"] = [doc for doc in extra if doc.text not in held_out]
    drills = read_corpus(LABELS / "drills.txt", "brackets", nlp)
    splits["drills"] = [x for doc in drills for x in _paragraphs(doc) if x.text not in held_out]
    splits["selection"] = list(splits["dev"])
    for (split, kind), docs in everyday.items():
        kept = [doc for doc in docs if split != "train" or doc.text not in held_out]
        splits[f"everyday/{split}/{kind}"] = kept
        splits["selection"] += kept if split == "dev" else []
    passages = sentence_passages(barec.get("train", {}), nlp)
    splits["sentences"] = [doc for doc in passages if doc.text not in held_out]
    splits["selection"] += sentence_passages(barec.get("dev", {}), nlp)
    save_splits({name: docs for name, docs in splits.items() if docs}, folder)
    save_source(folder, "arabic-edus")
    srsly.write_jsonl(folder / "unseen.jsonl", unseen)
    prose = read_raw_text([texts / "prose"]) if (texts / "prose").is_dir() else []
    others = [*(doc.text for doc in splits["sentences"]), *_raw_arabic(texts)]
    _save_raw(others, held_out, folder, plentiful=[text for source in prose for text in source])


@app.command()
def english(corpora: Path, output: Path) -> None:
    """Writes OUTPUT/en_edus: train and dev from GUM's open genres, and test from all."""
    nlp, splits, folder = spacy.blank("en"), Splits(), output / "en_edus"
    sections = re.split(r"^## (\w+)\s*$", read_text(corpora / "gum" / "splits.md"), flags=re.M)
    listed = dict(zip(sections[1::2], sections[2::2], strict=True))
    for split in SPLITS:
        names = re.findall(r"\* (GUM_([a-z]+)_\w+)", listed.get(split, ""))
        if not names:
            raise CorpusError(corpora / "gum" / "splits.md", None, "not GUM's. Download it again.")
        # GUM does not hold the text of its Reddit documents.
        splits[split] = [
            doc
            for name, genre in names
            if genre in OPEN_GENRES or split == "test" and genre != "reddit"
            for doc in read_corpus(corpora / "gum" / "dep" / f"{name}.conllu", "conllu", nlp)
        ]
    splits["train"] = [part for doc in splits["train"] for part in _paragraphs(doc)]
    save_splits(splits, folder)
    save_source(folder, "GUM")
    held_out = HeldOut(doc.text for doc in [*splits["dev"], *splits["test"]])
    files = english_files(corpora / "english-text")
    _save_raw([text for file in files for text in read_english(file)], held_out, folder)


@app.command()
def disrpt(corpora: Path, output: Path) -> None:
    """French, Persian and Chinese EDUs."""
    for lang, name in DISRPT.items():
        files = {split: corpora / "disrpt" / name / f"{name}_{split}.tok" for split in SPLITS}
        for file in files.values() if lang == "fr" else ():
            # Without it, the French units would silently come out flat.
            read_text(file.with_suffix(".rels"))
        save_splits(read_splits(files, "disrpt", lang), output / f"disrpt_{lang}")


@app.command()
def treebanks(corpora: Path, output: Path) -> None:
    """EDUs derived from PADT and PUD."""
    folder = corpora / "arabic-treebanks"
    padt = folder / "ar_padt-ud-train.conllu"
    padt = padt if padt.exists() else padt.with_suffix(".spacy")
    save_splits(read_splits({"train": padt}, "conllu", "ar"), output / "padt")
    pud = folder / "ar_pud-ud-test.conllu"
    save_splits(read_splits({"test": pud}, "conllu", "ar"), output / "pud")


def _edited_arabic(corpora: Path) -> Splits | None:
    def read(folder: Path) -> Splits:
        return read_splits({split: folder / f"{split}.txt" for split in SPLITS}, "brackets", "ar")

    if (corpora / "arabic-edus" / "train.txt").exists():
        return read(corpora / "arabic-edus")
    if not any((corpora / "arabic-text").glob("*/*.[ct]sv")):
        return None
    with tempfile.TemporaryDirectory() as folder:
        rebuild(LABELS / "standoff.jsonl", corpora / "arabic-text", Path(folder))
        return read(Path(folder))


def _extra_arabic(texts: Path) -> list[Doc]:
    if not (texts / "barec").is_dir():
        return []
    with tempfile.TemporaryDirectory() as folder:
        (file,) = rebuild(LABELS / "extra.jsonl", texts, Path(folder))
        return read_corpus(file, "brackets", spacy.blank("ar"))


def _raw_arabic(texts: Path) -> list[str]:
    found = []
    for kind in KINDS:
        files = sorted((texts / "everyday" / kind).glob("*"))
        found += [text for file in files for text in read_everyday(file)]
    for file in texts.glob("xquad/*.json"):
        found += [text for article in xquad_articles(read_text(file)) for text in article]
    return found


def _save_raw(
    texts: list[str], held_out: HeldOut, folder: Path, plentiful: Sequence[str] = ()
) -> None:
    """Shuffled, so that a teacher that stops early has read every kind, and less of `plentiful`."""
    rng = random.Random(0)
    turns = {text: 4 * rng.random() for text in plentiful} | {text: rng.random() for text in texts}
    kept = [text for text in sorted(turns, key=turns.__getitem__) if text not in held_out]
    lines = (srsly.ujson.dumps({"text": text}, ensure_ascii=False) + "\n" for text in kept)
    (folder / "raw.jsonl").write_text("".join(lines), "utf-8")
    print(f"{folder}: {sum(text.count(' ') + 1 for text in kept):,} words of raw text")


def _paragraphs(doc: Doc) -> list[Doc]:
    """A Doc for each paragraph, with its EDUs and sentences."""
    nlp, edus, parts = _blank(doc.lang_), units_of(doc.spans[EDUS_KEY]), []
    opening = [x.start_char for x in doc.sents] if has_sentences(doc) else []
    for paragraph in doc.spans[PARAGRAPHS_KEY]:
        first, last = paragraph.start_char, paragraph.end_char
        own = [Unit(a - first, b - first, label) for a, b, label in edus if first <= a < last]
        parts.append(make_reference(nlp, paragraph.text, {EDUS_KEY: own}, **doc.user_data))
        if opening:
            later = [(x - first, x - first) for x in opening if first < x < last]
            set_sentences(parts[-1], [(0, 0), *later])
    return parts


_blank = cache(spacy.blank)

if __name__ == "__main__":
    try:
        app()
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
