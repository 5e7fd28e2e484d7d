import csv

import pytest
import spacy

from spacy_discourse.corpora.formats import read_corpus

NLP = spacy.blank("en")
TEXT = "We must act. The river is dirty.\n\nWe must act."
COLUMNS = ["id", "discourse_start", "discourse_end", "discourse_text", "discourse_type"]


def read(folder, header, *rows):
    with (folder / "train.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    (doc,) = read_corpus(folder / "train.csv", "persuade", NLP)
    return doc.user_data["id"], [(x.start_char, x.label_) for x in doc.spans["elements_exact"]]


@pytest.mark.parametrize(
    "start, end, text",
    [("34.0", "46.0", "We must act."), (31, 43, "We must act. "), (34, 46, "We must NAME")],
    ids=["right", "a little off", "a word replaced"],
)
def test_offsets_say_which_of_two_like_phrases_is_meant(tmp_path, start, end, text):
    (tmp_path / "train").mkdir()
    (tmp_path / "train" / "0B.txt").write_text(TEXT)
    found = read(tmp_path, COLUMNS, ["0B", start, end, text, "Position"])
    assert found == ("0B", [(0, "Other"), (34, "Position")])


def test_the_publishers_table_holds_its_essays(tmp_path):
    header = ["essay_id", "essay_id_comp", *COLUMNS[1:], "full_text"]
    rows = [
        ["5.4E+12", "0B", 13, 31, "The river is dirty.", "Claim", TEXT],
        ["5.4E+12", "0B", 0, 12, "We must act. ", "Position", TEXT],
        ["5.4E+12", "0B", 32, 33, "\n\n", "Unannotated", TEXT],
    ]
    assert read(tmp_path, header, *rows) == ("0B", [(0, "Position"), (13, "Claim"), (34, "Other")])
