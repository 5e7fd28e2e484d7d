"""Printing a measurement and keeping it."""

from pathlib import Path
from typing import Any

import srsly

from spacy_discourse.cli.evaluate import format_table


def publish(rows: dict[str, dict[str, Any]], output: Path) -> None:
    print(format_table(rows))
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, rows)
