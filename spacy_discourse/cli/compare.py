"""`spacy discourse compare`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from .evaluate import format_table


def compare(
    a: Annotated[Path, typer.Argument(help="A .spacy file of labelled texts.", exists=True)],
    b: Annotated[Path, typer.Argument(help="Another labelling of the same texts.", exists=True)],
    gold: Annotated[
        Path | None, typer.Option(help="The right labels, for McNemar's test.", exists=True)
    ] = None,
    spans_key: Annotated[
        str | None, typer.Option(help="The span group to compare, in place of edus and elements.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Also write the tables as JSON.", dir_okay=False),
    ] = None,
) -> None:
    """Cohen's kappa between two labellings and, with --gold, McNemar's test between two models."""
    import srsly

    from ..annotations import EDUS_KEY, ELEMENTS_KEY
    from ..scoring.comparison import compare_labellings
    from ..scoring.pairing import pair_docs, shared_groups

    paths = [a, b, gold] if gold else [a, b]
    if output and output.resolve() in [path.resolve() for path in paths]:
        raise typer.BadParameter("--output would overwrite an input. Name a .json file.")
    try:
        keys = [spans_key] if spans_key else [EDUS_KEY, ELEMENTS_KEY]
        tables: dict[str, Any] = {}
        for key, versions in shared_groups(pair_docs(paths), keys).items():
            tables |= compare_labellings(versions, key)
        if output:
            output.parent.mkdir(parents=True, exist_ok=True)
            srsly.write_json(output, tables)
    except (OSError, ValueError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
    for title, rows in tables.items():
        for row in rows.values():
            if "p" in row:
                row["p"] = format_p(row["p"])
        typer.echo(f"\n{title}\n{format_table(rows)}")


def format_p(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"
