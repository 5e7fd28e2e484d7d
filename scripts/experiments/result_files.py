"""Finished measurements on disk, so that a stopped run resumes, and on a docs page."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from spacy_discourse.cli.evaluate import format_table
from spacy_discourse.files.atomic import open_atomically
from spacy_discourse.files.sources import CorpusError, read_text


def write_whole(path: Path, text: str) -> None:
    with open_atomically(path) as file:
        file.write(text.encode())


def fill_tables(page: Path, tables: dict[str, dict[str, dict[str, Any]]]) -> None:
    """Write each table into a docs page, between `<!-- name -->` and `<!-- /name -->`."""
    text = read_text(page)
    for name, table in tables.items():
        opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
        before, _, rest = text.partition(opening)
        _, closed, after = rest.partition(closing)
        if not closed:
            problem = f"no place for a table. Add the lines {opening} and {closing}."
            raise CorpusError(page, None, problem)
        text = f"{before}{opening}\n\n{format_table(table)}\n\n{closing}{after}"
    write_whole(page, text)


def read_results(path: Path) -> dict[str, Any]:
    """A file's measurements by name; none if it does not exist."""
    try:
        results = json.loads(path.read_text("utf-8")) if path.exists() else {}
    except ValueError as error:
        line = getattr(error, "lineno", None)
        raise CorpusError(path, line, "not JSON. Delete the file to measure again.") from None
    if not isinstance(results, dict):
        raise CorpusError(path, 1, "not a JSON object. Delete the file to measure again.")
    return results


class Results:
    """One JSON file. What it holds is dropped if it was measured on other `inputs`."""

    def __init__(self, path: Path, **inputs: Any) -> None:
        self.path = path
        kept = read_results(path)
        self._kept = kept if kept.get("inputs") == inputs else {"inputs": inputs}

    def once(self, name: str, measure: Callable[..., Any], *arguments: Any) -> Any:
        if name not in self._kept:
            print(f"{self.path.stem}: {name}", flush=True)
            self.store(name, measure(*arguments))
        return self._kept[name]

    def store(self, name: str, measurement: Any) -> None:
        self._kept[name] = measurement
        # A line for each measurement keeps the files short and their changes legible.
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in self._kept.items())
        write_whole(self.path, "{\n" + ",\n".join(lines) + "\n}\n")
