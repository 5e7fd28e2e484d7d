import codecs
import csv
import io
import json
import os
from dataclasses import replace

import pytest
import spacy
from document_samples import ESSAY, LABELS, essay_doc, result_of, written
from support import NESTED, edu_doc

from spacy_discourse.annotations import Unit, store_scores, units_of
from spacy_discourse.corpora.brackets import read_brackets
from spacy_discourse.corpora.csv_labels import COLUMNS, read_csv_labels
from spacy_discourse.documents.texts import DocumentError
from spacy_discourse.documents.writers.destination import open_destination
from spacy_discourse.documents.writers.outputs import WRITERS
from spacy_discourse.layout.tokens import set_spans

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
        "spans": {
            "elements": [{"start": 0, "end": 10, "label": "Position", "score": 0.83}],
            "element_runs": [
                {"start": 0, "end": 4, "label": "Position", "score": 0.83},
                {"start": 5, "end": 10, "label": "Position", "score": 0.83},
            ],
        },
        "paragraphs": [{"start": 0, "end": 4}, {"start": 5, "end": 10}],
        "labels": LABELS,
        "presence": None,
    }


def exact_doc():
    """A sentence with two elements and a gap, and an element of two sentences."""
    thesis = ("Position", "Walk more because it is cheap.", 0.6)
    doc = essay_doc([[thesis, ("Evidence", "Fares rose.", 0.9), ("Evidence", "Fuel too.", 0.7)]])
    units = [Unit(0, 9, "Position"), Unit(18, 30, "Claim"), Unit(31, 52, "Evidence")]
    store_scores(set_spans(doc, "elements_exact", units), [0.95, 0.4], starts=[0, 18])
    doc.spans["elements"].attrs["presence"] = {"Position": 0.8, "Claim": 0.79, "Rebuttal": 0.19}
    return doc


def test_runs_have_their_own_score_or_their_sentences_and_leave_no_gaps():
    result = result_of(exact_doc())
    assert [(result.text_of(run), run.label, run.score) for run in result.runs] == [
        ("Walk more", "Position", 0.95),
        ("because", "Other", None),
        ("it is cheap.", "Claim", 0.4),
        ("Fares rose. Fuel too.", "Evidence", 0.8),
    ]
    assert written(WRITERS["text"], result).decode().splitlines()[2:6] == [
        "Position   Walk more",
        "Other      because",
        "Claim?     it is cheap.",
        "Evidence   Fares rose. Fuel too.",
    ]


def test_a_sentence_that_runs_cut_has_a_row_for_each_part_and_is_read_back(tmp_path):
    result = result_of(exact_doc())
    found = rows("csv", result)
    assert list(found[0]) == [*COLUMNS, "sentence"]
    assert [row["sentence"] for row in found] == list("11123")
    assert [row["score"] for row in found] == ["0.95", "", "0.4", "0.9", "0.7"]
    (tmp_path / "a.csv").write_bytes(written(WRITERS["csv"], result))
    (doc,) = read_csv_labels(tmp_path / "a.csv", spacy.blank("en"))
    assert units_of(doc._.element_runs) == [run[:3] for run in result.runs]
    assert [sentence.text for sentence in doc.sents] == list(map(result.text_of, result.elements))


def test_the_table_of_essays_says_only_what_is_known():
    essay = result_of(exact_doc())
    arabic = result_of(edu_doc(ARABIC, NESTED[0]))
    sure, foreign, segmented = rows("essays", essay, replace(essay, unfit="foreign"), arabic)
    verdicts = [sure[f"{label}_verdict"] for label in ("position", "claim", "rebuttal")]
    assert verdicts == ["found", "check this one", "not found"]
    columns = list(sure)
    assert all(x.endswith("_verdict") for x in columns[columns.index("warnings") + 2 :])
    assert (sure["unfit"], sure["warnings"], foreign["unfit"]) == ("", "", "foreign")
    assert foreign["position_verdict"] == foreign["position_count"] == ""
    assert "No thesis" in segmented["warnings"] and "Arabic" in segmented["warnings"]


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


@pytest.mark.parametrize("name", ["brackets", "tok", "conllu", "rs3"])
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
