import pytest
import spacy
from support import edu_doc, examples_of

from spacy_discourse.pipeline.edu_targets import read_labels
from spacy_discourse.training.edu_variants import make_edu_variants, make_text_length

MARKED = "[The bus, [which Ann took,] didn't come.] [We walked.]"


def varied(lang, lines, **shares):
    """The last example, its text, and the word at each labelled offset."""
    nlp, augment = spacy.blank(lang), make_edu_variants(**shares)
    examples = examples_of(nlp, [edu_doc(nlp, line) for line in lines])
    *_, last = (x for example in examples for x in augment(nlp, example))
    text = last.predicted.text
    words = {
        kind: [text[row[-2] :].split()[0].strip(",.") for row in rows]
        for kind, rows in read_labels(last.reference, "edus", text).items()
    }
    return last, text, words


def test_labels_follow_dropped_case_and_punctuation():
    found = [varied("en", [MARKED], case=1, punctuation=1)[1:] for _ in range(8)]
    assert "the bus which ann took didn't come we walked" in [text for text, _ in found]
    wanted = {"starts": ["the", "which", "we"], "resumptions": ["didn't"]}
    assert all(words == wanted for _, words in found)


def test_a_joint_between_paragraphs_is_a_start():
    _, text, words = varied("en", ["[A Late Bus]", MARKED], joining=1, commas=1)
    assert text == "A Late Bus The bus, which Ann took, didn't come, We walked."
    assert set(words["starts"]) == {"A", "The", "which", "We"}


def test_untokenized_examples_are_batched_by_their_text():
    example, text, words = varied("ar", ["[وصل القطار.] [ثم نزل الركاب]"], commas=1, tokenize=False)
    assert (len(example.predicted), text) == (1, "وصل القطار، ثم نزل الركاب")
    assert words["starts"] == ["وصل", "ثم"]
    assert make_text_length()(example) == pytest.approx(5, abs=1)


def test_a_nominal_clause_is_joined_with_a_waw():
    found = [varied("ar", ["[الغرفة واسعة.]", "[الفطور بارد]"], joining=1)[1:] for _ in range(9)]
    assert all(set(words["starts"]) == {"الغرفة", "الفطور"} for _, words in found)
    assert "الغرفة واسعة والفطور بارد" in [text for text, _ in found]
