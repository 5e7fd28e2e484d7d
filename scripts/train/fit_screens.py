"""Teach essay pipelines to find an assignment, and to notice a text that is no argument."""

import random
from itertools import islice
from pathlib import Path
from typing import Any

import numpy
import spacy
import srsly
import typer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from spacy.tokens import DocBin

from scripts.data.screen_texts import read_assignments, read_not_arguments, take_split
from spacy_discourse.layout.paragraphs import find_paragraphs
from spacy_discourse.layout.tokens import text_of
from spacy_discourse.pipeline.element_screens import (
    BIAS,
    assignment_odds,
    log_odds,
    scale,
    task_sentences,
    word_features,
)

# Texts from one source, and how much they count together.
Source = tuple[list[str], float]

_MOST_ESSAYS, _FEATURES, _FREEDOM = 2000, 4000, 0.15
# The share of held-out essays in which each screen may raise a false alarm.
_FALSE_ASSIGNMENTS, _FALSE_WARNINGS = 0.004, 0.015


def fit_screens(lang: str, corpus: Path, pipelines: list[Path], texts: Path | None = None) -> None:
    """Writes both screens into each of PIPELINES. --texts is the folder of public English text."""
    files = [file for folder in pipelines for file in _essay_cfgs(folder)]
    random.seed(0)
    train, dev, written = (_essays(corpus, name, lang) for name in ("train", "dev", "written"))
    # The written essays have many topics, so the screens cannot go by the corpus's few.
    essays = [(train, 1.0), (take_split(written, "train"), 1.0)]
    held_out = [dev, take_split(written, "dev")]
    others = read_not_arguments(lang, "train", texts)
    screens = {
        "assignment": _assignment_screen(read_assignments(lang, "train"), essays, others, held_out),
        "argument": _argument_screen(others, essays, held_out),
    }
    for file in files:
        cfg: Any = srsly.read_json(file)
        srsly.write_json(file, cfg | {"screens": screens})
        print(f"Wrote the screens to {file}.")


def _essay_cfgs(folder: Path) -> list[Path]:
    files = [x for x in folder.rglob("cfg.json") if "label_counts" in srsly.read_json(x)]  # type: ignore[operator]
    if not files:
        raise SystemExit(f"{folder} has no trained discourse_elements. Train it first.")
    return files


def _essays(corpus: Path, name: str, lang: str) -> list[str]:
    if not (path := corpus / f"{name}.spacy").exists():
        return []
    docs = DocBin().from_disk(path).get_docs(spacy.blank(lang).vocab)
    return list(map(text_of, islice(docs, _MOST_ESSAYS)))


def _paragraphs(text: str) -> list[str]:
    return [text[start:end] for start, end in find_paragraphs(text)]


def _tasks(paragraphs: list[str]) -> list[str]:
    return [sentence for x in paragraphs for sentence in sorted(task_sentences(x))]


def _assignment_screen(
    assignments: list[str], essays: list[Source], others: dict[str, list[str]], held_out: list
) -> dict[str, float]:
    """An assignment's other paragraphs may be any prose, so a first fit picks those that tell."""
    prose = [([x for text in own for x in _paragraphs(text)[:4]], share) for own, share in essays]
    prose.append(
        ([x for own in others.values() for text in own for x in _paragraphs(text)[:2]], 0.5)
    )
    prose = [(own + _tasks(own), share) for own, share in prose]
    first = _fit([(assignments, 1.0)], prose)
    paragraphs = [x for text in assignments for x in _paragraphs(text)]
    parts = sorted({*paragraphs, *_tasks(paragraphs)} - set(assignments))
    telling = [part for part in parts if log_odds(first, part) > -1.5]
    screen = _fit([(assignments, 0.4), (telling, 0.6)], prose)
    openings = [
        [x for text in own for x in _paragraphs(text)[:1] if len(x) > 80] for own in held_out
    ]
    odds = [[assignment_odds(screen, x) for x in own] for own in openings]
    return _with_threshold(screen, odds, _FALSE_ASSIGNMENTS, boldest=-1.5)


def _argument_screen(
    others: dict[str, list[str]], essays: list[Source], held_out: list
) -> dict[str, float]:
    """Essays are also shown cut short, or the screen would go by length."""
    cut = [([x[: random.randint(len(x) // 4, len(x))] for x in own], w) for own, w in essays]
    sources = [(own, 2 / len(others)) for own in others.values()]
    screen = _fit(sources, [(own, share / 2) for own, share in essays + cut])
    odds = [[log_odds(screen, text) for text in own] for own in held_out]
    return _with_threshold(screen, odds, _FALSE_WARNINGS, boldest=0.0)


def _fit(positive: list[Source], negative: list[Source]) -> dict[str, float]:
    rows = [
        (word_features(text), is_positive, share / len(own))
        for sources, is_positive in ((positive, True), (negative, False))
        for own, share in sources
        for text in own
    ]
    features, wanted, shares = zip(*rows, strict=True)
    counter = CountVectorizer(analyzer=list, min_df=3)
    scales = numpy.array([scale(own) for own in features])
    table = counter.fit_transform(features).multiply(scales[:, None]).tocsr()
    model = LogisticRegression(C=_FREEDOM * 1e5, solver="liblinear", dual=True, random_state=0)
    kept = numpy.abs(model.fit(table, wanted, shares).coef_[0]).argsort()[-_FEATURES:]
    model.fit(table[:, kept], wanted, shares)
    names = counter.get_feature_names_out()[kept]
    weights = dict(sorted(zip(names, model.coef_[0].round(2).tolist(), strict=True)))
    return {BIAS: float(model.intercept_[0]), **weights}


def _with_threshold(
    screen: dict[str, float], odds: list[list[float]], share: float, boldest: float
) -> dict[str, float]:
    """The screen, set to fire on at most `share` of each set of held-out essays."""
    threshold = max([boldest, *(float(numpy.quantile(own, 1 - share)) for own in odds if own)])
    return screen | {BIAS: round(screen[BIAS] - threshold, 2)}


if __name__ == "__main__":
    typer.run(fit_screens)
