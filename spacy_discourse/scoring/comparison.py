"""The tables that `spacy discourse compare` prints. They go by character offset, not by token."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy
from spacy.tokens import Doc

from ..annotations import EMBEDDED, OTHER, PARAGRAPHS_KEY, TOP_LEVEL, Unit, units_of
from ..layout.characters import HAN
from ..layout.paragraphs import find_paragraphs, strip_range
from .agreement import cohens_kappa
from .bootstrap import f1
from .edu_scores import edu_items
from .element_scores import labels_at
from .reports import Report
from .significance import mcnemar

# Chinese has no spaces, so each of its characters counts as a word.
_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]+")

# For each row of a table, what A, B and perhaps the gold say of each item.
_Decisions = dict[str, list[tuple]]


def compare_labellings(versions: Sequence[Sequence[Doc]], spans_key: str) -> Report:
    """Each of `versions` is one text's Docs: A's, B's, and then the gold one if there is any."""
    labels = {span.label_ for docs in versions for doc in docs for span in doc.spans[spans_key]}
    nested = labels <= {TOP_LEVEL, EMBEDDED, ""}
    shared: _Decisions = defaultdict(list)
    judged: _Decisions = defaultdict(list)
    for docs in versions:
        (_decide_edus if nested else _decide_elements)(docs, spans_key, shared, judged)
    tables = {f"Agreement on {spans_key}": {name: _agreement(x) for name, x in shared.items()}}
    if judged:
        rows = {name: _significance(items, nested) for name, items in judged.items()}
        tables[f"McNemar's test on {spans_key}"] = rows
    return tables


def _decide_edus(docs: Sequence[Doc], key: str, shared: _Decisions, judged: _Decisions) -> None:
    text = docs[0].text
    items = [edu_items(doc, doc, key) for doc in docs]
    starts = [{start for start, _ in found["edu"]} for found in items]
    paragraphs = [_paragraph_starts(doc, text) for doc in docs]
    words = _word_starts(text)
    # A boundary inside a word is one more place to decide on. A paragraph's start is none.
    places = (words | starts[0] | starts[1]) - (paragraphs[0] & paragraphs[1])
    shared["boundary"] += [(place in starts[0], place in starts[1]) for place in places]
    embedded = [{at for span in found["embedded"] for at in range(*span)} for found in items[:2]]
    shared["word is embedded"] += [(word in embedded[0], word in embedded[1]) for word in words]
    if len(docs) > 2:
        for name, sets in (
            ("boundary", [own - paragraphs[2] for own in starts]),
            ("edu", [found["edu"] for found in items]),
            ("embedded", [found["embedded"] for found in items]),
        ):
            judged[name] += [tuple(item in own for own in sets) for item in set().union(*sets)]


def _decide_elements(docs: Sequence[Doc], key: str, shared: _Decisions, judged: _Decisions) -> None:
    text = docs[0].text
    units = [units_of(doc.spans[key]) for doc in docs]
    a, b = (_fill_gaps(own, text) for own in units[:2])
    # Where the sentences differ, each piece between either side's starts is an item.
    for name, offsets in (("sentence", {x.start for x in a + b}), ("word", _word_starts(text))):
        shared[name] += zip(labels_at(a, offsets), labels_at(b, offsets), strict=True)
    if len(docs) > 2:
        middles = [(unit.start + unit.end) // 2 for unit in units[2]]
        gold = [unit.label for unit in units[2]]
        judged["sentence"] += zip(labels_at(a, middles), labels_at(b, middles), gold, strict=True)


def _word_starts(text: str) -> set[int]:
    return {word.start() for word in _WORD.finditer(text)}


def _paragraph_starts(doc: Doc, text: str) -> set[int]:
    paragraphs = units_of(doc.spans.get(PARAGRAPHS_KEY, ())) or find_paragraphs(text, "lines")
    return {paragraph[0] for paragraph in paragraphs}


def _fill_gaps(units: list[Unit], text: str) -> list[Unit]:
    """Text in no span is `Other`."""
    filled, position = [], 0
    for unit in [*units, Unit(len(text), len(text))]:
        if text[position : unit.start].strip():
            filled.append(Unit(*strip_range(text, position, unit.start), OTHER))
        filled.append(unit)
        position = max(position, unit.end)
    return filled[:-1]


def _agreement(items: list[tuple]) -> dict[str, Any]:
    return {
        "items": len(items),
        "agreement": fmean(a == b for a, b in items) if items else None,
        "kappa": cohens_kappa([a for a, _ in items], [b for _, b in items]),
    }


def _significance(items: list[tuple], are_spans: bool) -> dict[str, Any]:
    row: dict[str, Any] = {}
    right = [[item[side] == item[2] for item in items] for side in (0, 1)]
    for side, name in enumerate("AB"):
        if are_spans:
            pairs = [(item[side], item[2]) for item in items]
            counts = [pairs.count(pair) for pair in ((True, True), (True, False), (False, True))]
            row[f"F1 of {name}"] = float(f1(numpy.array(counts))) if items else None
        else:
            row[f"accuracy of {name}"] = fmean(right[side]) if items else None
    test = mcnemar(*right)
    return row | {"only A right": test.only_first, "only B right": test.only_second, "p": test.p}
