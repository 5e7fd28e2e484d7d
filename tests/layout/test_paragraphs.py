import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import TEXTS

from spacy_discourse.layout.margins import find_body
from spacy_discourse.layout.paragraphs import find_paragraphs
from spacy_discourse.layout.sentences import find_sentences

PARAGRAPHS = TEXTS["en"].strip().split("\n\n")[1:]


def wrapped(line_gap="\n", **options):
    return [line_gap.join(textwrap.wrap(paragraph, 72, **options)) for paragraph in PARAGRAPHS]


LAYOUTS = {
    "blank lines": "\n\n".join(PARAGRAPHS),
    "lines": "\r\n".join(PARAGRAPHS),
    "tabs only": "\t".join(PARAGRAPHS),
    "wrapped, blank lines": "\n\n".join(wrapped()),
    "wrapped, indents": "\n".join(wrapped(initial_indent="    ")),
    "double spaced": "\n\n".join(wrapped("\n\n", initial_indent="\t")),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_paragraphs(name):
    text = LAYOUTS[name]
    assert [" ".join(text[a:b].split()) for a, b in find_paragraphs(text)] == PARAGRAPHS


@pytest.mark.parametrize("convention, count", [("lines", 4), ("blank_lines", 2), ("indents", 3)])
def test_a_convention_can_be_set(convention, count):
    assert len(find_paragraphs("One.\n  Two.\n\nThree.\n  Four.", convention)) == count


@given(st.text(st.sampled_from('aA1.?"）。好؟ \n\r\t\u2029\u3000[]'), max_size=60))
def test_paragraphs_and_sentences_partition_any_text(text):
    paragraphs = find_paragraphs(text)
    sentences = [one for found in find_sentences(text, paragraphs) for one in found]
    for ranges in (paragraphs, sentences):
        pieces = [text[start:end] for start, end in ranges]
        assert all(piece == piece.strip() != "" for piece in pieces)
        assert "".join("".join(pieces).split()) == "".join(text.split())
    assert not paragraphs or len(find_body(text, paragraphs)) >= 1


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee left at 3 p.m. on Monday.", "She came back."],
        ["See www.example.org/a.html for more.", "It is free."],
        ["We live in the U.S.", "They do not."],
        ["“Why?” she asked.", "Nobody knew."],
        ["It costs $3.50.", "That is cheap!"],
        ["他笑了……", "我们也笑了！", "为什么？"],
    ],
)
def test_sentences(sentences):
    text = ("" if sentences[0][0] == "他" else " ").join(sentences)
    assert [text[a:b] for a, b in find_sentences(text, [(0, len(text))])[0]] == sentences
