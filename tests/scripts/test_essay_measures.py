"""The scripts that prepare and measure the essay models."""

import pytest
import spacy
import srsly
from support import references, spans

from scripts.data.extra_essays import read_extra_essays
from scripts.experiments.essays.layouts import essay_layouts
from scripts.experiments.essays.position_rule import label_by_position
from spacy_discourse.files.docbins import save_docs
from spacy_discourse.files.sources import CorpusError

NLP = spacy.blank("en")


def test_the_position_rule():
    text = "A Title\n\n" + "\n\n".join("We walk home. " * count for count in (3, 3, 2))
    doc = label_by_position(NLP(text))
    assert [span.label_[:3] for span in doc.spans["elements"]] == (
        ["Oth", "Lea", "Lea", "Pos", "Cla", "Evi", "Evi", "Con", "Con"]
    )


def test_extra_labels_join_their_text_or_say_why_not(tmp_path):
    labels, texts = tmp_path / "labels.jsonl", tmp_path / "texts.jsonl.gz"
    srsly.write_jsonl(labels, [{"id": x, "length": 18, "spans": "0P 6C"} for x in "ab"])
    srsly.write_gzip_jsonl(texts, [{"id": "a", "text": "Walk. It is free.\n"}])
    (doc,) = read_extra_essays(labels, texts, NLP)
    found = [(span.text, span.label_) for span in spans(doc, "elements")]
    assert found == [("Walk.", "Position"), ("It is free.", "Claim")]
    srsly.write_gzip_jsonl(texts, [{"id": "b", "text": "Walk."}])
    with pytest.raises(CorpusError, match="line 2.*another length"):
        list(read_extra_essays(labels, texts, NLP))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_bundled_labels_survive_other_layouts(lang, tmp_path):
    save_docs(references(spacy.blank(lang)), tmp_path / "essays.spacy")
    essay_layouts(lang, tmp_path / "essays.spacy", tmp_path / "scores.json")
    rows = srsly.read_json(tmp_path / "scores.json")
    for layout in ("CR LF", "tabs", "with a header", "with a bibliography"):
        assert rows[layout]["same label"] == 1
    assert 0 < rows["all line breaks removed"]["macro-F1"] <= 1
