import pytest
import spacy
from support import NESTED, TEXTS, bundled, edu_doc, spans


def test_two_levels_of_nesting():
    host, clause, aside, last = spans(edu_doc(spacy.blank("ar"), NESTED[1]), "edus")
    assert [edu._.edu_depth for edu in (host, clause, aside, last)] == [0, 1, 2, 0]
    assert (aside._.edu_parent, clause._.edu_parent, host._.edu_parent) == (clause, host, None)
    assert [part.text for part in host._.edu_parts] == ["قرأت الرسالة", "مرتين،"]
    assert [part.text for part in clause._.edu_parts] == ["التي كتبها صديقي", "في الصيف"]
    assert [part.text for part in last._.edu_parts] == ["ثم نمت."]


def test_setting_an_element_writes_the_span_group_and_drops_its_scores():
    doc = bundled("en")(TEXTS["en"])
    sentences = list(doc.sents)
    next_scores = sentences[3]._.element_scores
    sentences[2]._.element = "Hook"
    assert doc.spans["elements"][2].label_ == sentences[2]._.element == "Hook"
    assert sentences[2]._.element_scores is None
    assert sentences[3]._.element_scores == next_scores
    sentences[2]._.element = None
    assert sentences[2]._.element is None
    assert len(doc.spans["elements"]) == len(sentences) - 1


def test_labelling_a_plain_doc():
    doc = spacy.blank("en")("We agree.\n\n")
    doc[:]._.element = "Claim"
    assert [(span.text, span.label_) for span in doc.spans["elements"]] == [("We agree.", "Claim")]
    with pytest.raises(ValueError, match="White space"):
        doc[-1:]._.element = "Claim"
