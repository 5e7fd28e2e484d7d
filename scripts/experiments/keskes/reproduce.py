"""Rerun the experiments of Keskes et al. (2014), and write their page."""

import shutil
from pathlib import Path

import typer

from spacy_discourse.arabic.morphology.analysis import MissingBackEndError
from spacy_discourse.files.sources import CorpusError

from .classifier import FOLDS
from .documents import Document, read_documents
from .experiments import GENRES, Study, of_genre
from .page import write_page
from .segmenters import score_segmenters


def reproduce_keskes(
    corpus: Path,
    treebank: Path,
    results: Path = Path("results/keskes"),
    page: Path = Path("docs/experiments/reproduce-keskes.md"),
    cache: Path = Path("training/keskes"),
    only_segmenters: bool = False,
) -> None:
    """CORPUS holds the converted ar/ and padt/. TREEBANK is the file that padt/ was made from.

    A run resumes from --cache and never from --results, so a fresh clone measures everything.
    --only-segmenters renews just the rows of the ruler and of the bundled models.
    """
    test = _read_split(corpus / "ar" / "test.spacy", 1)
    if not only_segmenters:
        measured = cache / "measured"
        _run_study(corpus, treebank, test, measured, cache)
        shutil.copytree(measured, results, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
    score_segmenters(test, results)
    write_page(results, page)
    print(f"Wrote {page}")


def _run_study(
    corpus: Path, treebank: Path, test: list[Document], measured: Path, cache: Path
) -> None:
    study = Study(_read_split(corpus / "ar" / "train.spacy", FOLDS), measured, cache)
    settings, plain = study.choose_settings(_read_split(corpus / "ar" / "dev.spacy", 1))
    for genre in GENRES:
        study.cross_validate_genre(genre, settings, plain)
    study.score_on_test(test, settings)
    derived = corpus / "padt" / "train.spacy"
    trees = treebank if treebank.exists() else treebank.with_suffix(".spacy")
    if derived.exists() and trees.exists():
        study.compare_chunks(_read_treebank(derived), trees, settings)
    else:
        print(
            f"Table V stays as it is: it needs {treebank} and {derived}. "
            "Run `spacy project assets --extra`, then `spacy project run convert-evidence`."
        )


def _read_split(path: Path, fewest: int) -> list[Document]:
    documents = read_documents(path)
    for genre in GENRES:
        if (count := len(of_genre(documents, genre))) < fewest:
            raise CorpusError(
                path,
                None,
                f"{count} documents have the genre {genre!r}, and at least {fewest} must. "
                "Convert arabic-edus, not the starter corpus: see docs/training.md.",
            )
    return documents


def _read_treebank(path: Path) -> list[Document]:
    documents = read_documents(path)
    if len(documents) < FOLDS:
        problem = f"{len(documents)} documents are too few for {FOLDS} folds. Convert all of PADT."
        raise CorpusError(path, None, problem)
    return documents


if __name__ == "__main__":
    app = typer.Typer(pretty_exceptions_enable=False, add_completion=False)
    app.command()(reproduce_keskes)
    try:
        app()
    except (CorpusError, MissingBackEndError) as error:
        raise SystemExit(f"Error: {error}") from None
