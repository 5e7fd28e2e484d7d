import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_discourse.layout.paragraphs import find_paragraphs
from spacy_discourse.layout.sentences import find_sentences

LINES = (Path(__file__).parents[1] / "cases" / "sentences.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
PIECES = [*'.!?؟。"()—:,1 \n\u200b🎉好ج', "no", "a.m", "The", "i", " said", "govt", "2.", ":)"]


def split(text):
    found = find_sentences(text, find_paragraphs(text))
    return [text[start:end] for sentences in found for start, end in sentences]


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_case(case):
    assert split(case["text"]) == case["sentences"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_mix_of_marks_loses_text(text):
    sentences = split(text)
    assert all(sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
