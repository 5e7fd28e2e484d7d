"""`spacy discourse evaluate`."""

from pathlib import Path
from typing import Annotated, Any

import typer


def evaluate(
    model: Annotated[
        str,
        typer.Argument(
            help="A pipeline's name or path, or ar, en, zh or en-edus, bare or with -trf."
        ),
    ],
    data: Annotated[Path, typer.Argument(help="A converted corpus.", exists=True)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write the scores as JSON.")
    ] = None,
    gold_sentences: Annotated[
        bool, typer.Option(help="Give the model the corpus's sentences and paragraphs.")
    ] = False,
    gold_tokens: Annotated[bool, typer.Option(help="Give the model the corpus's tokens.")] = False,
    gpu_id: Annotated[int, typer.Option("--gpu-id", "-g", help="A GPU, or -1 for the CPU.")] = -1,
) -> None:
    """Score a pipeline on a labelled corpus, from raw text unless told otherwise."""
    import srsly

    from ..pipeline.bundled import load_pipeline
    from ..pipeline.devices import use_gpu
    from ..scoring.reports import not_sentences, report
    from ..training.corpus import Corpus

    try:
        use_gpu(gpu_id)
        nlp = load_pipeline(model)
        corpus = Corpus(data, gold_sentences=gold_sentences, gold_tokens=gold_tokens)
        examples = list(corpus(nlp))
        scores = report(nlp, examples)
    except (OSError, ValueError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
    for title, rows in scores.items():
        typer.echo(f"\n{title}\n{format_table(rows)}")
    if "Elements by sentence" in scores and (note := not_sentences(examples)):
        typer.echo(f"\nNote: {note}", err=True)
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        srsly.write_json(output, scores)


def format_table(rows: dict[str, dict[str, Any]]) -> str:
    """A Markdown table with a row for each key."""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    table = [["", *columns]]
    table += [[name, *(_cell(row.get(key)) for key in columns)] for name, row in rows.items()]
    widths = [max(3, *map(len, cells)) for cells in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, cells, widths))} |" for cells in table)


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return "–".join(map(_cell, value))
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
