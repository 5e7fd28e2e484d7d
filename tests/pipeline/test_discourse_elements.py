import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Span
from support import NESTED, TEXTS, TINY_ELEMENTS, bundled, cases, edu_doc, examples_of, fit, spans

LABELS = {
    "en": "Lead,Position,Claim,Counterclaim,Rebuttal,Evidence,Concluding Statement,Other",
    "zh": "Introduction,Thesis,Main Idea,Evidence,Elaboration,Conclusion,Other",
}


def labels(text, lang="en"):
    return [span.label_ for span in spans(bundled(lang)(text), "elements")]


@pytest.mark.parametrize(
    "case", [x for x in cases("sentences") if x["lang"] != "ar"], ids=lambda case: case["case"]
)
def test_sentence_cases(case):
    doc = bundled(case["lang"])(case["text"])
    assert [span.text for span in doc.spans["elements"]] == case["sentences"]
    if case["sentences"]:
        assert [sent.text.strip() for sent in doc.sents] == case["sentences"]


@pytest.mark.parametrize(
    "lang, thesis, last",
    [("en", "Position", "Concluding Statement"), ("zh", "Thesis", "Conclusion")],
)
def test_bundled_weights_read_a_plain_essay(lang, thesis, last):
    nlp = bundled(lang)
    assert set(nlp.get_pipe("discourse_elements").labels) == set(LABELS[lang].split(","))
    sentences = list(nlp(TEXTS[lang]).sents)
    assert (sentences[0]._.element, sentences[-1]._.element) == ("Other", last)
    assert max(sentences, key=lambda sent: sent._.element_scores[thesis]) == sentences[3]
    for sent in sentences:
        scores = sent._.element_scores
        assert sum(scores.values()) == pytest.approx(1, abs=1e-4)
        assert max(scores, key=scores.get) == sent._.element


@given(st.text(st.sampled_from('aB1.?!"。好 \n\r\t\u2028\u00a0\u3000'), max_size=40))
def test_any_text_is_covered_once(text):
    doc = bundled("en")(text)
    assert doc.text == text
    assert "".join("".join(s.text for s in doc.spans["elements"]).split()) == "".join(text.split())
    assert all(span.text == span.text.strip() != "" for span in doc.spans["elements"])


def test_margins_are_other_and_change_nothing():
    body = TEXTS["en"].split("\n\n", 1)[1].strip()
    header = "Name: A. Student\nMarch 3, 2024\nLater Mornings\n\n"
    ending = "\n\nSincerely,\nA. Student\n\nWorks Cited\nSleep Survey. 2020."
    found, plain = labels(header + body + ending), labels(body)
    assert found[3 : 3 + len(plain)] == plain
    assert set(found[:3] + found[3 + len(plain) :]) == {"Other"}


@pytest.mark.parametrize("gap", [*"\n\r\v\f\x85\u2028\u2029", "\r\n", "\n\t", "\n\u00a0\n"])
def test_every_line_break_counts(gap):
    assert labels(TEXTS["en"].replace("\n\n", gap)) == labels(TEXTS["en"])


@pytest.mark.parametrize("space", "\u00a0\u2003\u2009\u202f\u3000")
def test_every_space_counts(space):
    assert labels(TEXTS["en"].replace(" ", space)) == labels(TEXTS["en"])


def test_a_users_sentences_are_kept():
    doc = bundled("en").make_doc("One idea. Another idea and a third")
    for token in doc:
        token.is_sent_start = token.text in ("One", "and")
    found = [span.text for span in spans(bundled("en")(doc), "elements")]
    assert found == ["One idea. Another idea", "and a third"]


def test_the_senter_alone_sets_the_same_sentences():
    nlp = spacy.blank("en")
    nlp.add_pipe("discourse_senter")
    doc = nlp(TEXTS["en"])
    assert [s.text for s in doc.sents] == [s.text for s in bundled("en")(TEXTS["en"]).sents]
    assert len(doc.spans["paragraphs"]) == 6
    assert all(sent._.element is None and sent._.element_scores is None for sent in doc.sents)


@pytest.mark.parametrize(
    "text, warning",
    [
        ("We agree.", "too short"),
        (" ".join(TEXTS["en"].split()), "No paragraph breaks"),
        (TEXTS["ar"], "Latin script"),
    ],
    ids=["short", "one paragraph", "another script"],
)
def test_warnings(text, warning):
    assert any(warning in x for x in bundled("en")(text).spans["elements"].attrs["warnings"])
    assert not bundled("en")(TEXTS["en"]).spans["elements"].attrs["warnings"]


def test_settings_for_scores_and_length():
    nlp = spacy.blank("en")
    nlp.add_pipe("discourse_elements", config={"keep_scores": False, "max_sentences": 3})
    assert nlp("We agree.")[:]._.element_scores is None
    with pytest.raises(ValueError, match="max_sentences"):
        nlp(TEXTS["en"])


def test_labels_the_top_level_edus_of_a_segmenter_before_it():
    nlp = spacy.blank("ar")
    nlp.add_pipe("arabic_edu_ruler")
    gold = nlp("نزل المطر، ثم خرج الأطفال، لأن الشمس طلعت.")
    names = ["Event", "Result", "Cause"]
    gold.spans["elements"] = [
        Span(gold, edu.start, edu.end, name)
        for edu, name in zip(gold.spans["edus"], names, strict=True)
    ]
    pipe = nlp.add_pipe("discourse_elements", config={**TINY_ELEMENTS, "units_key": "edus"})
    fit(nlp, [gold], 30, annotates=["arabic_edu_ruler"])
    assert [edu._.element for edu in spans(nlp(gold.text), "edus")] == names
    nested = pipe(edu_doc(nlp, NESTED[0]))
    assert [x.text for x in nested.spans["elements"]] == [
        edu.text for edu in nested.spans["edus"] if edu.label_ == "EDU"
    ]


def test_an_unknown_label_in_fine_tuning_is_named():
    nlp = spacy.blank("en")
    nlp.add_pipe("discourse_elements")
    gold = nlp(TEXTS["en"])
    list(gold.sents)[2]._.element = "Hook"
    with pytest.raises(ValueError, match="Hook"):
        nlp.update(examples_of(nlp, [gold]))
