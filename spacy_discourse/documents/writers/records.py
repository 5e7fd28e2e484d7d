"""Output for programs: JSON lines and spaCy's DocBin."""

import json
from typing import IO, Any

from spacy.tokens import DocBin

from ...annotations import EDUS_KEY, ELEMENTS_KEY
from ..outline import Outline
from ..results import RUNS_FIELD, Found, Result
from .base import Writer

# JSON allows these in a string, but many readers of lines break at them.
_LINE_ENDS = {char: f"\\u{ord(char):04x}" for char in "\x85\u2028\u2029"}


class JsonLinesWriter(Writer):
    def write(self, result: Result) -> None:
        spans = {}
        if result.elements is not None:
            spans[ELEMENTS_KEY] = [_span(unit) for unit in result.elements]
            runs = Outline(result).runs if result.runs is None else result.runs
            spans[RUNS_FIELD] = [_span(unit) for unit in runs]
        if result.edus is not None:
            spans[EDUS_KEY] = [{**_span(unit), "depth": unit.depth} for unit in result.edus]
        record: dict[str, Any] = {
            "id": result.id,
            "lang": result.lang,
            "text": result.text,
            "warnings": result.warnings,
            "spans": spans,
            "paragraphs": [{"start": start, "end": end} for start, end in result.paragraphs],
        }
        if result.elements is not None:
            record.update(labels=result.labels, presence=result.presence)
        if result.unfit:
            record["unfit"] = result.unfit
        if result.corrected:
            record["corrected"] = True
        if result.chunks is not None:
            record["chunks"] = [
                {"start": chunk.start, "end": chunk.end, "text": result.text_of(chunk)}
                for chunk in result.chunks
            ]
        line = json.dumps(record, ensure_ascii=False)
        for line_end, escape in _LINE_ENDS.items():
            line = line.replace(line_end, escape)
        self.file.write(f"{line}\n".encode())


class DocBinWriter(Writer):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self._docs = DocBin(store_user_data=True)

    def write(self, result: Result) -> None:
        self._docs.merge(DocBin(store_user_data=True).from_bytes(result.doc_bin))

    def finish(self) -> None:
        self.file.write(self._docs.to_bytes())


def _span(unit: Found) -> dict[str, Any]:
    span = {"start": unit.start, "end": unit.end, "label": unit.label, "score": unit.score}
    return {**span, "corrected": True} if unit.corrected else span
