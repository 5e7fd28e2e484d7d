"""The text of a PDF file: its lines, with where they stand on the page."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from typing import IO, Any

from ...layout.languages import ARABIC
from .. import limits
from ..texts import DocumentError, Origin, ReadOptions, Text, missing_library
from .pdf_layout import SPLIT_WORD, Line, join_lines

# PDFium gives these in place of a hyphen and the line break after it.
_HYPHENS = "\x02\ufffe"
_LINE = re.compile(rf"[^\s{_HYPHENS}](?:[^\r\n{_HYPHENS}]*[^\s{_HYPHENS}])?[{_HYPHENS}]?")
_VOWELS = "".join(map(chr, range(0x64B, 0x653)))
_ARABIC_WORD = re.compile(f"[{ARABIC}][{ARABIC}{_VOWELS}]+")
_ALEF_LAM = re.compile("[اأإآ]ل")
# Ligatures, shaped Arabic letters, and the radicals that fonts draw for Chinese characters.
_GLYPH_FORMS = re.compile("[\ufb00-\ufb06\ufb50-\ufdff\ufe70-\ufefc\u2f00-\u2fd5]+")
_UNREADABLE = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_FORWARD = re.compile(r"\bال\w\w|\w[ةى]\b")
_BACKWARD = re.compile(r"\w\wلا\b|\b[ةى]\w")
_OCR = "Run OCR on it, or ask for the original document."


def read_pdf(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text]:
    pages, pictured, turned = [], [], False
    with closing(_open(stream)) as document:
        if len(document) > limits.PDF_PAGES:
            raise DocumentError(
                f"it has {len(document):,} pages, and the limit is {limits.PDF_PAGES:,}. Split it."
            )
        for number in range(len(document)):
            with closing(document[number]) as page:
                reader = _PageReader(page)
                pages.append(reader.lines())
                turned |= reader.turned_words
                if not pages[-1] and next(page.get_objects(), None):
                    pictured.append(number + 1)
    text = join_lines(pages)
    if not text:
        raise DocumentError(f"it has no text, only pictures of it, as a scan does. {_OCR}")
    if len(_UNREADABLE.findall(text)) > len(text) / 5:
        raise DocumentError(f"its fonts do not say which letters they draw. {_OCR}")
    warnings = []
    if pictured:
        listed = ", ".join(map(str, pictured[:10])) + (", …" if len(pictured) > 10 else "")
        warnings.append(f"Pages with pictures and no text were left out: {listed}. {_OCR}")
    if len(_BACKWARD.findall(text)) > len(_FORWARD.findall(text)):
        warnings.append(f"Its Arabic is in reversed order, so the result means little. {_OCR}")
    elif turned:
        warnings.append("Its Arabic was stored in reversed order and was turned round. Check it.")
    yield Text(origin.name, text, origin.place, warnings)


def _open(stream: IO[bytes]) -> Any:
    try:
        import pypdfium2
    except ImportError:
        raise missing_library("pypdfium2", "PDF files") from None
    try:
        return pypdfium2.PdfDocument(stream)
    except pypdfium2.PdfiumError as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise DocumentError("it is locked with a password. Save a copy without one.") from None
        raise DocumentError(
            "it is corrupt, or not really a PDF file. Export it again, or ask for a new copy."
        ) from None


class _PageReader:
    def __init__(self, page: Any) -> None:
        from pypdfium2.raw import FPDFText_GetUnicode

        self._page = page.get_textpage()
        # The page's text as one string would leave characters out, and so lose their places.
        codes = (FPDFText_GetUnicode(self._page, i) for i in range(self._page.count_chars()))
        self._text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
        self.turned_words = False

    def lines(self) -> list[Line]:
        return [self._line(*match.span()) for match in _LINE.finditer(self._text)]

    def _box(self, index: int) -> tuple[float, float, float, float]:
        return self._page.get_charbox(index, loose=True)

    def _line(self, start: int, end: int) -> Line:
        letters = list(self._text[start:end])
        words = [word.span() for word in _ARABIC_WORD.finditer(self._text, start, end)]
        for first, last in words:
            letters[first - start : last - start] = self._arabic_word(first, last)
        text = "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _GLYPH_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
        if text[-1] in _HYPHENS:
            text = text[:-1] + SPLIT_WORD
        # A line in one direction has its extremes at its ends.
        sample = range(start, end) if words else {start, (start + end) // 2, end - 1}
        boxes = [self._box(index) for index in sample if not self._text[index].isspace()]
        lefts, bottoms, rights, tops = (sorted(side) for side in zip(*boxes, strict=True))
        bottom, top = bottoms[len(boxes) // 2], tops[len(boxes) // 2]
        return Line(text, lefts[0], rights[-1], bottom, top - bottom)

    def _arabic_word(self, start: int, end: int) -> str:
        """A word's letters from right to left, in whatever order the file has them."""
        word = self._text[start:end]
        last = start + len(word.rstrip(_VOWELS)) - 1
        if self._box(start)[0] + 1 < self._box(last)[0]:
            self.turned_words = True
            return word[::-1]

        def unswap(pair: re.Match[str]) -> str:
            # Lam and alef are drawn as one shape, whose letters come out the wrong way round.
            at = start + pair.start()
            return pair[0][::-1] if self._box(at) == self._box(at + 1) else pair[0]

        return _ALEF_LAM.sub(unswap, word)
