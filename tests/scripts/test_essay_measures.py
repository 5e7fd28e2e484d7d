"""The scripts that prepare and measure the essay models."""

import pytest
import spacy
import srsly
from support import references

from scripts.experiments.essays.layouts import essay_layouts
from scripts.experiments.essays.position_rule import label_by_position
from spacy_discourse.files.docbins import save_docs

NLP = spacy.blank("en")


def test_the_position_rule():
    text = "A Title\n\n" + "\n\n".join("We walk home. " * count for count in (3, 3, 2))
    doc = label_by_position(NLP(text))
    assert [span.label_[:3] for span in doc.spans["elements"]] == (
        ["Oth", "Lea", "Lea", "Pos", "Cla", "Evi", "Evi", "Con", "Con"]
    )


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_bundled_labels_survive_other_layouts(lang, tmp_path):
    save_docs(references(spacy.blank(lang)), tmp_path / "essays.spacy")
    essay_layouts(lang, tmp_path / "essays.spacy", tmp_path / "scores.json")
    rows = srsly.read_json(tmp_path / "scores.json")
    for layout in ("CR LF", "tabs", "with a header", "with a bibliography"):
        assert rows[layout]["same label"] == 1
    assert 0 < rows["all line breaks removed"]["macro-F1"] <= 1
