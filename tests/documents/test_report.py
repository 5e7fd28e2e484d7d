"""The report as a browser shows it."""

# ruff: noqa: F811

import re
from dataclasses import replace

import pytest
import spacy
from document_samples import ESSAY, essay_doc
from report_browser import contents, is_in_sight, printed, show, tab, verdicts  # noqa: F401
from report_samples import BIKES, PETS, essay, report, segmented
from support import NESTED, edu_doc

from spacy_discourse import render
from spacy_discourse.documents.report.marking import direction_of
from spacy_discourse.documents.results import Result
from spacy_discourse.documents.texts import Failure, Skipped

ARABIC = spacy.blank("ar")
DOUBTS = {"Lead": 0.1, "Counterclaim": 0.5, "Rebuttal": 0.9}
CLASS = report(
    essay(BIKES, "b10"),
    essay(PETS, "b9", presence=DOUBTS, warnings=["It is short."]),
    essay("\n".join([BIKES] * 2), "a"),
)
SCHOOL = report(*(essay(name=f"pupil{number}") for number in range(1, 61)))
MARKUP = '<img src=x onerror="document.title=1">&amp;</span></script><!--{{ 7 }}'
CONTRAST = """element => {
    const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const light = (colour) => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((x) => (x / 255) ** 2.2);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    light(getComputedStyle(document.body).backgroundColor);
    const { backgroundColor, color } = getComputedStyle(element);
    const [back, front] = [light(backgroundColor), light(color)];
    return Math.max(back / front, front / back);
}"""


def test_the_overview_counts_and_sorts(show):
    page = show(CLASS)
    assert contents(page, ".legend td[data-label=Counterclaim]") == ["2", "1", "0"]
    assert contents(page, "tr[data-number='1'] .strip i") == list("OLPCCCEXRS")
    assert contents(page, "tr[data-number='2'] td[data-label]") == ["not found", *"02?✓10"]
    assert contents(page, "td.place")[0] == "paragraph 1 of 4"
    for heading, order in (("Essay", "a b9 b10"), ("Words", "b9 b10 a"), ("Words", "a b10 b9")):
        page.get_by_role("button", name=heading).click()
        assert contents(page, ".sortable tbody a") == order.split()


def test_an_essay_has_exact_spans_an_outline_and_a_legend(show):
    page = show(report(essay()))
    assert contents(page, ".text .claim") == ["they are safe", "and cheap.", "They are safe."]
    assert contents(page, ".text .unsure") == ["Paint is cheap."]
    assert contents(page, ".previews li")[1:] == ["Claim they are safe", "Claim and cheap."]
    assert contents(page, ".outline ol li li") == [
        "Evidence Crashes fell. So did fines. 2 sentences",
        "Rebuttal Paint is cheap.",
    ]
    assert page.get_by_text("A reason against the writer's view.").is_visible()


def test_the_outline_says_only_what_is_known(show):
    page = show(CLASS)
    assert verdicts(page, "#text-2") == {
        "found": "Claim, Rebuttal (but not marked), Evidence",
        "check this one": "Counterclaim",
        "not found": "Lead (its mark is doubtful), Position, Concluding Statement",
    }
    assert contents(page, ".outline ol .remark") == ["Support not found directly after it."]


def test_text_without_a_label_is_still_shown(show):
    doc = essay_doc([[("Claim", "Dogs help.")], [("Claim", "Cats purr."), ("Evidence", "Mine.")]])
    doc[:3]._.element = doc[4:7]._.element = None
    page = show(render(doc).html)
    assert contents(page, ".text p") == ["Dogs help.", "Cats purr. Mine."]
    assert contents(page, ".run") == ["Mine."]


def test_every_input_is_accounted_for_without_folders(show):
    unread = [Failure(f"/home/me/{n}.pdf", "it is damaged.", f"{n}.pdf") for n in range(60)]
    unread += [Skipped("/home/me/cat.jpg", "it is a picture.", "cat.jpg")]
    unread += [Failure("C:\\home\\me\\x", "C:\\home\\me\\x is locked.")]
    empty = Result("blank", "en", "", [], [], unfit="empty")
    html = report(essay(), empty, essay("{C Je le pense.}", "fr", unfit="foreign"), *unread)
    page = show(html)
    assert "home" not in html and page.title() == "The structure of 1 essay"
    assert contents(page, ".problems h2")[0] == "62 inputs are not in this report"
    assert contents(page, ".problems li")[59:] == [
        "59.pdf: it is damaged.",
        "cat.jpg: it is a picture.",
        "x: x is locked.",
        "blank: the text is empty.",
        "fr: the text seems to be in another language.",
    ]
    assert contents(page, ".legend td[data-label=Claim]") == ["1", "0", "0"]
    assert contents(page, "#text-3 .text") == ["Je le pense."]
    assert page.locator(":is(#text-2, #text-3) :is(.outline, .unit)").count() == 0


@pytest.mark.parametrize("width", [1200, 360])
def test_overview_returns_to_the_row_with_the_focus(show, width):
    page = show(SCHOOL, width)
    assert not page.locator("#text-45 .text").evaluate(
        "text => text.checkVisibility({contentVisibilityAuto: true})"
    )
    page.click("#row-45")
    assert is_in_sight(page.locator("#text-45 h2"))
    page.click("#text-45 >> text=Overview")
    for number in range(45, 36, -1):
        assert contents(page, ":focus") == [f"pupil{number}"]
        assert is_in_sight(page.locator(":focus"))
        page.keyboard.press("Shift+Tab")


def test_labels_and_numbers_stay_out_of_selecting_copying_and_finding(show):
    prose = segmented(NESTED[0].replace("] [", "]  [").replace("إلى ", "إلى\t"))
    page = show(report(essay(), prose))
    for selector, expected in (
        (".run.thesis", "Roads are full. We need bike lanes because they are safe and cheap."),
        (".text .embedded", prose.text),
    ):
        page.locator(selector).click(click_count=3)
        page.keyboard.press("Control+c")
        assert page.evaluate("navigator.clipboard.readText()").strip() == expected
    assert page.locator("#editor").is_hidden()
    for words in ("because they are safe and", "الطبيب الذي سافر"):
        assert page.evaluate("words => find(words, false, false, true)", words)


def test_each_paragraph_runs_its_own_way_and_units_nest(show):
    page = show(render(edu_doc(ARABIC, f"{NESTED[1]}\n[It rained,] [so we left.]")).html)
    arabic, next_arabic, latin, next_latin = (
        edu.bounding_box()["x"] for edu in page.locator(".text p > .edu").all()
    )
    assert next_arabic < arabic and latin < next_latin
    assert page.locator(".text .edu .edu .edu").get_attribute("data-name") == "3"
    for text in ("Google شركة كبيرة", "استخدم Visual Studio Code", "2024"):
        assert direction_of(text, "rtl") == "rtl"


def test_users_text_names_and_labels_stay_text(show):
    docs = [essay_doc([[(MARKUP, MARKUP), ("Position", MARKUP)]]), edu_doc(ARABIC, f"[{MARKUP}]")]
    docs[0].user_data["warnings"] = [MARKUP]
    page = show(render(docs, [MARKUP, MARKUP], title=MARKUP).html)
    assert page.locator(".run").first.get_attribute("title") == f"{MARKUP}, 90% sure"
    page.locator(".run").last.press("Enter")
    page.locator(".labels").get_by_role("button", name=MARKUP).click()
    assert page.title() == MARKUP and page.locator("img").count() == 0
    assert contents(page, "article h2") == contents(page, ".run") == [MARKUP, MARKUP]
    assert contents(page, ".text .edu") == [MARKUP]


def test_on_a_phone(show):
    long = essay(BIKES + "\n{O " + "w" * 200 + "}", "n" * 120, warnings=["It is odd."])
    page = show(report(long, segmented("\n".join(NESTED))), width=360)
    assert "It is odd" not in page.inner_text(".essays")
    page.tap(".essays summary")
    assert "It is odd" in page.inner_text(".essays")
    page.locator(".run").last.tap()
    assert is_in_sight(page.locator(".chosen"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    widths = page.locator("article, #editor").evaluate_all("all => all.map(x => x.scrollWidth)")
    assert max(widths) <= 360
    text, outline = (page.locator(x).bounding_box()["y"] for x in (".essay .text", ".outline"))
    assert text < outline


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_both_themes_can_be_read(show, scheme):
    page = show(report(essay(), essay(PETS), segmented(NESTED[1])), scheme=scheme)
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (max(map(int, re.findall(r"\d+", paper))) < 60) == (scheme == "dark")
    parts = page.locator(".sortable td span, .strip i, .unit, .tag, .note, a, dt")
    assert min(parts.evaluate_all(f"all => all.map({CONTRAST})")) >= 4.5


def test_in_print_headings_repeat_and_each_essay_has_its_own_sheet(show):
    page = show(SCHOOL)
    page.evaluate("document.querySelectorAll('article:nth-child(n + 3)').forEach(x => x.remove())")
    *overview, first, second = printed(page)
    assert len(overview) > 1 and all("Words Position L C X R E S Unsure" in x for x in overview)
    for sheet, name in ((first, "pupil1"), (second, "pupil2")):
        assert re.findall(r"pupil\d+", sheet) == [name]
        assert all(x in sheet for x in ("Roads are full", "Legend", "A reason against"))


def test_one_essay_is_printed_alone_whenever_the_browser_gets_to_it(show):
    page = show(CLASS)
    page.evaluate("() => { window.print = () => dispatchEvent(new Event('afterprint')); }")
    page.click("#text-2 >> text=Print this one")
    (alone,) = printed(page)
    assert "b9" in alone and "Dogs help" in alone and "Legend" in alone and page.title() == "b9"
    assert "b10" not in alone and "Roads" not in alone
    page.click("text=Show all texts")
    assert page.locator("#text-1").is_visible() and page.title() == "The structure of 3 essays"
    page.click("#text-2 >> text=Print this one")
    page.click("#text-2 >> text=Overview")
    assert is_in_sight(page.locator("#row-2:focus"))


def test_the_only_readable_essay_is_printed_without_the_others_names(show):
    page = show(report(essay(name="first"), Failure("second", "it is damaged.", "second")))
    assert page.get_by_text("second").is_visible()
    (sheet,) = printed(page)
    assert "first" in sheet and "second" not in sheet


def test_it_can_be_read_without_its_script(show):
    page = show(re.sub(r"<script>.*</script>", "", CLASS, flags=re.S))
    page.click("#row-2")
    assert "Dogs help." in page.inner_text("#text-2 .outline") and page.is_hidden("#dock")


def test_a_text_with_elements_and_edus_shows_both(show):
    both = replace(essay("{P Go, since we can.}"), edus=segmented("[Go,] [since we can.]").edus)
    page = show(report(both, essay()))
    assert contents(page, "#text-1 .unit") == ["Go, since we can.", "Go,", "since we can."]
    assert page.locator("#row-1").count() == 1


def test_in_a_notebook_it_keeps_to_its_frame(show):
    inline = render([essay_doc(), essay_doc(ESSAY[:2])], ["b", "a"])._repr_html_()
    page = show(f"<meta charset=utf-8><h1>Notebook</h1>{inline}")
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Essay").click()
    frame.get_by_role("link", name="b", exact=True).click()
    assert contents(frame, ".sortable tbody th") == ["a", "b"]
    assert page.locator("h1").evaluate("h1 => getComputedStyle(h1).fontSize") == "32px"


def test_saving_and_wrong_calls(tmp_path):
    page = render(essay_doc())
    page.save(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_bytes() == page.html.encode()
    with pytest.raises(ValueError, match="Run a pipeline"):
        render(ARABIC("نص"))
    with pytest.raises(ValueError, match="as many"):
        render([essay_doc()], ["a", "b"])
    with pytest.raises(TypeError, match="nlp"):
        render("text")
