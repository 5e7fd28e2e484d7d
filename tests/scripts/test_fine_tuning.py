"""The curve of fine-tuning, on the starter corpus."""

import spacy
import srsly
from support import STARTER

from scripts.experiments.fine_tuning import SCHEMES, fine_tuning_curve, relabelled
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.files.docbins import save_docs


def test_a_scheme_splits_labels_by_words_and_by_place(tmp_path):
    text = "Parks cool us.\nThey are cheap. I saw one. It is known."
    spans = [[0, 14, "Claim"], [15, 30, "Claim"], [31, 41, "Evidence"], [42, 54, "Evidence"]]
    srsly.write_jsonl(tmp_path / "a.jsonl", [{"text": text, "label": spans}])
    docs = read_corpus(tmp_path / "a.jsonl", "offsets", spacy.blank("en"))
    (doc,) = relabelled(docs, SCHEMES["Split"])
    for key in ("elements", "elements_exact"):
        assert [x.label_ for x in doc.spans[key]] == ["Preview", "Reason", "Anecdote", "Support"]
    assert docs[0].spans["elements"][0].label_ == "Claim"


def test_the_curve_reaches_its_file_and_its_page(tmp_path):
    docs = read_corpus(STARTER / "en" / "train.jsonl", "disa", spacy.blank("en"))
    for split in ("train", "test"):
        save_docs(docs, tmp_path / f"{split}.spacy")
    page = tmp_path / "page.md"
    page.write_text("<!-- fine-tuning -->\n<!-- /fine-tuning -->")
    fine_tuning_curve(tmp_path, tmp_path / "curve.json", page, scored=4, size=[4], steps=1)
    results = srsly.read_json(tmp_path / "curve.json")
    assert results["Renamed 4"]["f"] > results["inputs"]["bundled"] - 0.1 > 0.3
    assert f"{results['Merged 4']['f']:.3f}" in page.read_text()
