"""The tables that `spacy discourse evaluate` prints."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

import numpy
from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.training import Example

from ..annotations import (
    ELEMENTS_KEY,
    EMBEDDED,
    OTHER,
    TOP_LEVEL,
    exact_key,
    exact_spans,
    stored_scores,
    units_of,
)
from ..layout.essays import has_sentences
from ..layout.paragraphs import find_paragraphs, strip_range
from ..layout.sentences import find_sentences
from ..layout.tokens import text_of
from .bootstrap import summarize
from .edu_scores import MEASURES, edu_items
from .element_scores import (
    Confusions,
    label_scores,
    labels_at,
    likeliest_is_right,
    sentence_confusions,
    span_scores,
    word_confusions,
)

# Title -> row -> column -> value.
Report = dict[str, dict[str, dict[str, Any]]]

_LENGTH_BANDS = {"1-3": (1, 3), "4-6": (4, 6), "7-10": (7, 10), "11+": (11, 10**9)}
_THESIS_LABELS = ("Position", "Thesis", "MajorClaim")
_ABSENT, _FOUND = 0.2, 0.8
_CHECKED_FOR_SENTENCES, _ODD_SPANS = 200, 0.2
# What a teacher looks for first.
_KEY_LABELS = ("Position", "Counterclaim", "Rebuttal", "Concluding Statement")


def report(nlp: Language, examples: Sequence[Example]) -> Report:
    """Annotate the examples, and score each span group that both sides have."""
    docs = nlp.pipe(example.predicted for example in examples)
    examples = [Example(doc, eg.reference) for doc, eg in zip(docs, examples, strict=True)]
    tables: Report = {}
    for _, pipe in nlp.pipeline:
        key = getattr(pipe, "spans_key", None)
        labelled = [example for example in examples if example.reference.spans.get(key)]
        labels = {span.label_ for example in labelled for span in example.reference.spans[key]}
        if key and labels - {""}:
            nested = labels <= {TOP_LEVEL, EMBEDDED}
            tables |= edu_report(labelled, key) if nested else element_report(labelled, key)
    if not tables:
        raise ValueError(
            "The data has no span group that this pipeline predicts. "
            "Score a segmenter on EDUs, and discourse_elements on essays."
        )
    return tables


def edu_report(examples: Sequence[Example], spans_key: str) -> Report:
    items = [
        (eg, edu_items(eg.x, eg.y, spans_key), edu_items(eg.y, eg.y, spans_key)) for eg in examples
    ]

    def scores(measure: str, genre: str = "", band: tuple[int, int] | None = None) -> dict:
        counts = []
        for example, found, wanted in items:
            if genre in ("", example.reference.user_data.get("genre")):
                pair, text = (found[measure], wanted[measure]), example.reference.text
                a, b = (_of_length(spans, text, band) if band else spans for spans in pair)
                counts.append((len(a & b), len(a - b), len(b - a)))
        return summarize(numpy.array(counts))

    tables = {
        "EDUs": {measure: scores(measure) for measure in MEASURES},
        "Exact EDUs by length in words": {
            name: scores("edu", band=band) for name, band in _LENGTH_BANDS.items()
        },
    }
    if genres := sorted({eg.reference.user_data.get("genre", "") for eg in examples} - {""}):
        tables["By genre"] = {
            f"{genre}: {measure}": scores(measure, genre)
            for genre in genres
            for measure in MEASURES[:3]
        }
    return tables


def _of_length(spans: set, text: str, band: tuple[int, int]) -> set:
    def words(start: int, end: int) -> int:
        return max(1, sum(any(map(str.isalnum, word)) for word in text[start:end].split()))

    return {span for span in spans if band[0] <= words(*span) <= band[1]}


def element_report(examples: Sequence[Example], spans_key: str) -> Report:
    measures: dict[str, Callable] = {"sentence": sentence_confusions}
    if any(exact_key(spans_key) in example.reference.spans for example in examples):
        measures["word"] = word_confusions
    tables: Report = {}
    for name, count in measures.items():
        confusions = [count(example, spans_key) for example in examples]
        total: Confusions = sum(confusions, Counter())
        labels = list(label_scores(total))
        tables[f"Elements by {name}"] = label_table(list(map(label_scores, confusions)))
        tables[f"Confusions by {name} (rows are gold)"] = {
            gold: {predicted: total[gold, predicted] for predicted in labels} for gold in labels
        }
    if "word" in measures:
        matches = [span_scores(example, spans_key) for example in examples]
        rows = label_table(matches)
        rows.pop("macro, with Other", None)
        tables["Elements by span (the Feedback Prize measure)"] = rows
    if presence := _presence(examples, spans_key):
        tables[f"Whether an essay has an element (sure under {_ABSENT} and from {_FOUND})"] = (
            presence
        )
    if theses := _theses(examples, spans_key):
        tables["The sentence with the highest score"] = theses
    if calibration := _calibration(examples, spans_key):
        tables["Calibration of the best label's score"] = {"sentences": calibration}
    return tables


def label_table(documents: Sequence[dict[str, PRFScore]]) -> dict[str, dict[str, Any]]:
    """Each label's scores over the documents, and their averages."""
    labels = sorted({label for scores in documents for label in scores})
    cells = [[scores.get(label, PRFScore()) for label in labels] for scores in documents]
    counts = numpy.array([[(x.tp, x.fp, x.fn) for x in row] for row in cells])
    rows = {label: summarize(counts[:, index]) for index, label in enumerate(labels)}
    if named := [index for index, label in enumerate(labels) if label != OTHER]:
        rows["macro, without Other"] = summarize(counts[:, named])
    if labels:
        rows["macro, with Other"] = summarize(counts)
    return rows


def _presence(examples: Sequence[Example], spans_key: str) -> dict[str, dict[str, Any]]:
    cases: dict[str, list[tuple[float, bool]]] = {}
    for example in examples:
        gold = {span.label_ for span in exact_spans(example.reference, spans_key) or ()}
        for label, chance in example.predicted.spans[spans_key].attrs.get("presence", {}).items():
            cases.setdefault(label, []).append((chance, label in gold))
    if set(_KEY_LABELS) <= set(cases):
        cases[", ".join(_KEY_LABELS)] = [case for label in _KEY_LABELS for case in cases[label]]
    rows = {}
    for label, own in cases.items():
        sure = [(chance >= _FOUND) == has for chance, has in own if not _ABSENT <= chance < _FOUND]
        rows[label] = {
            "have it": fmean(has for _, has in own),
            "mean probability": fmean(chance for chance, _ in own),
            "sure": len(sure) / len(own),
            "right when sure": fmean(sure) if sure else None,
        }
    return rows


def not_sentences(examples: Sequence[Example], spans_key: str = ELEMENTS_KEY) -> str | None:
    """A note, if much of the gold has several sentences to a span or starts inside one."""
    odd = total = 0
    for example in examples[:_CHECKED_FOR_SENTENCES]:
        reference = example.reference
        if not (units := units_of(reference.spans.get(spans_key, ()))):
            continue
        text = text_of(reference)
        if has_sentences(reference):
            sentences = [strip_range(text, x.start_char, x.end_char) for x in reference.sents]
        else:
            sentences = [x for own in find_sentences(text, find_paragraphs(text)) for x in own]
        odd += len({strip_range(text, *unit[:2]) for unit in units} - set(sentences))
        total += len(units)
    if odd <= _ODD_SPANS * total:
        return None
    return (
        f"{odd / total:.0%} of the spans in doc.spans[{spans_key!r}] are not sentences. The tables "
        "by sentence count each span once, with the label that was predicted at its middle. Keep "
        f"whole elements in doc.spans[{exact_key(spans_key)!r}] to score them by word and by span."
    )


def _theses(examples: Sequence[Example], spans_key: str) -> dict[str, dict[str, Any]]:
    rows = {}
    for label in _THESIS_LABELS:
        answers = [likeliest_is_right(example, label, spans_key) for example in examples]
        if known := [answer for answer in answers if answer is not None]:
            rows[label] = {"essays": len(known), "right": sum(known), "share": fmean(known)}
    return rows


def _calibration(examples: Sequence[Example], spans_key: str) -> dict[str, float]:
    """Expected calibration error, over ten bins of equal width."""
    pairs = []
    for example in examples:
        group, gold = (
            example.predicted.spans[spans_key],
            units_of(example.reference.spans[spans_key]),
        )
        labelled = [span for span in group if span.start_char >= gold[0].start]
        middles = ((span.start_char + span.end_char) // 2 for span in labelled)
        for span, label in zip(labelled, labels_at(gold, middles), strict=True):
            if scores := stored_scores(group, span):
                pairs.append((scores[span.label_], span.label_ == label))
    if not pairs:
        return {}
    confidence, right = numpy.array(pairs).T
    gaps = numpy.bincount((confidence * 10).clip(max=9).astype(int), confidence - right)
    return {
        "accuracy": float(right.mean()),
        "mean score": float(confidence.mean()),
        "expected calibration error": float(numpy.abs(gaps).sum() / len(pairs)),
    }
