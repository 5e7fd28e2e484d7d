"""Rerun the experiments of Song et al. (2020), and write their page."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from scripts.experiments.result_files import Results, fill_tables, read_results
from spacy_discourse.files.sources import CorpusError

from .song_tables import make_tables
from .study import Study
from .systems import BERT, CRF, WORD_VECTORS

_LANGUAGES = ("en", "zh")


def reproduce_disa(
    corpus: Path,
    lang: Annotated[str | None, typer.Option(help="Only en, or only zh.")] = None,
    system: Annotated[str | None, typer.Option(help="Only this system, with no merge.")] = None,
    seed: Annotated[int | None, typer.Option(help="Only this seed.")] = None,
    merge: Annotated[bool, typer.Option("--merge", help="Only merge finished runs.")] = False,
    vectors: Annotated[
        Path | None,
        typer.Option(help="Chinese vectors as word2vec text.", exists=True, dir_okay=False),
    ] = None,
    encoder: Annotated[str, typer.Option(help="The BERT baseline's name or folder.")] = BERT["zh"],
    gpu_id: Annotated[int, typer.Option(help="The GPU for the BERT baseline.")] = -1,
    results: Path = Path("results/disa"),
    page: Path = Path("docs/experiments/reproduce-disa.md"),
    cache: Annotated[Path, typer.Option(help="For embedding tables.")] = Path("training/disa"),
    runs: Annotated[Path, typer.Option(help="For each run's file.")] = Path("training/disa/runs"),
) -> None:
    """CORPUS holds the authors' En_train.json, En_test.json, Ch_train.json and Ch_test.json.

    Each run is kept in its own file, and is not measured again on the same data and vectors.
    The files are then merged into --results, where all other runs stay, and into --page.
    """
    if lang not in (None, *_LANGUAGES):
        raise typer.BadParameter(f"The article has no data in {lang!r}. Give --lang en or zh.")
    if merge and (system or seed is not None):
        raise typer.BadParameter("--merge takes every finished run. Give no --system or --seed.")
    studies = [
        Study(corpus, own, cache, vectors if own == "zh" else None, encoder, gpu_id)
        for own in ([lang] if lang else _LANGUAGES)
    ]
    names = [CRF] * (lang != "en") + [name for study in studies for name in study.systems]
    if system and system not in names:
        known = ", ".join(map(repr, dict.fromkeys(names)))
        raise typer.BadParameter(f"There is no system {system!r}. Give one of {known}.")
    if not merge:
        for study in studies:
            for name, measure in _chosen_runs(study, system, seed):
                stem = re.sub(r"\W+", "-", f"{study.lang} {name}").lower()
                Results(runs / f"{stem}.json", **study.inputs).once(name, measure)
    if not system:
        merged = sum(_merge(study, runs, results) for study in studies)
        if merge and not merged:
            raise CorpusError(runs, None, "no finished run to merge. Check --runs and --vectors.")
        fill_tables(page, make_tables(results))
        print(f"Merged {merged} runs into {results}, and wrote {page}")


def _chosen_runs(
    study: Study, only: str | None, seed: int | None
) -> Iterator[tuple[str, Callable[[], dict[str, Any]]]]:
    if study.lang == "zh" and only in (None, CRF):
        yield CRF, study.run_crf
    for name, system in study.systems.items():
        if only not in (None, name):
            continue
        if system.word_vectors and not find_spec(WORD_VECTORS):
            print(f"Skipped {name!r}. It needs `python -m spacy download {WORD_VECTORS}`.")
        elif system.is_transformer and study.gpu_id < 0 and not only:
            print(f"Skipped {name!r}. Give --gpu-id, or --system {name} to wait for the CPU.")
        else:
            for own in system.seeds if seed is None else [seed]:
                yield f"{name}, seed {own}", partial(study.run_network, system, own)


def _merge(study: Study, runs: Path, results: Path) -> int:
    """Returns the number of runs."""
    published, count = Results(results / f"{study.lang}.json", **study.inputs), 0
    for file in sorted(runs.glob(f"{study.lang}-*.json")):
        measured = read_results(file)
        if measured.pop("inputs", None) != study.inputs:
            print(f"Left out {file}, which was measured on another corpus or other vectors.")
            continue
        for name, measurement in measured.items():
            published.store(name, measurement)
            count += 1
    return count


if __name__ == "__main__":
    app = typer.Typer(pretty_exceptions_enable=False, add_completion=False)
    app.command()(reproduce_disa)
    try:
        app()
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
