"""What an essay's elements add up to."""

from dataclasses import replace

import pytest
from report_samples import PETS, essay

from spacy_discourse.documents.outline import Outline, Role
from spacy_discourse.documents.results import Found


def lacks(marked, **fields):
    outline = Outline(essay(marked, **fields))
    return {point.claim.text: outline.lack(point) for point in outline.points() if point.claim}


@pytest.mark.parametrize(
    ("chance", "verdict"),
    [(0.8, "found"), (0.799, "check this one"), (0.2, "check this one"), (0.199, "not found")],
)
def test_presence_decides_whatever_is_marked(chance, verdict):
    outline = Outline(essay(PETS, presence={"Claim": chance, "Rebuttal": chance}))
    assert outline.verdict("Claim") == outline.verdict("Rebuttal") == verdict


def test_a_persons_label_is_found():
    assert Outline(essay("{P! Yes.}", presence={"Position": 0.1})).verdict("Position") == "found"


def test_without_presence_the_spans_decide():
    outline = Outline(essay("{P Yes.} {X? No.}"))
    verdicts = [outline.verdict(label) for label in ("Position", "Counterclaim", "Rebuttal")]
    assert verdicts == ["found", "check this one", "not found"]


@pytest.mark.parametrize(
    ("marked", "previews"),
    [
        ("{O Title}\n{P Go, for} {C a,} {C b.}\n{C c.} {E e.}", "a,b."),
        ("{P Go, for} {C a} {O and} {C b.}\n{E e.}", "ab."),
        ("{P Go, for} {C a,} {C b.} {E e.}\n{S End.}", "a,b."),
        ("{C a.} {C b.} {P So go.}\n{C c.}\n{S End.}", "a.b."),
        ("{L Hello.}\n{C a.} {P So go.}\n{C c.}", "a."),
        ("{P Go.} {C a.} {C b.} {C c.} {E e.} {C d.} {S End.}", "a.b."),
        ("{P Go.} {C a.} {E e.}\n{C b.}", ""),
        ("{C a.} {C b.}", ""),
    ],
)
def test_a_previewed_reason_is_not_a_point(marked, previews):
    named = [passage.text for passage in Outline(essay(marked)).previews()]
    assert "".join(named) == previews and not set(named) & set(lacks(marked))


def test_what_a_point_lacks():
    assert lacks("{P Go.}\n{C a.}\n{C b.} {E e.}\n{X x.} {E e.}\n{X y.} {R r.}") == {
        "a.": "Support not found directly after it.",
        "b.": "",
        "x.": "Its rebuttal was not found.",
        "y.": "",
    }
    assert "check this one" in lacks("{X x.}", presence={"Rebuttal": 0.5})["x."]
    assert "not found" in lacks("{X x.}", presence={"Rebuttal": 0.1})["x."]


def test_a_thesis_inside_a_sentence_has_its_place():
    outline = Outline(essay("{O Title}\n{O Dear head of the school,} {P go.}\n{C a.}\n{O Bye}"))
    (thesis,) = outline.with_role(Role.THESIS)
    assert outline.body.index(thesis.sentences[0]) == 0 and outline.words["Position"] == 1
    assert (outline.paragraph_number(thesis.run), len(outline.paragraphs)) == (1, 2)


def test_without_runs_sentences_are_joined_within_paragraphs():
    result = replace(essay("{E One.} {E? Two.} {E! Three.}\n{E Four.}"), runs=None)
    joined = [(passage.text, passage.run.score) for passage in Outline(result).passages]
    assert joined == [("One. Two.", 0.65), ("Three.", None), ("Four.", 0.9)]
    result.elements = [Found(10, len(result.text), "Claim")]
    assert [passage.text for passage in Outline(result).passages] == ["Three.", "Four."]
