import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.arabic.words import read_words
from spacy_discourse.corpora.brackets import doc_to_brackets, parse_brackets
from spacy_discourse.layout.nesting import allowed_positions
from spacy_discourse.layout.paragraph_words import guarded_token_words
from spacy_discourse.layout.unbreakable import find_unbreakable

ENGLISH = spacy.blank("en")


def english_words(text):
    return guarded_token_words(ENGLISH(text), text, [(0, len(text))])[0]


def with_places(text, words):
    """The text with | wherever an EDU may start."""
    for offset in words.starts[allowed_positions(words)][::-1]:
        text = f"{text[:offset]}|{text[offset:]}"
    return text


@pytest.mark.parametrize(
    "marked",
    [
        "نشر |#ازرعوا_شجرة |@نادي_القراء |اليوم",
        "افتح |https://example.org/قال_إن_(درس)، |ثم |`a, b = 1` |هنا",
        "ج. يدفع |م. سامي: |2- يسلم",
        "عام |1990 |م. |ثم |ق.م. |ثم",
        "نجحنا! 🎉👍🏽 |وفرحنا :smile: |كثيرا",
        "بنيت.(3) |وزادت [4] |جدا² |هنا",
        "اعملوا ۚ |إن ۝١٢ |الوقت",
        "الأداة |**تعمل |جيدا** |و**تنجح** |هنا",
    ],
)
def test_where_an_arabic_edu_may_start(marked):
    text = marked.replace("|", "")
    assert with_places(text, read_words(text, (0, len(text)))) == marked


@pytest.mark.parametrize(
    "marked",
    [
        "Tag |#plant_a_tree |or |@the_club |now",
        "Run |`make all, clean` |at |https://example.org/a,b |today",
        "1. Ask |Dr. Lee, |e.g. twice 🎉 |and |**then |leave** |early",
        "She |said |“go |home.” |We |did",
    ],
)
def test_where_an_english_edu_may_start(marked):
    text = marked.replace("|", "")
    assert with_places(text, english_words(text)) == marked


def test_curly_quotes_and_wrapped_lines_read_as_plain_ones():
    plain, typeset = 'She said "I don\'t know" and left.', "She said “I don’t\nknow” and\r\nleft."
    a, b = english_words(plain), english_words(typeset)
    assert (a.forms, a.spaces) == (b.forms, b.spaces)


@pytest.mark.parametrize(
    "marked",
    [
        "[نشر الطلاب وسم #قال_إن_ثم على صفحاتهم]",
        "[ج. يدفع م. سامي الثمن.]",
        "[نجحنا! 🎉] [وفرح الأهل.]",
        "[بنيت القلعة.(3)] [وزاد حراسها.(4)]",
        "[رجعت من السوق] [عشان الدنيا زحمة]",
        "[لقيت الدفتر] [يلي نسيته عندك]",
    ],
)
def test_the_ruler_follows(marked):
    nlp = spacy.blank("ar")
    nlp.add_pipe("arabic_edu_ruler")
    assert doc_to_brackets(nlp(parse_brackets(marked)[0])) == marked


@given(st.text("ab1م.:#@`*_()[] \n🎉ۚ", max_size=40))
def test_stretches_are_sorted_and_apart(text):
    edges = [0, *(edge for stretch in find_unbreakable(text) for edge in stretch), len(text)]
    assert edges == sorted(edges)
