"""Records that a person has corrected go into any output with no model run."""

# ruff: noqa: F811

import copy
import json
from pathlib import Path

import pytest
import spacy
import srsly
from annotate_calls import EXAMPLES, annotate, loaded  # noqa: F401
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_discourse.documents.corrections import corrected_doc, read_corrected
from spacy_discourse.documents.results import SpanKeys, read_result
from spacy_discourse.documents.texts import DocumentError, Text

pytestmark = pytest.mark.usefixtures("loaded")


def span(start, end, label, score=None, **more):
    source = {"score": score} if score else {"score": None, "corrected": True}
    return {"start": start, "end": end, "label": label, **source, **more}


ESSAY = {
    "id": "007",
    "lang": "en",
    "text": "Walk 🚶 more,it is cheap. Fares rose.",
    "warnings": ["Short."],
    "spans": {
        "elements": [span(0, 24, "Claim"), span(25, 36, "Evidence", 0.7)],
        "element_runs": [
            span(0, 11, "Position"),
            span(11, 24, "Claim"),
            span(25, 36, "Evidence", 0.7),
        ],
    },
    "paragraphs": [{"start": 0, "end": 36}],
    "labels": ["Position", "Claim", "Evidence", "Other"],
    "presence": {"Position": 1, "Claim": 1, "Evidence": 0.6},
    "corrected": True,
}
PROSE = {
    "id": "ar",
    "lang": "ar",
    "text": "عاد الطبيب الذي سافر إلينا.\nنزل المطر.",
    "warnings": [],
    "spans": {
        "edus": [
            span(0, 27, "EDU", depth=0),
            span(11, 20, "EMBEDDED", depth=1),
            span(28, 38, "EDU", 0.9, depth=0),
        ]
    },
    "paragraphs": [{"start": 0, "end": 27}, {"start": 28, "end": 38}],
    "corrected": True,
}


def written():
    # srsly's parser changes the last digit of some numbers.
    return list(map(json.loads, Path("out.jsonl").read_bytes().splitlines()))


def restored(record):
    return read_corrected(Text(record["id"], record["text"], "", corrected=record))


def with_spans(record, **spans):
    return {**record, "spans": spans}


def test_a_round_trip_changes_nothing_and_loads_no_model(loaded):
    Path("empty.txt").touch()
    lines = annotate(EXAMPLES, "empty.txt", "--format", "jsonl").stdout.splitlines()
    saved = [ESSAY, PROSE, *({**json.loads(line), "corrected": True} for line in lines)]
    srsly.write_jsonl("in.jsonl", saved)
    loaded.clear()
    annotate("in.jsonl", "-o", "out.jsonl")
    assert written() == saved
    for output in ("out.html", "out.csv", "out.spacy"):
        annotate("in.jsonl", "-o", output, "--accurate")
    assert "Claim      ,it is cheap." in annotate("in.jsonl").stdout and not loaded


def test_a_doc_bin_has_the_corrections():
    srsly.write_jsonl("in.jsonl", [ESSAY, PROSE])
    annotate("in.jsonl", "-o", "out.spacy")
    essay, prose = DocBin().from_disk("out.spacy").get_docs(spacy.blank("xx").vocab)
    assert [sentence._.element for sentence in essay.sents] == ["Claim", "Evidence"]
    assert essay._.element_presence == ESSAY["presence"] and essay.user_data["id"] == "007"
    assert read_result(essay, "", SpanKeys()).runs == restored(ESSAY).runs
    assert read_result(prose, "", SpanKeys()).edus == restored(PROSE).edus


def test_corrected_edus_as_brackets_chunks_and_conllu():
    srsly.write_jsonl("in.jsonl", [PROSE])
    lines = annotate("in.jsonl", "--format", "brackets").stdout.splitlines()
    assert lines[1:3] == ["[عاد الطبيب [الذي سافر] إلينا.]", "[نزل المطر.]"]
    chunks = json.loads(annotate("in.jsonl", "--chunk", 12, "--format", "jsonl").stdout)["chunks"]
    assert [chunk["start"] for chunk in chunks] == [0, 11, 21, 28]
    conllu = annotate("in.jsonl", "--format", "conllu").stdout
    assert conllu.count("# sent_id") == 2 and conllu.count("Seg=B-seg") == 4


def test_runs_are_the_truth_and_the_rest_may_be_missing():
    runs = [{"start": 0, "end": 25, "label": "Thesis"}]
    for spans in ({**ESSAY["spans"], "element_runs": runs}, {"element_runs": runs}):
        result = restored({"id": "a", "text": ESSAY["text"], "spans": spans})
        wanted = [(0, 24, "Thesis"), (25, 36, "Other")]
        assert [x[:3] for x in result.elements] == [x[:3] for x in result.runs] == wanted
    older = restored(with_spans(ESSAY, elements=ESSAY["spans"]["elements"]))
    assert older.runs == older.elements


@pytest.mark.parametrize(
    "record, problem",
    [
        (with_spans(ESSAY, element_runs=[span(30, 37, "Claim")]), "text of 36 characters"),
        (with_spans(ESSAY, element_runs=[span(0, "9", "Claim")]), "whole numbers"),
        (with_spans(ESSAY, element_runs=[span(0, 9, "")]), "no label"),
        (with_spans(ESSAY, element_runs=[span(0, 9, "A"), span(8, 20, "B")]), "overlaps"),
        (with_spans(ESSAY), "has no element_runs"),
        (with_spans(PROSE, edus=[span(0, 20, "EDU"), span(11, 27, "EDU")]), "overlaps"),
        (with_spans(PROSE, edus=[span(0, 27, "EDU"), span(11, 27, "EDU")]), "both sides"),
        (with_spans(PROSE, edus=[span(0, 38, "EDU")]), "its paragraph"),
        (with_spans(PROSE, edus=[span(0, 27, "EDU")]), "28-38 is in no EDU"),
    ],
)
def test_a_bad_record_is_named_with_its_file_and_line(record, problem):
    srsly.write_jsonl("in.jsonl", [ESSAY, record])
    run = annotate("in.jsonl", "-o", "out.jsonl", status=1)
    assert "Error: in.jsonl, line 2: " in run.stderr and problem in run.stderr
    assert written() == [ESSAY]


@given(st.sampled_from([ESSAY, PROSE]), st.data())
def test_any_damage_gives_a_doc_or_a_message(record, data):
    record = copy.deepcopy(record)
    lists = [record["paragraphs"], *record["spans"].values()]
    holder = data.draw(st.sampled_from([record, record["spans"], *(x for y in lists for x in y)]))
    name = data.draw(st.sampled_from(sorted(holder.keys() - {"id", "text"})))
    holder[name] = data.draw(st.integers(-1, 40) | st.sampled_from([None, "x", [1], {"a": "b"}]))
    try:
        result = restored(record)
    except DocumentError as error:
        assert "Mend the record" in str(error)
    else:
        back = read_result(corrected_doc(result), "", SpanKeys())
        assert [x[:3] for x in back.edus or back.runs] == [
            x[:3] for x in result.edus or result.runs
        ]
