from string import ascii_lowercase

import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.util import load_config, load_model_from_config
from support import ROOT, TEXTS, assert_well_nested, examples_of, fit, references, result

from spacy_discourse.corpora.brackets import doc_to_brackets
from spacy_discourse.models.transformer.split_encoder import SplitEncoder
from spacy_discourse.models.transformer.wrappers import make_character_windows


@given(st.lists(st.integers(1, 45), max_size=60))
def test_windows_cover_every_word_and_keep_their_size(sizes):
    doc = Doc(spacy.Vocab(), ["x" * size for size in sizes])
    (windows,) = make_character_windows(100, 20)([doc])
    assert {token.i for window in windows for token in window} == set(range(len(doc)))
    assert all(len(window.text) <= 100 for window in windows)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """A random two-layer BERT with a piece for each letter, which fills windows fastest."""
    pytest.importorskip("spacy_transformers")
    import transformers

    folder = tmp_path_factory.mktemp("encoder")
    letters = [*map(chr, range(0x621, 0x64B)), *ascii_lowercase, *".،()"]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{x}" for x in letters)]
    (folder / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.BertConfig(vocab_size=len(pieces), num_hidden_layers=2, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def trained(encoder):
    overrides = {"vars.encoder": str(encoder), "vars.layers": 1, "vars.frozen": 0}
    config = load_config(ROOT / "configs" / "edus_transformer.cfg", overrides)
    nlp = load_model_from_config(config, auto_fill=True)
    return fit(nlp, references(nlp)[:1], 60)


def test_the_shipped_config_learns_and_reloads(trained, tmp_path):
    gold = references(trained)[0]
    assert doc_to_brackets(trained(gold.text)) == doc_to_brackets(gold)
    trained.to_disk(tmp_path)
    blank, doc = spacy.load(tmp_path).pipe(["", TEXTS["ar"]], batch_size=2)
    (units, scores), expected = result(doc, "edus"), result(trained(TEXTS["ar"]), "edus")
    assert units == expected[0]
    assert scores == pytest.approx(expected[1], abs=1e-4)
    assert len(blank.spans["edus"]) == 0


def test_no_word_of_a_long_paragraph_is_lost(trained):
    text = " ".join(TEXTS["ar"].split() * 4)
    tok2vec = trained.get_pipe("segmenter").model.get_ref("tok2vec")
    (vectors,) = tok2vec.predict([trained.make_doc(text)])
    assert len(text) > 2000
    assert abs(vectors).sum(axis=1).min() > 0
    assert_well_nested(trained(text))


def test_the_split_encoder_equals_the_whole_one(encoder):
    import transformers

    model = transformers.AutoModel.from_pretrained(encoder).eval()
    pieces, mask = torch.randint(5, 50, (3, 9)), torch.arange(9) < torch.tensor([[9], [2], [5]])
    with torch.no_grad():
        expected = model(pieces, mask).last_hidden_state[mask]
        found = SplitEncoder(model, 1, None)(pieces, mask).last_hidden_state[mask]
    assert found == pytest.approx(expected, abs=1e-5)


def test_the_essay_config_learns_above_cached_layers(encoder, tmp_path):
    cache = tmp_path / "cache"
    sizes = {"vars.layers": 2, "vars.frozen": 1, "vars.window": 500}
    overrides = {"vars.encoder": str(encoder), "paths.cache": str(cache), **sizes}
    config = load_config(ROOT / "configs" / "elements_transformer.cfg", overrides)
    nlp = load_model_from_config(config, auto_fill=True)
    gold = references(nlp)[:1]
    scores = fit(nlp, gold, 25, rate=0.003).evaluate(examples_of(nlp, gold))
    assert scores["spans_elements_accuracy"] > 0.8
    kept = set(cache.rglob("*.npy"))
    nlp.to_disk(tmp_path / "saved")
    assert result(spacy.load(tmp_path / "saved")(TEXTS["en"]), "elements")[0]
    assert kept and set(cache.rglob("*.npy")) == kept
