import json

import pytest
from document_samples import problem, prose, read, texts

ANN, BO = prose("Ann"), prose("Bo")
RECORDS = [{"id": "a", "text": ANN}, {"id": "b", "text": BO}]


def test_json_lines_keep_ids_and_survive_a_bad_line():
    lines = (
        '{"ID": "007", "Text": "One."}\n\n{"ID": 1.10, "Text": "Two."}\n{"ID": 3, "Te\n{"ID": 4}'
    )
    first, second, broken, empty = read("a.jsonl", lines)
    assert [(first.id, first.text), (second.id, second.text)] == [("007", "One."), ("1.10", "Two.")]
    assert broken.place.endswith("line 4") and "JSON" in broken.problem
    assert empty.place.endswith("line 5") and "no text" in empty.problem


def test_nested_fields_and_a_list_of_paragraphs():
    content = json.dumps([{"meta": {"key": "a"}, "essay": ["One.", "Two."], "marks": [1, 2]}])
    assert texts("a.json", content, id_column="meta.key") == [("a", "One.\n\nTwo.")]


def test_half_a_character_is_replaced():
    (item,) = read("a.jsonl", '{"text": "cut \\ud83d"}')
    assert item.text == "cut \ufffd" and item.warnings


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        RECORDS,
        {"prompt": prose("The task"), "essays": RECORDS, "links": [{"href": "a"}]},
        {"data": {"page": 1, "items": RECORDS}},
        {"classes": [{"id": "9", "work": RECORDS[:1]}, {"id": "10", "work": RECORDS[1:]}]},
        {"9a": RECORDS[:1], "9b": RECORDS[1:]},
        {"id": ["a", "b"], "text": [ANN, BO]},
        {"id": {"0": "a", "1": "b"}, "text": {"0": ANN, "1": BO}},
        {"a": {"text": ANN}, "b": {"text": BO}},
        [
            {
                **record,
                "tokens": record["text"].split(),
                "notes": RECORDS,
                "vector": list(range(99)),
            }
            for record in RECORDS
        ],
    ],
    ids="array wrapped deep grouped classes lists pandas keyed annotated".split(),
)
def test_the_shapes_in_which_programs_save_records(value, indent):
    assert texts("a.json", json.dumps(value, indent=indent)) == [("a", ANN), ("b", BO)]


@pytest.mark.parametrize(
    "value", [[ANN, BO], {"essays": [ANN, BO]}, {"text": [ANN, BO], "mark": [3, 4]}], ids="123"
)
def test_texts_with_no_ids_get_different_ones(value):
    assert texts("a.json", json.dumps(value)) == [("a.json:1", ANN), ("a.json:1 (2)", BO)]


def test_a_broken_record_in_a_wrapper_costs_no_others_and_makes_up_none():
    content = json.dumps({"essays": RECORDS}, indent=2).replace('"a",', '"a",,')
    *failures, item = read("a.json", content)
    assert failures and all("not a JSON object" in failure.problem for failure in failures)
    assert (item.id, item.text) == ("b", BO)


def test_fields_that_may_hold_essays_are_named():
    assert "'Ann', 'Bo'" in problem("a.json", json.dumps({"Ann": ANN, "Bo": BO}))
    failure, item = read("a.json", json.dumps({"text": ANN, "replies": [{"text": BO}]}))
    assert "'replies.text'" in failure.name and item.text == ANN
