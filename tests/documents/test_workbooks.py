import io
import sys
from zipfile import ZipFile

import pytest
from document_samples import problem, prose, read, saved, texts, zipped

from spacy_discourse.documents.texts import Failure, Skipped, Text

pytest.importorskip("python_calamine")
openpyxl = pytest.importorskip("openpyxl")

ANN, BO = prose("Ann"), prose("Bo")


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def test_each_sheet_is_read_or_named():
    book = workbook(
        A=[["Class 4"], [], [None, "Name", "Essay"], [None, "Ann", ANN]],
        B=[["Name", "Final draft"], ["Ann", BO]],
        Marks=[["Name", "Comment"], ["Ann", "Good work on the whole."]],
        Empty=[],
        Both=[["Draft", "Final"], [ANN, BO]],
        Old=[["Name", "Essay"], ["Cy", BO]],
    )
    book["Old"].sheet_state = "hidden"
    items = read("a.XLSX", saved(book))
    assert list(map(type, items)) == [Text, Text, Skipped, Skipped, Failure, Failure]
    assert [(item.id, item.text) for item in items[:2]] == [("Ann", ANN), ("Ann (2)", BO)]
    assert items[0].place.endswith("sheet 'A', row 4") and items[5].name == "a.XLSX, sheet 'Old'"
    assert "'Draft', 'Final'" in items[4].problem and "hidden" in items[5].problem


def test_ids_are_as_excel_shows_them():
    shown = {"007": (7, "000"), "S007": (7, '"S"000'), "000-012": (12, "000-000")}
    shown |= {"1.10": (1.1, "0.00"), "1.1": (1.1, "General"), "20240001234": (20240001234, "00")}
    book = workbook(A=[["id", "essay"], *([number, ANN] for number, _ in shown.values())])
    for cell, (_, code) in zip(book["A"]["A"][1:], shown.values(), strict=True):
        cell.number_format = code
    assert [name for name, _ in texts("a.xlsx", saved(book))] == list(shown)


@pytest.mark.parametrize(
    "usual, other",
    [
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
        (b"<fill><patternFill/></fill>", b"<fill/>"),
    ],
    ids=["strict", "empty fill"],
)
def test_workbooks_from_other_programs(usual, other):
    package = ZipFile(io.BytesIO(saved(workbook(A=[["id", "essay"], [7, ANN]]))))
    parts = {name: package.read(name) for name in package.namelist()}
    changed = {name: part.replace(usual, other) for name, part in parts.items()}
    assert changed != parts and texts("a.xlsx", zipped(changed)) == [("7", ANN)]


def test_an_opendocument_workbook():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = f"<table:table-row>{cell}{cell}</table:table-row>"
    rows = row.format("id", "essay") + row.format("a", ANN)
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<table:table table:name="A">{rows}</table:table>',
    }
    assert texts("a.ods", zipped(parts)) == [("a", ANN)]


def test_a_workbook_that_cannot_be_read(monkeypatch):
    assert "password" in problem("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600))
    assert "corrupt" in problem("a.xlsx", zipped({"a.xml": "<a/>"}))
    book = workbook(A=[["id", "essay"], [7, ANN]])
    book["A"]["ZZ900000"] = "x"
    assert "reaches to ZZ900000" in problem("a.xlsx", saved(book))
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "needs python-calamine" in problem("a.xlsx", b"x")
