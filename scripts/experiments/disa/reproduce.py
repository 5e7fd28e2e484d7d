"""Rerun the experiments of Song et al. (2020), and write their page."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from scripts.experiments.result_files import Results, fill_tables, write_whole
from spacy_discourse.files.sources import CorpusError, read_text

from .essays import corpus_digest
from .song_tables import make_tables
from .study import Study
from .systems import BERT, CRF, SEEDS, WORD_VECTORS, make_systems


def reproduce_disa(
    corpus: Path,
    lang: Annotated[str | None, typer.Option(help="Only en, or only zh.")] = None,
    vectors: Annotated[
        Path | None,
        typer.Option(help="Chinese vectors as word2vec text.", exists=True, dir_okay=False),
    ] = None,
    results: Path = Path("results/disa"),
    page: Path = Path("docs/experiments/reproduce-disa.md"),
    cache: Path = Path("training/disa"),
) -> None:
    """CORPUS holds the authors' En_train.json, En_test.json, Ch_train.json and Ch_test.json.

    What CACHE holds for the same data and vectors is not measured again.
    """
    if lang not in (None, *SEEDS):
        raise typer.BadParameter(f"The article has no data in {lang!r}. Give --lang en or zh.")
    digests = {own: corpus_digest(corpus, own) for own in ([lang] if lang else ["zh", "en"])}
    for own, digest in digests.items():
        study = Study(corpus, own, cache, vectors if own == "zh" else None)
        source = study.vectors.name if study.vectors else BERT[own]
        kept = Results(cache / f"{own}.json", corpus=digest, vectors=source)
        if own == "zh":
            kept.once(CRF, study.run_crf)
        for name, system in make_systems(own, str(cache / "states")).items():
            if system.word_vectors and not find_spec(WORD_VECTORS):
                print(f"Skipped {name!r}. It needs `python -m spacy download {WORD_VECTORS}`.")
                continue
            for seed in SEEDS[own]:
                kept.once(f"{name}, seed {seed}", study.run_network, system, seed)
        write_whole(results / kept.path.name, read_text(kept.path))
        fill_tables(page, make_tables(results))
    print(f"Wrote {page}")


if __name__ == "__main__":
    app = typer.Typer(pretty_exceptions_enable=False, add_completion=False)
    app.command()(reproduce_disa)
    try:
        app()
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
