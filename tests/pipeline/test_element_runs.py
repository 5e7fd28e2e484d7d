import numpy
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from support import TINY_ELEMENTS, adapter_on, examples_of, fit, spans, tiny_pipeline

from spacy_discourse.annotations import Unit, element_runs, units_of
from spacy_discourse.layout.tokens import make_reference
from spacy_discourse.training.essay_augmenters import drop_punctuation, join_lines

PARTS = [
    ("Our town's pool has stood empty for years. ", "Lead"),
    ("We should open it again because ", "Position"),
    ("swimming is healthy, ", "Claim"),
    ("children need lessons.\n", "Claim"),
    ("Doctors recommend it to people of every age. ", "Evidence"),
    ("My uncle lost his back pain that way.\n", "Evidence"),
    ("The council should act now.", "Concluding Statement"),
]
TEXT = "".join(text for text, _ in PARTS)
GOLD = [Unit(TEXT.index(x), TEXT.index(x) + len(x.strip()), label) for x, label in PARTS]
SENTENCES = [GOLD[0], Unit(GOLD[1].start, GOLD[3].end, "Claim"), *GOLD[4:]]


def reference(nlp):
    return make_reference(nlp, TEXT, {"elements": SENTENCES, "elements_exact": GOLD})


def runs(doc):
    return units_of(element_runs(doc))


@pytest.fixture(scope="module")
def nlp():
    nlp = tiny_pipeline("en")
    fit(nlp, [reference(nlp)], 80)
    nlp.get_pipe("discourse_elements").calibrate(examples_of(nlp, [reference(nlp)]))
    return nlp


def test_elements_start_inside_a_sentence_which_takes_the_label_of_most(nlp):
    doc = nlp(TEXT)
    assert runs(doc) == GOLD
    assert units_of(doc.spans["elements"]) == SENTENCES
    scores = nlp.evaluate(examples_of(nlp, [reference(nlp)]))
    assert scores["spans_elements_word_macro_f"] == scores["spans_elements_span_macro_f"] == 1


def test_runs_and_presence_survive_saving(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    saved = DocBin(docs=[spacy.load(tmp_path)(TEXT)]).to_bytes()
    (doc,) = DocBin().from_bytes(saved).get_docs(nlp.vocab)
    assert runs(doc) == GOLD
    assert doc._.element_presence == pytest.approx(nlp(TEXT)._.element_presence)
    assert doc._.element_presence["Position"] > 0.8


@given(
    st.lists(st.sampled_from([*TEXT.split(), ",", '"', "\n", "\n\n", "Keywords: a\n"]), max_size=40)
)
def test_runs_tile_any_text_and_the_highest_score_is_the_label(nlp, words):
    doc = nlp(" ".join(words))
    for key in ("elements", "elements_exact"):
        assert "".join("".join(x.text for x in doc.spans[key]).split()) == "".join(doc.text.split())
    for span in doc.spans["elements"]:
        scores = span._.element_scores
        assert max(scores, key=scores.get) == span.label_
        assert sum(scores.values()) == pytest.approx(1, abs=1e-4)


def test_a_batch_gives_what_each_text_gives_alone(nlp):
    texts = [TEXT, "", TEXT[43:], " ", "Yes, and no.", TEXT + "\n" + TEXT]
    assert list(map(runs, nlp.pipe(texts))) == [runs(nlp(text)) for text in texts]


def test_no_element_goes_on_across_a_note(nlp):
    doc = nlp(TEXT.replace("age. ", "age.\nWord count: 48\n"))
    assert [x.label_ for x in element_runs(doc) if "48" in x.text] == ["Other"]


def test_a_text_without_stops_gets_sentences_where_elements_end():
    nlp = tiny_pipeline("en")
    parts = {"Claim": "first the pool is cheap ", "Evidence": "my aunt pays one coin a day "}
    text, units = "".join(parts.values()) * 9, []
    for label, part in [*parts.items()] * 9:
        start = units[-1].end + 1 if units else 0
        units.append(Unit(start, start + len(part) - 1, label))
    fit(nlp, [make_reference(nlp, text, {"elements": units, "elements_exact": units})], 40)
    assert [sent._.element for sent in nlp(text).sents] == [unit.label for unit in units]


def test_a_student_learns_a_teachers_probabilities(nlp):
    pipe = nlp.get_pipe("discourse_elements")
    pipe.keep_probabilities = True
    try:
        saved = DocBin(docs=[nlp(TEXT)]).to_bytes()
    finally:
        pipe.keep_probabilities = False
    student = tiny_pipeline("en")
    (taught,) = DocBin().from_bytes(saved).get_docs(student.vocab)
    # Only the probabilities can tell the student that this is a claim.
    list(taught.sents)[1]._.element = "Lead"
    assert runs(fit(student, [taught], 80)(TEXT)) == GOLD
    for change in (join_lines, drop_punctuation):
        example = change(student, examples_of(student, [taught])[0])
        assert student.update([example])["discourse_elements"] > 0


def test_get_loss_is_small_for_what_was_learned(nlp):
    pipe = nlp.get_pipe("discourse_elements")
    right, wrong = examples_of(nlp, [reference(nlp), reference(nlp)])
    for span in range(len(GOLD)):
        wrong.reference.spans["elements_exact"][span] = wrong.reference.char_span(
            *GOLD[span][:2], "Lead"
        )
    scores = pipe.predict([right.predicted])
    (low, gradient), (high, _) = (pipe.get_loss([x], scores) for x in (right, wrong))
    assert low < 0.2 < 1 < high
    assert gradient.shape == (len(scores[0].logits), len(pipe.labels) + 1)
    assert not right.predicted.spans and not right.predicted.has_annotation("SENT_START")


def test_an_encoder_reads_the_body_alone_in_one_spacing(encoder):
    nlp = spacy.blank("en")
    model = {**TINY_ELEMENTS["model"], "tok2vec": adapter_on(encoder, precision="float32")}
    pipe = nlp.add_pipe("discourse_elements_trf", config={"model": model})
    fit(nlp, [reference(nlp)], 2)
    laid_out = "The Empty Pool\r\n\r\n" + TEXT.replace("\n", "\r\n\r\n\t").replace("'", "’")
    plain, other = pipe.predict([nlp.make_doc(TEXT), nlp.make_doc(laid_out.replace(". ", ".  "))])
    numpy.testing.assert_allclose(plain.logits, other.logits, atol=1e-4)
    assert spans(nlp(""), "elements") == []
