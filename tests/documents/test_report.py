"""The report as a browser shows it."""

import io
import shutil

import pytest
import spacy
from document_samples import ESSAY, essay_doc, result_of, written
from support import NESTED, edu_doc

from spacy_discourse import render
from spacy_discourse.documents.report.page import ReportWriter

ARABIC = spacy.blank("ar")
NO_POSITION = [[("Claim", "Dogs help.")], [("Claim", "Cats purr."), ("Evidence", "Mine does.")]]
CLASS = render([essay_doc(), essay_doc(NO_POSITION), essay_doc(ESSAY * 4)], ["b10", "b9", "a"])
MARKUP = '<img src=x onerror="document.title=1">&amp;</span>{{ 7 }}'
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
QUIET += "--disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        pytest.skip("chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET.split())


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(offline=True)


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page from a file. It must ask for nothing else and raise no error."""
    complaints = []

    def open_page(html, width=1200):
        (tmp_path / "page.html").write_text(html, "utf-8")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(media="screen")
        tab.goto((tmp_path / "page.html").as_uri())
        return tab

    def note(event):
        if not getattr(event, "url", "").endswith("page.html"):
            complaints.append(event)

    for name in ("request", "pageerror", "console"):
        tab.on(name, note)
    yield open_page
    for name in ("request", "pageerror", "console"):
        tab.remove_listener(name, note)
    assert not complaints


def contents(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def test_the_overview_counts_and_sorts(show):
    page = show(CLASS.html)
    assert "2 of 3" in page.locator(".overview .legend tr", has_text="Position").inner_text()
    assert contents(page, ".sortable tbody tr:first-child .strip i") == list("OLPCEXRS")
    assert contents(page, "td.place")[:2] == ["paragraph 1 of 4", "no position found"]
    for heading, order in (("Essay", "a b9 b10"), ("Words", "b9 b10 a"), ("Words", "a b10 b9")):
        page.get_by_role("button", name=heading).click()
        assert contents(page, ".sortable tbody th") == order.split()


def test_an_essay_has_named_labels_an_outline_and_a_legend(show):
    page = show(render(essay_doc()).html)
    assert contents(page, ".text .tag")[:5] == ["Other", "Lead", "Position", "Claim", "Evidence"]
    assert contents(page, ".text .unsure") == ["Paint is cheap."]
    assert contents(page, ".outline > .head") == ["Position We need bike lanes."]
    assert contents(page, ".outline ol > li") == [
        "Claim They are safe. Evidence Crashes fell. So did fines. 2 sentences",
        "Counterclaim Some fear the cost. Rebuttal? Paint is cheap.",
    ]
    assert page.get_by_text("A reason against the writer's view.").is_visible()


def test_text_without_a_label_is_still_shown(show):
    doc = essay_doc(NO_POSITION)
    doc[:3]._.element = doc[4:7]._.element = None
    assert contents(show(render(doc).html), ".text p") == [
        "Dogs help.",
        "Cats purr. EvidenceMine does.",
    ]


def test_what_is_absent_was_not_found():
    html = render(essay_doc(NO_POSITION)).html
    assert "No position found." in html and "has no" not in html


def test_arabic_runs_from_the_right_and_nests(show):
    page = show(render(edu_doc(ARABIC, NESTED[1])).html)
    host, following = (edu.bounding_box() for edu in page.locator(".text p > .edu").all())
    assert following["x"] + following["width"] <= host["x"]
    assert contents(page, ".text .edu .edu .edu") == ["3(وهو معلم)"]


def test_users_text_names_and_labels_stay_text(show):
    docs = [essay_doc([[(MARKUP, MARKUP), ("Position", MARKUP)]]), edu_doc(ARABIC, f"[{MARKUP}]")]
    docs[0].user_data["warnings"] = [MARKUP]
    page = show(render(docs, [MARKUP, MARKUP], title=MARKUP).html)
    assert page.title() == MARKUP and page.locator("img").count() == 0
    assert contents(page, "article h2") == [MARKUP, MARKUP]
    assert contents(page, ".text p")[1] == f"1{MARKUP}"
    assert page.locator(".sentence").first.get_attribute("title") == f"{MARKUP}, 90% sure"


def test_nothing_is_wider_than_a_phone(show):
    docs = [essay_doc([*ESSAY, [("Other", "w" * 200)]]), edu_doc(ARABIC, "\n".join(NESTED))]
    page = show(render(docs, ["n" * 120, "b"]).html, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(
        "[...document.querySelectorAll('article')].every(a => a.scrollWidth < 360)"
    )


def test_printing_gives_each_essay_a_page_and_one_essay_shows_no_other(show):
    pdfium = pytest.importorskip("pypdfium2")

    def printed():
        page.emulate_media(media="print")
        return [
            x.get_textpage().get_text_range() for x in pdfium.PdfDocument(io.BytesIO(page.pdf()))
        ]

    page = show(CLASS.html)
    overview, first, second, *_ = printed()
    assert "2 of 3" in overview and "Roads are full" in first and "Dogs help" in second
    page.emulate_media(media="screen")
    page.evaluate("window.print = () => {}")
    page.locator("#text-2 .print").click()
    (alone,) = printed()
    assert "Dogs help" in alone and "Legend" in alone
    assert "b10" not in alone and "Roads" not in alone


def test_of_many_essays_only_those_in_sight_are_laid_out(show):
    page = show(written(ReportWriter, *[result_of(essay_doc())] * 100).decode())
    is_laid_out = "text => text.checkVisibility({contentVisibilityAuto: true})"
    assert page.locator(".sortable tbody tr").count() == 100
    assert not page.locator("#text-90 .text").evaluate(is_laid_out)
    page.evaluate("document.querySelector('a[href=\"#text-90\"]').click()")
    page.wait_for_selector("#text-90 .text")
    assert 0 <= round(page.locator("#text-90").bounding_box()["y"]) < 400


def test_in_a_notebook_it_keeps_to_its_frame(show):
    page = show(f"<meta charset=utf-8><h1>Notebook</h1>{CLASS._repr_html_()}")
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Essay").click()
    frame.get_by_role("link", name="b9").click()
    assert contents(frame, ".sortable tbody th") == ["a", "b9", "b10"]
    assert page.locator("h1").evaluate("h1 => getComputedStyle(h1).fontSize") == "32px"


def test_saving_and_wrong_calls(tmp_path):
    CLASS.save(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_bytes() == CLASS.html.encode()
    with pytest.raises(ValueError, match="Run a pipeline"):
        render(ARABIC("نص"))
    with pytest.raises(ValueError, match="as many"):
        render([essay_doc()], ["a", "b"])
    with pytest.raises(TypeError, match="nlp"):
        render("text")
