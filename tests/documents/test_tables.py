import csv
import io

import pytest
from document_samples import problem, prose, read, texts
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.documents.texts import Failure
from spacy_discourse.files.delimited import as_written, keep_as_text, split_rows

FIRST = 'Cars are loud, and "quiet" ones cost more; so we walk.\n\nIt is healthy too.'
SECOND = "Homework should be short because children need to play."
ANN, BO = prose("Ann"), prose("Bo")
EXPECTED = [("007", FIRST), ("010", SECOND)]


def table(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
def test_a_table_as_people_save_it(separator):
    rows = [["Essays of class 4, spring"], [], ["Student ID", " Full_Text ", "Score"]]
    rows += [["007", FIRST, "3"], ["", "", ""], ["010", SECOND, "4"]]
    assert texts("a.CSV", table(rows, separator)) == EXPECTED


def test_excels_unicode_text_and_separator_line():
    rows = [["id", "text"], *EXPECTED]
    assert texts("a.tsv", table(rows, "\t").encode("utf-16")) == EXPECTED
    assert texts("a.csv", "sep=;\r\n" + table(rows, ";")) == EXPECTED


def test_html_and_very_long_cells():
    long = "A word. " * 40_000
    rows = [
        ["id", "text"],
        ["a", "<p>One &amp; two.</p><p>Three.</p>"],
        ["b", long],
        ["c", "a < b"],
    ]
    assert texts("a.csv", table(rows)) == [
        ("a", "One & two.\n\nThree."),
        ("b", long),
        ("c", "a < b"),
    ]


def test_an_unnamed_text_column_is_found_and_reported():
    first, _ = read("a.csv", table([["Name", "Q7"], *EXPECTED]))
    assert (first.id, first.text) == EXPECTED[0] and "'Q7'" in first.warnings[0]


def test_a_table_with_no_header_keeps_its_first_row():
    assert texts("a.csv", table([[FIRST], [SECOND]])) == [("a.csv:1", FIRST), ("a.csv:4", SECOND)]


def test_rival_columns_are_named():
    content = table([["id", "Draft", "Final"], ["1", FIRST, SECOND], ["2", SECOND, FIRST]])
    assert "--text-column: 'Draft', 'Final'" in problem("a.csv", content)
    assert texts("a.csv", content, text_column="final") == [("1", SECOND), ("2", FIRST)]
    assert texts("a.csv", content, text_column="2", id_column="1")[0] == ("1", FIRST)
    assert "one of 'id', 'Draft', 'Final'" in problem("a.csv", content, text_column="body")


def test_a_broken_row_fails_alone():
    content = f'id,text\n1,"{SECOND}\n2,{SECOND}\n3,Yes, we do\n4,"{SECOND}"\n'
    unclosed, second, wide, fourth = read("a.csv", content)
    assert unclosed.place.endswith("line 2") and "quotation mark" in unclosed.problem
    assert wide.place.endswith("line 4") and "3 cells" in wide.problem
    assert [(second.id, second.text), (fourth.id, fourth.text)] == [("2", SECOND), ("4", SECOND)]


def test_rows_between_two_stray_quotes_are_not_swallowed_silently():
    (item,) = read("a.tsv", f'id\ttext\n1\t"{SECOND}\n2\t{SECOND}"\n')
    assert "stray quote" in item.warnings[0]


def test_typed_spaces_and_quotes():
    assert texts("a.csv", f'id, text\n7, "{SECOND}" \n') == [("7", SECOND)]
    assert texts("a.tsv", 'id\ttext\n7\t"Go," I said.\n') == [("7", '"Go," I said.')]
    assert texts("a.csv", f"text\n{ANN}\n{BO}") == [("a.csv:2", ANN), ("a.csv:3", BO)]


QUESTION = "Some say that towns need more trees. " * 9 + "Do you agree?"
EXPORTS = {
    "google": (
        ["Timestamp", "Email Address", "What is your full name?", "Should towns plant trees? Why?"],
        "2024/03/0{n} 9:00|{first}@example.org|{first} Lee|{essay}",
    ),
    "microsoft": (
        ["ID", "Start time", "Email", "Name", "Your name", QUESTION],
        "{n}|9:00|anonymous||{first} Lee|{essay}",
    ),
    "moodle quiz": (
        ["Surname", "First name", "ID number", "Email address", "Question 1", "Response 1"],
        "Lee|{first}|{n}|{first}@example.org|" + QUESTION + "|{essay}",
    ),
    "moodle assignment": (
        ["Identifier", "Full name", "Email address", "Status", "Online text", "Feedback comments"],
        "Participant {n}|{first} Lee|a@b.org|Sent on day {n}|<p>{essay}</p>|Say more on {n}.",
    ),
    "canvas": (
        ["name", "id", "sis_id", "section", "section_id", f"4711: {QUESTION}", "1.0", "score"],
        "{first} Lee|{n}|s{n}|Period 3|9|{essay}|0|0",
    ),
    "class id": (["Class ID", "Student Name", "Essay"], "9{n}|{first} Lee|{essay}"),
    "marked": (["Student", "Content", "Student work"], "{first} Lee|" + SECOND + " {n}|{essay}"),
}


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("header, row", EXPORTS.values(), ids=EXPORTS)
def test_exports_give_each_essay_under_its_writers_name(header, row, separator):
    rows = [
        row.format(n=n, first=x, essay=prose(x)).split("|") for n, x in enumerate(["Ann", "Bo"])
    ]
    assert texts("a.csv", table([header, *rows], separator)) == [("Ann Lee", ANN), ("Bo Lee", BO)]


@pytest.mark.parametrize("first", ["Trees are good. We need more.", prose("Cy", 2), BO])
@pytest.mark.parametrize("beside", [[], ["student", "essay"]])
def test_an_essay_is_never_a_header(first, beside):
    essays = [first, prose("Di", 30), prose("Ed", 30)]
    found = texts("a.csv", table([[*beside, essay] for essay in essays], ";"))
    assert [text for _, text in found] == essays


@pytest.mark.parametrize("name", ["Final draft", "Your view on trees in towns", QUESTION[-50:]])
def test_a_header_is_never_an_essay(name):
    assert [text for _, text in texts("a.csv", table([[name], [ANN], [BO]]))] == [ANN, BO]


def test_an_unknown_header_below_a_title():
    rows = [["Class 4, spring"], ["Who", "Q7"], ["Ann", ANN], ["Bo", BO]]
    assert [text for _, text in texts("a.csv", table(rows, ";"))] == [ANN, BO]


def test_essays_that_are_not_read_are_named():
    rows = [["id", "Essay", "Rewrite", "Lower"], ["1", ANN, BO, ANN.lower()]]
    failure, item = read("a.csv", table(rows))
    assert (failure.name, item.text) == ("a.csv, column 'Rewrite'", ANN)
    assert texts("a.csv", table(rows), text_column="essay") == [("1", ANN)]
    rows = [["Content", "Q7"], [prose("A marker", 1), ANN]]
    assert "'Content', 'Q7'" in problem("a.csv", table(rows))
    items = read("a.csv", table([[ANN], ["id", "text"], ["1", BO], [ANN], ["2", BO]]))
    assert [x.name for x in items if isinstance(x, Failure)] == ["a.csv, line 1", "a.csv, line 4"]


def test_no_two_rows_have_one_id():
    rows = [["name", "text"], ["Ann", ANN], ["Ann (2)", BO], ["Ann", BO], ["", BO]]
    assert [x for x, _ in texts("a.csv", table(rows))] == [
        "Ann",
        "Ann (2)",
        "Ann (2) (2)",
        "a.csv:5",
    ]


@pytest.mark.parametrize(
    "typed", ["a<b and c", "<NAME>'s", "<title>", "a <b or c=1> d", "<3 <!-- a"]
)
def test_angle_brackets_in_a_cell_stay(typed):
    cells = [
        f"One {typed}<br>Two.",
        f'<p class=Normal>One {typed}<br><b dir="ltr">Two.</b><o:p></o:p></p>',
    ]
    found = texts("a.csv", table([["text"], *([cell] for cell in cells)]))
    assert [text for _, text in found] == [f"One {typed}\nTwo."] * 2


CELLS = st.text("ab ,;\"\n\r\t='+-@", max_size=8)


@given(st.lists(st.lists(CELLS, min_size=1, max_size=4), max_size=5), st.sampled_from(",;\t"))
def test_rows_are_read_as_the_csv_module_wrote_them(rows, separator):
    found = list(split_rows(io.StringIO(table(rows, separator), newline=""), separator))
    written = [[cell.replace(" ", "") for cell in row] for row in rows if "".join(row).strip()]
    assert [[cell.replace(" ", "") for cell in row.cells] for row in found] == written
    assert not any(row.problem for row in found)


@given(CELLS)
def test_no_cell_is_left_a_formula_and_each_comes_back(cell):
    assert not keep_as_text(cell).lstrip().startswith(("=", "+", "-", "@"))
    assert as_written(keep_as_text(cell)) == cell
