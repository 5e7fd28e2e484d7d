import io
import shutil
import sys
import textwrap

import pytest
from document_samples import problem, read, texts, zipped
from hypothesis import given
from hypothesis import strategies as st
from support import TEXTS

from spacy_discourse.documents.readers.pdf_layout import SPLIT_WORD, Line, Page, join_pages

PARAGRAPHS = TEXTS["en"].strip().split("\n\n")
FULL = "The pupils who come by bus from the farms along the river have to get up"
REST = "long before the sun does."
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
QUIET += "--disable-component-update --disable-sync"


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


def typeset(*pages):
    """The text of pages of (x, y, text), with a size and a font where they are not the usual."""

    def draw(canvas):
        for page in pages:
            for x, y, text, size, font in (
                (*line, *(12, "Times-Roman")[len(line) - 3 :]) for line in page
            ):
                canvas.setFont(font, size)
                canvas.drawString(x, y, text)
            canvas.showPage()

    (item,) = read("a.pdf", pdf_file(draw, pagesize=(612, 792)))
    assert not item.warnings
    return item.text.split("\n\n"), [item.text[start:end] for start, end in item.asides]


OPENING = [(72, 700, FULL), (72, 686, FULL.lower())]
BEGUN = f"{FULL} {FULL.lower()}"


@pytest.mark.parametrize("last", ["45%.", "1990.", "45", "(12)."])
def test_a_number_that_ends_a_page_is_kept_and_the_page_number_is_not(last):
    assert typeset([*OPENING, (72, 672, last), (300, 40, "1")]) == ([f"{BEGUN} {last}"], [])


@pytest.mark.parametrize(
    "head, asides", [("Amin 2", []), ("Page 2 of 2", []), ("Bus essay", ["Bus essay"])]
)
def test_a_head_on_one_page_is_not_spliced_into_a_sentence(head, asides):
    found = typeset(OPENING, [(480, 756, head), (72, 700, REST)])
    assert found == ([f"{BEGUN} {REST}", *asides], asides)


@pytest.mark.parametrize("size", [9, 12])
def test_footnotes_come_last_as_asides(size):
    lines = ["1 County survey of travel to", "school, p. 4.", "2 The same survey."]
    foot = [(72, 100 - 12 * number, line, size) for number, line in enumerate(lines)]
    notes = [" ".join(lines[:2]), lines[2]]
    assert typeset(OPENING + foot, [(72, 700, REST)]) == ([f"{BEGUN} {REST}", *notes], notes)


def test_a_numbered_list_is_no_footnote():
    items = [
        (72, 114, FULL),
        (72, 100, "for two reasons:"),
        (72, 86, "1. Roads."),
        (72, 72, "2. Rain."),
    ]
    paragraphs, asides = typeset(items)
    assert paragraphs[1:] == ["1. Roads.", "2. Rain."] and not asides


@pytest.mark.parametrize(
    "heading, marked",
    [
        ((230, 700, "Sources"), True),
        ((72, 700, "Sources", 16), True),
        ((72, 700, "Sources", 12, "Times-Bold"), True),
        ((72, 700, "Sources"), False),
    ],
    ids=["centred", "large", "bold", "plain"],
)
def test_a_heading_on_a_new_page_opens_a_paragraph(heading, marked):
    found = typeset(
        [*OPENING, (72, 672, f"{FULL.lower()}.")], [heading, (72, 686, "County survey.")]
    )
    assert found[0][1:] == ["Sources", "County survey."]
    assert found[1] == ["Sources"] * marked


def test_a_bold_sentence_is_no_heading():
    thesis = (72, 640, "Buses should come later.", 12, "Times-Bold")
    assert typeset([*OPENING, (72, 672, REST), thesis])[1] == []


def test_what_was_typed_into_a_form_is_read_in_its_place():
    def draw(canvas):
        canvas.drawString(72, 700, "Your answer:")
        canvas.acroForm.textfield(value="Buses are late.\nWe wait.", x=72, y=500, height=180)
        canvas.acroForm.checkbox(checked=True, x=72, y=450)
        canvas.drawString(72, 400, "Thank you.")

    expected = "Your answer:\n\nBuses are late.\n\nWe wait.\n\nThank you."
    assert texts("a.pdf", pdf_file(draw)) == [("a.pdf", expected)]


def scan(canvas):
    canvas.rect(50, 50, 300, 300, fill=1)


def stamped_scan(canvas):
    picture = pytest.importorskip("PIL.Image").new("L", (8, 8), 90)
    canvas.drawInlineImage(picture, 0, 0, 590, 840)
    canvas.drawString(400, 20, "Scanned by phone")


@pytest.mark.parametrize("draw_scan", [scan, stamped_scan])
def test_a_scanned_page_is_refused_by_name_and_a_blank_one_is_not(draw_scan):
    def draw(canvas):
        canvas.drawString(72, 700, "Typed.")
        canvas.showPage()
        canvas.showPage()
        draw_scan(canvas)

    assert "OCR" in problem("a.pdf", pdf_file(draw_scan))
    text, failure = read("a.pdf", pdf_file(draw))
    assert text.text == "Typed." and "page 3 could not" in text.warnings[0]
    assert failure.problem.startswith("page 3 could not") and failure.name == "a.pdf"


def test_a_pdf_that_cannot_be_opened(monkeypatch):
    assert "password" in problem("a.pdf", pdf_file(scan, encrypt="secret"))
    assert "corrupt" in problem("a.pdf", pdf_file(scan)[:200])
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    assert "needs pypdfium2" in problem("a.pdf", b"x")


def test_a_pdf_inside_an_archive_and_with_no_ending():
    pdf = pdf_file(lambda canvas: canvas.drawString(72, 700, "A."))
    assert texts("c.zip", zipped({"a.pdf": pdf})) == [("c.zip/a.pdf", "A.")]
    assert texts("download", pdf) == [("download", "A.")]


def arabic_pdf(glyphs, producer=""):
    """A line of glyphs from left to right. The font is Latin, and says that they are Arabic."""
    pytest.importorskip("pypdfium2")
    pytest.importorskip("pdfminer")
    codes = {glyph: 0x41 + number for number, glyph in enumerate(dict.fromkeys(glyphs))}
    pairs = " ".join(f"<{c:02x}> <{g.encode('utf-16-be').hex()}>" for g, c in codes.items() if g)
    streams = [
        f"BT /F 12 Tf 72 700 Td <{bytes(map(codes.get, glyphs)).hex()}> Tj ET",
        f"begincmap {sum(map(bool, codes))} beginbfchar {pairs} endbfchar endcmap",
    ]
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 5 0 R"
        "/Resources<</Font<</F 4 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/ToUnicode 6 0 R>>",
        *(f"<</Length {len(stream)}>>stream\n{stream}\nendstream" for stream in streams),
        f"<</Producer({producer})>>",
    ]
    body = "".join(f"{number} 0 obj {x} endobj\n" for number, x in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R/Info 7 0 R>>".encode()


@pytest.mark.parametrize(
    "glyphs, text",
    [
        (["ة", "ث", "لا", "ث"], "ثلاثة"),
        (["ة", "ث", "ال", "ث"], "ثلاثة"),
        ("\ufe90\ufe98\ufedb", "كتب"),
        ("وصل )أخي( أمس"[::-1], "وصل (أخي) أمس"),
    ],
    ids=["ligature", "ligature named backwards", "shaped letters", "brackets named by shape"],
)
def test_other_programs_ways_to_name_arabic_glyphs(glyphs, text):
    assert texts("a.pdf", arabic_pdf(glyphs)) == [("a.pdf", text)]


def test_the_unnamed_strokes_of_a_justified_line_are_left_out():
    pdf = arabic_pdf(["ب", "", "", "ت", "ك"], producer="LibreOffice")
    assert texts("a.pdf", pdf) == [("a.pdf", "كتب")]


@pytest.mark.parametrize(
    "glyphs, reason",
    [
        ("وصل القطار إلى المحطة القديمة", "out of order"),
        (" ".join("وصلالقطارإلىالمحطة"[::-1]), "apart"),
        ("ر\ue001\ue002قلا ل\ue003و", "fonts"),
    ],
    ids=["reversed", "apart", "unnamed"],
)
def test_arabic_that_cannot_be_trusted_is_refused(glyphs, reason):
    message = problem("a.pdf", arabic_pdf(glyphs))
    assert "page 1" in message and reason in message


@pytest.fixture(scope="module")
def printed():
    pytest.importorskip("pypdfium2")
    pytest.importorskip("pdfminer")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        pytest.skip("chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=program, args=QUIET.split()).new_page()

        def print_and_read(body, direction="rtl"):
            tab.set_content(f"<body dir={direction} style='font: 16pt DejaVu Sans'>{body}")
            (item,) = read("a.pdf", tab.pdf(margin={"top": "1in", "bottom": "1in"}))
            assert not item.warnings
            return item

        yield print_and_read


@pytest.mark.parametrize(
    "text, direction",
    [
        ("لا يصل القطار إلا بعد الأذان، فلا تنتظره الآن.", "rtl"),
        ("شَرِبَ الْوَلَدُ حَلِيبًا، ثم نام قليلاً.", "rtl"),
        ("زاد العدد (سنة 2018) بنسبة 7.5% إلى ١٢٠ «عضوا».", "rtl"),
        ("نكتب بلغة Python 3 (Open Source) في المعهد.", "rtl"),
        ("The sign says ممنوع الدخول (no entry) in red.", "ltr"),
    ],
    ids=["ligatures", "vowel marks", "digits and brackets", "Latin words", "inside English"],
)
def test_arabic_from_a_browser(printed, text, direction):
    assert printed(text, direction).text == text


def test_arabic_paragraphs_run_over_pages_under_their_heading(printed):
    sentence = "لأن الأمطار لم تنزل إلا قليلاً، حفر الأهالي بئراً جديدةً للأغنام."
    paragraphs = [" ".join([sentence] * count + ["ثم عادوا."]) for count in (9, 14, 11, 16, 8)]
    item = printed("<h2>الماء</h2>" + "".join(f"<p>{text}</p>" for text in paragraphs))
    assert item.text.split("\n\n") == ["الماء", *paragraphs] and item.asides == [(0, 5)]


def column(*texts):
    lines = [Line(text, 72, 500, 700 - 14 * number, 12) for number, text in enumerate(texts)]
    return join_pages([Page(lines, [], 792)])[0]


def test_line_ends_in_chinese_and_in_split_words():
    assert column("慢下来，才能", "走得远。") == "慢下来，才能走得远。"
    assert column(f"a well{SPLIT_WORD}", "known case") == "a well-known case"
    assert column(f"an exam{SPLIT_WORD}", "ple example") == "an example example"


PLACES = st.tuples(
    st.integers(0, 300), st.integers(300, 600), st.integers(0, 792), st.integers(6, 20)
)


@given(st.lists(st.tuples(st.sampled_from(["{}", "{}.", "* {}", "A {}?"]), PLACES), max_size=12))
def test_no_layout_loses_a_word_or_marks_part_of_a_paragraph(drawn):
    words = [letter * 3 for letter in "bcdefghijklm"[: len(drawn)]]
    lines = [Line(form.format(w), *place) for w, (form, place) in zip(words, drawn, strict=True)]
    text, asides = join_pages([Page(lines[:6], [], 792), Page(lines[6:], [], 792)])
    assert all(text.count(word) == 1 for word in words)
    assert all(text[start:end] in text.split("\n\n") for start, end in asides)
