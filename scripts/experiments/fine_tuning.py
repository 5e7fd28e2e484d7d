"""How well `spacy discourse train` learns another label scheme from a few PERSUADE essays."""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_discourse.annotations import ELEMENTS_KEY, OTHER, exact_key
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.scoring.element_scores import score_elements
from spacy_discourse.training.own_data import OwnData, hold_out
from spacy_discourse.training.tuning import Tuning

from .result_files import Results, fill_tables

Scheme = Callable[[Span], str]
_RENAMED = {
    "Lead": "Hook",
    "Position": "Thesis",
    "Claim": "Reason",
    "Counterclaim": "Objection",
    "Rebuttal": "Answer",
    "Evidence": "Support",
    "Concluding Statement": "Ending",
    OTHER: OTHER,
}
_MERGED = _RENAMED | {
    "Lead": "Frame",
    "Concluding Statement": "Frame",
    "Counterclaim": "Debate",
    "Rebuttal": "Debate",
}
_FIRST_PERSON = {"i", "me", "my"}


def split_label(element: Span) -> str:
    """One new label goes by the element's words, and one by its place."""
    if element.label_ == "Evidence" and _FIRST_PERSON & {token.lower_ for token in element}:
        return "Anecdote"
    if element.label_ == "Claim" and "\n" not in element.doc.text[: element.start_char].strip():
        return "Preview"
    return _RENAMED[element.label_]


SCHEMES: dict[str, Scheme] = {
    "Renamed": lambda element: _RENAMED[element.label_],
    "Merged": lambda element: _MERGED[element.label_],
    "Split": split_label,
}


def relabelled(doc: Doc, scheme: Scheme) -> Doc:
    """A copy, in which each sentence follows the longest element of its old label in it."""
    copy, exact = doc.copy(), exact_key(ELEMENTS_KEY)
    elements = [(span, scheme(span)) for span in doc.spans.get(exact, doc.spans[ELEMENTS_KEY])]

    def label_of(sentence: Span) -> str:
        return max(
            (min(x.end, sentence.end) - max(x.start, sentence.start), label)
            for x, label in [*elements, (sentence[:0], scheme(sentence))]
            if x.label == sentence.label or not len(x)
        )[1]

    if exact in doc.spans:
        copy.spans[exact] = [Span(copy, x.start, x.end, label) for x, label in elements]
    sentences = doc.spans[ELEMENTS_KEY]
    copy.spans[ELEMENTS_KEY] = [Span(copy, x.start, x.end, label_of(x)) for x in sentences]
    return copy


def word_macro_f(predicted: Sequence[Doc], gold: Sequence[Doc]) -> float:
    return round(score_elements(map(Example, predicted, gold))["spans_elements_word_macro_f"], 4)


def label(nlp: Language, docs: Sequence[Doc]) -> list[Doc]:
    return list(nlp.pipe(doc.text for doc in docs))


def tune_and_score(essays: list[Doc], gold: list[Doc], steps: int | None) -> dict[str, Any]:
    started = time.process_time()
    tuning = Tuning(hold_out(OwnData("en", ELEMENTS_KEY, essays, [])), steps=steps)
    list(tuning.train())
    after = tuning.finish()
    seconds = round(time.process_time() - started)
    return {
        "f": word_macro_f(label(tuning.nlp, gold), gold),
        "step": after.step,
        "seconds": seconds,
    }


def fine_tuning_curve(
    corpus: Path,
    output: Path,
    page: Path,
    split: str = "test",
    size: list[int] = [25, 100, 400],  # noqa: B006
    steps: int | None = None,
) -> None:
    """Train on essays of CORPUS/train.spacy, score on a split, and fill the table in PAGE."""
    bundled, vocab = load_pipeline("en"), spacy.blank("en").vocab
    pool, scored = (load_docs(corpus / f"{name}.spacy", vocab) for name in ("train", split))
    essays = random.Random(0).sample(pool, max(size))
    predicted = label(bundled, scored)
    # Other weights have another score, and so start the file anew.
    results = Results(
        output,
        split=split,
        essays=len(scored),
        steps=steps,
        bundled=word_macro_f(predicted, scored),
    )
    table: dict[str, dict[str, Any]] = {}
    for name, scheme in SCHEMES.items():
        own, gold, by_rule = (
            [relabelled(x, scheme) for x in docs] for docs in (essays, scored, predicted)
        )
        row = table[name] = {"Bundled, by rule": results.once(name, word_macro_f, by_rule, gold)}
        for count in size:
            found = results.once(f"{name} {count}", tune_and_score, own[:count], gold, steps)
            row[f"{count} essays"] = found["f"]
            seconds = table.setdefault("Seconds on one core, renamed", {})
            seconds.setdefault(f"{count} essays", found["seconds"])
    fill_tables(
        page, {"fine-tuning": dict(sorted(table.items(), key=lambda x: x[0] not in SCHEMES))}
    )


if __name__ == "__main__":
    typer.run(fine_tuning_curve)
