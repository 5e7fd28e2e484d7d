"""Reading a user's labelled files, and holding some texts out."""

import pytest
import spacy
import srsly
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Span
from support import NESTED, edu_doc

from spacy_discourse.annotations import units_of
from spacy_discourse.files.docbins import save_docs
from spacy_discourse.training.own_data import OwnData, hold_out, labels_in, read_own_data

ENGLISH, ARABIC = spacy.blank("en"), spacy.blank("ar")
SPANS = [(0, 14, "Thesis"), (15, 43, "Reason")]


def record(number, spans=SPANS):
    return {"text": f"We need parks, since they cool our streets. {number}", "label": spans}


def write(path, records):
    srsly.write_jsonl(path, records)
    return path


def essay(number, label):
    doc = ENGLISH(f"Text {number}")
    doc.spans["elements"] = [Span(doc, 0, 2, label)]
    return doc


def test_each_tools_export_gives_the_same_essay(tmp_path):
    text, spans = record(0)["text"], [{"start": a, "end": b, "label": x} for a, b, x in SPANS]
    results = [{"value": {**span, "labels": [span["label"]]}} for span in spans]
    srsly.write_json(
        tmp_path / "studio.json", [{"data": {"text": text}, "annotations": [{"result": results}]}]
    )
    write(tmp_path / "doccano.jsonl", [record(0)])
    write(tmp_path / "prodigy.jsonl", [{"text": text, "spans": spans, "answer": "accept"}])
    save_docs(read_own_data(ENGLISH, [tmp_path / "studio.json"]).train, tmp_path / "docs.spacy")
    data = read_own_data(ENGLISH, [*tmp_path.iterdir(), tmp_path / "docs.spacy"])
    assert (data.key, data.dev) == ("elements", [])
    assert [units_of(doc.spans["elements_exact"])[:2] for doc in data.train] == [SPANS] * 4


def test_faults_in_all_files_are_named_at_once(tmp_path):
    one = write(tmp_path / "one.jsonl", [record(0), record(1, [(0, 900, "Thesis")])])
    two = write(tmp_path / "two.jsonl", [record(2, [(0, 20, "Thesis"), (15, 43, "Reason")])])
    with pytest.raises(ValueError, match=r"one.jsonl, line 2: .*\n.*two.jsonl, line 1: .*overlaps"):
        read_own_data(ENGLISH, [one, two])


@pytest.mark.parametrize(("key", "label"), [("elements", "Claim"), ("edus", "EDU")])
def test_overlaps_in_a_docbin_are_named(key, label, tmp_path):
    doc = ENGLISH("We need more parks")
    doc.spans[key] = [Span(doc, 0, 3, label), Span(doc, 2, 4, label)]
    save_docs([doc], tmp_path / "a.spacy")
    with pytest.raises(ValueError, match=f"a.spacy, document 1: {label} 8-18 overlaps"):
        read_own_data(ENGLISH, [tmp_path / "a.spacy"])


def test_a_rare_label_is_named(tmp_path):
    path = write(tmp_path / "a.jsonl", [*map(record, range(6)), record(6, [(0, 14, "Thessis")])])
    with pytest.warns(UserWarning, match="a.jsonl, line 7: the label 'Thessis' is rare"):
        read_own_data(ENGLISH, [path])


def test_a_rare_label_in_a_csv_is_named_with_its_essays_line(tmp_path):
    rows = ["id,text,label", *["a,Parks are cheap.,Reason"] * 3, "b,Picture a park.,Hook"]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    with pytest.warns(UserWarning, match="a.csv, line 5: the label 'Hook' is rare"):
        read_own_data(ENGLISH, [tmp_path / "a.csv"])


def test_essays_and_edus_do_not_mix(tmp_path):
    (tmp_path / "units.txt").write_text("[We left] [because it rained.]")
    assert read_own_data(ENGLISH, [tmp_path / "units.txt"]).key == "edus"
    with pytest.raises(ValueError, match="units.txt, line 1: it has EDUs, and .*a.jsonl, line 1"):
        read_own_data(ENGLISH, [write(tmp_path / "a.jsonl", [record(0)]), tmp_path / "units.txt"])


def test_texts_in_another_script_or_without_labels_are_left_out(tmp_path):
    save_docs([edu_doc(ARABIC, NESTED[0]), essay(1, "Claim"), ARABIC("نص")], tmp_path / "a.spacy")
    with pytest.warns(UserWarning) as caught:
        assert len(read_own_data(ARABIC, [tmp_path / "a.spacy"]).train) == 1
    assert [str(x.message).partition(", ")[2] for x in caught] == [
        "document 3: left out, having no labels.",
        "document 2: left out, not being in Arabic.",
    ]
    with pytest.raises(ValueError, match="not in Chinese. Mend --lang"):
        read_own_data(spacy.blank("zh"), [tmp_path / "a.spacy"])


def test_a_given_dev_set_shares_no_text_with_training(tmp_path):
    train = write(tmp_path / "train.jsonl", [record(0), record(1)])
    dev = write(tmp_path / "dev.jsonl", [record(1), record(2, [(0, 14, "Hook")])])
    with pytest.warns(UserWarning) as caught:
        data = read_own_data(ENGLISH, [train], [dev])
    assert len(data.train) == 2 and [doc.text for doc in data.dev] == [record(2)["text"]]
    messages = "\n".join(str(x.message) for x in caught)
    assert "dev.jsonl, line 1: left out of dev" in messages
    assert "dev.jsonl, line 2: the label 'Hook' is only in dev" in messages


@given(
    st.lists(st.tuples(st.integers(0, 40), st.sampled_from("aaabc")), max_size=60), st.integers()
)
def test_holding_out_loses_no_text_and_no_label(pairs, seed):
    docs = [essay(*pair) for pair in pairs]
    data = hold_out(OwnData("en", "elements", docs, []), seed)
    assert sorted(map(id, data.train + data.dev)) == sorted(map(id, docs))
    train, dev = ({doc.text for doc in part} for part in (data.train, data.dev))
    assert not train & dev and labels_in(data.train) == labels_in(docs)
    assert len(dev) == (round(len(train | dev) / 5) if len(train | dev) >= 10 else 0)


def test_one_long_text_has_paragraphs_held_out():
    doc = edu_doc(ARABIC, "\n".join(f"[نزل المطر] [يوم {day}.]" for day in range(20)))
    data = hold_out(OwnData("ar", "edus", [doc], []))
    assert (len(data.train), len(data.dev)) == (16, 4)
    assert all(len(part.spans["edus"]) == 2 for part in data.dev)
