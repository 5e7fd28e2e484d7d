import numpy
import pytest
import spacy
from spacy.training import Example
from support import edu_doc

from spacy_discourse.annotations import Unit
from spacy_discourse.corpora.docs import make_reference
from spacy_discourse.scoring.bootstrap import summarize
from spacy_discourse.scoring.edus import score_edus
from spacy_discourse.scoring.elements import score_elements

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
