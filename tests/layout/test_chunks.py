from itertools import accumulate

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_discourse
from spacy_discourse import chunk, chunk_offsets
from spacy_discourse.corpora.brackets import join_paragraphs, parse_brackets

ENGLISH, CHINESE, ARABIC = map(spacy.blank, ("en", "zh", "ar"))
ARABIC.add_pipe("arabic_edu_ruler")


def with_edus(*paragraphs):
    return join_paragraphs(ENGLISH, [parse_brackets(marked) for marked in paragraphs])


def count_words(text):
    return len(text.split())


def test_paragraph_ends_come_before_sentence_ends():
    doc = ENGLISH("One is here.\n\nTwo is here. So is three.\n\nFour.")
    assert chunk(doc, 100) == [doc.text]
    assert chunk(doc, 30) == ["One is here.\n\n", "Two is here. So is three.\n\n", "Four."]
    assert chunk(doc, 15) == ["One is here.\n\n", "Two is here. ", "So is three.\n\n", "Four."]


def test_sentence_ends_come_before_edu_ends():
    doc = with_edus("[We left.] [It rained] [so we ran.]")
    assert chunk(doc, 21) == ["We left. ", "It rained so we ran."]
    assert chunk(doc, 12) == ["We left. ", "It rained ", "so we ran."]


def test_a_host_is_cut_at_what_it_embeds_before_its_words():
    doc = with_edus("[The old man [who lives here] sells figs.]")
    assert chunk(doc, 16) == ["The old man ", "who lives here ", "sells figs."]


def test_a_sentence_end_inside_an_edu_that_fits_is_not_used():
    doc = with_edus("[He said] [Stop. Go back.]")
    assert chunk(doc, 15) == ["He said ", "Stop. Go back."]


def test_the_docs_own_sentences_are_used():
    doc = ENGLISH("aa bb cc dd")
    doc[1].is_sent_start = True
    assert chunk(doc, 8) == ["aa ", "bb cc dd"]


def test_a_long_sentence_is_cut_at_a_pause_and_then_between_words():
    assert chunk(ENGLISH("If so, we can all go"), 14) == ["If so, ", "we can all go"]
    assert chunk(ENGLISH("we can all go"), 7) == ["we can ", "all go"]
    assert chunk(CHINESE("慢下来，才能走得远。"), 7) == ["慢下来，", "才能走得远。"]


def test_a_vowel_mark_stays_with_its_letter():
    assert chunk(ARABIC("كَتَبَ"), 3) == ["كَ", "تَ", "بَ"]


def test_another_measure_of_length():
    doc = ENGLISH("One two three. Four five. Six.")
    assert chunk(doc, 3, length=count_words) == ["One two three. ", "Four five. Six."]
    assert chunk_offsets(doc, 3, count_words) == [(0, 15), (15, 30)]


def test_blank_text():
    assert chunk(ENGLISH(""), 5) == []
    assert chunk(ENGLISH(" \n "), 2) == [" \n", " "]


def test_wrong_calls():
    with pytest.raises(ValueError, match="1 or more"):
        chunk(ENGLISH("a"), 0)
    with pytest.raises(ValueError, match="alone longer"):
        chunk(CHINESE("慢"), 2, lambda text: len(text.encode()))
    with pytest.raises(TypeError, match="nlp"):
        chunk("text", 5)
    with pytest.raises(AttributeError):
        spacy_discourse.no_such_name  # noqa: B018


WORDS = "قال|إن|الذي|لأن|كَتَبَ|الولد|(وهو صياد قديم)|Word|慢|.|،|؟| | | | |  |\n|\n\n|\t".split("|")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.sampled_from(WORDS), max_size=40).map("".join),
    st.integers(1, 40),
    st.sampled_from([len, count_words]),
)
def test_pieces_fit_rejoin_and_spare_every_edu_that_fits(text, budget, length):
    doc = ARABIC(text)
    pieces = chunk(doc, budget, length)
    assert "".join(pieces) == text
    assert all(piece and length(piece) <= budget for piece in pieces)
    cuts = list(accumulate(map(len, pieces)))
    for span in [*doc.spans["edus"], *doc.spans["paragraphs"]]:
        if length(span.text) <= budget:
            assert not [cut for cut in cuts if span.start_char < cut < span.end_char]
