"""The tables of docs/speed.md, from the measurements in results/speed/."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from scripts.experiments.result_files import fill_tables, read_results
from spacy_discourse.cli.evaluate import format_table

from .systems import BUNDLED, SPANCAT, TAGGER, TOKENIZER, TRANSFORMER

Table = dict[str, dict[str, str]]

_NAMES = {
    TOKENIZER: "Tokenizer alone",
    BUNDLED: "**Bundled**",
    SPANCAT: f"`{SPANCAT}` over sentences",
    TRANSFORMER: "Transformer",
}
_SCORES = {"ar": "Boundary F1", "en": "Word macro-F1", "zh": "Sentence macro-F1"}
_LENGTHS = {"ar": "Arabic words", "en": "English sentences", "zh": "Chinese sentences"}


def write_page(results: Path, page: Path) -> None:
    """A table whose measurement is not in `results` stays as it is."""
    found = {path.stem: read_results(path) for path in results.glob("*.json")}
    makers: dict[str, Callable[[Any], Table]] = {
        "machine": _machine,
        "scaling": _scaling,
        "processes": _processes,
        "memory": _memory,
        "precision": _precision,
    }
    tables = {name: make(found[name]) for name, make in makers.items() if name in found}
    for lang, systems in found.get("throughput", {}).items():
        tables[lang] = _throughput(lang, systems)
    fill_tables(page, tables)
    print("\n\n".join(map(format_table, tables.values())))


def _rate(run: dict[str, Any]) -> float:
    return run["words"] / run["seconds"]


def _rounded(number: float) -> str:
    """Three digits are more than a timing supports."""
    return f"{float(f'{number:.3g}'):,.0f}"


def _machine(machine: dict[str, str]) -> Table:
    return {"Measured on": machine}


def _throughput(lang: str, systems: dict[str, dict[str, Any]]) -> Table:
    table = {}
    for system, run in systems.items():
        ratio = _rate(run) / _rate(systems[TAGGER])
        table[_NAMES.get(system, f"`{system}`")] = {
            "Words timed": f"{run['words']:,}",
            "Words a second": _rounded(_rate(run)),
            "Times the tagger": f"{ratio:.1f}" if ratio >= 0.5 else f"{ratio:.3f}",
            "Peak MB": f"{run['peak_mb']:,}" if run["peak_mb"] else "",
            "First result": f"{run['first_result']:.2f} s",
            _SCORES[lang]: "" if run["accuracy"] is None else f"{run['accuracy']:.3f}",
        }
    return table


def _scaling(languages: dict[str, dict[str, Any]]) -> Table:
    return {
        f"{run['length']:,} and {10 * run['length']:,} {_LENGTHS[lang]}": {
            "Shorter": f"{run['seconds'][0]:.3f} s",
            "Longer": f"{run['seconds'][1]:.3f} s",
            "Ratio": f"{run['seconds'][1] / run['seconds'][0]:.1f}",
        }
        for lang, run in languages.items()
    }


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


def _precision(precisions: dict[str, dict[str, Any]]) -> Table:
    return {
        f"`{name}`": {
            "Words a second": _rounded(_rate(run)),
            "Boundary F1": f"{run['boundary']:.3f}",
            "EDU F1": f"{run['edu']:.3f}",
            "Embedded F1": f"{run['embedded']:.3f}",
        }
        for name, run in precisions.items()
    }
