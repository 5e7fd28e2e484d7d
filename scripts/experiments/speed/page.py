"""The tables of docs/speed.md, from the measurements in results/speed/."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from scripts.experiments.headlines import HEADLINES, TASK_NAMES, headline
from scripts.experiments.result_files import fill_tables, read_results, write_whole
from spacy_discourse.cli.evaluate import format_table

from .chart import draw_chart
from .scaling import SHORT_LENGTHS
from .systems import ACCURATE, COMPACT, ENCODER, TAGGER, TOKENIZER

Table = dict[str, dict[str, str]]


def write_page(results: Path, page: Path) -> None:
    """`results` has the folders `speed` and `scores`. A table with no measurement stays."""
    found = {path.stem: read_results(path) for path in (results / "speed").glob("*.json")}
    makers: dict[str, Callable[[Any], Table]] = {
        "machine": _machine,
        "scaling": _scaling,
        "paragraph": _paragraph,
        "processes": _processes,
        "memory": _memory,
        "precision": _precision,
    }
    tables = {name: make(found[name]) for name, make in makers.items() if name in found}
    if tasks := found.get("throughput"):
        tables["compact"] = _sizes(tasks, COMPACT, TAGGER, results)
        tables["accurate"] = _sizes(tasks, ACCURATE, ENCODER, results)
        lines = {
            f"{TASK_NAMES[task]}: {HEADLINES[task][0]}": [
                (_rate(runs[size]), score)
                for size in (ACCURATE, COMPACT)
                if (score := _score(results, task, size)) is not None
            ]
            for task, runs in tasks.items()
        }
        write_whole(page.with_suffix(".svg"), draw_chart(lines))
    fill_tables(page, tables)
    print("\n\n".join(map(format_table, tables.values())))


def _score(results: Path, task: str, size: str) -> float | None:
    """None until the pipeline has been evaluated."""
    report = read_results(results / "scores" / f"{task}{'-trf' * (size == ACCURATE)}.json")
    return headline(task, report)["F1"] if report else None


def _rate(run: dict[str, Any]) -> float:
    return run["words"] / run["seconds"]


def _rounded(number: float) -> str:
    """Three digits are more than a timing supports."""
    return f"{float(f'{number:.3g}'):,.0f}"


def _machine(machine: dict[str, str]) -> Table:
    return {"Measured on": machine}


def _sizes(tasks: dict[str, dict[str, Any]], size: str, rival: str, results: Path) -> Table:
    table = {}
    for task, runs in tasks.items():
        run, other = runs[size], "tagger" if rival == TAGGER else "bare encoder"
        table[TASK_NAMES[task]] = {
            "Words a second": _rounded(_rate(run)),
            f"The {other}": _rounded(_rate(runs[rival])),
            "Ratio": f"{_rate(run) / _rate(runs[rival]):.1f}",
            **({"The tokenizer": _rounded(_rate(runs[TOKENIZER]))} if size == COMPACT else {}),
            "Peak MB": f"{run['peak_mb']:,}" if run["peak_mb"] else "",
            "First result": f"{run['first_result']:.1f} s",
            "F1": "" if (score := _score(results, task, size)) is None else f"{score:.3f}",
        }
    return table


def _scaling(tasks: dict[str, list[float]]) -> Table:
    return {
        f"{TASK_NAMES[task]}, {SHORT_LENGTHS[task]:,} {'words' if task == 'ar' else 'sentences'}": {
            "Once": f"{shorter:.3f} s",
            "Ten times": f"{longer:.3f} s",
            "Ratio": f"{longer / shorter:.1f}",
        }
        for task, (shorter, longer) in tasks.items()
    }


def _paragraph(run: dict[str, int]) -> Table:
    name = f"An Arabic paragraph of {run['characters']:,} characters"
    return {name: {"More memory": f"{run['more_mb']} MB"}}


def _processes(ways: dict[str, dict[str, Any]]) -> Table:
    table = {}
    for name, runs in ways.items():
        one, two = (runs[key]["essays_a_second"] for key in ("one", "two"))
        table[f"`{name}`, {runs['essays']:,} essays"] = {
            "Essays a second, one": _rounded(one),
            "Two": _rounded(two),
            "Ratio": f"{two / one:.2f}",
            "Whole run, one": f"{runs['one']['seconds']:.1f} s",
            "Whole run, two": f"{runs['two']['seconds']:.1f} s",
            "Same output": "yes" if runs["same_output"] else "NO",
        }
    return table


def _memory(run: dict[str, Any]) -> Table:
    return {"Peak MB so far": {f"{int(n):,}": str(peak) for n, peak in run["peak_mb"].items()}}


def _precision(tasks: dict[str, dict[str, Any]]) -> Table:
    return {
        f"{TASK_NAMES[task]}: {HEADLINES[task][0]}": {
            "Texts": str(runs["int8"]["texts"]),
            **{f"`{name}`": f"{run['F1']:.4f}" for name, run in runs.items()},
        }
        for task, runs in tasks.items()
    }
