"""`spacy discourse convert`."""

import warnings
from pathlib import Path
from typing import Annotated

import typer


def convert(
    source: Annotated[Path, typer.Argument(help="A corpus file or folder.", exists=True)],
    output: Annotated[Path, typer.Argument(help="The .spacy file to write.", dir_okay=False)],
    lang: Annotated[str, typer.Option(help="The language's code, such as ar, en or zh.")],
    source_format: Annotated[
        str | None,
        typer.Option(
            "--from",
            help="brackets, disrpt, conllu, rs3, offsets (doccano, prodigy, label-studio, jsonl), "
            "disa, brat, persuade or csv. Without it, the files' endings and fields decide.",
        ),
    ] = None,
    split: Annotated[
        str | None, typer.Option(help="For persuade: only train, dev or test, by essay id.")
    ] = None,
    split_components: Annotated[
        bool,
        typer.Option("--split-components", help="For brat: cut sentences between components."),
    ] = False,
) -> None:
    """Convert a labelled corpus for training and evaluation."""
    import spacy

    from ..corpora.formats import guess_format, read_corpus, warn_of_rare_labels
    from ..files.docbins import save_docs
    from ..files.sources import CorpusError

    if output.suffix != ".spacy" or output.resolve() == source.resolve():
        raise typer.BadParameter("OUTPUT must end in .spacy, and must not be SOURCE.")
    try:
        nlp = spacy.blank(lang)
    except ImportError:
        raise typer.BadParameter(f"spaCy has no language {lang!r}. Try xx.") from None
    try:
        with warnings.catch_warnings(record=True) as caught:
            source_format = source_format or guess_format(source)
            docs = read_corpus(source, source_format, nlp, split, split_components)
            warn_of_rare_labels(docs)
        save_docs(docs, output)
    except (CorpusError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    for warning in caught:
        typer.echo(f"Warning: {warning.message}", err=True)
    typer.echo(f"Wrote {len(docs):,} documents ({sum(map(len, docs)):,} tokens) to {output}")
