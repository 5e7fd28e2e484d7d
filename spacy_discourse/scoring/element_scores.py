"""Scores for discourse elements, by character offset, so that any sentences can be compared."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from statistics import fmean
from typing import Any

from spacy.scorer import PRFScore
from spacy.training import Example
from spacy.util import registry

from ..annotations import (
    ELEMENTS_KEY,
    OTHER,
    Unit,
    element_runs,
    exact_spans,
    stored_scores,
    units_of,
)
from ..layout.tokens import text_of

_WORD = re.compile(r"\S+")

# How often each gold label got each predicted one.
Confusions = Counter[tuple[str, str]]


@registry.scorers("spacy_discourse.ElementScorer.v1")
def make_element_scorer(average_other: bool = False) -> Callable[..., dict[str, Any]]:
    """`average_other` counts `Other` in macro-F1, as the DiSA article does for English."""
    return partial(score_elements, average_other=average_other)


def word_offsets(text: str) -> list[int]:
    return [word.start() for word in _WORD.finditer(text)]


def labels_at(units: Sequence[Unit], offsets: Iterable[int]) -> list[str]:
    """The label of the last unit that starts by each offset."""
    starts = [unit.start for unit in units]
    indices = (bisect_right(starts, offset) - 1 for offset in offsets)
    return [units[index].label if index >= 0 else OTHER for index in indices]


def sentence_confusions(example: Example, spans_key: str = ELEMENTS_KEY) -> Confusions:
    """Each gold sentence takes the label predicted at its middle."""
    gold = units_of(example.reference.spans[spans_key])
    predicted = units_of(example.predicted.spans.get(spans_key, ()))
    found = labels_at(predicted, ((unit.start + unit.end) // 2 for unit in gold))
    return Counter(zip((unit.label for unit in gold), found, strict=True))


def word_confusions(example: Example, spans_key: str = ELEMENTS_KEY) -> Confusions:
    """Each white-space word takes the labels at its first character."""
    gold = units_of(exact_spans(example.reference, spans_key) or ())
    predicted = units_of(exact_spans(example.predicted, spans_key) or ())
    offsets = word_offsets(text_of(example.reference))
    return Counter(zip(labels_at(gold, offsets), labels_at(predicted, offsets), strict=True))


def span_scores(example: Example, spans_key: str = ELEMENTS_KEY) -> dict[str, PRFScore]:
    """The Feedback Prize measure: spans of one label match if each has half the other's words."""
    offsets = word_offsets(text_of(example.reference))

    def in_words(spans: Iterable) -> list[Unit]:
        return [
            Unit(bisect_left(offsets, start), bisect_left(offsets, end), label)
            for start, end, label in units_of(spans)
            if label != OTHER
        ]

    missed = in_words(exact_spans(example.reference, spans_key) or ())
    scores: dict[str, PRFScore] = defaultdict(PRFScore)
    for found in in_words(element_runs(example.predicted, spans_key)):
        if match := next((gold for gold in missed if _spans_match(gold, found)), None):
            missed.remove(match)
            scores[found.label].tp += 1
        else:
            scores[found.label].fp += 1
    for gold in missed:
        scores[gold.label].fn += 1
    return dict(scores)


def _spans_match(a: Unit, b: Unit) -> bool:
    shared = min(a.end, b.end) - max(a.start, b.start)
    return a.label == b.label and 2 * shared >= max(a.end - a.start, b.end - b.start, 1)


def likeliest_is_right(example: Example, label: str, spans_key: str = ELEMENTS_KEY) -> bool | None:
    """Whether the sentence that scores highest for `label` has it. None if no sentence has."""
    gold, group = units_of(example.reference.spans[spans_key]), example.predicted.spans[spans_key]
    scored = [
        (x[label], span) for span in group if label in (x := stored_scores(group, span) or {})
    ]
    if not scored or all(unit.label != label for unit in gold):
        return None
    _, best = max(scored, key=lambda pair: pair[0])
    return labels_at(gold, [(best.start_char + best.end_char) // 2]) == [label]


def label_scores(confusions: Confusions) -> dict[str, PRFScore]:
    scores = {label: PRFScore() for label in sorted({x for pair in confusions for x in pair})}
    for (gold, predicted), count in confusions.items():
        if gold == predicted:
            scores[gold].tp += count
        else:
            scores[gold].fn += count
            scores[predicted].fp += count
    return scores


def score_elements(
    examples: Iterable[Example],
    *,
    spans_key: str = ELEMENTS_KEY,
    average_other: bool = False,
    **unused: Any,
) -> dict[str, Any]:
    sentences: Confusions = Counter()
    words: Confusions = Counter()
    spans: dict[str, PRFScore] = defaultdict(PRFScore)
    for example in examples:
        if example.reference.spans.get(spans_key):
            sentences.update(sentence_confusions(example, spans_key))
            words.update(word_confusions(example, spans_key))
            for label, score in span_scores(example, spans_key).items():
                spans[label] += score

    def macro(confusions: Confusions) -> dict[str, float]:
        rows = [
            score.to_dict()
            for label, score in label_scores(confusions).items()
            if average_other or label != OTHER
        ]
        return {name: fmean([row[name] for row in rows] or [0.0]) for name in "prf"}

    by_sentence, by_word = macro(sentences), macro(words)
    right = sum(count for (gold, predicted), count in sentences.items() if gold == predicted)
    scores = {
        **by_sentence,
        "sentence_macro_f": by_sentence["f"],
        "word_macro_f": by_word["f"],
        "span_macro_f": fmean([score.fscore for score in spans.values()] or [0.0]),
        "accuracy": right / max(sentences.total(), 1),
        # `spacy evaluate` prints this table, so the averages stand in it too.
        "per_type": {
            **{label: score.to_dict() for label, score in label_scores(sentences).items()},
            "sentence macro": by_sentence,
            "word macro": by_word,
        },
        "word_per_type": {label: score.to_dict() for label, score in label_scores(words).items()},
    }
    return {f"spans_{spans_key}_{k}": value if sentences else None for k, value in scores.items()}
