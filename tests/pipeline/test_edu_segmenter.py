import random
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from support import (
    NESTED,
    TEXTS,
    TINY_SEGMENTER,
    adapter_on,
    assert_well_nested,
    bundled,
    cases,
    edu_doc,
    examples_of,
    fit,
    result,
)
from thinc.api import Adam

from spacy_discourse.annotations import Unit, find_interruptions
from spacy_discourse.arabic.words import read_words
from spacy_discourse.corpora.brackets import doc_to_brackets, format_brackets, parse_brackets
from spacy_discourse.layout.essays import set_sentences
from spacy_discourse.layout.nesting import (
    Interruption,
    allowed_positions,
    best_starts,
    build_edus,
    choose_interruptions,
    gap_numbers,
)
from spacy_discourse.layout.tokens import set_spans
from spacy_discourse.pipeline import edu_segmenter
from spacy_discourse.training.arabic_spellings import RESPELLINGS
from spacy_discourse.training.rewriting import rewrite_reference

PIECES = [
    "وصل",
    "الذي",
    "و",
    "قال",
    "كتاباً",
    "3.5",
    "Go",
    *("ب", "ها", "+", "**", "#", "`", "🎉", "ۚ", "(1)"),
    *'.،()«»"- \n\u200f\u00a0ـ',
    " ",
    " ",
    " ",
]
messy_texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def segmenter(**config):
    nlp = spacy.blank("ar")
    nlp.add_pipe("arabic_edu_segmenter", config=config)
    return nlp


# The weights' card lists these. Better weights fail the test until they are taken off both lists.
MISSED = ("a dialect's relative", "where an embedded relative ends")


@pytest.mark.parametrize("case", cases("arabic-edus"), ids=lambda case: case["case"])
def test_bundled_weights_pass_the_cases(case, request):
    request.applymarker(pytest.mark.xfail(case["case"] in MISSED, reason="missed", strict=True))
    text, _ = parse_brackets(case["brackets"])
    assert doc_to_brackets(bundled("ar")(text)) == case["brackets"]


@given(st.one_of(messy_texts, st.text(max_size=30)))
def test_any_text_is_well_nested(text):
    doc = bundled("ar")(text)
    assert doc.text == text
    assert_well_nested(doc)


@given(messy_texts, st.randoms(use_true_random=False))
def test_any_scores_decode_to_well_nested_units(text, rng):
    text = "بدأ " + text.replace("\n", " ") + " انتهى"
    words = read_words(text, (0, len(text)))
    scores = numpy.array([rng.random() for _ in words.forms])
    chosen, _ = best_starts(gap_numbers(words), allowed_positions(words), scores, 0.3)
    starts = dict.fromkeys(chosen.tolist(), 1.0)
    places = numpy.flatnonzero(allowed_positions(words)).tolist()
    candidates = [Interruption(start, rng.choice(places), rng.random()) for start in starts]
    edus = build_edus(text, words, starts, choose_interruptions(words, candidates))
    doc = bundled("ar").make_doc(text)
    set_spans(doc, "edus", [unit for unit, _ in edus])
    set_spans(doc, "paragraphs", [Unit(0, len(text))])
    assert_well_nested(doc)


@pytest.mark.parametrize("marked", [*NESTED, "[جاء الرجل [الذي سافر] [ثم عاد] مسرعا.]"])
def test_decoding_gold_gives_gold(marked):
    text, units = parse_brackets(marked)
    words = read_words(text, (0, len(text)))
    number = {offset: position for position, offset in enumerate(words.starts.tolist())}
    starts = {number[unit.start]: 1.0 for unit in units[1:]}
    runs = [Interruption(number[a], number[b]) for a, b in find_interruptions(units, text)]
    edus = build_edus(text, words, starts, choose_interruptions(words, runs))
    assert format_brackets(text, [unit for unit, _ in edus]) == marked


def test_the_threshold_trades_precision_for_recall():
    loose, strict = (
        segmenter(threshold=x, nesting_threshold=1.0)(TEXTS["ar"]) for x in (0.02, 0.98)
    )
    assert {e.start_char for e in strict.spans["edus"]} < {
        e.start_char for e in loose.spans["edus"]
    }
    assert all(0.98 <= edu._.edu_score <= 1 for edu in strict.spans["edus"])
    assert all(edu.label_ == "EDU" for edu in loose.spans["edus"])
    with pytest.raises(ValueError, match="probability"):
        segmenter(threshold=50)


@pytest.mark.parametrize("name", RESPELLINGS)
def test_a_changed_spelling_moves_at_most_one_boundary(name):
    nlp = bundled("ar")
    doc = nlp(TEXTS["ar"])
    expected = rewrite_reference(nlp, doc, RESPELLINGS[name](doc.text, random.Random(0)))
    before, after = (
        {e.start_char for e in d.spans["edus"]} for d in (expected, nlp(expected.text))
    )
    assert len(before ^ after) <= 1


def test_another_language():
    marked = "[Le train [qui venait de Lyon] est arrivé] [parce que la voie était libre.]"
    nlp = spacy.blank("xx")
    nlp.add_pipe("edu_segmenter", config=TINY_SEGMENTER)
    gold = edu_doc(nlp, marked)
    assert doc_to_brackets(fit(nlp, [gold], 60)(gold.text)) == marked


def test_data_without_edus_is_an_error():
    nlp = segmenter(**TINY_SEGMENTER)
    with pytest.raises(ValueError, match="spacy discourse convert"):
        fit(nlp, [nlp.make_doc("نزل المطر")], 1)


def sentence_texts(doc):
    return [sentence.text.strip() for sentence in doc.sents]


def test_sentences_are_learned_from_docs_that_have_no_edus():
    nlp = segmenter(**TINY_SEGMENTER)
    sentences = ["نزل المطر فخرج الأطفال،", "وصل القطار ثم نزل الركاب"]
    partial = nlp.make_doc(" ".join(sentences))
    set_sentences(partial, [(0, 0), (len(sentences[0]) + 1, 0)])
    fit(nlp, [edu_doc(nlp, NESTED[2]), partial], 50)
    doc = nlp(partial.text)
    assert sentence_texts(doc) == sentences
    assert "وصل" in [edu[0].text for edu in doc.spans["edus"]]
    assert nlp.evaluate(examples_of(nlp, [partial]))["spans_edus_sentence_f"] == 1


def test_sentences_are_runs_of_top_level_edus_and_a_docs_own_stay():
    doc = bundled("ar")(TEXTS["ar"])
    top = {edu.start for edu in doc.spans["edus"] if edu.label_ == "EDU"}
    opening = {sentence.start for sentence in doc.sents}
    assert {paragraph.start for paragraph in doc.spans["paragraphs"]} < opening < top
    assert not segmenter(sentences=False)(TEXTS["ar"]).has_annotation("SENT_START")
    own = Doc(doc.vocab, "نزل المطر . ثم نمنا .".split(), sent_starts=[1, 1, -1, -1, -1, -1])
    assert [sentence.start for sentence in bundled("ar")(own).sents] == [0, 1]


@pytest.mark.parametrize("first", [True, False])
def test_the_essay_labeller_works_before_or_after(first):
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter", config=TINY_SEGMENTER)
    fit(nlp, [edu_doc(nlp, "[We left] [because it rained.] [Nobody came.]")], 15)
    nlp.add_pipe("discourse_elements", first=first or None)
    doc = nlp(TEXTS["en"])
    assert_well_nested(doc)
    assert all(sentence._.element for sentence in doc.sents)


@pytest.mark.parametrize("after, before", [("+", "+"), ("", "")])
def test_split_clitics_keep_their_tokens_and_boundaries(after, before):
    nlp = bundled("ar")
    whole = nlp("وصل القطار فنزل الركاب بحقائبهم، وركبوا سيارته للمدينة.")
    tokens = f"وصل القطار ف{after} نزل الركاب ب{after} حقائب {before}هم ، و{after} ركبوا"
    tokens = f"{tokens} سيارة {before}ه ل{after} المدينة .".split()
    doc = nlp(Doc(nlp.vocab, tokens))
    assert [token.text for token in doc] == tokens
    assert result(doc, "edus")[1] == pytest.approx(result(whole, "edus")[1], abs=1e-4)


def test_another_language_gets_a_warning():
    def warnings(text):
        doc = bundled("ar")(text)
        return doc.spans["edus"].attrs["warnings"]

    assert warnings(TEXTS["ar"]) == []
    assert "Arabic" in warnings("The train came late, and we walked.")[0]
    assert warnings("این کتاب را از کتابخانه گرفتم.")


def test_a_rulers_span_has_no_score_from_the_segmenter():
    nlp = segmenter()
    nlp.add_pipe("arabic_edu_ruler", config={"spans_key": "rules"})
    doc = nlp("وصل القطار. ثم نزل الركاب.")
    assert [edu.text for edu in doc.spans["rules"]] == [edu.text for edu in doc.spans["edus"]]
    assert [edu._.edu_score for edu in doc.spans["rules"]] == [None, None]
    assert all(edu._.edu_score > 0.5 for edu in doc.spans["edus"])


def test_get_loss_gives_the_gradient_of_its_loss():
    nlp = segmenter()
    pipe, examples = nlp.pipeline[0][1], examples_of(nlp, [edu_doc(nlp, NESTED[0])])
    pipe.require_weights()
    rows = numpy.random.default_rng(0).normal(size=(10, pipe.model.get_dim("nO"))).astype("float32")
    loss, gradient = pipe.get_loss(examples, rows)
    lower, _ = pipe.get_loss(examples, rows - 0.1 * gradient)
    assert loss - lower == pytest.approx(0.1 * (gradient**2).sum(), rel=0.05)


def test_calibration_moves_the_threshold_towards_the_dev_data():
    eager = segmenter(threshold=0.02)
    nlp, texts = segmenter(), TEXTS["ar"].split("\n\n") * 2
    examples = examples_of(nlp, list(eager.pipe(texts)))
    pipe = nlp.pipeline[0][1]
    pipe.require_weights()
    pipe.model.layers[1].get_param("b")[0] -= 4
    before = nlp.evaluate(examples)["spans_edus_boundary_f"]
    assert pipe.calibrate(examples)["start_offset"] > 0
    copy = segmenter().from_bytes(nlp.to_bytes())
    assert copy.evaluate(examples)["spans_edus_boundary_f"] > before


def test_windows_give_what_the_whole_paragraph_gives(monkeypatch):
    text = " ".join(TEXTS["ar"].split() * 3)
    whole = set(result(bundled("ar")(text), "edus")[0])
    monkeypatch.setattr(edu_segmenter, "_WINDOW", 200)
    monkeypatch.setattr(edu_segmenter, "_WINDOWS_AT_ONCE", 2)
    assert len(whole - set(result(bundled("ar")(text), "edus")[0])) <= 0.05 * len(whole)


def test_threads_and_a_default_of_float64_change_nothing():
    expected = result(bundled("ar")(TEXTS["ar"]), "edus")
    torch.set_default_dtype(torch.float64)
    try:
        with ThreadPoolExecutor(4) as pool:
            docs = list(pool.map(segmenter(), [TEXTS["ar"], ""] * 4))
    finally:
        torch.set_default_dtype(torch.float32)
    for units, scores in (result(doc, "edus") for doc in docs[::2]):
        assert units == expected[0] and scores == pytest.approx(expected[1], abs=1e-4)


@pytest.mark.parametrize(
    "lang, factory, marked",
    [
        ("ar", "arabic_edu_segmenter_trf", NESTED[2]),
        ("en", "edu_segmenter_trf", "[we left] [because it rained.]"),
    ],
)
def test_the_transformer_factories_learn(lang, factory, marked, encoder):
    nlp = spacy.blank(lang)
    nlp.add_pipe(factory, config={"model": {"tok2vec": adapter_on(encoder, precision="float32")}})
    gold = edu_doc(nlp, marked)
    examples = examples_of(nlp, [gold])
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.005))
    losses = [nlp.update(examples, sgd=optimizer)[factory] for _ in range(50)]
    assert min(losses) < 0.6 * losses[0]
    assert_well_nested(nlp(gold.text))
