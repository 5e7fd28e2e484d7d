import io
import sys
import textwrap

import pytest
from document_samples import problem, read, saved, texts, zipped
from support import TEXTS

from spacy_discourse.documents.readers.pdf_layout import SPLIT_WORD, Line, join_lines

PARAGRAPHS = TEXTS["en"].strip().split("\n\n")
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def word_file(body):
    content = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": content})


def run(text, tag="t"):
    return f"<w:r><w:{tag}>{text}</w:{tag}></w:r>"


def test_word_without_comments_and_running_heads():
    document = pytest.importorskip("docx").Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading("Bikes")
    document.add_comment(document.add_paragraph("They are safe.").runs, text="Say more")
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    assert texts("a.DOCX", saved(document)) == [("a.DOCX", "Bikes\n\nThey are safe.\n\nIn a cell.")]


def test_tracked_changes_are_read_as_accepted():
    body = (
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('It is ')}"
        f"<w:del>{run('bad', 'delText')}</w:del><w:ins>{run('good')}</w:ins></w:p>"
        f"<w:p><w:moveFrom>{run('Moved.')}</w:moveFrom>{run(' now.')}</w:p>"
        f"<w:p><w:moveTo>{run('Moved.')}</w:moveTo></w:p>"
    )
    assert texts("a.docx", word_file(body))[0][1] == "It is good now.\n\nMoved."


@pytest.mark.parametrize(
    "content, reason",
    [
        (b"", "empty"),
        (b"PK\x03\x04 cut short", "corrupt"),
        (word_file("<w:p>"), "corrupt"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        (word_file("<w:p><w:r><w:drawing/></w:r></w:p>"), "OCR"),
    ],
    ids=["empty", "cut", "broken", "locked", "scanned"],
)
def test_a_word_file_that_cannot_be_read(content, reason):
    assert reason in problem("a.docx", content)


@pytest.mark.parametrize("name, library", [("a.pdf", "pypdfium2"), ("a.xlsx", "openpyxl")])
def test_a_missing_library_is_named_with_its_install_command(name, library, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    assert f"needs {library}" in problem(name, b"x") and '".[documents]"' in problem(name, b"x")


def pdf_file(draw, **options):
    pytest.importorskip("pypdfium2")
    file = io.BytesIO()
    canvas = pytest.importorskip("reportlab.pdfgen.canvas").Canvas(file, **options)
    draw(canvas)
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize("indent, gap", [(30, 0), (0, 12)], ids=["indents", "gaps"])
def test_pdf_paragraphs_run_over_pages_without_heads_or_numbers(indent, gap):
    def draw(canvas):
        height = 0
        for paragraph in PARAGRAPHS:
            for number, line in enumerate(textwrap.wrap(paragraph, 70)):
                if height < 500:
                    if height:
                        canvas.showPage()
                    canvas.drawString(400, 810, f"Sleep essay {canvas.getPageNumber()}")
                    canvas.drawString(290, 30, f"- {canvas.getPageNumber()} -")
                    height = 760
                canvas.drawString(72 + (0 if number else indent), height, line)
                height -= 28
            height -= gap

    assert texts("a.PDF", pdf_file(draw))[0][1].split("\n\n") == PARAGRAPHS


def test_a_pdf_that_cannot_be_read():
    def scan(canvas):
        canvas.rect(50, 50, 300, 300, fill=1)

    def scan_after_text(canvas):
        canvas.drawString(72, 700, "Typed.")
        canvas.showPage()
        scan(canvas)

    assert "OCR" in problem("a.pdf", pdf_file(scan))
    assert "password" in problem("a.pdf", pdf_file(scan_after_text, encrypt="secret"))
    assert "corrupt" in problem("a.pdf", pdf_file(scan_after_text)[:200])
    (item,) = read("a.pdf", pdf_file(scan_after_text))
    assert item.text == "Typed." and "left out: 2" in item.warnings[0]


def test_documents_inside_an_archive_and_with_no_ending():
    pdf, word = (
        pdf_file(lambda canvas: canvas.drawString(72, 700, "A.")),
        word_file(f"<w:p>{run('B.')}</w:p>"),
    )
    assert [text for _, text in texts("c.zip", zipped({"a.pdf": pdf, "b.docx": word}))] == [
        "A.",
        "B.",
    ]
    assert texts("download", pdf) == [("download", "A.")]


def arabic_pdf(glyphs):
    """A line of glyphs from left to right. The font is Latin, and says that they are Arabic."""
    pytest.importorskip("pypdfium2")
    codes = {glyph: 0x41 + number for number, glyph in enumerate(dict.fromkeys(glyphs))}
    pairs = " ".join(f"<{c:02x}> <{g.encode('utf-16-be').hex()}>" for g, c in codes.items())
    streams = [
        f"BT /F 12 Tf 72 700 Td <{bytes(map(codes.get, glyphs)).hex()}> Tj ET",
        f"begincmap {len(codes)} beginbfchar {pairs} endbfchar endcmap",
    ]
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 5 0 R"
        "/Resources<</Font<</F 4 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/ToUnicode 6 0 R>>",
        *(f"<</Length {len(stream)}>>stream\n{stream}\nendstream" for stream in streams),
    ]
    body = "".join(f"{number} 0 obj {x} endobj\n" for number, x in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>".encode()


def test_arabic_in_reversed_order_gets_a_warning():
    text = "وصل القطار إلى المحطة القديمة"
    (right,) = read("a.pdf", arabic_pdf(text[::-1]))
    assert (right.text, right.warnings) == (text, [])
    (wrong,) = read("a.pdf", arabic_pdf(text))
    assert "reversed order" in wrong.warnings[0]


def test_the_letters_of_a_lam_alef_ligature_are_put_in_order():
    assert texts("a.pdf", arabic_pdf(["ة", "ث", "لا", "ث"]))[0][1] == "ثلاثة"


def column(*lines):
    return [[Line(text, 72, 500, 700 - 14 * number, 12) for number, text in enumerate(lines)]]


def test_line_ends_in_chinese_and_in_split_words():
    assert join_lines(column("慢下来，才能", "走得远。")) == "慢下来，才能走得远。"
    assert join_lines(column(f"a well{SPLIT_WORD}", "known case")) == "a well-known case"
    assert join_lines(column(f"an exam{SPLIT_WORD}", "ple example")) == "an example example"
