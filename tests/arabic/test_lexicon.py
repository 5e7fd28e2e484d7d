import hashlib

import pytest

from spacy_discourse.arabic.lexicon import (
    BUNDLED,
    Cue,
    Lexicon,
    bundled_lexicon,
    cue_features,
    read_cues,
)
from spacy_discourse.arabic.words import read_words


def first_match(text, lexicon=None, lemmas=None):
    return (lexicon or bundled_lexicon()).find(text.split(), lemmas)[0]


def test_no_entry_hides_another():
    assert len(bundled_lexicon()) == len(read_cues(BUNDLED)) >= 174


def test_every_entry_is_described_and_found_in_its_example():
    for cue in bundled_lexicon():
        assert cue.pos and cue.gloss, cue.form
        # `read_words` turns straight quotes into angled ones.
        if cue.form != '"':
            words = read_words(cue.example, (0, len(cue.example))).forms
            assert cue in [match.cue for match in bundled_lexicon().find(words) if match], cue.form


@pytest.mark.parametrize(
    ("text", "form", "length", "conjunction", "pronoun"),
    [
        ("ولكنها جاءت", "لكن", 1, "و", "ها"),
        ("لانهم ناموا", "لأن", 1, "", "هم"),
        ("عِنْـدَمَا وصل", "عندما", 1, "", ""),
        ("ﺛﻢ نام", "ثم", 1, "", ""),
        ("لکن", "لكن", 1, "", ""),
        ("فعلى الرغم من ذلك", "على الرغم من ذلك", 4, "ف", ""),
        ("غير أنها", "غير أن", 2, "", "ها"),
        ("وفقاً للخطة", "وفقا لـ", 1, "", ""),
        ("وسيقولون", "قال", 1, "و", ""),
        ("أخبروه", "أخبر", 1, "", "ه"),
        ("بقولها", "قول", 1, "", "ها"),
        ("كأن السماء", "كأن", 1, "", ""),
        ("ونام", "وـ", 0, "", ""),
    ],
)
def test_matching(text, form, length, conjunction, pronoun):
    assert first_match(text) == (bundled_lexicon().get(form), length, conjunction, pronoun)


@pytest.mark.parametrize("text", ["كتاب", "كان الجو", "أمين", "غير مهم", "طبقا شهيا"])
def test_other_words_do_not_match(text):
    assert first_match(text) is None


def test_matching_by_lemma():
    assert first_match("فقلن").length == 0
    match = first_match("فقلن", lemmas=lambda word: ["قَال"])
    assert (match.cue.form, match.conjunction) == ("قال", "ف")
    assert first_match("وجدن", lemmas=lambda word: ["وَجَد"]).conjunction == ""


def test_categories_are_the_articles():
    forms = ["؟", "،", "لكن", "حتى", "قال", "لم"]
    assert [bundled_lexicon().get(form).category for form in forms] == [1, 2, 1, 2, 3, 4]


def test_a_later_entry_replaces_an_earlier_one():
    lexicon = Lexicon([Cue("إذ"), Cue("اذ", strength="weak")])
    assert [cue.strength for cue in lexicon] == ["weak"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("ثم\tcue\n", "line 1: Start with a row of column names"),
        ("form\tstrength\nثم\tfirm\n", "line 2: .*'firm'.*strong, weak"),
        ("form\nثم\tcue\n", "line 2: Keep to the 1 columns"),
        ("form\tkind\n\tcue\n", "line 2: .*Give it a `form`"),
    ],
)
def test_a_bad_file_names_the_line(tmp_path, content, message):
    path = tmp_path / "mine.tsv"
    path.write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match=f"mine.tsv, {message}"):
        read_cues(path)


def test_cue_features():
    assert cue_features("مدرسة") == cue_features("كان") == []
    assert cue_features("ولكنها") == ["lex entry=لكن", "lex pos=و strong conj", "lex=strong cue"]
    assert cue_features("بيد") == ["lex begins=strong cue"]
    assert cue_features("لأَنّ") == cue_features("لان") != []


def test_cue_features_never_change():
    """Bundled weights were trained on these strings. If this fails, undo the change or retrain."""
    stems = sorted(bundled_lexicon()._index.keys() - {""})
    table = [
        (word, cue_features(word)) for stem in stems for word in (stem, "و" + stem, "ف" + stem)
    ]
    assert hashlib.sha256(repr(table).encode()).hexdigest()[:16] == "d785961f18e35ee9"


def test_article_features():
    rows = bundled_lexicon().article_features(["نام", "،", "غير", "أنه", "وقف", "؟"])
    assert [row["TOKEN_PUNC"] for row in rows] == [0, 2, 0, 0, 0, 1]
    assert [row["AFTER_PUNC"] for row in rows] == [2, 0, 0, 0, 1, 0]
    assert [row["TOKEN_LEX"] for row in rows] == [0, 0, 1, 1, 0, 0]
    assert [row["BEFORE_LEX"] for row in rows] == [0, 0, 0, 1, 1, 0]
    assert [row["TOKEN_BeginLex"] for row in rows] == [0, 0, 1, 1, 1, 0]
