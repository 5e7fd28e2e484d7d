"""The page's tables, from the kept results. A cell holds our figure, then the article's."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scripts.experiments.result_files import read_results
from spacy_discourse.cli.compare import format_p

from . import article
from .classifier import ClassifierSettings
from .experiments import CURVE_STEPS, GENRES, LONGEST_NGRAM, VARIANCES, dev_name, plain_name
from .measures import class_scores, overall_scores
from .systems import C2, C3, TABLE_II
from .token_classes import CLASSES

# Row -> column -> cell.
Table = dict[str, dict[str, Any]]

_SEGMENTERS = {"ruler": "Ruler", "bundled": "Bundled model", "transformer": "Transformer"}


def make_tables(results: Path) -> dict[str, Table]:
    genres = {genre: read_results(results / f"{genre}.json") for genre in GENRES}
    treebank = read_results(results / "treebank.json").get("C2 and C3")
    return {
        "corpora": _corpora(genres, treebank),
        **{f"table-2-{genre}": _overall(genre, own) for genre, own in genres.items()},
        "table-3": {
            f"{genre}: {name}": _beside(scores, article.BY_CLASS[genre][name])
            for genre, own in genres.items()
            for name, scores in class_scores(own[C2]).items()
        },
        "table-4": {
            gold: {name: f"{a:,} *{b:,}*" for name, a, b in zip(CLASSES, *rows, strict=True)}
            for gold, *rows in zip(CLASSES, genres["news"][C2], article.CONFUSIONS, strict=True)
        },
        "table-5": _chunks(treebank) if treebank else {"C2, C3": {"F": "Not measured"}},
        "table-6": _recognition(genres),
        "table-6-test": _segmenters(results),
        "mcnemar": _significance(genres, treebank),
        "dev": _dev(read_results(results / "dev.json")),
    }


def make_curves(results: Path) -> dict[str, list[tuple[int, float]]]:
    curves = {}
    for genre in GENRES:
        own = read_results(results / f"{genre}.json")
        points = (own[f"curve {step}"] for step in range(1, CURVE_STEPS + 1))
        curves[genre] = [(x["tokens"], overall_scores(x["confusions"])["F"]) for x in points]
    return curves


def _pair(ours: float, theirs: float | None) -> str:
    return f"{ours:.3f}" + ("" if theirs is None else f" *{theirs:.3f}*")


def _beside(ours: dict[str, float], theirs: Sequence[float | None]) -> dict[str, str]:
    return {name: _pair(a, b) for (name, a), b in zip(ours.items(), theirs, strict=True)}


def _with_interval(scores: dict[str, Any]) -> str:
    return "{:.3f} ({:.2f}–{:.2f})".format(scores["F1"], *scores["95% interval"])


def _corpora(genres: dict[str, Any], treebank: dict[str, Any] | None) -> Table:
    sizes = [(f"{x} for *{GENRES[x]}*", genres[x]["size"], article.SIZES[x]) for x in GENRES]
    if treebank:
        sizes.append(("PADT for *ATB*, in Table V", treebank["size"], article.SIZES["news"]))
    return {
        name: {unit.title(): f"{count:,} *{theirs[unit]:,}*" for unit, count in ours.items()}
        for name, ours, theirs in sizes
    }


def _overall(genre: str, own: dict[str, Any]) -> Table:
    return {
        system: {
            **_beside(overall_scores(own[system]), article.OVERALL[genre][system]),
            "F, no n-grams": overall_scores(own[plain_name(system)])["F"],
        }
        for system in TABLE_II
    }


def _chunks(treebank: dict[str, Any]) -> Table:
    return {
        f"{name}: {title}": _beside(class_scores(treebank[x])[name], article.WITH_CHUNKS[x][name])
        for name in CLASSES
        for title, x in (("C2", C2), ("C3", C3))
    }


def _recognition(genres: dict[str, Any]) -> Table:
    table: Table = {}
    for source, title in (("EDUs of C2", "C2"), ("EDUs of gold classes", "Gold classes")):
        for (stage, kind), published in article.RECOGNIZED.items():
            row = table[f"{title}, {stage}: {kind}"] = {}
            for genre, own in genres.items():
                scores = own[source][stage][kind]
                row[f"{genre}: Acc"] = _pair(
                    scores["R"], published[genre] if title == "C2" else None
                )
                row[f"{genre}: F1"] = _with_interval(scores)
    return table


def _segmenters(results: Path) -> Table:
    stages = read_results(results / "test-c2.json")["EDUs"]
    systems = {f"C2, {stage}": scores for stage, scores in stages.items()}
    for name, title in _SEGMENTERS.items():
        if scores := read_results(results / f"test-{name}.json").get("EDUs"):
            systems[title] = scores
    return {
        f"{title}: {kind}": {
            **{f"{genre}: Acc": own[kind]["R"] for genre, own in scores.items()},
            "all: F1": _with_interval(scores["all"][kind]),
        }
        for kind in ("EDUs", "Embedded EDUs")
        for title, scores in systems.items()
    }


def _significance(genres: dict[str, Any], treebank: dict[str, Any] | None) -> Table:
    tests = {}
    for genre, own in genres.items():
        tests[f"C1, C2: {genre}"] = own["McNemar"], " *< 0.05*"
        tests[plain_name(f"C1, C2: {genre}")] = own[plain_name("McNemar")], ""
    if treebank:
        tests["C2, C3: PADT"] = treebank["McNemar"], ""
    return {
        name: {
            "Only the first is right": test["only_first"],
            "Only the second": test["only_second"],
            "p": format_p(test["p"]) + published,
        }
        for name, (test, published) in tests.items()
    }


def _dev(dev: dict[str, Any]) -> Table:
    return {
        f"n = {length}" if length else "No n-grams": {
            f"σ² = {variance:g}": overall_scores(
                dev[dev_name(ClassifierSettings(length, variance))]
            )["F"]
            for variance in VARIANCES
        }
        for length in range(LONGEST_NGRAM + 1)
    }
