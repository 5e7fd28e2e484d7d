"""Adapters, on a tiny random encoder."""

import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import safetensors.torch
import spacy
import srsly
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import KEYS, TEXTS, adapter_on, assert_well_nested, fit, references, result

from spacy_discourse.corpora.brackets import doc_to_brackets
from spacy_discourse.models.transformer.int8 import Int8Linear
from spacy_discourse.models.transformer.layer import drop_encoders
from spacy_discourse.models.transformer.packed_rows import allow_packing, encode_packed
from spacy_discourse.models.transformer.running import with_modules
from spacy_discourse.models.transformer.windows import window_edges
from spacy_discourse.pipeline import weighted_pipe
from spacy_discourse.pipeline.bundled import BUNDLED_FACTORIES

SEGMENTER = "arabic_edu_segmenter"


def pipeline(encoder, lang="ar", **settings):
    nlp = spacy.blank(lang)
    config = {"model": {"tok2vec": adapter_on(encoder, **settings)}}
    nlp.add_pipe(BUNDLED_FACTORIES[lang], config=config)
    return nlp


@pytest.fixture(scope="module")
def trained(encoder):
    nlp = pipeline(encoder)
    return fit(nlp, references(nlp)[:1], 60)


@pytest.fixture
def bundle(trained, tmp_path, monkeypatch):
    """Stands the trained adapter, without its encoder, in for the bundled weights."""
    pipe = pickle.loads(pickle.dumps(trained.get_pipe(SEGMENTER)))
    drop_encoders(pipe.model)
    pipe.to_disk(tmp_path / "pretrained" / "edus_ar", exclude=["vocab"])
    monkeypatch.setattr(weighted_pipe, "PRETRAINED", tmp_path / "pretrained")
    return tmp_path / "pretrained" / "edus_ar"


def assert_same(one, other, key="edus"):
    (units, scores), expected = result(one, key), result(other, key)
    assert units == expected[0]
    assert scores == pytest.approx(expected[1], abs=1e-4)


@given(st.integers(0, 3000), st.integers(6, 510), st.integers(0, 200))
def test_windows_answer_for_each_piece_once(length, size, overlap):
    edges = window_edges(length, size, overlap)
    assert [x for _, first, last, _ in edges for x in range(first, last)] == list(range(length))
    assert all(0 <= a <= b < c <= d <= min(length, a + size) for a, b, c, d in edges)


def test_it_learns_and_leaves_the_encoder_alone(trained, encoder):
    gold = references(trained)[0]
    assert doc_to_brackets(trained(gold.text)) == doc_to_brackets(gold)
    holder = trained.get_pipe(SEGMENTER).model.get_ref("tok2vec").layers[1]
    public = safetensors.torch.load_file(encoder / "model.safetensors")
    assert all(torch.equal(x, public[name]) for name, x in holder.transformer.named_parameters())


def test_the_encoder_drops_out_only_in_training(trained):
    tok2vec, docs = trained.get_pipe(SEGMENTER).model.get_ref("tok2vec"), references(trained)[:1]

    def is_steady(is_train):
        (one,), (other,) = (tok2vec(docs, is_train)[0] for _ in range(2))
        return (one == other).all()

    assert not is_steady(is_train=True)
    assert is_steady(is_train=False)


def test_an_encoder_shallower_than_asked_loads_again(encoder, tmp_path):
    nlp = pipeline(encoder, layers=8)
    fit(nlp, references(nlp)[:1], 1).to_disk(tmp_path)
    assert_same(spacy.load(tmp_path)(TEXTS["ar"]), nlp(TEXTS["ar"]))


@pytest.mark.parametrize("kind", ["Bert", "Roberta", "XLMRoberta"])
def test_packed_windows_do_not_see_one_another(kind, encoder):
    import transformers

    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    config = getattr(transformers, f"{kind}Config")(
        vocab_size=50, num_hidden_layers=2, initializer_range=0.3, **sizes
    )
    plain = transformers.AutoModel.from_config(config).eval()
    packed = with_modules(plain, {})
    allow_packing(packed)
    windows = [torch.randint(2, 50, (x,)).tolist() for x in (3, 125, 500, 500, 97, 500, 500, 40)]
    for window, states in zip(windows, encode_packed(packed, windows), strict=True):
        alone = plain(torch.tensor([window])).last_hidden_state[0]
        assert torch.allclose(states, alone, atol=1e-3)


def test_essays_learn_through_the_same_layer(encoder):
    nlp = pipeline(encoder, "en")
    gold = references(nlp)[:1]
    doc = fit(nlp, gold, 30, rate=0.003)(gold[0].text)
    wanted = [span.label_ for span in gold[0].spans["elements"]]
    assert [span.label_ for span in doc.spans[KEYS["en"]]][-len(wanted) :] == wanted


def test_a_saved_pipeline_needs_no_encoder_elsewhere(bundle, trained, encoder, tmp_path):
    shutil.copytree(encoder, tmp_path / "copy")
    pipeline(tmp_path / "copy").to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "copy")
    assert_same(spacy.load(tmp_path / "saved")(TEXTS["ar"]), trained(TEXTS["ar"]))
    own = (tmp_path / "saved" / SEGMENTER / "model").stat().st_size
    assert own > (bundle / "model").stat().st_size + 100_000


@pytest.mark.parametrize("precision", ["float32", "int8"])
def test_alone_in_a_batch_and_in_threads(precision, bundle, encoder):
    texts = [TEXTS["ar"], "", " \n", TEXTS["ar"][:40], " ".join(TEXTS["ar"].split() * 3), "\u200f"]
    nlp = pipeline(encoder, precision=precision)
    with ThreadPoolExecutor(4) as pool:
        threaded = list(pool.map(nlp, texts * 2))
    torch.set_num_threads(2)
    try:
        batched = list(pickle.loads(pickle.dumps(nlp)).pipe(texts * 2))
    finally:
        torch.set_num_threads(1)
    for text, *docs in zip(texts * 2, threaded, batched, strict=True):
        alone = nlp(text)
        assert_well_nested(alone)
        for doc in docs:
            assert_same(doc, alone)


def test_no_word_of_a_long_paragraph_is_lost(trained):
    text = " ".join(TEXTS["ar"].split() * 4)
    tok2vec = trained.get_pipe(SEGMENTER).model.get_ref("tok2vec")
    (vectors,) = tok2vec.predict([trained.make_doc(text)])
    assert len(text) > 2000
    assert abs(vectors).sum(axis=1).min() > 0


def test_another_encoder_is_refused(bundle, encoder, tmp_path):
    shutil.copytree(encoder, tmp_path / "other")
    weights = safetensors.torch.load_file(encoder / "model.safetensors")
    weights["encoder.layer.0.output.dense.weight"][3, 5] += 0.01
    safetensors.torch.save_file(weights, tmp_path / "other" / "model.safetensors")
    nlp = pipeline(tmp_path / "other")
    for _ in range(2):
        with pytest.raises(ValueError, match="other weights"):
            nlp(TEXTS["ar"])


def test_without_a_network_the_remedy_is_named(bundle, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(OSError, match="Connect to the network once"):
        pipeline("nobody/absent")(TEXTS["ar"])


def test_an_encoders_own_code_is_not_run(bundle, encoder, tmp_path):
    folder = shutil.copytree(encoder, tmp_path / "custom")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    classes = {"AutoConfig": "own.Config", "AutoModel": "own.Model"}
    srsly.write_json(folder / "config.json", {"model_type": "own", "auto_map": classes})
    with pytest.raises(OSError, match="no encoder can be read"):
        pipeline(folder)(TEXTS["ar"])
    assert not (tmp_path / "ran").exists()


def test_eight_bits_round_a_little(bundle, encoder):
    def vectors(precision):
        nlp = pipeline(encoder, precision=precision)
        doc = nlp(TEXTS["ar"][:60])
        return nlp.get_pipe(SEGMENTER).model.get_ref("tok2vec").predict([doc])[0]

    exact = vectors("float32")
    assert 0 < (vectors("int8") - exact).std() < 0.1 * exact.std()


def test_eight_bits_survive_one_huge_channel(encoder):
    linear, inputs = torch.nn.Linear(256, 256), torch.randn(2, 20, 256)
    inputs[..., 0] *= 100
    linear.weight.data[:, 0] /= 100
    with torch.no_grad():
        error = Int8Linear(linear, inputs.abs().amax(dim=(0, 1)))(inputs) - linear(inputs)
        assert error.std() < 0.05 * linear(inputs).std()
