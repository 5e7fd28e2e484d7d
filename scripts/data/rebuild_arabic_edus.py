"""Rebuild the Arabic EDU corpus from its standoff labels and the texts that they point into."""

import argparse
import csv
import io
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import srsly

from spacy_discourse.annotations import Unit, label_by_nesting
from spacy_discourse.corpora.brackets import format_brackets, parse_brackets
from spacy_discourse.files.sources import CorpusError, read_json_lines, read_lines, read_text

SPLITS = ("train", "dev", "test", "extra")
FIELDS = {"split": str, "doc": str, "genre": str, "source": str, "edus": list, "length": int}
RESTORE = "Restore the file from the repository."
FETCH = "Use the copy that assets/arabic-edus/README.md names."


class Texts:
    """The source files, each read when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._pieces: dict[Path, dict[Any, str]] = {}

    def paragraph(self, record: dict[str, Any]) -> str:
        path = self.folder / record["source"]
        by_row = "rows" in record
        if path not in self._pieces:
            if not path.is_file():
                raise CorpusError(path, None, f"no such file. {FETCH}")
            by_line = _read_prose if path.suffix == ".gz" else _read_words
            self._pieces[path] = _read_sentences(path) if by_row else by_line(path)
        pieces = self._pieces[path]
        kind = "row" if by_row else "line"
        keys = record["rows"] if by_row else range(record["lines"][0], record["lines"][1] + 1)
        for key in keys:
            if key not in pieces:
                raise CorpusError(path, None, f"{kind} {key} is missing. {FETCH}")
        text = " ".join(pieces[key] for key in keys)
        if len(text) != record["length"]:
            raise CorpusError(
                path,
                None,
                f"{kind}s {keys[0]} to {keys[-1]} hold {len(text)} characters, "
                f"but the labels are for {record['length']}. {FETCH}",
            )
        return text


def _read_sentences(path: Path) -> dict[Any, str]:
    rows = csv.DictReader(io.StringIO(read_text(path), newline=""), restval="")
    try:
        if not {"ID", "Sentence"} <= set(rows.fieldnames or ()):
            raise CorpusError(path, 1, f"the header has no ID and Sentence columns. {FETCH}")
        return {row["ID"]: row["Sentence"].strip() for row in rows}
    except csv.Error as error:
        raise CorpusError(path, rows.line_num, f"{error}. {FETCH}") from None


def _read_words(path: Path) -> dict[Any, str]:
    return {number: line.split("\t")[0] for number, line in read_lines(path)}


def _read_prose(path: Path) -> dict[Any, str]:
    try:
        records: Any = srsly.read_gzip_jsonl(path)
        return {number: record["text"] for number, record in enumerate(records, start=1)}
    except (OSError, ValueError, KeyError, EOFError):
        raise CorpusError(path, None, f"not zipped JSON lines with a `text`. {FETCH}") from None


def _is_range(value: Any) -> bool:
    return (
        isinstance(value, list)
        and [type(item) for item in value] == [int, int]
        and value[0] <= value[1]
    )


def _check(record: dict[str, Any]) -> None:
    for field, kind in FIELDS.items():
        if not isinstance(record.get(field), kind):
            raise ValueError(f"`{field}` is missing or not of type {kind.__name__}")
    if record["split"] not in SPLITS:
        raise ValueError(f"`split` is {record['split']!r}, not one of {', '.join(SPLITS)}")
    if "rows" in record:
        rows = record["rows"]
        if not (rows and isinstance(rows, list) and all(isinstance(row, str) for row in rows)):
            raise ValueError("`rows` is not a list of IDs")
    elif not _is_range(record.get("lines")):
        raise ValueError("it needs `rows`, or `lines` with a first and a last line")


def _mark(text: str, edus: Any) -> str:
    if not isinstance(edus, list) or not all(map(_is_range, edus)):
        raise ValueError("each EDU must be a start and an end")
    units: list[Unit] = label_by_nesting(map(tuple, edus))
    marked = format_brackets(text, units)
    if parse_brackets(marked) != (text, units):
        raise ValueError("the EDUs cross each other or do not fit the text")
    return marked


def rebuild(standoff: Path, text_dir: Path, output_dir: Path) -> list[Path]:
    """Write a bracket file for each split, and return their paths. Bad input writes nothing.

    Extra paragraphs whose source file is absent are left out, since not all can be downloaded.
    """
    texts = Texts(text_dir)
    files: dict[str, dict[tuple[str, str], list[str]]] = defaultdict(lambda: defaultdict(list))
    for number, record in read_json_lines(standoff):
        try:
            _check(record)
            if record["split"] == "extra" and not (text_dir / record["source"]).is_file():
                continue
            text = texts.paragraph(record)
            for field, ending in (("edus", ".txt"), ("edus_second", ".second.txt")):
                if field in record:
                    documents = files[record["split"] + ending]
                    documents[record["doc"], record["genre"]].append(_mark(text, record[field]))
        except CorpusError:
            raise
        except ValueError as error:
            raise CorpusError(standoff, number, f"{error}. {RESTORE}") from None
    if not files:
        raise CorpusError(standoff, None, f"the file holds no labels. {RESTORE}")

    output_dir.mkdir(parents=True, exist_ok=True)
    for name, documents in files.items():
        blocks = [
            "\n".join([f"# doc = {doc}", f"# genre = {genre}", *paragraphs, ""])
            for (doc, genre), paragraphs in documents.items()
        ]
        (output_dir / name).write_text("\n".join(blocks), encoding="utf-8", newline="\n")
    return [output_dir / name for name in files]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("standoff", type=Path, help="the labels, standoff.jsonl")
    parser.add_argument("text_dir", type=Path, help="the folder with barec/ and wikinews-max/")
    parser.add_argument("output_dir", type=Path, help="where the bracket files go")
    args = parser.parse_args()
    try:
        written = rebuild(args.standoff, args.text_dir, args.output_dir)
    except CorpusError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{args.output_dir}: {error.strerror}. Give a folder that you can write to.")
    for path in written:
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
