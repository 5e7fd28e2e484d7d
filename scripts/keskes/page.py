"""Writing tables into a docs page, between `<!-- name -->` and `<!-- /name -->`."""

from pathlib import Path

from spacy_discourse.cli.evaluate import format_table
from spacy_discourse.corpora.sources import CorpusError, read_text

from .plot import plot_curves
from .results import write_whole
from .tables import make_curves, make_tables


def write_page(results: Path, page: Path) -> None:
    """Renew the page's tables, and the learning curve that lies beside it."""
    text = read_text(page)
    for name, table in make_tables(results).items():
        opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
        before, _, rest = text.partition(opening)
        _, closed, after = rest.partition(closing)
        if not closed:
            problem = f"no place for a table. Add the lines {opening} and {closing}."
            raise CorpusError(page, None, problem)
        text = f"{before}{opening}\n\n{format_table(table)}\n\n{closing}{after}"
    write_whole(page, text)
    write_whole(page.with_suffix(".svg"), plot_curves(make_curves(results)))
