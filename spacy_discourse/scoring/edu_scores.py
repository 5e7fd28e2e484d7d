"""Scores for nested EDUs, by character offset, so that tokenization does not matter."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..annotations import EDUS_KEY, PARAGRAPHS_KEY, Unit, find_hosts, find_interruptions, units_of
from ..layout.essays import has_sentences
from ..layout.paragraphs import find_paragraphs, strip_range
from ..layout.tokens import text_of

MEASURES = ("boundary", "edu", "embedded", "segment")


@registry.scorers("spacy_discourse.EduScorer.v1")
def make_edu_scorer() -> Callable[..., dict[str, Any]]:
    return score_edus


def edu_items(doc: Doc, gold: Doc, spans_key: str = EDUS_KEY) -> dict[str, set]:
    """What each measure counts in a Doc. The paragraphs are those of `gold`."""
    return unit_items(units_of(doc.spans.get(spans_key, ())), text_of(gold), paragraph_starts(gold))


def unit_items(units: Sequence[Unit], text: str, firsts: set[int]) -> dict[str, set]:
    """boundary: EDU starts, less each paragraph's first. edu, embedded: exact spans.

    segment: DISRPT's measure, which counts every start and every resumption of a host.
    """
    starts = {unit.start for unit in units}
    hosts = find_hosts(units)
    return {
        "boundary": starts - firsts,
        "edu": {unit[:2] for unit in units},
        "embedded": {unit[:2] for unit, host in zip(units, hosts, strict=True) if host is not None},
        "segment": starts | {resume for _, resume in find_interruptions(units, text)},
    }


def paragraph_starts(gold: Doc) -> set[int]:
    given = units_of(gold.spans.get(PARAGRAPHS_KEY, ()))
    return {paragraph[0] for paragraph in given or find_paragraphs(text_of(gold), "lines")}


def sentence_items(doc: Doc, gold: Doc) -> set[int]:
    """Where a Doc's sentences start, less each paragraph's first."""
    text = text_of(doc)
    sentences = doc.sents if has_sentences(doc) else ()
    ranges = (strip_range(text, x.start_char, x.end_char) for x in sentences)
    return {start for start, end in ranges if start < end} - paragraph_starts(gold)


def reference_items(gold: Doc, spans_key: str = EDUS_KEY) -> dict[str, set]:
    """The items of those measures for which a reference has labels."""
    items = edu_items(gold, gold, spans_key) if spans_key in gold.spans else {}
    return items | ({"sentence": sentence_items(gold, gold)} if has_sentences(gold) else {})


def score_edus(
    examples: Iterable[Example], *, spans_key: str = EDUS_KEY, **unused: Any
) -> dict[str, Any]:
    totals: dict[str, PRFScore] = {}
    for example in examples:
        wanted = reference_items(example.reference, spans_key)
        found = edu_items(example.predicted, example.reference, spans_key)
        if "sentence" in wanted:
            found["sentence"] = sentence_items(example.predicted, example.reference)
        for measure, items in wanted.items():
            totals.setdefault(measure, PRFScore()).score_set(found[measure], items)
    scores: dict[str, Any] = {}
    for measure in (*MEASURES, "sentence"):
        prefix = f"spans_{spans_key}" if measure == "edu" else f"spans_{spans_key}_{measure}"
        values = totals[measure].to_dict() if measure in totals else dict.fromkeys("prf")
        scores |= {f"{prefix}_{name}": value for name, value in values.items()}
    # `spacy evaluate` prints this table and no other key of ours.
    table = {measure: total.to_dict() for measure, total in totals.items()}
    return scores | {f"spans_{spans_key}_per_type": table or None}
