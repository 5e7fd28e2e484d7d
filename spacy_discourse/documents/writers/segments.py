"""The formats that hold EDUs only: brackets and DISRPT's `.tok`."""

from itertools import groupby

from ...annotations import Unit
from ...corpora.brackets import format_brackets
from ...corpora.disrpt import format_tok
from ..results import Found, Result
from ..texts import DocumentError
from .base import Writer


class BracketsWriter(Writer):
    def write(self, result: Result) -> None:
        lines = [f"# doc = {' '.join(result.id.split())}"]
        for _, group in groupby(_edus(result), key=lambda edu: edu.paragraph):
            edus = list(group)
            start, end = edus[0].start, max(edu.end for edu in edus)
            units = [Unit(edu.start - start, edu.end - start) for edu in edus]
            # A line is a paragraph here, so one that was wrapped between EDUs is unwrapped.
            marked = format_brackets(result.text[start:end], units)
            lines.append(marked.replace("\r\n", " ").replace("\r", " ").replace("\n", " "))
        self.file.write(("\n".join(lines) + "\n\n").encode())


class TokWriter(Writer):
    def write(self, result: Result) -> None:
        units = [Unit(edu.start, edu.end, edu.label) for edu in _edus(result)]
        self.file.write(format_tok(result.id, result.text, result.tokens, units).encode())


def _edus(result: Result) -> list[Found]:
    if result.edus is None and result.text.strip():
        raise DocumentError(
            "this format holds EDUs, and the text's model finds essay elements. "
            "Write .csv, .jsonl or .html, or give --format text."
        )
    return result.edus or []
