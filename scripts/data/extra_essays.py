"""Join the project's model-made labels to the text of further PERSUADE essays."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from spacy_discourse.annotations import ELEMENTS_KEY, OTHER, Unit, exact_key
from spacy_discourse.files.sources import CorpusError, read_json_lines
from spacy_discourse.layout.paragraphs import strip_range
from spacy_discourse.layout.tokens import make_reference

_LABELS = {
    "L": "Lead",
    "P": "Position",
    "C": "Claim",
    "X": "Counterclaim",
    "R": "Rebuttal",
    "E": "Evidence",
    "S": "Concluding Statement",
    "O": OTHER,
}


def read_extra_essays(standoff: Path, texts: Path, nlp: Language) -> Iterator[Doc]:
    """`texts` is zipped JSON lines with `id` and `text`. Essays that it lacks are left out."""
    try:
        records: Any = srsly.read_gzip_jsonl(texts)
        text_of = {record["id"]: record["text"] for record in records}
    except (OSError, ValueError, KeyError, TypeError, EOFError):
        problem = "not zipped JSON lines with `id` and `text`. See assets/essays/README.md."
        raise CorpusError(texts, None, problem) from None
    for number, record in read_json_lines(standoff):
        if (text := text_of.get(record["id"])) is None:
            continue
        if len(text) != record["length"]:
            problem = f"essay {record['id']} has another length in {texts}. Use its text unchanged."
            raise CorpusError(standoff, number, problem)
        marks = record["spans"].split()
        edges = [int(mark[:-1]) for mark in marks] + [len(text)]
        units = [
            Unit(*strip_range(text, start, end), _LABELS[mark[-1]])
            for mark, start, end in zip(marks, edges, edges[1:], strict=False)
        ]
        groups = {ELEMENTS_KEY: units, exact_key(ELEMENTS_KEY): units}
        yield make_reference(nlp, text, groups, id=record["id"])
