"""What both trainable components promise."""

import pickle
import shutil

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from support import (
    KEYS,
    SPACY_TOK2VEC,
    TEXTS,
    bundled,
    examples_of,
    fit,
    references,
    result,
    spans,
    tiny_pipeline,
)

from spacy_discourse.annotations import units_of
from spacy_discourse.pipeline import weighted_pipe
from spacy_discourse.pipeline.bundled import BUNDLED_FACTORIES, load_pipeline
from spacy_discourse.pipeline.weighted_pipe import MissingWeightsError

every_language = pytest.mark.parametrize("lang", ["ar", "en", "zh"])
both_components = pytest.mark.parametrize("lang", ["ar", "en"])


def assert_same(one, other, key):
    (units, scores), (other_units, other_scores) = result(one, key), result(other, key)
    assert units == other_units != []
    assert scores == pytest.approx(other_scores, abs=1e-4)


def assert_learned(nlp, gold):
    key = KEYS[nlp.lang]
    for doc in gold:
        assert set(units_of(doc.spans[key])) <= set(units_of(spans(nlp(doc.text), key)))


@every_language
def test_overfits_saves_and_loads(lang, tmp_path):
    nlp = tiny_pipeline(lang)
    gold = references(nlp)
    assert_learned(fit(nlp, gold, 50), gold)
    nlp.to_disk(tmp_path)
    from_bytes = tiny_pipeline(lang).from_bytes(nlp.to_bytes())
    for loaded in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert_same(nlp(TEXTS[lang]), loaded(TEXTS[lang]), KEYS[lang])
    assert nlp.evaluate(examples_of(nlp, gold))[f"spans_{KEYS[lang]}_f"] == 1.0


@both_components
@pytest.mark.parametrize("listens", [False, True])
def test_learns_on_spacys_own_tok2vec(lang, listens):
    nlp, tok2vec = spacy.blank(lang), SPACY_TOK2VEC
    if listens:
        nlp.add_pipe("tok2vec", config={"model": tok2vec})
        tok2vec = {"@architectures": "spacy.Tok2VecListener.v1", "width": 32, "upstream": "*"}
    nlp.add_pipe(BUNDLED_FACTORIES[lang], config={"model": {"tok2vec": tok2vec}})
    gold = references(nlp)[:1]
    assert_learned(fit(nlp, gold, 45, rate=0.005), gold)
    blank, real, _ = nlp.pipe(["", gold[0].text, " \n"])
    assert len(blank.spans[KEYS[lang]]) == 0
    assert_same(real, nlp(gold[0].text), KEYS[lang])


@every_language
def test_alone_equals_batched(lang):
    text, nlp = TEXTS[lang], bundled(lang)
    texts = [text[:30], text, "", text[100:400], text * 3]
    for own, doc in zip(texts, nlp.pipe(texts), strict=True):
        assert doc.text == own
        if own:
            assert_same(doc, nlp(own), KEYS[lang])


@every_language
@pytest.mark.parametrize("text", ["", " ", "\r\n \r\n", "\u00a0\u2028\u3000\t\x85"])
def test_blank_text_gives_empty_groups(lang, text):
    doc = bundled(lang)(text)
    assert doc.text == text
    assert len(doc.spans[KEYS[lang]]) == len(doc.spans["paragraphs"]) == 0


@both_components
def test_a_default_docbin_keeps_everything(lang):
    doc = bundled(lang)(TEXTS[lang])
    (restored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.Vocab())
    assert_same(doc, restored, KEYS[lang])

    def read(doc):
        if lang == "ar":
            return [(edu._.edu_depth, edu._.edu_score) for edu in doc.spans["edus"]]
        return [(sent._.element, sent._.element_scores) for sent in doc.sents]

    assert read(restored) == read(doc)


@both_components
def test_can_be_sourced(lang):
    source = tiny_pipeline(lang)
    fit(source, references(source), 2)
    nlp = spacy.blank(lang)
    nlp.add_pipe(BUNDLED_FACTORIES[lang], name="renamed", source=source)
    assert_same(nlp(TEXTS[lang]), source(TEXTS[lang]), KEYS[lang])


@both_components
def test_a_saved_pipeline_has_its_own_weights_and_takes_overrides(lang, tmp_path, monkeypatch):
    expected = bundled(lang)(TEXTS[lang])
    load_pipeline(lang).to_disk(tmp_path)
    monkeypatch.setattr(weighted_pipe, "PRETRAINED", tmp_path / "absent")
    nlp = spacy.load(tmp_path, config={f"components.{BUNDLED_FACTORIES[lang]}.spans_key": "mine"})
    doc = nlp(TEXTS[lang])
    assert KEYS[lang] not in doc.spans
    assert units_of(doc.spans["mine"]) == units_of(expected.spans[KEYS[lang]])


def test_a_saved_pipeline_never_falls_back_on_bundled_weights(tmp_path):
    load_pipeline("en").to_disk(tmp_path)
    shutil.rmtree(tmp_path / "discourse_elements")
    with pytest.raises((ValueError, OSError), match="discourse_elements"):
        spacy.load(tmp_path)


def test_a_later_format_is_refused(tmp_path):
    load_pipeline("en").to_disk(tmp_path)
    path = tmp_path / "discourse_elements" / "cfg.json"
    srsly.write_json(path, {**srsly.read_json(path), "format_version": 99})
    with pytest.raises(ValueError, match="Upgrade"):
        spacy.load(tmp_path)


@pytest.mark.parametrize(
    "lang, factory, config",
    [
        ("xx", "edu_segmenter", {}),
        ("xx", "discourse_elements", {}),
        ("en", "discourse_elements", {"model": {"element_encoder": {"width": 8}}}),
        ("ar", "arabic_edu_segmenter", {"model": {"tok2vec": {"depth": 1}}}),
    ],
)
def test_no_weights_is_an_error(lang, factory, config):
    nlp = spacy.blank(lang)
    nlp.add_pipe(factory, config=config)
    with pytest.raises(MissingWeightsError, match="spacy train"):
        nlp("Some text.")


@both_components
def test_training_starts_afresh_but_a_bare_initialize_keeps_the_weights(lang):
    expected, nlp = result(bundled(lang)(TEXTS[lang]), KEYS[lang]), load_pipeline(lang)
    nlp.initialize()
    assert result(nlp(TEXTS[lang]), KEYS[lang]) == expected
    nlp.initialize(lambda: examples_of(nlp, references(nlp)))
    assert result(nlp(TEXTS[lang]), KEYS[lang])[0] != expected[0]


def test_elements_keep_a_parsers_sentences():
    nlp = spacy.blank("en")
    nlp.add_pipe("parser", config={"model": {"tok2vec": SPACY_TOK2VEC}})
    tree = Doc(nlp.vocab, ["We", "agree"], heads=[1, 1], deps=["nsubj", "ROOT"])
    nlp.initialize(lambda: [Example(nlp.make_doc(tree.text), tree)])
    text = "Is it fair?No it is not. We agree.\n\nIt hurts us."
    before = [(sent.text, [token.head.i for token in sent]) for sent in nlp(text).sents]
    nlp.add_pipe("discourse_elements")
    doc = nlp(text)
    assert [(sent.text, [token.head.i for token in sent]) for sent in doc.sents] == before
    assert all((sent._.element is None) == sent.text.isspace() for sent in doc.sents)


def test_the_segmenter_splits_a_token_and_keeps_what_ran_before():
    nlp = bundled("ar")
    words = ["وصل", "القطار.ثم", "نزل", "سالم", "."]
    doc = Doc(
        nlp.vocab,
        words,
        [True, True, True, False, False],
        heads=[0, 0, 2, 2, 2],
        deps=["ROOT", "nsubj", "ROOT", "nsubj", "punct"],
        tags=["V", "N", "V", "N", "P"],
        ents=["O", "O", "O", "B-PER", "O"],
    )
    doc.spans["names"] = [doc[3:4]]
    doc = nlp(doc)
    assert [edu.text for edu in doc.spans["edus"]] == ["وصل القطار.", "ثم نزل سالم."]
    (name,) = doc.ents
    assert (name.text, name.label_, name[0].tag_, name[0].head.text) == ("سالم", "PER", "N", "نزل")
    assert [span.text for span in doc.spans["names"]] == ["سالم"]
    assert [sent[0].text for sent in doc.sents] == ["وصل", "نزل"]
