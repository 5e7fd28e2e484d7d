import random

import numpy
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from support import NESTED, TEXTS, TINY_SEGMENTER, assert_well_nested, bundled, cases, edu_doc, fit

from spacy_discourse.annotations import Unit, find_interruptions
from spacy_discourse.arabic.words import read_words
from spacy_discourse.corpora.brackets import doc_to_brackets, format_brackets, parse_brackets
from spacy_discourse.layout.nesting import (
    Interruption,
    allowed_positions,
    build_edus,
    choose_interruptions,
    choose_starts,
)
from spacy_discourse.layout.tokens import set_spans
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


@pytest.mark.parametrize("case", cases("arabic-edus"), ids=lambda case: case["case"])
def test_bundled_weights_pass_the_cases(case):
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
    starts = choose_starts(words, numpy.array([rng.random() for _ in words.forms]), 0.3)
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
