import csv
import io

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from support import NESTED, TEXTS, edu_doc

from spacy_discourse.annotations import units_of
from spacy_discourse.corpora.brackets import doc_to_brackets
from spacy_discourse.corpora.csv_labels import COLUMNS, read_csv_labels
from spacy_discourse.documents.results import SpanKeys, read_result
from spacy_discourse.documents.writers.csv_rows import UnitTableWriter
from spacy_discourse.files.sources import CorpusError

ENGLISH, CHINESE, ARABIC = map(spacy.blank, ("en", "zh", "ar"))
ESSAY = '-Walk more. It is "free", too.\n\n=Cars cost money. Sell them.'


def labelled(nlp, text, labels=("Position", "Claim", "Evidence")):
    doc = spacy.blank(nlp.lang, vocab=nlp.vocab).add_pipe("discourse_senter")(nlp(text))
    for number, sentence in enumerate(doc.sents):
        sentence._.element = labels[min(number, len(labels) - 1)]
    return doc


def exported(**docs):
    file = io.BytesIO()
    writer = UnitTableWriter(file)
    for name, doc in docs.items():
        writer.write(read_result(doc, name, SpanKeys()))
    return list(csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig"), newline="")))


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "labels.csv"

    def save_and_read(rows, nlp, columns=COLUMNS, encoding="utf-8-sig", separator=","):
        with path.open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(file, columns, extrasaction="ignore", delimiter=separator)
            writer.writeheader()
            writer.writerows(rows)
        return list(read_csv_labels(path, nlp))

    return save_and_read


def elements(doc):
    return [(span.label_, span.text) for span in doc.spans["elements"]]


@pytest.mark.parametrize(
    "nlp, text", [(ENGLISH, ESSAY), (ENGLISH, TEXTS["en"]), (CHINESE, TEXTS["zh"])], ids="123"
)
def test_elements_come_back_as_written(convert, nlp, text):
    doc = labelled(nlp, text.strip())
    (back,) = convert(exported(a=doc), nlp)
    assert (back.text, back.user_data["id"]) == (doc.text, "a")
    for key in ("elements", "paragraphs"):
        assert units_of(back.spans[key]) == units_of(doc.spans[key])
    assert [s.start_char for s in back.sents] == [s.start_char for s in doc.sents]


def test_after_excel_has_sorted_the_rows_and_rewritten_the_ids(convert):
    docs = {"007": labelled(ENGLISH, ESSAY), "7": labelled(ENGLISH, "It’s one. It’s two.")}
    rows = [{**row, "id": "7", "score": "0,5", "Notes": "x"} for row in exported(**docs)]
    rows.sort(key=lambda row: row["text"])
    with pytest.warns(UserWarning, match="read as cp1252"):
        back = convert(rows, ENGLISH, [*reversed(COLUMNS), "Notes"], "cp1252", ";")
    assert list(map(elements, back)) == list(map(elements, docs.values()))


def test_corrected_labels_and_split_and_joined_sentences(convert):
    first, second, third, fourth = exported(a=labelled(ENGLISH, ESSAY))
    rows = [
        {**first, "label": " counterclaim"},
        {**second, "text": 'It is "free",', "label": ""},
        {"text": "too.", "label": "My Label"},
        {**third, "text": f"{third['text']} {fourth['text']}", "label": "EVIDENCE"},
        {**fourth, "text": ""},
    ]
    rows.append({"text": "Now.", "label": "Evidence"})
    (back,) = convert(rows, ENGLISH)
    assert back.text == f"{ESSAY} Now." and len(list(back.sents)) == 5
    assert elements(back) == [
        ("Counterclaim", "-Walk more."),
        ("My Label", "too."),
        ("Evidence", "=Cars cost money. Sell them."),
        ("Evidence", "Now."),
    ]


def test_rows_that_are_parts_of_sentences(convert):
    parts = [
        (1, "Position", "Walk,"),
        (1, "Claim", "because it is free."),
        (2, "Claim", "It is fun,"),
        ("", "Other", "he said."),
    ]
    columns = ["sentence", "label", "text"]
    (doc,) = convert([dict(zip(columns, part, strict=True)) for part in parts], ENGLISH, columns)
    sentences = ["Walk, because it is free.", "It is fun, he said."]
    assert [sentence.text for sentence in doc.sents] == sentences
    assert elements(doc) == [("Claim", sentence) for sentence in sentences]
    assert [(span.label_, span.text) for span in doc.spans["elements_exact"]] == [
        ("Position", "Walk,"),
        ("Claim", "because it is free. It is fun,"),
        ("Other", "he said."),
    ]
    rows = [
        {"sentence": 1, "label": "Thesis", "text": "慢下来，"},
        {"label": "Evidence", "text": "好。"},
    ]
    (doc,) = convert(rows, CHINESE, columns)
    assert len(elements(doc)) == 2 and "elements_exact" not in doc.spans


@pytest.mark.parametrize(
    "typed, known",
    [("Cliam", "Claim"), ("Conclusion", "Concluding Statement"), ("Warant", "Warrant")],
)
def test_a_label_close_to_a_known_one_gets_a_warning(convert, typed, known):
    rows = [{"text": "Hi.", "label": label} for label in ["Warrant"] * 3 + ["Hook", typed]]
    with pytest.warns(UserWarning, match=f"line 6: .*'{typed}' is close to '{known}'") as caught:
        (doc,) = convert(rows, ENGLISH)
    assert len(caught) == 1 and elements(doc)[-1][0] == typed


def test_a_table_of_ones_own_needs_only_text_and_label(convert):
    (doc,) = convert([{"Text": "Hi.", "Label": "claim"}], ENGLISH, ["Label", "Text"])
    assert (elements(doc), doc.user_data["id"]) == ([("claim", "Hi.")], "labels")


WORDS = st.sampled_from(["قال", "نعم", "-لا", "'=", '"،"', "a,b"])
EDUS = st.recursive(
    WORDS.map("[{}]".format),
    lambda inner: st.builds(
        "[{} {} {}]".format, WORDS, st.lists(inner, min_size=1, max_size=2).map(" ".join), WORDS
    ),
    max_leaves=4,
)
PARAGRAPHS = st.builds(str.join, st.sampled_from([" ", ""]), st.lists(EDUS, min_size=1, max_size=3))


@given(
    st.lists(PARAGRAPHS, min_size=1, max_size=3).map("\n".join), st.randoms(use_true_random=False)
)
def test_nested_edus_come_back_in_any_order_of_rows(convert, marked, random):
    rows = exported(a=edu_doc(ARABIC, marked))
    random.shuffle(rows)
    assert doc_to_brackets(convert(rows, ARABIC)[0]) == marked


def test_corrected_edus(convert):
    host, _, last = exported(a=edu_doc(ARABIC, "[a b [c] d e f g] [h i j]"))
    rows = [
        {**host, "text": "a b c d"},
        {"text": "e f g"},
        {"text": "b c", "label": "embedded"},
        last,
        {"text": "i", "label": "EMBEDDED"},
    ]
    assert doc_to_brackets(convert(rows, ARABIC)[0]) == "[a [b c] d] [e f g] [h [i] j]"


@pytest.mark.parametrize(
    "row, change, complaint",
    [
        (1, {"label": "EDU"}, "line 3: its text is also in the EDU above"),
        (2, {"label": "EMBEDDED"}, "line 4: its text is not in the middle"),
        (1, {"label": "Claim"}, "line 3: 'Claim' is no label for EDUs"),
        (0, {"text": "#NAME?"}, "line 2: the text became a formula"),
        (2, {"label": "EMBEDDED", "text": "أمس إلى"}, "line 4: it overlaps"),
        (2, {"label": "EMBEDDED", "text": "ال"}, "line 4: .* more than once"),
        (2, {"kind": "chunks"}, "without --chunk"),
    ],
)
def test_a_row_that_cannot_be_right_is_named(convert, row, change, complaint):
    rows = exported(a=edu_doc(ARABIC, NESTED[0]))
    rows[row].update(change)
    with pytest.raises(CorpusError, match=f"labels.csv.*{complaint}"):
        convert(rows, ARABIC)


def test_files_that_cannot_be_right(convert):
    rows = exported(a=edu_doc(ARABIC, "\n".join(NESTED)))
    with pytest.raises(CorpusError, match="question marks"):
        convert(rows, ARABIC, encoding="cp1252")
    with pytest.raises(CorpusError, match="`label` column"):
        convert(rows, ARABIC, ["id", "text"])
    with pytest.raises(CorpusError, match="in ar, not en"):
        convert(rows, ENGLISH)


def test_rows_in_other_languages_are_left_out_with_a_warning(convert):
    rows = exported(a=edu_doc(ARABIC, NESTED[0]), b=labelled(ENGLISH, ESSAY))
    with pytest.warns(UserWarning, match="3 rows in ar"):
        assert [doc.text for doc in convert(rows, ENGLISH)] == [ESSAY]
