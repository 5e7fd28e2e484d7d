"""Formats whose file holds one text."""

import os
import sys
import zipfile
from pathlib import Path

import pytest
import srsly
from annotate_calls import EXAMPLES, annotate, loaded  # noqa: F401
from hypothesis import given
from hypothesis import strategies as st
from support import TEXTS

from spacy_discourse.documents.writers.file_sets import safe_stem

docx = pytest.importorskip("docx")
pytestmark = pytest.mark.usefixtures("loaded")

NAMES = ["essay_en.docx", "essay_zh.docx", "prose_ar.docx"]


def test_one_text_goes_to_the_file_and_several_to_a_folder_or_a_zip():
    annotate(EXAMPLES / "essay_en.txt", "-o", "one.docx")
    assert docx.Document("one.docx").core_properties.title == "essay_en.txt"
    assert "3 texts to the folder all." in annotate(EXAMPLES, "-o", "all.docx").stderr
    annotate(EXAMPLES, "-o", "new/back", "--format", "docx")
    annotate(EXAMPLES, "-o", "all.zip", "--format", "docx")
    with zipfile.ZipFile("all.zip") as archive:
        assert sorted(os.listdir("all")) == sorted(os.listdir("new/back")) == archive.namelist()
    assert sorted(os.listdir("all")) == NAMES
    assert sorted(os.listdir()) == ["all", "all.zip", "new", "one.docx"]


def test_names_are_safe_and_distinct():
    ids = ["Amy", "amy.docx", "AMY (2)", "../../up", "a/b:c", "CON", "...", "é" * 300, "é" * 301]
    srsly.write_jsonl("in.jsonl", [{"id": name, "text": "نزل المطر."} for name in ids])
    annotate("in.jsonl", "-o", "out.zip", "--format", "rs3")
    stems = ["Amy", "amy (2)", "AMY (2) (2)", "up", "a_b_c", "text CON", "text"]
    stems += ["é" * 75, "é" * 75 + " (2)"]
    with zipfile.ZipFile("out.zip") as archive:
        assert archive.namelist() == [f"{stem}.rs3" for stem in stems]


@given(st.text(st.sampled_from("./\\:~$ \n\0é慢a\u202e") | st.characters()))
def test_any_id_gives_a_plain_name(name):
    stem = safe_stem(name)
    assert stem[0] not in ".~ " and stem[-1] not in ". " and not {*stem} & {*'/\\:*?"<>|\0\n'}


def test_a_students_file_and_a_teachers_notes_are_never_overwritten():
    Path("class").mkdir()
    for name in ("amy", "bo"):
        document = docx.Document()
        document.add_paragraph(TEXTS["en"])
        document.save(f"class/{name}.docx")
    original = Path("class/amy.docx").read_bytes()
    assert "folder class-docx" in annotate("class", "-o", "class.docx").stderr
    for _ in range(2):
        assert "Wrote 2 texts" in annotate("class", "-o", "class", "--format", "docx").stderr
    assert sorted(os.listdir("class")) == ["amy (2).docx", "amy.docx", "bo (2).docx", "bo.docx"]
    noted = docx.Document("class-docx/amy.docx")
    noted.core_properties.last_modified_by = "A teacher"
    noted.save("class-docx/amy.docx")
    annotate("class", "-o", "class.docx")
    assert sorted(os.listdir("class-docx")) == ["amy (2).docx", "amy.docx", "bo.docx"]
    annotate("class-docx/bo.docx", "-o", "class-docx", "--format", "docx")
    assert Path("class-docx/bo (2).docx").exists()
    annotate("class", "-o", "class/amy.docx", status=2)
    assert Path("class/amy.docx").read_bytes() == original


def test_standard_output_takes_one_rs3():
    run = annotate(
        EXAMPLES / "prose_ar.txt", EXAMPLES / "essay_en.txt", "--format", "rs3", status=1
    )
    assert run.stdout.count("<rst>") == 1 and "a folder or a .zip" in run.stderr


def test_without_a_result_no_folder_is_made():
    annotate(EXAMPLES / "essay_zh.txt", "-o", "out", "--format", "rs3", status=1)
    assert not os.listdir()


def test_a_missing_library_is_named_before_any_work(monkeypatch):
    monkeypatch.setitem(sys.modules, "docx.comments", None)
    assert "pip install" in annotate(EXAMPLES, "-o", "out.docx", status=2).stderr
