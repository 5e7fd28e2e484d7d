"""The text of a PDF file: its lines, and the pages that cannot be trusted."""

import ctypes
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from math import hypot
from statistics import median
from typing import IO, Any

from ...layout.characters import ARABIC
from .. import limits
from ..texts import DocumentError, Failure, Origin, ReadOptions, Text, missing_library
from .pdf_layout import SPLIT_WORD, Line, Page, join_pages

# PDFium gives these in place of a hyphen and the line break after it.
_HYPHENS = "\x02\ufffe"
_LINE = re.compile(rf"[^\s{_HYPHENS}](?:[^\r\n{_HYPHENS}]*[^\s{_HYPHENS}])?[{_HYPHENS}]?")
_ARABIC_WORD = re.compile(f"[{ARABIC}]+")
_VOWELS = re.compile("[\u0640\u064b-\u0652]")
# Ligatures, shaped Arabic letters, and the radicals that fonts draw for Chinese characters.
_GLYPH_FORMS = re.compile("[\ufb00-\ufb06\ufb50-\ufdff\ufe70-\ufefc\u2f00-\u2fd5]+")
# Symbol fonts draw bullets from U+F000 on.
_UNREADABLE = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uefff\uf100-\uf8ff\ufffd]|[À-ÿ]{5}")
# Spellings that Arabic does not have, but reversed or misnamed letters give.
_MISSPELT = re.compile("^[ةىئؤ].|ة.|ا[اأإآ]")
_OCR = "Run OCR on it, or ask for the original document."


def read_pdf(stream: IO[bytes], origin: Origin, options: ReadOptions) -> Iterator[Text | Failure]:
    pages: list[Page] = []
    refused: dict[str, list[str]] = {}
    with closing(_open(stream)) as document:
        if len(document) > limits.PDF_PAGES:
            raise DocumentError(
                f"it has {len(document):,} pages, and the limit is {limits.PDF_PAGES:,}. Split it."
            )
        document.init_forms()
        for index in range(len(document)):
            with closing(document[index]) as page:
                lines, fields = _lines(page, index), list(_form_fields(page))
                if fault := _fault(page, " ".join(line.text for line in lines + fields)):
                    refused.setdefault(fault, []).append(str(index + 1))
                    lines = []
                pages.append(Page(lines, fields, page.get_height()))
    text, asides = join_pages(pages)
    problems = [
        f"{'pages' if len(numbers) > 1 else 'page'} {', '.join(numbers)} could not be read: {fault}"
        for fault, numbers in refused.items()
    ]
    if not text:
        raise DocumentError(f"{'; '.join(problems) or 'it has no text'}. {_OCR}")
    warnings = [f"The text is incomplete, as {problem}." for problem in problems]
    yield Text(origin.name, text, origin.place, warnings, asides=asides)
    if problems:
        yield Failure(origin.place, f"{'; '.join(problems)}. {_OCR}", origin.name)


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


def _lines(page: Any, index: int) -> list[Line]:
    from pypdfium2 import PdfDocument, raw

    letters = page.get_textpage()
    # The page's text as one string would leave characters out, and so lose their places.
    codes = (raw.FPDFText_GetUnicode(letters, i) for i in range(letters.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    if _ARABIC_WORD.search(text):
        try:
            from .pdf_arabic import arabic_lines
        except ImportError:
            raise missing_library("pdfminer.six", "Arabic PDF files") from None
        # PDFium's copy is repaired and unlocked, so both libraries see the same page.
        with closing(PdfDocument.new()) as copy:
            copy.import_pages(page.pdf, [index])
            copy.save(file := io.BytesIO())
        lines = arabic_lines(file, page.pdf.get_metadata_value("Producer"))
    else:
        lines = [_line(letters, match) for match in _LINE.finditer(text)]
    return [line._replace(text=_plain(line.text)) for line in lines]


def _plain(text: str) -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _GLYPH_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
    return text[:-1] + SPLIT_WORD if text[-1] in _HYPHENS else text


def _line(letters: Any, match: re.Match[str]) -> Line:
    from pypdfium2 import raw

    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    font, found = ctypes.create_string_buffer(128), []
    words = [match.start() + word.start() for word in re.finditer(r"\S", match[0])]
    for index in words[0], words[len(words) // 2], words[-1]:
        raw.FPDFText_GetCharOrigin(letters, index, x, y)
        raw.FPDFText_GetMatrix(letters, index, matrix)
        raw.FPDFText_GetFontInfo(letters, index, font, len(font), None)
        size = raw.FPDFText_GetFontSize(letters, index) * hypot(matrix.c, matrix.d)
        left, _, right, _ = letters.get_charbox(index, loose=True)
        found.append((left, right, y.value, size, b"bold" in font.value.lower()))
    lefts, rights, baselines, sizes, bold = zip(*found, strict=True)
    return Line(match[0], min(lefts), max(rights), median(baselines), median(sizes), all(bold))


def _form_fields(page: Any) -> Iterator[Line]:
    """What was typed into the page's text fields, a paragraph at a time."""
    from pypdfium2 import raw

    form, box = page.pdf.formenv, raw.FS_RECTF()
    for index in range(raw.FPDFPage_GetAnnotCount(page) if form else 0):
        field = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetFormFieldType(form, field) == raw.FPDF_FORMFIELD_TEXTFIELD:
            length = raw.FPDFAnnot_GetFormFieldValue(form, field, None, 0)
            value = (ctypes.c_ushort * (length // 2))()
            raw.FPDFAnnot_GetFormFieldValue(form, field, value, length)
            raw.FPDFAnnot_GetRect(field, box)
            for text in bytes(value)[:-2].decode("utf-16-le", "replace").splitlines():
                if text.strip():
                    yield Line(text.strip(), box.left, box.right, box.bottom, 0)
        raw.FPDFPage_CloseAnnot(field)


def _fault(page: Any, text: str) -> str | None:
    """Why a page's text cannot be trusted, if it cannot."""
    if len(text) < 60 and _is_picture(page, text):
        return "there is only a picture, as in a scan"
    words = text.split()
    if sum(map(len, _UNREADABLE.findall(text))) > max(1, len(words) / 10):
        return "the fonts do not say which letters they draw"
    arabic = _ARABIC_WORD.findall(_VOWELS.sub("", text))
    misspelt = sum(bool(_MISSPELT.search(word)) for word in arabic)
    lone = sum(len(word) == 1 for word in arabic)
    if misspelt > max(1, len(arabic) / 20) or lone > max(10, len(words) / 2):
        return "the Arabic letters are out of order or apart"
    return None


def _is_picture(page: Any, text: str) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    width, height = page.get_size()
    if not text:
        return page.render(scale=200 / max(width, height)).to_numpy().min() < 200
    # Scanners stamp a few words on their pictures.
    shapes = (image.get_matrix() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    return any(abs(m.a * m.d - m.b * m.c) > width * height / 2 for m in shapes)
