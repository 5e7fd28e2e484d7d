"""The benchmark's parts. Nothing here is timed against a limit."""

import os
import shutil

import pytest
import spacy
import srsly
from support import NESTED, ROOT, TEXTS, edu_doc
from thinc.api import use_ops

from scripts.experiments.speed import corpus_runs
from scripts.experiments.speed.accuracy import headline, recorded_accuracy, score
from scripts.experiments.speed.baselines import train_baseline
from scripts.experiments.speed.page import write_page
from scripts.experiments.speed.systems import SPANCAT, TAGGER
from spacy_discourse.annotations import Unit
from spacy_discourse.files.docbins import save_docs
from spacy_discourse.files.sources import CorpusError
from spacy_discourse.layout.essays import set_sentences
from spacy_discourse.layout.tokens import make_reference


def test_the_page_shows_the_committed_measurements(tmp_path):
    page = shutil.copy(ROOT / "docs" / "speed.md", tmp_path / "speed.md")
    write_page(ROOT / "results" / "speed", page)
    assert page.read_text("utf-8") == (ROOT / "docs" / "speed.md").read_text("utf-8")
    page.write_text("No places for tables.")
    with pytest.raises(CorpusError, match="Add the lines"):
        write_page(ROOT / "results" / "speed", page)


@pytest.mark.parametrize("lang, factory", [("ar", TAGGER), ("en", TAGGER), ("en", SPANCAT)])
def test_a_baseline_learns_the_spans_that_are_scored(lang, factory, tmp_path):
    nlp = spacy.blank(lang)
    if lang == "ar":
        doc = edu_doc(nlp, NESTED[2])
    else:
        units = [Unit(0, 9, "Position"), Unit(10, 23, "Claim")]
        doc = make_reference(nlp, "Ban cars. They pollute.", {"elements": units})
        set_sentences(doc, [unit[:2] for unit in units])
    save_docs([doc], tmp_path / "train.spacy")
    with use_ops("numpy"):
        trained = train_baseline(lang, factory, tmp_path, steps=20, seed=0, batch_tokens=10)
    assert headline(score(trained, tmp_path / "train.spacy")) == 1.0


def test_scores_older_than_their_pipeline_are_not_shown(tmp_path):
    scores = tmp_path / "scores.json"
    (tmp_path / "config.cfg").touch()
    srsly.write_json(scores, {"EDUs": {"boundary": {"F1": 0.25}}})
    assert recorded_accuracy(tmp_path, scores) == 0.25
    os.utime(scores, (0, 0))
    assert recorded_accuracy(tmp_path, scores) is None


def test_the_memory_run_reaches_every_checkpoint():
    run = corpus_runs.measure_memory([TEXTS["en"]], 20)
    assert list(run["peak_mb"]) == [str(done) for done in range(2, 21, 2)]
