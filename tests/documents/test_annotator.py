import re

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from support import TEXTS, assert_well_nested, bundled, result

from spacy_discourse.annotations import units_of
from spacy_discourse.documents import books
from spacy_discourse.documents.annotator import Annotator
from spacy_discourse.documents.results import SpanKeys, read_result
from spacy_discourse.documents.settings import Settings
from spacy_discourse.documents.texts import Failure, Text, UsageError
from spacy_discourse.documents.tokenizing import doc_of, make_doc

ANNOTATOR = Annotator(Settings())
ENGLISH = spacy.blank("en")


def annotate(*texts, annotator=ANNOTATOR):
    return annotator.annotate([Text(str(n), text, f"place {n}") for n, text in enumerate(texts)])


def annotate_in_pieces(nlp, text, **known):
    return books.annotate_in_pieces(nlp, Text("book", text, "book", **known))


def test_each_text_gets_the_model_for_its_script():
    *found, russian, blank = annotate(*TEXTS.values(), "Это русский текст.", " \n")
    assert [x.lang for x in found] == list(TEXTS) and not any(x.warnings for x in found)
    for outcome in found:
        doc = bundled(outcome.lang)(outcome.text)
        key = "edus" if outcome.lang == "ar" else "elements"
        assert [unit[:3] for unit in getattr(outcome, key)] == units_of(doc.spans[key])
    assert russian.place == "place 3" and "--model" in russian.problem
    assert (blank.elements, blank.warnings) == ([], ["The text is empty."])
    assert [x.unfit for x in [*found, blank]] == ["", "", "", "empty"] and russian.name == "3"


def test_a_text_in_another_language_than_the_models_gets_a_warning():
    (outcome,) = annotate(TEXTS["en"], annotator=Annotator(Settings(lang="ar")))
    assert outcome.edus and "not look like Arabic" in outcome.warnings[0]
    assert outcome.unfit == "foreign"


def test_a_doc_has_what_the_file_knew():
    text = "Notes\n\nCan't stop. Go on"
    known = {"tokens": [(0, 5), (7, 12), (13, 18), (19, 21), (22, 24)], "asides": [(0, 7), (2, 4)]}
    doc = doc_of(ENGLISH, Text("", text, "", sentences=[(0, 21), (22, 24)], **known))
    assert [token.text for token in doc] == ["Notes", "\n\n", "Can't", "stop.", "Go", "on"]
    assert [sentence.text for sentence in doc.sents] == [text[:21], "on"]
    assert [aside.text for aside in doc.spans["asides"]] == ["Notes"]


def test_a_book_keeps_its_tokens_and_what_most_pieces_warn_of(monkeypatch):
    @spacy.Language.component("doubting")
    def doubting(doc):
        doc.spans["edus"].attrs["warnings"] = ["All.", *["One."] * doc.text.startswith("أ")]
        return doc

    nlp = spacy.blank("ar")
    for name in ("arabic_edu_ruler", "doubting"):
        nlp.add_pipe(name)
    monkeypatch.setattr(books, "_PIECE", 15)
    text = "أمطرت السماء.\nنزل المطر.\nطلع القمر."
    doc = annotate_in_pieces(nlp, text, tokens=[x.span() for x in re.finditer(r"\S+", text)])
    assert [token.text for token in doc if not token.is_space] == text.split()
    assert read_result(doc, "", SpanKeys()).warnings == ["All."]


def test_an_essay_of_too_many_sentences_is_refused_but_can_be_chunked():
    book = "It rains. " * 5001
    refused, done = annotate(book, TEXTS["en"])
    assert "5,001 sentences" in refused.problem and done.elements
    (cut,) = annotate(book, annotator=Annotator(Settings(chunk_length=100)))
    assert "".join(map(cut.text_of, cut.chunks)) == book and cut.elements is None


def test_a_text_on_which_the_pipeline_fails_does_not_stop_its_batch(monkeypatch):
    labeller = ANNOTATOR._pipeline("en").labeller
    predict = labeller.predict

    def fussy(docs):
        if any("Bad" in doc.text for doc in docs):
            raise ValueError("no")
        return predict(docs)

    monkeypatch.setattr(labeller, "predict", fussy)
    outcomes = annotate("Good.", "Bad.", "Good.")
    assert [isinstance(outcome, Failure) for outcome in outcomes] == [False, True, False]


def test_a_run_of_100000_marks():
    for lang in ("en", "ar"):
        text = f"{TEXTS[lang][:200]}{'!' * 100_000} {TEXTS[lang][:50]}"
        assert len(make_doc(bundled(lang), text)) < 100
        (outcome,) = annotate(text, annotator=Annotator(Settings(lang=lang)))
        assert outcome.text == text and (outcome.elements or outcome.edus)


@given(st.lists(st.sampled_from(["don't", " ", "\n", "(" * 60, "a." * 300, "_" * 50]), max_size=6))
def test_tokens_rejoin_to_the_text(parts):
    assert make_doc(ENGLISH, "".join(parts)).text == "".join(parts)


def test_a_book_in_pieces_equals_the_book_whole(monkeypatch):
    nlp, book = bundled("ar"), f"\n{TEXTS['ar']}\n" * 3
    units, scores = result(nlp(book), "edus")
    monkeypatch.setattr(nlp, "max_length", 400)
    doc = annotate_in_pieces(nlp, book)
    assert doc.text == book and result(doc, "edus") == (units, pytest.approx(scores, abs=1e-4))
    assert doc.spans["edus"][-1]._.edu_score == pytest.approx(scores[-1], abs=1e-4)


def test_a_long_paragraph_is_not_cut_at_the_edge_of_a_piece(monkeypatch):
    monkeypatch.setattr(books, "_PIECE", 100)
    words = " ".join(word for word in TEXTS["ar"].split() if word.isalpha())
    nlp, book = bundled("ar"), f"{words}\n\n{words}"
    units, scores = result(nlp(book), "edus")
    assert result(annotate_in_pieces(nlp, book), "edus") == (units, pytest.approx(scores, abs=1e-4))


def test_a_full_vocabulary_stops_growing(monkeypatch):
    annotator = Annotator(Settings(lang="en", keep_docs=True))
    strings = annotator._pipeline("en").nlp.vocab.strings
    monkeypatch.setattr("spacy_discourse.documents.loaded_pipeline._KEPT_STRINGS", len(strings))
    annotate("One text fills it.", annotator=annotator)
    full = len(strings)
    (outcome,) = annotate(TEXTS["en"], annotator=annotator)
    assert len(strings) == full and outcome.elements == annotate(TEXTS["en"])[0].elements
    (doc,) = DocBin().from_bytes(outcome.doc_bin).get_docs(spacy.Vocab())
    assert doc.text == TEXTS["en"]


def test_a_paragraph_longer_than_a_piece():
    nlp = spacy.blank("ar")
    nlp.add_pipe("arabic_edu_ruler")
    nlp.max_length = 150
    doc = annotate_in_pieces(nlp, " ".join(TEXTS["ar"].split()) + " " * 400)
    assert len(doc.spans["paragraphs"]) == 1
    assert_well_nested(doc)


def test_a_users_pipeline_with_its_own_key(tmp_path):
    nlp = spacy.blank("ar")
    nlp.to_disk(tmp_path)
    with pytest.raises(UsageError, match="no component"):
        Annotator(Settings(model=str(tmp_path)))
    nlp.add_pipe("arabic_edu_ruler", config={"spans_key": "units"})
    nlp.to_disk(tmp_path)
    (outcome,) = annotate(TEXTS["ar"], annotator=Annotator(Settings(model=str(tmp_path))))
    doc = nlp(TEXTS["ar"])
    assert [edu[:3] for edu in outcome.edus] == units_of(doc.spans["units"])
