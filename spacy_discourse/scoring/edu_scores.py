"""Scores for nested EDUs, by character offset, so that tokenization does not matter."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..annotations import EDUS_KEY, PARAGRAPHS_KEY, find_hosts, find_interruptions, units_of
from ..layout.paragraphs import find_paragraphs

MEASURES = ("boundary", "edu", "embedded", "segment")


@registry.scorers("spacy_discourse.EduScorer.v1")
def make_edu_scorer() -> Callable[..., dict[str, Any]]:
    return score_edus


def edu_items(doc: Doc, gold: Doc, spans_key: str = EDUS_KEY) -> dict[str, set]:
    """What each measure counts in a Doc. The paragraphs are those of `gold`.

    boundary: EDU starts, less each paragraph's first. edu, embedded: exact spans.
    segment: DISRPT's measure, which counts every start and every resumption of a host.
    """
    text = gold.text
    paragraphs = units_of(gold.spans.get(PARAGRAPHS_KEY, ())) or find_paragraphs(text, "lines")
    units = units_of(doc.spans.get(spans_key, ()))
    starts = {unit.start for unit in units}
    hosts = find_hosts(units)
    return {
        "boundary": starts - {paragraph[0] for paragraph in paragraphs},
        "edu": {unit[:2] for unit in units},
        "embedded": {unit[:2] for unit, host in zip(units, hosts, strict=True) if host is not None},
        "segment": starts | {resume for _, resume in find_interruptions(units, text)},
    }


def score_edus(
    examples: Iterable[Example], *, spans_key: str = EDUS_KEY, **unused: Any
) -> dict[str, Any]:
    totals = {measure: PRFScore() for measure in MEASURES}
    labelled = [example for example in examples if spans_key in example.reference.spans]
    for example in labelled:
        found = edu_items(example.predicted, example.reference, spans_key)
        wanted = edu_items(example.reference, example.reference, spans_key)
        for measure, total in totals.items():
            total.score_set(found[measure], wanted[measure])
    scores: dict[str, Any] = {}
    for measure, total in totals.items():
        prefix = f"spans_{spans_key}" if measure == "edu" else f"spans_{spans_key}_{measure}"
        scores |= {f"{prefix}_{name}": value for name, value in total.to_dict().items()}
    # `spacy evaluate` prints this table and no other key of ours.
    scores[f"spans_{spans_key}_per_type"] = {name: prf.to_dict() for name, prf in totals.items()}
    return scores if labelled else dict.fromkeys(scores)
