import numpy
import pytest
import spacy
from spacy.training import Example
from support import edu_doc

from spacy_discourse.annotations import Unit, store_scores
from spacy_discourse.layout.tokens import make_reference
from spacy_discourse.scoring.bootstrap import summarize
from spacy_discourse.scoring.edu_scores import score_edus
from spacy_discourse.scoring.element_scores import likeliest_is_right, score_elements, span_scores

NLP = spacy.blank("en")


def test_edu_scores():
    gold = edu_doc(NLP, "[a [b] c] [d]\n[e] [f]")
    scores = score_edus([Example(edu_doc(NLP, "[a] [b] [c] [d]\n[e f]"), gold)])
    # Boundaries: b, c, d for b, d, f. EDUs: b and d, of five on each side.
    assert scores["spans_edus_boundary_f"] == pytest.approx(2 / 3)
    assert scores["spans_edus_f"] == pytest.approx(2 / 5)
    assert scores["spans_edus_embedded_f"] == 0
    # DISRPT counts first words and the resumption too: a to e, of six.
    assert (scores["spans_edus_segment_p"], scores["spans_edus_segment_r"]) == pytest.approx(
        (1, 5 / 6)
    )


def test_a_start_that_the_tokenizer_hides_is_missed():
    predicted = NLP("ab")
    predicted.spans["edus"] = [predicted[:]]
    assert score_edus([Example(predicted, edu_doc(NLP, "[a][b]"))])["spans_edus_boundary_r"] == 0


def test_element_scores():
    text = "a b c d. e f. g."
    sentences = [Unit(0, 8, "Claim"), Unit(9, 13, "Evidence"), Unit(14, 16, "Other")]
    exact = [Unit(0, 5, "Claim"), Unit(6, 13, "Evidence"), Unit(14, 16, "Other")]
    gold = make_reference(NLP, text, {"elements": sentences, "elements_exact": exact})
    found = [Unit(0, 8, "Claim"), Unit(9, 16, "Evidence")]
    examples = [Example(make_reference(NLP, text, {"elements": found}), gold)]
    scores = score_elements(examples)
    assert scores["spans_elements_sentence_macro_f"] == pytest.approx((1 + 2 / 3) / 2)
    assert scores["spans_elements_word_macro_f"] == pytest.approx((6 / 7 + 2 / 3) / 2)
    with_other = score_elements(examples, average_other=True)
    assert with_other["spans_elements_sentence_macro_f"] == pytest.approx((1 + 2 / 3 + 0) / 3)


def test_the_bootstrap_resamples_documents():
    scores = summarize(numpy.array([[10, 0, 0], [0, 10, 10]]))
    assert (scores["F1"], scores["95% interval"], scores["gold"]) == (0.5, [0.0, 1.0], 20)


def lettered(*units):
    """Ten one-letter words, with spans given by word number."""
    units = [Unit(2 * start, 2 * end - 1, label) for start, end, label in units]
    return make_reference(NLP, " ".join("abcdefghij"), {"elements": units})


def test_spans_match_when_each_has_half_the_others_words():
    gold = lettered((0, 4, "Claim"), (4, 9, "Evidence"), (9, 10, "Other"))
    found = lettered((0, 2, "Claim"), (2, 4, "Claim"), (4, 6, "Evidence"), (6, 10, "Other"))

    def counts():
        return {k: (x.tp, x.fp, x.fn) for k, x in span_scores(Example(found, gold)).items()}

    assert counts() == {"Claim": (1, 0, 0), "Evidence": (0, 1, 1)}
    found.spans["elements"].attrs["breaks"] = [4]
    assert counts()["Claim"] == (1, 1, 0)


def test_the_likeliest_thesis_need_not_have_the_label():
    found = lettered((0, 5, "Lead"), (5, 10, "Lead"))
    store_scores(found.spans["elements"], [[0.9, 0.1], [0.6, 0.4]], ["Lead", "Position"])
    answers = [
        likeliest_is_right(Example(found, lettered((0, 5, first), (5, 10, second))), "Position")
        for first, second in (("Lead", "Position"), ("Position", "Lead"), ("Lead", "Lead"))
    ]
    assert answers == [True, False, None]
