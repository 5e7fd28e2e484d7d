"""cases/format-1.zip holds tiny pipelines, a DocBin and the configs of release 0.1.0.

That release made them, and wrote its own results to `expected.json`.
"""

import zipfile

import pytest
import spacy
import srsly
from spacy.tokens import DocBin
from spacy.util import load_config, load_model_from_config
from support import KEYS, ROOT, TEXTS, examples_of, fit, references, result

PIPELINES = ["edus", "elements", "article", "edus_transformer", "elements_transformer"]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-1")
    zipfile.ZipFile(ROOT / "tests" / "cases" / "format-1.zip").extractall(folder)
    return folder


def load(folder, **options):
    if "transformer" in folder.name:
        pytest.importorskip("spacy_transformers")
    return spacy.load(folder, exclude=["tokenizer"], **options)


@pytest.mark.parametrize("name", PIPELINES)
def test_a_pipeline_gives_the_same_labels_and_saves_again(name, stored, tmp_path):
    expected, nlp = srsly.read_json(stored / "expected.json")[name], load(stored / name)
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        units, scores = result(pipeline(TEXTS[nlp.lang]), KEYS[nlp.lang])
        assert list(map(list, units)) == expected["units"]
        assert scores[::7] == pytest.approx(expected["scores"], abs=1e-4)


def test_a_tuned_encoder_still_runs_in_eight_bits(stored):
    setting = {"components.discourse_elements.model.tok2vec.precision": "int8"}
    exact, rounded = (
        result(load(stored / "elements_transformer", config=config)(TEXTS["en"]), "elements")
        for config in ({}, setting)
    )
    assert rounded[1] != exact[1] == pytest.approx(rounded[1], abs=0.05)


@pytest.mark.parametrize("name", ["edus", "elements", "elements_article", "edus_transformer"])
def test_a_config_still_trains(name, stored, request):
    overrides = {}
    if "transformer" in name:
        encoder = str(request.getfixturevalue("encoder"))
        overrides = {"vars.encoder": encoder, "vars.layers": 2, "vars.frozen": 1}
    config = load_config(stored / "configs" / f"{name}.cfg", overrides)
    nlp = load_model_from_config(config, auto_fill=True)
    docs = references(nlp)[:1]
    first = sum(fit(nlp, docs, 0).update(examples_of(nlp, docs), sgd=False).values())
    assert sum(fit(nlp, docs, 8, rate=0.002).update(examples_of(nlp, docs)).values()) < first


@pytest.mark.parametrize("name", ["edus", "elements"])
def test_a_config_still_starts_from_the_bundled_weights(name, stored):
    config = load_config(stored / "configs" / f"{name}.cfg", {"paths.start_from": "bundled"})
    nlp = load_model_from_config(config, auto_fill=True)
    fit(nlp, references(nlp), 0)
    assert len(result(nlp(TEXTS[nlp.lang]), name)[0]) > 10


def test_a_docbin_opens_whole(stored):
    prose, essay = DocBin().from_disk(stored / "docs.spacy").get_docs(spacy.Vocab())
    assert srsly.read_json(stored / "expected.json")["docs"] == {
        "depths": [edu._.edu_depth for edu in prose.spans["edus"]],
        "elements": [sent._.element for sent in essay.sents],
        "runs": [[run.start_char, run.end_char, run.label_] for run in essay._.element_runs],
    }
