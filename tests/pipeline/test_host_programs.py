"""The same answer in anyone's program, whatever else it does."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from spacy.tokens import Span
from support import KEYS, TEXTS, bundled, examples_of, fit, references, result, tiny_pipeline

from spacy_discourse.annotations import units_of
from spacy_discourse.models import torch_layer
from spacy_discourse.pipeline.bundled import BUNDLED_FACTORIES, load_pipeline

every_language = pytest.mark.parametrize("lang", ["ar", "en", "zh"])


def labelled(nlp, text=None):
    units, scores = result(nlp(text or TEXTS[nlp.lang]), KEYS[nlp.lang])
    return units, pytest.approx(scores, abs=1e-4)


@every_language
def test_threads_share_a_pipeline_from_its_first_call(lang):
    nlp, (units, scores) = load_pipeline(lang), labelled(bundled(lang))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            docs = list(pool.map(nlp, [TEXTS[lang]] * 40))
    finally:
        sys.setswitchinterval(interval)
    assert all(result(doc, KEYS[lang]) == (units, scores) for doc in docs)


@every_language
def test_torchs_default_type_changes_nothing(lang):
    expected = labelled(bundled(lang))
    torch.set_default_dtype(torch.float64)
    try:
        assert result(load_pipeline(lang)(TEXTS[lang]), KEYS[lang]) == expected
        nlp = tiny_pipeline(lang)
        assert result(fit(nlp, references(nlp), 1)(TEXTS[lang]), KEYS[lang])[0]
    finally:
        torch.set_default_dtype(torch.float32)


@every_language
def test_the_compact_models_stay_off_apples_gpus(lang, monkeypatch):
    expected = labelled(bundled(lang))
    monkeypatch.setattr(torch_layer, "get_torch_default_device", lambda: torch.device("mps"))
    assert result(load_pipeline(lang)(TEXTS[lang]), KEYS[lang]) == expected


def test_a_programs_own_extension_stays():
    program = """
import spacy
from spacy.tokens import Span
Span.set_extension("element", default="mine")
nlp = spacy.blank("en")
print(nlp("A word")[:]._.element)
nlp.add_pipe("discourse_elements")
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.strip() == "mine"
    assert "needs Span._.element" in run.stderr


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_the_extensions_follow_merged_entities(lang):
    def read(doc):
        if lang == "en":
            runs = [(run.text, run.label_) for run in doc._.element_runs]
            return runs, [(sent._.element, sent._.element_scores) for sent in doc.sents]
        # The first call mends the group, for whoever reads it next.
        assert doc[:1]._.edu_depth == 0
        edus = doc.spans["edus"]
        return [(x._.edu_depth, x._.edu_score, [y.text for y in x._.edu_parts]) for x in edus]

    doc = bundled(lang)(TEXTS[lang])
    expected, size = read(doc), len(doc)
    units = doc._.element_runs if lang == "en" else [x._.edu_parts[0] for x in doc.spans["edus"]]
    doc.ents = [Span(doc, x.start, x.start + 2, "NAME") for x in units if len(x) > 2]
    doc = spacy.blank(lang).add_pipe("merge_entities")(doc)
    assert len(doc) < size - 3
    assert read(doc) == expected


def test_a_token_merged_across_an_edge_goes_to_the_earlier_element():
    doc = spacy.blank("en")("a b c d e")
    doc.spans["elements"] = [Span(doc, 0, 2, "X"), Span(doc, 2, 3, "Y"), Span(doc, 3, 5, "Z")]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:4])
    assert units_of(doc._.element_runs) == [(0, 7, "X"), (8, 9, "Z")]


@pytest.mark.parametrize(
    "lang, model", [("en", {"dropout": 0.1 + 0.2}), ("ar", {"tok2vec": {"dropout": 0.45}})]
)
def test_weights_fit_by_shape_whatever_the_dropout(lang, model, tmp_path):
    bundled(lang).to_disk(tmp_path)
    for source in ("bundled", str(tmp_path)):
        nlp = spacy.blank(lang)
        pipe = nlp.add_pipe(BUNDLED_FACTORIES[lang], config={"model": model})
        pipe.initialize(lambda nlp=nlp: examples_of(nlp, references(nlp)), start_from=source)
        assert result(nlp(TEXTS[lang]), KEYS[lang]) == labelled(bundled(lang))
    modules = (torch_layer.module_of(x) for x in pipe.model.walk() if x.shims)
    rates = {x.p for module in modules for x in module.modules() if isinstance(x, torch.nn.Dropout)}
    assert rates & {0.1 + 0.2, 0.45}


def test_a_saved_pipeline_carries_its_weights_licence_and_card(tmp_path):
    load_pipeline("en").to_disk(tmp_path / "first")
    spacy.load(tmp_path / "first").to_disk(tmp_path / "second")
    assert spacy.load(tmp_path / "second").meta["license"] == "CC BY-NC-SA 4.0"
    assert "PERSUADE" in (tmp_path / "second/discourse_elements/README.md").read_text("utf-8")
    for nlp in (load_pipeline("en"), spacy.load(tmp_path / "first")):
        assert fit(nlp, references(nlp), 0).meta["license"] == ""


@pytest.mark.parametrize("name", ["model", "cfg.json"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_truncated_file_is_named(name, share, tmp_path):
    bundled("zh").to_disk(tmp_path)
    file = tmp_path / "discourse_elements" / name
    file.write_bytes(file.read_bytes()[: int(share * file.stat().st_size)])
    with pytest.raises(ValueError, match=rf"discourse_elements.{name}: .* save the pipeline again"):
        spacy.load(tmp_path)
