"""Results for a person to read in a terminal."""

import re
import shutil
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import IO

from ...layout.characters import HAN
from ...layout.languages import NAMES
from ..results import Found, Result, own_stretches
from .base import Writer

# A text or a file name could otherwise send the terminal commands.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
_WORD = re.compile(f"[^ ][^ {HAN}]{{0,99}} ?")
_NARROWEST, _WIDEST = 30, 100


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", " ".join(text.split()))


class ScreenWriter(Writer):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self._width = min(shutil.get_terminal_size().columns, _WIDEST) if file.isatty() else _WIDEST
        self._has_unsure = False

    def write(self, result: Result) -> None:
        lines = [f"== {printable(result.id)} ({NAMES.get(result.lang, result.lang)})", ""]
        if result.chunks is not None:
            for number, chunk in enumerate(result.chunks, start=1):
                lines += self._hang(f"{number:>4}  ", result.text_of(chunk))
            lines.append("")
        else:
            lines += self._elements(result, result.runs or result.elements or [])
            lines += self._edus(result, result.edus or [])
        self.file.write(("\n".join(lines) + "\n").encode())
        self.file.flush()

    def finish(self) -> None:
        if self._has_unsure:
            self.file.write(b"? marks a label that the model is unsure of.\n")

    def _elements(self, result: Result, elements: list[Found]) -> Iterator[str]:
        width = max((len(element.label) for element in elements), default=0) + 3
        for _, paragraph in groupby(elements, key=lambda element: element.paragraph):
            for element in paragraph:
                self._has_unsure |= element.is_unsure
                label = printable(element.label) + "?" * element.is_unsure
                yield from self._hang(label.ljust(width), result.text_of(element))
            yield ""

    def _edus(self, result: Result, edus: list[Found]) -> Iterator[str]:
        """What is embedded is indented, and its host resumes under its own number."""
        stretches = own_stretches(result.text, edus)
        for _, paragraph in groupby(stretches, key=lambda pair: edus[pair[0]].paragraph):
            for index, (start, end) in paragraph:
                margin = f"{index + 1:>4}  {'    ' * edus[index].depth}"
                resumes = "… " if start > edus[index].start else ""
                breaks_off = " …" if end < edus[index].end else ""
                yield from self._hang(margin, resumes + result.text[start:end] + breaks_off)
            yield ""

    def _hang(self, margin: str, text: str) -> Iterator[str]:
        for line in _wrap(printable(text), max(self._width - len(margin), _NARROWEST)):
            yield margin + line
            margin = " " * len(margin)


def _wrap(text: str, width: int) -> Iterator[str]:
    """`textwrap` would count a Chinese character as one column, and never break between two."""
    line, used = "", 0
    for word in _WORD.findall(text):
        size = sum(map(_columns, word.rstrip()))
        if line and used + size > width:
            yield line.rstrip()
            line, used = "", 0
        line, used = line + word, used + size + word.endswith(" ")
    yield line.rstrip()


def _columns(char: str) -> int:
    return 0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
