"""Offsets for the segmenter's logits, with which its default thresholds are best on dev."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import torch
from spacy.scorer import PRFScore
from spacy.tokens import Doc

from ..scoring.edu_scores import paragraph_starts, reference_items, unit_items
from .edu_batch import WordBatch
from .edu_decoding import EduDecoder

# Each offset, with the measures that it serves and their weights. The first must be frequent.
_SERVES = {
    "start_offset": {"boundary": 0.5, "edu": 0.5},
    "nesting_offset": {"embedded": 0.2, "edu": 0.4, "segment": 0.4},
    "sentence_offset": {"sentence": 0.3, "boundary": 0.7},
}
_CANDIDATES = (0.0, -0.3, 0.3, -0.6, 0.6, -1.0, 1.0, 1.5)
# On fewer cases, or for a smaller gain in F1 for each unit of offset, the choice is chance.
_FEWEST_CASES, _LEAST_GAIN = 40, 0.002


def fit_offsets(
    decoder: EduDecoder,
    scored: Sequence[tuple[WordBatch, torch.Tensor]],
    references: Sequence[Doc],
    spans_key: str,
) -> dict[str, float]:
    """`scored` holds the model's outputs for the references' texts, in order."""
    gold = [(reference_items(doc, spans_key), paragraph_starts(doc)) for doc in references]

    def quality(candidate: EduDecoder, name: str) -> float:
        totals: dict[str, PRFScore] = defaultdict(PRFScore)
        predictions = (x for batch, outputs in scored for x in candidate(batch, outputs))
        for found, (wanted, firsts) in zip(predictions, gold, strict=True):
            items = unit_items([unit for unit, _ in found.edus], found.text, firsts)
            items["sentence"] = set(found.sentences or ()) - firsts
            for measure in wanted:
                totals[measure].score_set(items[measure], wanted[measure])
        gain = sum(weight * totals[measure].fscore for measure, weight in _SERVES[name].items())
        return gain - _LEAST_GAIN * abs(getattr(candidate, name))

    for name, measures in _SERVES.items():
        if sum(len(wanted.get(next(iter(measures)), ())) for wanted, _ in gold) >= _FEWEST_CASES:
            candidates = [replace(decoder, **{name: x}) for x in _CANDIDATES]  # type: ignore[arg-type]
            decoder = max(candidates, key=lambda candidate: quality(candidate, name))
    return {name: getattr(decoder, name) for name in _SERVES}
