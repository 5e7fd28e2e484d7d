import codecs
import csv
import io
import json
import os

import pytest
import spacy
from document_samples import ESSAY, essay_doc, result_of, written
from support import NESTED, edu_doc

from spacy_discourse.annotations import units_of
from spacy_discourse.corpora.brackets import read_brackets
from spacy_discourse.documents.texts import DocumentError
from spacy_discourse.documents.writers.destination import open_destination
from spacy_discourse.documents.writers.outputs import WRITERS

ARABIC = spacy.blank("ar")


def rows(name, *results):
    content = written(WRITERS[name], *results)
    assert content.startswith(codecs.BOM_UTF8) and content.count(codecs.BOM_UTF8) == 1
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_a_json_line():
    doc = essay_doc([[("Position", "Walk\u2028more.", 0.83)]])
    (line,) = written(WRITERS["jsonl"], result_of(doc, "007")).decode().splitlines()
    assert json.loads(line) == {
        "id": "007",
        "lang": "en",
        "text": doc.text,
        "warnings": [],
        "spans": {"elements": [{"start": 0, "end": 10, "label": "Position", "score": 0.83}]},
        "paragraphs": [{"start": 0, "end": 4}, {"start": 5, "end": 10}],
    }


def test_formulas_stay_text_and_an_empty_essay_keeps_a_row():
    sentences = ["=1+1", "+ more", "- a point", "@home", "慢，下来"]
    essay = result_of(essay_doc([[("=Label", text) for text in sentences]]), "=id")
    *found, empty = rows("csv", essay, result_of(essay_doc([]), "007"))
    assert [row["text"] for row in found] == [
        "'=1+1",
        "'+ more",
        "'- a point",
        "'@home",
        "慢，下来",
    ]
    assert (found[0]["id"], found[0]["label"]) == ("'=id", "'=Label")
    assert (empty["id"], empty["text"], empty["doc"]) == ("007", "", "2")


def test_a_row_for_each_essay():
    without = essay_doc(ESSAY[2:])
    docs = [essay_doc(), without, edu_doc(ARABIC, NESTED[1])]
    full, partial, arabic = rows("essays", *map(result_of, docs))
    expected = {
        **{"words": "25", "sentences": "8", "paragraphs": "4", "unsure_sentences": "1"},
        **{"thesis_sentence": "2", "thesis_paragraph": "1", "thesis_place": "0.143"},
        **{"evidence_count": "2", "evidence_share": "0.2", "concluding_statement_count": "1"},
    }
    assert {name: full[name] for name in expected} == expected
    assert (partial["thesis_sentence"], partial["position_count"]) == ("", "0")
    assert (arabic["edus"], arabic["embedded_edus"], arabic["claim_count"]) == ("4", "2", "")


def test_brackets_are_read_back(tmp_path):
    doc = edu_doc(ARABIC, "\n".join([*NESTED, r"[# قال \[نعم\]]"]))
    (tmp_path / "a.txt").write_bytes(written(WRITERS["brackets"], result_of(doc, "a\nb")))
    (back,) = read_brackets(tmp_path / "a.txt", ARABIC)
    assert (back.text, back.user_data["id"]) == (doc.text, "a b")
    assert units_of(back.spans["edus"]) == units_of(doc.spans["edus"])


@pytest.mark.parametrize("name", ["brackets", "tok"])
def test_formats_for_edus_refuse_an_essay(name):
    with pytest.raises(DocumentError, match="holds EDUs"):
        written(WRITERS[name], result_of(essay_doc()))


def test_the_screen_shows_nesting_and_doubt_and_sends_no_commands():
    nested = result_of(edu_doc(ARABIC, "[a [b [c] d] e] [f]"))
    assert written(WRITERS["text"], nested).decode().splitlines()[2:8] == [
        "   1  a …",
        "   2      b …",
        "   3          c",
        "   2      … d",
        "   1  … e",
        "   4  f",
    ]
    doc = essay_doc([[("Claim", "Red\x1b[31m.", 0.3), ("Lead", "慢" * 60)]])
    lines = written(WRITERS["text"], result_of(doc)).decode().splitlines()
    assert lines[2:5] == ["Claim?  Red\ufffd[31m.", "Lead    " + "慢" * 46, " " * 8 + "慢" * 14]


def test_a_file_is_replaced_only_when_it_is_whole(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    path.chmod(0o600)
    with pytest.raises(KeyboardInterrupt), open_destination(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"
    with open_destination(path) as file:
        file.write(b"new")
        assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "new"
    assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600
