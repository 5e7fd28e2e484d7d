"""Writing the results into their docs page."""

from pathlib import Path

from scripts.experiments.result_files import fill_tables, write_whole

from .keskes_tables import make_curves, make_tables
from .plot import plot_curves


def write_page(results: Path, page: Path) -> None:
    """Renew the page's tables, and the learning curve that lies beside it."""
    fill_tables(page, make_tables(results))
    write_whole(page.with_suffix(".svg"), plot_curves(make_curves(results)))
