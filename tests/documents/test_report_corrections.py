"""Correcting in the report, from the first click to the saved file."""

# ruff: noqa: F811

import json
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from report_browser import contents, is_in_sight, printed, show, tab, verdicts  # noqa: F401
from report_samples import BIKES, PETS, essay, report, segmented
from support import NESTED, TEXTS, cli

from spacy_discourse.documents.corrections import read_corrected
from spacy_discourse.documents.texts import Text

# Presses the buttons that a reader could, at random.
WANDER = """([seed, steps]) => {
    const pick = (selector) => {
        const found = document.querySelectorAll(selector);
        seed = (seed * 48271) % 2147483647;
        return found[seed % found.length];
    };
    const groups = [".labels", ".words", ".words", ".commands", ".commands", ".tools .pair"];
    for (let step = 0; step < steps; step++) {
        pick(".unit").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
        pick(`${groups[step % groups.length]} button:enabled`)?.click();
        while (document.querySelector(".words:not(.cuts)")) pick(".words :enabled").click();
    }
}"""
# What a reader sees of the overview and the texts.
SHAPE = """() => {
    const shape = (node) => node.nodeType === Node.TEXT_NODE ? node.data.trim() : [
        node.tagName,
        Object.fromEntries([...node.attributes].map((x) => [x.name, x.value])),
        [...node.childNodes].map(shape).filter(Boolean),
    ];
    document.querySelector(".chosen")?.classList.remove("chosen");
    return JSON.stringify([...document.querySelectorAll(".overview, .text, .outline")].map(shape));
}"""


def press(page, name):
    page.locator("#dock").get_by_role("button", name=name, exact=True).click()


def open_span(page, words):
    page.locator(".unit", has_text=words).last.press("Enter")


def download(page):
    with page.expect_download() as waiting:
        press(page, "Save corrections")
    return Path(waiting.value.path())


def save(page):
    return [json.loads(line) for line in download(page).read_text("utf-8").splitlines()]


def spans(record, key="element_runs"):
    return [(x["label"], record["text"][x["start"] : x["end"]]) for x in record["spans"][key]]


def brackets(page):
    return page.locator(".text.edus").evaluate(
        """view => {
            const inner = (node) => node.data ?? [...node.childNodes].map(outer).join("");
            const outer = (node) => (node.tagName === "SPAN" ? `[${inner(node)}]` : inner(node));
            return inner(view).trim();
        }"""
    )


def result_from(record):
    return read_corrected(Text(record["id"], record["text"], "saved", corrected=record))


def test_a_new_label_reaches_the_outline_the_overview_the_print_and_the_file(show):
    presence = {"Position": 0.5, "Lead": 0.9, "Rebuttal": 0.3}
    page = show(report(essay(PETS, "pets", presence=presence), essay(BIKES, "bikes")))
    page.click("#text-1 .run.opening")
    press(page, "Position")
    assert contents(page, ".run.thesis.own") == ["I have two."]
    assert contents(page, ".outline > p:has(.own)") == ["Position I have two."]
    assert verdicts(page, "#text-1") == {
        "found": "Position, Claim, Evidence",
        "check this one": "Rebuttal",
        "not found": "Lead, Counterclaim, Concluding Statement",
    }
    assert contents(page, "tr[data-number='1'] td[data-label]")[:2] == ["paragraph 1 of 3", "0"]
    assert contents(page, ".legend td[data-label=Position]") == ["2", "0", "0"]
    assert "Position✎" in printed(page)[1].replace(" ", "")
    pets, bikes = save(page)
    assert pets["corrected"] is bikes["corrected"] is True
    assert pets["presence"] == {"Position": 1, "Lead": 0, "Rebuttal": 0.3}
    own = {"start": 8, "end": 19, "label": "Position", "score": None, "corrected": True}
    assert pets["spans"]["element_runs"][1] == pets["spans"]["elements"][1] == own
    assert result_from(bikes) == replace(essay(BIKES, "bikes"), corrected=True)


def test_work_is_resumed_from_the_saved_file(show, tmp_path):
    def annotated(source):
        assert cli("discourse", "annotate", source, "-o", tmp_path / "out.html").exit_code == 0
        return show((tmp_path / "out.html").read_bytes().decode())

    (folder := tmp_path / "class").mkdir()
    english = "🚲 " + TEXTS["en"].replace("\n", "\r\n")
    for name, text in {"a.txt": english, "b.txt": TEXTS["ar"], "c.txt": "", "d.jpg": "?"}.items():
        (folder / name).write_bytes(text.encode())
    page = annotated(folder)
    assert [line.split(":")[0] for line in contents(page, ".problems li")] == ["d.jpg", "c.txt"]
    for kind in (".run", ".edu"):
        page.locator(f".text {kind}").last.press("Enter")
        page.locator(".words button:enabled").last.click()
    edited = json.loads(page.evaluate(SHAPE))
    page = annotated(download(page).rename(tmp_path / "corrections.jsonl"))
    assert json.loads(page.evaluate(SHAPE)) == edited
    assert page.locator(".unit.own").count() == 4 and len(save(page)) == 3


def test_by_touch_splitting_and_joining_keep_offsets_past_emoji(show):
    marked = "{L 👩‍👩‍👧 Hi\u2028𝒜.}\n{O So 🚲} {C we ride since 🌧 is rare in our town.} {E True.}"
    page = show(report(essay(marked)), width=360)
    page.tap(".run.claim")
    for name in ("since", "Evidence", "Join to next"):
        page.locator("#editor").get_by_role("button", name=name).tap()
    page.tap(".run.claim")
    page.tap("text=Join to previous")
    assert page.is_disabled("text=Join to previous")
    (record,) = save(page)
    assert record["text"] == essay(marked).text
    assert spans(record)[1:] == [
        ("Claim", "So 🚲 we ride"),
        ("Evidence", "since 🌧 is rare in our town. True."),
    ]
    assert [label for label, _ in spans(record, "elements")] == ["Lead", "Evidence", "Evidence"]


def test_by_keyboard_alone(show):
    page = show(report(essay("{L Roads are full.} {P We need lanes for they are safe.}")))
    page.focus(".run.opening")
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab"):
        page.keyboard.press(key)
    for key in ("End", "ArrowLeft", "ArrowLeft", "Enter", "3", "Escape"):
        page.keyboard.press(key)
    assert contents(page, ".claim:focus") == ["they are safe."] and page.is_hidden("#editor")
    for key in ("Control+z", "Control+z", "Control+Shift+z"):
        page.keyboard.press(key)
    with page.expect_download() as waiting:
        page.keyboard.press("Control+s")
    assert spans(json.loads(Path(waiting.value.path()).read_bytes()))[1:] == [
        ("Position", "We need lanes for"),
        ("Position", "they are safe."),
    ]


def test_chinese_splits_between_characters_but_not_before_punctuation(show):
    page = show(report(essay("{C 𠮷说：“用AI吧”，好。}", lang="zh")))
    open_span(page, "说")
    assert contents(page, ".words button") == ["𠮷", "说：", "“用", "AI", "吧”，", "好。"]
    press(page, "“用")
    assert spans(save(page)[0]) == [("Claim", "𠮷说："), ("Claim", "“用AI吧”，好。")]


def test_stepping_through_the_unsure_spans(show):
    page = show(report(essay(), essay(PETS), essay("{P? Yes.}")))
    seen = []
    for key in "nnnnpp":
        page.keyboard.press(key)
        seen += contents(page, ".chosen")
        assert is_in_sight(page.locator(".chosen"))
    assert [text[:3] for text in seen] == ["Pai", "Cat", "Yes", "Pai", "Yes", "Cat"]
    press(page, "It is right")
    press(page, "Next unsure (2)")
    assert contents(page, ".chosen") == ["Yes."]
    assert contents(page, ".sortable td[data-title=Unsure]") == ["1", "0", "1"]


def test_accepting_an_essay_settles_what_was_to_be_checked(show):
    page = show(report(essay(PETS, presence={"Position": 0.5, "Lead": 0.5, "Rebuttal": 0.9})))
    open_span(page, "Dogs")
    press(page, "All are right")
    assert verdicts(page) == {
        "found": "Lead, Claim, Evidence",
        "not found": "Position, Counterclaim, Rebuttal, Concluding Statement",
    }
    assert contents(page, ".run.own") == ["Cats purr."] and page.is_disabled("text=All are right")


def test_unsaved_work_is_guarded(show):
    def is_guarded():
        return page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")

    page = show(report(essay()))
    open_span(page, "Roads")
    states = [is_guarded()]
    for name in ("Claim", "Undo", "Redo", "Save corrections", "Undo"):
        press(page, name)
        states.append(is_guarded())
    assert states == [False, True, False, True, False, True]
    with page.expect_event("dialog") as asking:
        page.evaluate("setTimeout(() => location.reload())")
    assert asking.value.type == "beforeunload"
    asking.value.dismiss()
    assert page.inner_text("#status") == "Not saved yet."


@pytest.mark.parametrize(
    ("before", "chosen", "buttons", "after"),
    [
        ("[a b c]", "a", ["c"], "[a b] [c]"),
        ("[a،b]", "a", ["b"], "[a،][b]"),
        ("[a [b] c] [d]", "d", ["Join to previous"], "[a [b] c d]"),
        ("[a [b] [c] d]", "b", ["Join to next"], "[a [b c] d]"),
        ("[a b c d]", "a", ["Embed a stretch", "b", "c"], "[a [b c] d]"),
        ("[a b [c] d e]", "a", ["Embed a stretch", "b", "d"], "[a [b [c] d] e]"),
        ("[a b [c] d]", "a", ["Embed a stretch", "b", "c"], "[a [b] [c] d]"),
        ("[a] [b] [c]", "b", ["Embed between its neighbours"], "[a [b] c]"),
        ("[a [b [c] d] e]", "b", ["Undo embedding"], "[a b [c] d e]"),
        ("[a [b] c]", "a", ["c"], "[a] [b] [c]"),
    ],
)
def test_edits_of_units(show, before, chosen, buttons, after):
    page = show(report(segmented(before, lang="en")))
    open_span(page, chosen)
    for name in buttons:
        press(page, name)
    assert brackets(page) == after


def test_in_arabic_arrows_follow_the_script_and_no_edit_crosses_a_host(show):
    page = show(report(segmented(NESTED[0]), essay()))
    open_span(page, "الذي")
    assert page.is_disabled("text=Join to next") and page.is_disabled("text=Join to previous")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    assert brackets(page) == "[عاد الطبيب [الذي سافر] [أمس] إلى القرية] [وفتح عيادته.]"
    assert contents(page, ".figures td")[2:] == ["4", "2"]
    open_span(page, "عاد")
    press(page, "Embed a stretch")
    assert contents(page, ".words :disabled") == ["عاد", "القرية"]


def test_any_edits_leave_valid_spans_and_the_page_that_python_would_make(show):
    long = "{L Hi.}\n{P Go 🚲,} {C a,} {C b.} {E " + "It is so, " * 12 + "yes.}\n{X? No.}"
    html = report(
        essay(presence={"Rebuttal": 0.5, "Lead": 0.1}),
        essay(PETS, presence={"Position": 0.9}),
        essay(long),
        essay("{P 慢" + "下来，" * 40 + "。}{C 好。}", lang="zh"),
        segmented("\n".join(NESTED)),
    )
    page = show(html)
    original = json.loads(page.evaluate(SHAPE))
    for seed, steps in ((1, 15), (2, 75)):
        page.evaluate(WANDER, [seed, steps])
        results = [result_from(record) for record in save(page)]
        for result in results:
            check_units(result)
        edited = json.loads(page.evaluate(SHAPE))
        assert edited != original
        assert json.loads(show(report(*results)).evaluate(SHAPE)) == edited
    page = show(html)
    page.evaluate(WANDER, [3, 15])
    page.locator("[data-action=undo]").evaluate("undo => { while (!undo.disabled) undo.click(); }")
    assert json.loads(page.evaluate(SHAPE)) == original


def check_units(result):
    units = result.runs or result.edus
    covered = "".join(result.text_of(unit) for unit in units if not unit.depth)
    assert "".join(covered.split()) == "".join(result.text.split())
    for unit in units:
        assert result.text_of(unit) == result.text_of(unit).strip() != ""
        assert unit.end <= result.paragraphs[unit.paragraph - 1][1]
        assert unit.depth == sum(x.start < unit.start and unit.end < x.end for x in units)
        assert (unit.label == "EMBEDDED") == (unit.depth > 0)
    for first, second in combinations(units, 2):
        assert first.end <= second.start or first.start < second.start < second.end < first.end
