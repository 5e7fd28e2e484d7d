"""The formats that hold EDUs only: brackets, DISRPT's `.tok`, CoNLL-U and rs3."""

from itertools import groupby

from ...annotations import Unit
from ...corpora.brackets import format_brackets
from ...corpora.conllu import format_conllu
from ...corpora.disrpt import format_tok
from ...corpora.rst import format_rs3
from ..results import Found, Result
from ..texts import DocumentError
from .base import OneTextWriter, Writer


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
        self.file.write(format_tok(result.id, result.text, result.tokens, _units(result)).encode())


class ConlluWriter(Writer):
    def write(self, result: Result) -> None:
        layout = result.tokens, result.sentences, result.paragraphs
        self.file.write(format_conllu(result.id, result.text, *layout, _units(result)).encode())


class Rs3Writer(OneTextWriter):
    ending = ".rs3"

    @staticmethod
    def content(result: Result) -> bytes:
        return format_rs3(result.text, _units(result)).encode()


def _units(result: Result) -> list[Unit]:
    return [Unit(edu.start, edu.end, edu.label) for edu in _edus(result)]


def _edus(result: Result) -> list[Found]:
    if result.edus is None and result.text.strip():
        raise DocumentError(
            "this format holds EDUs, and the text is labelled with essay elements. "
            "Write .html, .docx, .csv or .jsonl, or give --format text."
        )
    return result.edus or []
