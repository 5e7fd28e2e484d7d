"""BAREC's documents, whose sentences people cut."""

import csv
import io
import zlib
from itertools import accumulate
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_discourse.files.sources import CorpusError, read_json_lines, read_text
from spacy_discourse.layout.essays import set_sentences

Documents = dict[str, list[str]]

_PASSAGE_CHARACTERS = 600


def read_barec(folder: Path, labels: Path) -> dict[str, Documents]:
    """Each split's documents, as sentences.

    Dev and test are the documents of BAREC's test file that have no EDU labels. Train is the
    rest, less the documents on which EDUs are judged.
    """
    files = (labels / "standoff.jsonl", labels / "extra.jsonl")
    labelled = {x["doc"]: x["split"] for file in files[::-1] for _, x in read_json_lines(file)}
    splits: dict[str, Documents] = {"train": {}, "dev": {}, "test": {}}
    for part in ("dev", "test"):
        path = folder / f"{part}.csv"
        rows = csv.DictReader(io.StringIO(read_text(path), newline=""))
        if not {"Document", "Sentence"} <= set(rows.fieldnames or ()):
            raise CorpusError(path, 1, "these are not BAREC's columns. Download the file again.")
        for row in rows:
            name, sentence = row["Document"], " ".join(row["Sentence"].split())
            # BAREC repeats WikiNews articles, under other names than arabic-edus gives them.
            if not sentence or labelled.get(name) in ("dev", "test") or "wikinews" in name.lower():
                continue
            split = "dev" if zlib.crc32(name.encode()) % 4 == 0 else "test"
            split = "train" if part == "dev" or name in labelled else split
            splits[split].setdefault(name, []).append(sentence)
    return splits


def sentence_doc(sentences: list[str], nlp: Language) -> Doc:
    """Joined by spaces. It has sentences and no EDUs."""
    doc = nlp.make_doc(" ".join(sentences))
    starts = accumulate((len(sentence) + 1 for sentence in sentences[:-1]), initial=0)
    set_sentences(doc, [(start, start) for start in starts])
    return doc


def sentence_passages(documents: Documents, nlp: Language) -> list[Doc]:
    passages = []
    for sentences in documents.values():
        run: list[str] = []
        for number, sentence in enumerate(sentences, start=1):
            run.append(sentence)
            if number == len(sentences) or sum(map(len, run)) >= _PASSAGE_CHARACTERS:
                passages.append(sentence_doc(run, nlp))
                run = []
    return passages
