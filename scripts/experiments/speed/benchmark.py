"""Measure speed and memory into results/speed/, and write the tables of docs/speed.md."""

import os
import platform
import re
from hashlib import sha256
from importlib.metadata import version
from itertools import cycle, islice
from pathlib import Path
from typing import Any, get_args

import srsly
import typer
from spacy_discourse.models.transformer.split_encoder import Precision

from scripts.data.raw_texts import read_raw_text
from scripts.experiments.result_files import read_results
from spacy_discourse.files.sources import CorpusError
from spacy_discourse.pipeline.bundled import load_pipeline

from .accuracy import baseline_accuracy, headline, recorded_accuracy, score
from .corpus_runs import measure_memory, measure_processes
from .isolation import in_new_process
from .page import write_page
from .precision import measure_precision
from .scaling import SHORT_LENGTHS, measure_scaling
from .systems import BUNDLED, SENTER, SPANCAT, TAGGER, TOKENIZER, TRANSFORMER, find_transformer
from .texts import corpus_texts, first_words
from .throughput import measure_throughput

RESULTS, PAGE, TRAINING = Path("results/speed"), Path("docs/speed.md"), Path("training")
# Caches warm up as text goes by, so a speed belongs to the size of its sample.
_WORDS = {"ar": 100_000, "en": 200_000, "zh": 100_000}
_TRANSFORMER_WORDS = 1000
# A run of a few seconds is mostly start-up and noise.
_ESSAYS_IN_PARALLEL = 10_000
# Sentences are not EDUs, so no span categorizer is trained for Arabic.
_TRAINED = {"ar": [TAGGER], "en": [TAGGER, SPANCAT], "zh": [TAGGER, SPANCAT]}

app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def baselines(corpus: Path, steps: int = 400, seed: int = 0) -> None:
    """Train and score spaCy's components, unless that was done for this corpus."""
    kept = read_results(RESULTS / "baselines.json")
    for lang, factories in _TRAINED.items():
        test = "".join(read_raw_text([corpus / lang / "test.spacy"])[0])
        inputs = {"steps": steps, "seed": seed, "test": sha256(test.encode()).hexdigest()[:12]}
        if kept.get(lang, {}).get("inputs") != inputs:
            kept[lang] = {"inputs": inputs}
        for factory in (factory for factory in factories if factory not in kept[lang]):
            print(f"{lang}: training {factory}", flush=True)
            arguments = (lang, factory, corpus / lang, steps, seed)
            kept[lang][factory] = in_new_process(baseline_accuracy, *arguments)
            _write("baselines", kept)


@app.command()
def speed(corpus: Path) -> None:
    """Every pipeline side by side, long texts, and two processes."""
    throughput, scaling = {}, {}
    for lang, length in SHORT_LENGTHS.items():
        texts = first_words(corpus_texts(corpus / lang), lang, _WORDS[lang])
        throughput[lang] = _side_by_side(lang, corpus / lang, texts)
        seconds = in_new_process(measure_scaling, lang, texts, length)
        scaling[lang] = {"length": length, "seconds": seconds}
        # A run that stops keeps what it has measured.
        _write("throughput", throughput)
        _write("scaling", scaling)
    print("en: two processes", flush=True)
    essays = list(islice(cycle(corpus_texts(corpus / "en")), _ESSAYS_IN_PARALLEL))
    _publish(machine=_machine(), processes=measure_processes(essays))


@app.command()
def memory(corpus: Path, essays: int = 100_000) -> None:
    """The memory of one `annotate` run."""
    texts = corpus_texts(corpus / "en")
    _publish(memory=in_new_process(measure_memory, texts, essays, method="spawn"))


@app.command()
def precision(corpus: Path) -> None:
    """The Arabic transformer on dev, at each precision."""
    if (pipeline := find_transformer(TRAINING, "ar")) is None:
        raise CorpusError(TRAINING / "ar_transformer", None, "no pipeline. Run train-transformer.")
    data = corpus / "ar" / "dev.spacy"
    runs = {x: in_new_process(measure_precision, pipeline, data, x) for x in get_args(Precision)}
    _publish(precision=runs)


def _side_by_side(lang: str, corpus: Path, texts: list[str]) -> dict[str, dict[str, Any]]:
    accuracies = read_results(RESULTS / "baselines.json").get(lang, {})
    accuracies[BUNDLED] = headline(score(load_pipeline(lang), corpus / "test.spacy"))
    runs = {}
    for system in (TOKENIZER, BUNDLED, SENTER, TAGGER, SPANCAT):
        print(f"{lang}: {system}", flush=True)
        runs[system] = measure_throughput(lang, system, texts)
        runs[system]["accuracy"] = accuracies.get(system)
    if pipeline := find_transformer(TRAINING, lang):
        print(f"{lang}: {pipeline}", flush=True)
        run = measure_throughput(lang, pipeline, first_words(texts, lang, _TRANSFORMER_WORDS))
        scores = TRAINING / "scores" / f"{lang}_transformer.json"
        runs[TRANSFORMER] = {**run, "accuracy": recorded_accuracy(pipeline, scores)}
    return runs


def _machine() -> dict[str, str]:
    about = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", about.read_text()) if about.exists() else None
    return {
        "Processor": named[1] if named else platform.machine(),
        "Cores": str(os.cpu_count()),
        "Python": platform.python_version(),
        **{name: version(name) for name in ("spaCy", "Thinc", "torch")},
    }


def _write(name: str, measurement: Any) -> None:
    RESULTS.mkdir(parents=True, exist_ok=True)
    srsly.write_json(RESULTS / f"{name}.json", measurement)


def _publish(**measurements: Any) -> None:
    for name, measurement in measurements.items():
        _write(name, measurement)
    write_page(RESULTS, PAGE)


if __name__ == "__main__":
    try:
        app()
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
