"""The lines of a PDF page that has Arabic, in reading order.

A file stores glyphs as they are drawn. Libraries reverse them letter by letter, which breaks
ligatures, vowel marks and numbers, so this takes pdfminer's glyphs and reverses them whole.
"""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from math import hypot, inf
from statistics import median
from typing import Any, BinaryIO

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdffont import PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import apply_matrix_pt, decode_text

from ...layout.characters import ARABIC
from .pdf_layout import Line

# Over one letter for each glyph: Right to left, Left to right, Number, or the mark itself.
_DIRECTIONS = {"AL": "R", "R": "R", "L": "L", "EN": "N", "AN": "N"}
_LEFT_TO_RIGHT = re.compile(
    r"N*L(?:[^R()\[\]]*(?:[LN]|[(\[][^R()\[\]]*[)\]]))*[+#]*|N(?:[.,:/٫٬،]?N)*%?"
)
_RIGHT_TO_LEFT = re.compile("R(?:[^L]*R)?")
_MIRROR = str.maketrans("()[]{}«»", ")(][}{»«")
_OPENS, _CLOSES = (re.compile(rf"(?<!\S)[{marks}][{ARABIC}\d]") for marks in ("([{«", r")\]}»"))
_SWAPPED_LIGATURE = re.compile("[اأإآ]ل")


@dataclass
class _Glyph:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool


class _GlyphCollector(PDFTextDevice):
    def __init__(self, producer: str) -> None:
        super().__init__(PDFResourceManager())
        self.glyphs: list[_Glyph] = []
        # The lowest and highest place that shows, for each saved graphics state.
        self.visible = [(-inf, inf)]
        # LibreOffice names every letter, but not the strokes that stretch a justified line.
        self._has_strokes = bool(re.search("LibreOffice|Collabora", producer))
        self._tags: list[tuple[int, Any]] = []

    def render_char(self, *arguments: Any) -> float:  # type: ignore[override]
        matrix, font, size, scaling, _, code, *_ = arguments
        try:
            text = font.to_unichr(code)
        except PDFUnicodeNotDefined:
            text = "\ufffd"
        if self._has_strokes and font.unicode_map and code not in font.unicode_map.cid2unichr:
            text = ""
        # A standard font that was given other letters has no widths for them.
        guess = 0 if font.is_multibyte() or code in font.widths else 0.6
        advance = (font.char_width(code) or guess) * size * scaling
        a, b, c, d, x, y = matrix
        if not self.visible[-1][0] - 1 <= y <= self.visible[-1][1] + 1:
            return advance
        scale = hypot(a, b) or 1
        # Measured along the line, which may be turned.
        x, y = (x * a + y * b) / scale, (y * a - x * b) / scale
        bold = "bold" in str(font.fontname).lower()
        self.glyphs.append(_Glyph(text, x, x + advance * scale, y, size * hypot(c, d), bold))
        return advance

    def begin_tag(self, tag: Any, props: Any = None) -> None:
        self._tags.append((len(self.glyphs), isinstance(props, dict) and props.get("ActualText")))

    def end_tag(self) -> None:
        """Where the file says what some glyphs stand for together, they become one."""
        start, text = self._tags.pop() if self._tags else (0, None)
        if isinstance(text, bytes) and (group := self.glyphs[start:]):
            whole = max(group, key=lambda glyph: glyph.right - glyph.left)
            whole.text, whole.right = decode_text(text), max(glyph.right for glyph in group)
            self.glyphs[start:] = [whole]


class _ClippingInterpreter(PDFPageInterpreter):
    """Browsers also draw the tall letters of the next page's first line, out of sight."""

    device: _GlyphCollector

    def do_q(self) -> None:
        super().do_q()
        self.device.visible.append(self.device.visible[-1])

    def do_Q(self) -> None:
        super().do_Q()
        self.device.visible = self.device.visible[:-1] or [(-inf, inf)]

    def do_W(self) -> None:
        corners: list[Any] = [step[-2:] for step in self.curpath if len(step) > 2]
        if heights := [apply_matrix_pt(self.ctm, corner)[1] for corner in corners]:
            self.device.visible[-1] = min(heights), max(heights)

    do_W_a = do_W


def arabic_lines(one_page: BinaryIO, producer: str) -> list[Line]:
    collector = _GlyphCollector(producer)
    interpreter = _ClippingInterpreter(collector.rsrcmgr, collector)
    interpreter.process_page(next(PDFPage.get_pages(one_page)))
    rows: list[list[_Glyph]] = []
    for glyph in _with_their_marks(collector.glyphs):
        if not rows or abs(glyph.baseline - rows[-1][-1].baseline) > 0.7 * glyph.size:
            rows.append([])
        rows[-1].append(glyph)
    rows = [row for row in rows if any(glyph.text.strip() for glyph in row)]
    pieces = [_left_to_right(row) for row in rows]
    kinds = "".join(map(_kinds, pieces))
    is_arabic = 2 * kinds.count("R") > kinds.count("L")
    texts = [_reading_order(row, is_arabic, {}) for row in pieces]
    # Some programs name a bracket by its shape, and others by its meaning.
    if len(_CLOSES.findall("\n".join(texts))) > len(_OPENS.findall("\n".join(texts))):
        texts = [_reading_order(row, is_arabic, _MIRROR) for row in pieces]
    return [_line(text, row) for text, row in zip(texts, rows, strict=True)]


def _with_their_marks(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Vowel marks, and other glyphs with no width, are drawn just before their letter."""
    letters: list[_Glyph] = []
    marks: list[_Glyph] = []
    for glyph in glyphs:
        if glyph.right - glyph.left < 0.01 or glyph.text and unicodedata.combining(glyph.text[0]):
            marks.append(glyph)
            continue
        if _SWAPPED_LIGATURE.fullmatch(glyph.text):
            glyph.text = glyph.text[::-1]
        for mark in reversed(marks):
            is_near = glyph.left - glyph.size < mark.left < glyph.right + glyph.size
            (glyph if is_near or not letters else letters[-1]).text += mark.text
        letters.append(glyph)
        marks = []
    if letters:
        letters[-1].text += "".join(mark.text for mark in marks)
    return letters


def _left_to_right(row: list[_Glyph]) -> list[str]:
    row = sorted(row, key=lambda glyph: glyph.left)
    gap = 0.6 if any(glyph.text == " " for glyph in row) else 0.15
    pieces = [row[0].text]
    for previous, glyph in pairwise(row):
        if glyph.left - previous.right > gap * glyph.size:
            pieces.append(" ")
        # Bold is sometimes faked by drawing a letter twice.
        if glyph.text != previous.text or glyph.left - previous.left > 0.05 * glyph.size:
            pieces.append(glyph.text)
    return [piece for piece in pieces if piece]


def _kinds(pieces: list[str]) -> str:
    return "".join(_DIRECTIONS.get(unicodedata.bidirectional(p[0]), p[0]) for p in pieces)


def _reading_order(pieces: list[str], is_arabic: bool, mirror: dict[int, int]) -> str:
    kinds, ordered = _kinds(pieces), list(pieces)
    is_latin = "R" not in kinds and "L" in kinds and kinds.lstrip()[0] not in ".،؟!:"
    spans = [run.span() for run in _RIGHT_TO_LEFT.finditer(kinds)]
    for start, end in [(0, len(kinds))] if is_arabic and not is_latin else spans:
        turned = [piece.translate(mirror) for piece in pieces[start:end]]
        for run in _LEFT_TO_RIGHT.finditer(kinds[start:end]):
            turned[run.start() : run.end()] = pieces[start + run.start() : start + run.end()][::-1]
        ordered[start:end] = turned[::-1]
    return " ".join("".join(ordered).split())


def _line(text: str, row: list[_Glyph]) -> Line:
    row = [glyph for glyph in row if glyph.text.strip()]
    left, right = min(glyph.left for glyph in row), max(glyph.right for glyph in row)
    baseline, size = median(glyph.baseline for glyph in row), median(glyph.size for glyph in row)
    return Line(text, left, right, baseline, size, all(glyph.bold for glyph in row))
