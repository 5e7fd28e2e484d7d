import csv
import io

import pytest
from document_samples import problem, read, saved, texts
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.documents.texts import Skipped
from spacy_discourse.files.delimited import as_written, keep_as_text, split_rows

FIRST = 'Cars are loud, and "quiet" ones cost more; so we walk.\n\nIt is healthy too.'
SECOND = "Homework should be short because children need to play."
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


def test_a_workbook():
    workbook = pytest.importorskip("openpyxl").Workbook()
    for row in (["Class 4"], [], ["ID", "Essay"], [7, FIRST], [], ["010", SECOND]):
        workbook.active.append(row)
    workbook.active["A4"].number_format = "000"
    workbook.create_sheet("Marks").append([1, 2])
    *items, marks = read("a.XLSX", saved(workbook))
    assert [(item.id, item.text) for item in items] == EXPECTED
    assert isinstance(marks, Skipped) and "Marks" in marks.place


CELLS = st.text("ab ,;\"\n\r\t='+-@", max_size=8)


@given(st.lists(st.lists(CELLS, min_size=1, max_size=4), max_size=5), st.sampled_from(",;\t"))
def test_rows_are_read_as_the_csv_module_wrote_them(rows, separator):
    found = list(split_rows(io.StringIO(table(rows, separator), newline=""), separator))
    assert [row.cells for row in found] == [row for row in rows if any(map(str.strip, row))]
    assert not any(row.problem for row in found)


@given(CELLS)
def test_no_cell_is_left_a_formula_and_each_comes_back(cell):
    assert not keep_as_text(cell).lstrip().startswith(("=", "+", "-", "@"))
    assert as_written(keep_as_text(cell)) == cell
