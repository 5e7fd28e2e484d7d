from itertools import accumulate, pairwise

import pytest
import regex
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
    for overlap in (-1, 5):
        with pytest.raises(ValueError, match="from 0 to 4"):
            chunk(ENGLISH("a"), 5, overlap=overlap)
    with pytest.raises(TypeError, match="nlp"):
        chunk("text", 5)
    with pytest.raises(AttributeError):
        spacy_discourse.no_such_name  # noqa: B018


def test_pieces_are_even():
    doc = ENGLISH("a b c d e f g h i j k l")
    assert [count_words(piece) for piece in chunk(doc, 11, count_words)] == [6, 6]
    assert [count_words(piece) for piece in chunk(doc, 5, count_words)] == [4, 4, 4]
    doc = ENGLISH("It is dark. It is cold. It is late. Go home.")
    assert chunk(doc, 40) == ["It is dark. It is cold. ", "It is late. Go home."]


def test_a_short_sentence_joins_a_piece_of_a_long_one():
    doc = ENGLISH("Yes. We walked to the island and the dog swam. Good.")
    assert chunk(doc, 30) == ["Yes. We walked to the island ", "and the dog swam. Good."]


@pytest.mark.parametrize("heading", ["Tides", "## Tides.", "2. Why?", "Sea\n\nTides"])
def test_a_heading_stays_with_what_follows(heading):
    doc = ENGLISH(f"We left at dawn.\n\n{heading}\n\nThe water fell. It rose again.")
    assert chunk(doc, 32) == [
        "We left at dawn.\n\n",
        f"{heading}\n\nThe water fell. ",
        "It rose again.",
    ]


def test_a_heading_may_cut_a_sentence_but_no_edu_that_fits():
    assert chunk(ENGLISH("Tides\nWhen it fell, we left."), 24) == [
        "Tides\nWhen it fell, ",
        "we left.",
    ]
    doc = with_edus("[Tides]", "[When it fell, we left.]")
    assert chunk(doc, 24) == ["Tides\n", "When it fell, we left."]


def test_verses_and_list_items_are_no_headings():
    for lines in (
        ["grey sea", "long black land", "low half moon"],
        ["- oars", "- a sail", "Go, and be quick."],
    ):
        pieces = chunk(ENGLISH("\n".join(lines)), 20)
        assert [line for piece in pieces for line in piece.splitlines()] == lines


@pytest.mark.parametrize("grapheme", ["🇪🇬", "👩\u200d🚒", "👍🏽", "e\u0301", "\u1112\u1161\u11ab"])
def test_a_grapheme_is_halved_only_if_it_alone_is_too_long(grapheme):
    doc = ENGLISH(grapheme * 3)
    assert chunk(doc, 2 * len(grapheme) - 1) == [grapheme] * 3
    assert chunk(doc, 1) == list(doc.text)


def test_code_titles_and_addresses_stay_whole_if_they_fit():
    assert chunk(ENGLISH("now call `f(a, b)` twice"), 16) == ["now call ", "`f(a, b)` twice"]
    assert chunk(ENGLISH("we ask Dr. Lee again"), 13) == ["we ask ", "Dr. Lee again"]
    assert chunk(ENGLISH("Dr. Leeson"), 7) == ["Dr. ", "Leeson"]
    assert chunk(CHINESE("请访问www.example.org/a"), 18) == ["请访问", "www.example.org/a"]


def test_overlap_repeats_whole_units():
    doc = with_edus(
        "[We left] [when it cleared.] [It was late,] [so we ran.] [The ferry had waited.]"
    )
    assert chunk(doc, 42, overlap=16) == [
        "We left when it cleared. ",
        "It was late, so we ran. ",
        "so we ran. The ferry had waited.",
    ]
    assert chunk(doc, 43, overlap=17)[1] == "when it cleared. It was late, so we ran. "
    assert chunk(doc, 80, overlap=60) == [doc.text]


def test_a_length_that_does_not_always_grow():
    def length(text):
        return len(text) + 4 * text.rstrip().endswith("c")

    pieces = chunk(ENGLISH("a b c d e f"), 8, length)
    assert "".join(pieces) == "a b c d e f" and max(map(length, pieces)) <= 8


WORDS = (
    "قال|إن|الذي|لأن|كَتَبَ|الولد|(وهو صياد قديم)|Word|慢|🇪🇬|\u064e|.|،|؟| | | | |  |\n|\r\n|\n\n|\t"
)
TEXTS = st.lists(st.sampled_from(WORDS.split("|")), max_size=40).map("".join)
LENGTHS = st.sampled_from([len, count_words])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TEXTS, st.integers(1, 40), LENGTHS)
def test_pieces_fit_rejoin_and_spare_every_edu_and_grapheme_that_fits(text, budget, length):
    doc = ARABIC(text)
    pieces = chunk(doc, budget, length)
    assert "".join(pieces) == text
    assert all(piece and length(piece) <= budget for piece in pieces)
    assert all(length(piece + following) > budget for piece, following in pairwise(pieces))
    cuts = list(accumulate(map(len, pieces)))
    graphemes = [match.span() for match in regex.finditer(r"\X", text)]
    edges = {0, *(end for _, end in graphemes)}
    edus = [(edu.start_char, edu.end_char) for edu in doc.spans["edus"]]
    for start, end in graphemes + (edus if all(edges >= set(edu) for edu in edus) else []):
        if length(text[start:end]) <= budget:
            assert not [cut for cut in cuts if start < cut < end]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(TEXTS, st.integers(1, 20), st.integers(1, 20), LENGTHS)
def test_overlapping_pieces_fit_and_cover_the_text(text, overlap, rest, length):
    doc = ARABIC(text)
    offsets = chunk_offsets(doc, overlap + rest, length, overlap=overlap)
    assert all(length(text[start:end]) <= overlap + rest for start, end in offsets)
    assert not text or (offsets[0][0], offsets[-1][1]) == (0, len(text))
    units = {edu.start_char for edu in doc.spans["edus"] if edu.label_ == "EDU"}
    for (first, cut), (start, end) in pairwise(offsets):
        assert first < start <= cut < end and length(text[start:cut]) <= overlap
        assert start == cut or start in units or "\u064e" in text[start : start + 2]
