"""Everyday Arabic with EDUs: standoff labels on public files, and the project's own texts."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_discourse.annotations import label_by_nesting
from spacy_discourse.corpora.brackets import join_paragraphs, read_brackets
from spacy_discourse.files.sources import CorpusError, read_json_lines
from spacy_discourse.training.corpus import split_into_paragraphs

from .everyday_texts import read_everyday

# A Doc for each paragraph, by split and kind of text.
Everyday = dict[tuple[str, str], list[Doc]]


def read_labelled(standoff: Path, texts: Path, nlp: Language) -> Everyday:
    """Labels whose file is absent from `texts` are left out."""
    found: Everyday = defaultdict(list)
    paragraphs_of = cache(read_everyday)
    for _, record in read_json_lines(standoff):
        path, number = texts / record["source"], record["paragraph"]
        if not path.is_file():
            continue
        text = "".join(paragraphs_of(path)[number - 1 : number])
        if len(text) != record["length"]:
            problem = f"paragraph {number} is not the one that was labelled. Download it again."
            raise CorpusError(path, None, problem)
        edus = label_by_nesting(map(tuple, record["edus"]))
        about = {"id": f"{path.name}:{number}", "genre": record["kind"]}
        found[record["split"], record["kind"]].append(join_paragraphs(nlp, [(text, edus)], **about))
    return found


def read_written(folder: Path, nlp: Language) -> Everyday:
    """Of every seven documents, the third is dev and the sixth is test."""
    found: Everyday = defaultdict(list)
    for path in sorted(folder.glob("*.txt")):
        for number, doc in enumerate(read_brackets(path, nlp)):
            split = {2: "dev", 5: "test"}.get(number % 7, "train")
            found[split, path.stem] += split_into_paragraphs(doc)
    return found
