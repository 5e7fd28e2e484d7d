"""The scripts that prepare and measure the essay models."""

import pytest
import spacy
import srsly
from support import STARTER, cli, examples_of, fit, references, tiny_pipeline

from scripts.data import prepare_essays
from scripts.experiments.essays.layouts import essay_layouts
from scripts.experiments.essays.not_the_essay import not_the_essay
from scripts.experiments.essays.position_rule import label_by_position
from scripts.train.fit_screens import fit_screens
from spacy_discourse.annotations import element_runs
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.files.docbins import load_docs, save_docs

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


def test_screens_are_fitted_and_measured(tmp_path):
    nlp, corpus = tiny_pipeline("zh"), tmp_path / "zh"
    essays = read_corpus(STARTER / "zh" / "train.jsonl", "disa", nlp)
    fit(nlp, essays, 1).to_disk(tmp_path / "model")
    for split in ("train", "dev", "test"):
        save_docs(essays, corpus / f"{split}.spacy")
    fit_screens("zh", corpus, [tmp_path / "model"])
    not_the_essay(str(tmp_path / "model"), corpus, tmp_path / "scores.json", limit=4)
    rows = srsly.read_json(tmp_path / "scores.json")
    assert rows["with an assignment"]["added text is Other"] > 0.5
    assert rows["with an assignment given as `prompt`"]["same label"] == 1
    assert rows["essays"]["warned: no argument"] == 0 < rows["story"]["warned: no argument"]


def test_evaluate_tables_presence_and_says_when_spans_are_not_sentences(tmp_path):
    nlp = fit(tiny_pipeline("en"), references(NLP), 1)
    nlp.get_pipe("discourse_elements").calibrate(examples_of(nlp, references(nlp)))
    nlp.to_disk(tmp_path / "model")
    whole = references(NLP)
    for doc in whole:
        doc.spans["elements"] = element_runs(doc)
    for docs, is_noted in ((references(NLP), False), (whole, True)):
        save_docs(docs, tmp_path / "essays.spacy")
        printed = cli("discourse", "evaluate", tmp_path / "model", tmp_path / "essays.spacy").output
        assert "right when sure" in printed
        assert ("are not sentences" in printed) == is_noted


def test_the_starter_stands_in_for_absent_corpora(tmp_path):
    prepare_essays.main(tmp_path / "nothing", tmp_path)
    for lang in ("en", "zh"):
        assert srsly.read_json(tmp_path / lang / "source.json")["starter"]
        assert load_docs(tmp_path / lang / "train.spacy", NLP.vocab)[0].spans["elements"]
