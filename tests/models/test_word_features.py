"""Saved weights depend on these features, so their fast forms must equal the plain ones."""

from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st
from spacy.strings import hash_string

from spacy_discourse.arabic.features import arabic_features
from spacy_discourse.arabic.normalization import FATHATAN, fold, normalize
from spacy_discourse.models.embed import word_types
from spacy_discourse.models.embed.hashed import affix_features
from spacy_discourse.pipeline import element_screens

_LETTERS = "وفبالأإآىئؤةهمنكتب"
_ARABIC = st.text(_LETTERS, min_size=1, max_size=45) | st.text(f"{_LETTERS}ً ـA٣.", min_size=1)


@given(st.text(min_size=1, max_size=40))
def test_affixes_and_trigrams(word):
    marked = f"<{word[:30].lower()}>"
    affixes = [part for size in (2, 3, 4, 5) for part in (marked[:size], marked[-size:])]
    trigrams = [marked[start : start + 3] for start in range(1, len(marked) - 3)]
    assert affix_features(word)[1] == affixes + trigrams


@given(_ARABIC)
def test_folding_and_the_edges_of_an_arabic_word(word):
    folded = normalize(word).translate(str.maketrans("أإآىئؤ", "اااييو", FATHATAN)).lower()
    assert fold(word) == folded
    identity, shape, _ = arabic_features(word)
    form, bare = (feature.partition("=")[2] for feature in identity[:2])
    assert shape[:9] == [
        *(f"<{form[:size]}" for size in (1, 2, 3, 4)),
        *(f"{form[-size:]}>" for size in (1, 2, 3)),
        *(f"bare<{bare[:size]}" for size in (2, 3)),
    ]


@given(st.lists(st.lists(_ARABIC, min_size=1, max_size=8), max_size=3))
def test_cached_rows_are_the_hashes_of_the_features(batches):
    cache = word_types.RowCache(arabic_features, 1009)
    for words in batches * 2:
        with patch.object(word_types, "_TYPES_AT_ONCE", 3):
            rows, sizes, _ = cache([words])
        bags = [bag for word in words for bag in arabic_features(word)]
        assert sizes.tolist() == list(map(len, bags))
        assert rows.tolist() == [hash_string(x) % 1009 for bag in bags for x in bag]


@given(st.text(st.characters(codec="ascii")))
def test_a_screen_reads_ascii_as_it_reads_other_text(text):
    assert element_screens.word_features(text) == element_screens.word_features(text + "—")
