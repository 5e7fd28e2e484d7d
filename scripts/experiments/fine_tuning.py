"""How well `spacy discourse train` learns another label scheme from a few PERSUADE essays."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

from spacy_discourse.annotations import ELEMENTS_KEY, OTHER, element_runs, exact_key
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.scoring.element_scores import score_elements
from spacy_discourse.training.own_data import OwnData, hold_out
from spacy_discourse.training.tuning import Tuning

from .result_files import Results, fill_tables

Scheme = Callable[[Span], str]
_SIZES = [25, 100, 400]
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
    if element.label_ == "Claim" and "\n" not in element.doc[: element.start].text.lstrip():
        return "Preview"
    return _RENAMED[element.label_]


SCHEMES: dict[str, Scheme] = {
    "Renamed": lambda element: _RENAMED[element.label_],
    "Merged": lambda element: _MERGED[element.label_],
    "Split": split_label,
}


def relabelled(docs: Sequence[Doc], scheme: Scheme) -> list[Doc]:
    """Copies, in which a sentence takes the label of the element that has most of it."""
    copies = []
    for doc in docs:
        copies.append(copy := doc.copy())
        runs = [Span(copy, x.start, x.end, scheme(x)) for x in element_runs(doc)]
        copy.spans[exact_key(ELEMENTS_KEY)] = runs
        copy.spans[ELEMENTS_KEY] = [
            Span(copy, x.start, x.end, max(runs, key=partial(_overlap, x)).label)
            for x in doc.spans[ELEMENTS_KEY]
        ]
    return copies


def _overlap(one: Span, other: Span) -> int:
    return min(one.end, other.end) - max(one.start, other.start)


def word_macro_f(predicted: Sequence[Doc], gold: Sequence[Doc]) -> float:
    return round(score_elements(map(Example, predicted, gold))["spans_elements_word_macro_f"], 4)


def annotated(nlp: Language, docs: Sequence[Doc]) -> list[Doc]:
    return list(nlp.pipe(doc.text for doc in docs))


def tune_and_score(essays: list[Doc], gold: list[Doc], steps: int | None) -> dict[str, Any]:
    started = time.process_time()
    tuning = Tuning(hold_out(OwnData("en", ELEMENTS_KEY, essays, [])), steps=steps)
    list(tuning.train())
    after = tuning.finish()
    seconds = round(time.process_time() - started)
    return {
        "f": word_macro_f(annotated(tuning.nlp, gold), gold),
        "step": after.step,
        "seconds": seconds,
    }


def first_essays(path: Path, count: int) -> list[Doc]:
    """PERSUADE is in the order of its random ids. Reading all of it would take longest."""
    return list(islice(DocBin().from_disk(path).get_docs(spacy.blank("en").vocab), count))


def fine_tuning_curve(
    corpus: Path,
    output: Path,
    page: Path,
    split: str = "test",
    scored: int = 500,
    size: list[int] | None = None,
    steps: int | None = None,
) -> None:
    """Learn from CORPUS/train.spacy, score on a split's first essays, and fill PAGE's table."""
    sizes = size or _SIZES
    essays = first_essays(corpus / "train.spacy", max(sizes))
    held = first_essays(corpus / f"{split}.spacy", scored)
    predicted = annotated(load_pipeline("en"), held)
    # Other weights have another score, and so start the file anew.
    inputs = {"split": split, "essays": len(held), "bundled": word_macro_f(predicted, held)}
    results = Results(output, steps=steps, **inputs)
    table: dict[str, dict[str, Any]] = {}
    seconds: dict[str, int] = {}
    for name, scheme in SCHEMES.items():
        own, gold = relabelled(essays, scheme), relabelled(held, scheme)
        by_rule = results.once(name, word_macro_f, relabelled(predicted, scheme), gold)
        table[name] = {"Bundled, by rule": by_rule}
        for count in sizes:
            found = results.once(f"{name} {count}", tune_and_score, own[:count], gold, steps)
            table[name][column := f"{count} essays"] = found["f"]
            seconds[column] = max(found["seconds"], seconds.get(column, 0))
    fill_tables(page, {"fine-tuning": table | {"Seconds of CPU, at most": seconds}})


if __name__ == "__main__":
    typer.run(fine_tuning_curve)
