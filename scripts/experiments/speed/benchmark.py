"""Measure speed and memory into results/speed/, and write the tables of docs/speed.md."""

import os
import platform
import re
from importlib.metadata import version
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Any

import srsly
import typer

from spacy_discourse.files.sources import CorpusError

from .corpus_runs import measure_memory, measure_processes
from .isolation import in_new_process
from .page import write_page
from .precision import measure_precision
from .scaling import measure_long_paragraph, measure_scaling
from .systems import TASKS
from .texts import corpus_texts, first_words
from .throughput import side_by_side

RESULTS, PAGE = Path("results"), Path("docs/speed.md")

Only = Annotated[str | None, typer.Option(help="Measure one task again, such as en.")]

app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def speed(corpus: Path, rounds: int = 5, only: Only = None) -> None:
    """Every bundled pipeline beside its yardstick, and on long texts."""
    if only and _published("machine") != _machine():
        raise SystemExit("The other rows are from another machine. Leave out --only.")
    throughput, scaling = _published("throughput"), _published("scaling")
    for task, folder in _tasks(only).items():
        print(task, flush=True)
        texts = corpus_texts(corpus / folder)
        throughput[task] = side_by_side(task, texts, rounds)
        scaling[task] = in_new_process(measure_scaling, task, texts[:500], rounds)
    arabic = first_words(corpus_texts(corpus / "ar"), "ar", 200_000)
    paragraph = in_new_process(measure_long_paragraph, arabic)
    _publish(machine=_machine(), throughput=throughput, scaling=scaling, paragraph=paragraph)


@app.command()
def processes(corpus: Path, essays: int = 10_000) -> None:
    """Two processes against one. A run of a few seconds would be mostly start-up."""
    _publish(processes=measure_processes(list(islice(cycle(corpus_texts(corpus / "en")), essays))))


@app.command()
def memory(corpus: Path, essays: int = 100_000) -> None:
    """The memory of one `annotate` run."""
    texts = corpus_texts(corpus / "en")
    _publish(memory=in_new_process(measure_memory, texts, essays, method="spawn"))


@app.command()
def precision(corpus: Path, only: Only = None) -> None:
    """Each `_trf` pipeline on dev, in 32 and in 8 bits."""
    runs = {
        task: {
            name: in_new_process(measure_precision, task, corpus / folder / "dev.spacy", name)
            for name in ("float32", "int8")
        }
        for task, folder in _tasks(only).items()
    }
    _publish(precision=_published("precision") | runs)


def _tasks(only: str | None) -> dict[str, str]:
    if only and only not in TASKS:
        raise SystemExit(f"--only takes one of {', '.join(TASKS)}.")
    return {only: TASKS[only]} if only else TASKS


def _published(name: str) -> Any:
    file = RESULTS / "speed" / f"{name}.json"
    return srsly.read_json(file) if file.exists() else {}


def _machine() -> dict[str, str]:
    about = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", about.read_text()) if about.exists() else None
    return {
        "Processor": named[1] if named else platform.machine(),
        "Cores": str(os.cpu_count()),
        "Python": platform.python_version(),
        **{name: version(name) for name in ("spaCy", "Thinc", "torch")},
    }


def _publish(**measurements: Any) -> None:
    (RESULTS / "speed").mkdir(parents=True, exist_ok=True)
    for name, measurement in measurements.items():
        srsly.write_json(RESULTS / "speed" / f"{name}.json", measurement)
    write_page(RESULTS, PAGE)


if __name__ == "__main__":
    try:
        app()
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
