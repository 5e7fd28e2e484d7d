"""Other labels for the bundled essay models, before any training."""

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, bundled, examples_of, references, tiny_pipeline

from scripts.experiments.fine_tuning import relabelled
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.training.finishing import calibrate_gently, calibration_of, trained_pipe
from spacy_discourse.training.label_transfer import adopt_labels, match_labels
from spacy_discourse.training.own_data import labels_in


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    lines = (ROOT / "assets/essays/written-en.jsonl").read_text("utf-8").split("\n")
    path = tmp_path_factory.mktemp("essays") / "essays.jsonl"
    path.write_text("\n".join(lines[:200:5]), "utf-8")
    return [doc.text for doc in read_corpus(path, "disa", bundled("en"))]


def labelled(nlp, texts, scheme):
    """The model's own elements in another scheme, so that the right answer is known."""
    return relabelled(list(nlp.pipe(texts)), scheme)


def adopt(texts, scheme):
    """Learns from three quarters. Returns the sources, and the rest's wanted and found labels."""
    nlp = load_pipeline("en")
    docs, cut = labelled(nlp, texts, scheme), len(texts) * 3 // 4
    sources = adopt_labels(trained_pipe(nlp), examples_of(nlp, docs[:cut]), labels_in(docs[:cut]))
    pairs = [
        (wanted.label_, found.label_)
        for doc, again in zip(docs[cut:], nlp.pipe(texts[cut:]), strict=True)
        for wanted, found in zip(doc.spans["elements"], again.spans["elements"], strict=True)
    ]
    return sources, *numpy.array(pairs).T


def test_renamed_labels_lose_nothing(texts):
    sources, wanted, found = adopt(texts, lambda x: x.label_[::-1].replace("rehtO", "Other"))
    assert all(old[0] in (new[::-1], "Other") for new, old in sources.items())
    assert len(sources) >= 7 and (wanted == found).mean() > 0.97


def test_merged_labels(texts):
    framing = ("Lead", "Concluding Statement")
    sources, wanted, found = adopt(texts, lambda x: "Frame" if x.label_ in framing else x.label_)
    assert set(sources["Frame"]) == set(framing) and sources["Claim"] == ["Claim"]
    assert (found[wanted == "Frame"] == "Frame").mean() > 0.85
    assert (wanted == found).mean() > 0.9


def test_split_labels_are_told_apart(texts):
    def scheme(span):
        is_late = span.label_ == "Evidence" and span.start + span.end > len(span.doc)
        return "Late" if is_late else span.label_

    sources, wanted, found = adopt(texts, scheme)
    assert sources["Late"] == sources["Evidence"] == ["Evidence"]
    # By chance, the two would add up to 1 at most.
    assert sum((found[wanted == x] == x).mean() for x in ("Late", "Evidence")) > 1.2


def test_a_bundled_label_is_dropped_only_if_many_essays_lack_it(texts):
    nlp = load_pipeline("en")
    pipe, labels = trained_pipe(nlp), trained_pipe(nlp).labels
    docs = labelled(nlp, texts[:12], lambda x: x.label_.replace("Position", "Claim"))
    weights = pipe.model.to_bytes()
    adopt_labels(pipe, examples_of(nlp, docs[:2]), labels_in(docs[:2]))
    assert pipe.labels == labels and pipe.model.to_bytes() == weights
    adopt_labels(pipe, examples_of(nlp, docs), labels_in(docs))
    assert set(labels) - set(pipe.labels) == {"Position"}


def test_calibration_follows_the_labels_and_an_unfit_screen_goes(texts):
    nlp = load_pipeline("en")
    pipe = trained_pipe(nlp)
    docs = labelled(nlp, texts[:8], lambda x: x.label_.replace("Position", "Thesis"))
    pipe.cfg.update(
        decoder={"weakest": {"Position": 0.4}},
        presence={"Position": [1.0] * 6},
        screens={"argument": {"": 5.0}},
    )
    adopt_labels(pipe, examples_of(nlp, docs), labels_in(docs))
    assert pipe.cfg["decoder"]["weakest"]["Thesis"] == pytest.approx(0.4, abs=0.05)
    assert pipe.cfg["presence"] == {"Thesis": [1.0] * 6} and pipe.cfg["screens"] == {}


def test_a_label_of_titles_alone_is_named(texts):
    nlp = load_pipeline("en")
    titled = [f"A Title\n\n{text}" for text in texts[:2]]
    docs = labelled(nlp, titled, lambda x: x.label_ if x.start else "Title")
    with pytest.warns(UserWarning, match="'Title' is in the body of no essay"):
        adopt_labels(trained_pipe(nlp), examples_of(nlp, docs), labels_in(docs))
    assert all(span.label_ != "Title" for span in nlp(texts[3])._.element_runs)


@given(st.permutations(range(5)), st.integers(0, 99))
def test_a_models_errors_are_not_taken_for_kinship(order, seed):
    random = numpy.random.default_rng(seed)
    probabilities = random.dirichlet([1.5, 0.5, 0.3, 0.2, 0.1], 4000)
    gold = random.multinomial(1, probabilities)
    flows = match_labels(probabilities, gold[:, order], [*"abcde"], [*"vwxyz"])
    assert ((flows > 0) == numpy.eye(5)[:, order]).all()


def test_a_small_dev_set_moves_the_calibration_a_little():
    nlp = tiny_pipeline("en")
    dev, pipe = examples_of(nlp, references(nlp)), trained_pipe(nlp)
    nlp.initialize(lambda: dev)
    earlier = calibration_of(pipe)
    fitted = pipe.calibrate(dev)
    moves = []
    for copies in (0, 1, 30):
        calibrate_gently(pipe, dev * copies, earlier)
        moves.append((pipe.cfg["temperature"] - 1) / (fitted - 1))
    assert moves[0] == 0 < moves[1] < 0.15 and 0.5 < moves[2] < 1
