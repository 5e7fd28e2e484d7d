import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, cli

from spacy_discourse.annotations import units_of
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.files.sources import CorpusError

NLP = spacy.blank("en")
SAMPLE = ROOT / "assets" / "starter" / "brat"
TEXT, ANNOTATIONS = ((SAMPLE / f"essay001.{x}").read_text("utf-8") for x in ("txt", "ann"))


def read(folder, text, annotations, **options):
    (folder / "e.txt").write_bytes(text.encode())
    (folder / "e.ann").write_bytes(annotations.encode())
    (doc,) = read_corpus(folder, "brat", NLP, **options)
    return doc


def labelled(doc, key="elements"):
    return [(span.text, span.label_) for span in doc.spans[key]]


def test_a_sentence_takes_the_label_of_its_longest_component(tmp_path):
    doc = read(tmp_path, TEXT, ANNOTATIONS)
    labels = "Other MajorClaim Premise Premise Premise MajorClaim".split()
    assert [label for _, label in labelled(doc)] == labels
    assert doc.text == TEXT and len(doc.spans["paragraphs"]) == 4
    assert next(doc.sents).text.strip() == TEXT.splitlines()[0]
    assert labelled(doc, "components")[1] == ("borrowing saves money", "Claim")


def test_convert_splits_components(tmp_path):
    call = ("discourse", "convert", SAMPLE, tmp_path / "x.spacy", "--lang", "en")
    assert cli(*call, "--from", "disa", "--split-components").exit_code == 2
    assert cli(*call, "--from", "brat", "--split-components").exit_code == 0
    (doc,) = load_docs(tmp_path / "x.spacy", NLP.vocab)
    assert labelled(doc)[1:4] == [
        ("I believe that every town should open a tool library.", "MajorClaim"),
        ("First, borrowing saves money,", "Claim"),
        ("because one ladder can serve a whole street.", "Premise"),
    ]
    assert [x.text.strip() for x in doc.sents][1:] == [text for text, _ in labelled(doc)]
    assert doc.user_data["id"] == "essay001"


@pytest.mark.parametrize(
    ("text", "offsets"),
    [
        ("T\r\n\r\nSo be it.", "6 11"),
        ("T\r\n\r\nSo be it.", "8 13"),
        ("T\n\nSo be it.", "8 13"),
        ("\ufeffT\n\nSo be it.", "6 11"),
        ("\ufeffT\n\nSo be it.", "7 12"),
        ("T\n\nSo be it.", "6 8;9 11"),
    ],
)
def test_offsets_survive_line_ends_marks_and_fragments(tmp_path, text, offsets):
    doc = read(tmp_path, text, f"#1\tAnnotatorNotes T1\tsure\r\nT1\tClaim {offsets}\tbe it\r\n")
    assert labelled(doc, "components") == [("be it", "Claim")]
    assert labelled(doc) == [("So be it.", "Claim")]


def test_a_first_line_with_a_component_is_no_title(tmp_path):
    doc = read(tmp_path, "We won. We sang.\nIt rained.", "T1\tClaim 0 15\tWe won. We sang")
    assert [label for _, label in labelled(doc)] == ["Claim", "Claim", "Other"]


@pytest.mark.parametrize(
    ("annotations", "message"),
    [
        ("\nT1\tClaim two 4\tSo", "e.ann, line 2: not a brat annotation"),
        ("T1\tClaim 5 7\tSo", "e.ann, line 1: at these offsets e.txt has 'be', not 'So'"),
        ("T1\tClaim 8 99\tit.", "line 1: at these offsets"),
        ("T1\tClaim 2 7\tSo be\nT2\tClaim 5 10\tbe it", "line 2: .* overlaps that of line 1"),
    ],
)
def test_bad_annotations_name_their_line(tmp_path, annotations, message):
    with pytest.raises(CorpusError, match=message):
        read(tmp_path, "T\nSo be it.", annotations)


def test_a_missing_empty_or_unmarked_essay(tmp_path):
    with pytest.warns(UserWarning, match="e.ann marks nothing"):
        assert labelled(read(tmp_path, "T\nSo.", "")) == [("So.", "Other")]
    with pytest.raises(CorpusError, match="e.txt: the essay is empty"):
        read(tmp_path, " \n", "")
    (tmp_path / "e.txt").unlink()
    with pytest.raises(CorpusError, match="e.txt is missing"):
        read_corpus(tmp_path, "brat", NLP)


@pytest.mark.filterwarnings("ignore:.*marks nothing")
@given(st.lists(st.tuples(st.text('aB 好.,"\n', min_size=1, max_size=8), st.booleans())))
def test_splitting_loses_no_text_and_leaves_one_component_in_a_unit(tmp_path_factory, pieces):
    text, lines = "Title\nSo ", []
    for number, (piece, is_entity) in enumerate(pieces):
        if is_entity and piece.strip():
            place = f"{len(text)} {len(text) + len(piece)}"
            lines.append(f"T{number}\tL{number} {place}\t{' '.join(piece.split())}")
        text += piece
    folder = tmp_path_factory.mktemp("brat")
    doc = read(folder, text, "\n".join(reversed(lines)), split_components=True)
    components = units_of(doc.spans["components"])
    assert len(components) == len(lines)
    assert "".join("".join(x for x, _ in labelled(doc)).split()) == "".join(text[6:].split())
    for unit in units_of(doc.spans["elements"]):
        inside = [x.label for x in components if x.start < unit.end and unit.start < x.end]
        assert (inside or ["Other"]) == [unit.label]


@pytest.mark.filterwarnings("ignore:.*marks nothing")
@given(st.lists(st.sampled_from(["T1\tClaim ", "R1", "2 4", "0", ";", "\tSo", "\n"])))
def test_any_annotations_are_read_or_refused_by_line(tmp_path_factory, pieces):
    try:
        doc = read(tmp_path_factory.mktemp("brat"), "T\nSo be it.", "".join(pieces))
    except CorpusError as error:
        assert "e.ann, line" in str(error)
    else:
        assert labelled(doc, "components") in ([], [("So", "Claim")])
