import json

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from nested_texts import lay_out, marked_paragraphs

from spacy_discourse.annotations import units_of
from spacy_discourse.corpora.brackets import doc_to_brackets
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.files.sources import CorpusError

NLP = spacy.blank("en")
TEXT = "Parks 🌳🌳\r\n\r\nWe need parks, since they cool our streets. Plant more now. Thanks."
LABELS = {"We need parks,": "Thesis", "since they cool our streets. Plant more now.": "Reason"}
EXACT = [("Parks 🌳🌳", "Other"), *LABELS.items(), ("Thanks.", "Other")]


def utf16(text):
    return len(text.encode("utf-16-le")) // 2


def triples(count=len):
    starts = {words: TEXT.index(words) for words in LABELS}
    return [[count(TEXT[:at]), count(TEXT[: at + len(x)]), LABELS[x]] for x, at in starts.items()]


def objects(start="start", end="end"):
    return [{start: first, end: last, "label": label} for first, last, label in triples()]


def values(count=len):
    pairs = zip(triples(count), LABELS, strict=True)
    return [{"start": a, "end": b, "text": x, "labels": [label]} for (a, b, label), x in pairs]


def annotation(found, **fields):
    return {"result": [{"to_name": "essay", "type": "labels", "value": x} for x in found], **fields}


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("offsets") / "labels.jsonl"

    def read_text(content, source_format="offsets"):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_corpus(path, source_format, NLP)

    return read_text


def labelled(spans):
    return [(span.text, span.label_) for span in spans]


DOCCANO = {"id": 7, "text": TEXT, "label": triples()}
TASK = {"id": 7, "data": {"name": "x", "essay": TEXT}}
EXPORTS = {
    "doccano": [
        lines(DOCCANO),
        lines(DOCCANO).replace("\n", "\r\n").encode("utf-8-sig"),
        lines(DOCCANO).encode("utf-16"),
        json.dumps(DOCCANO, indent=1),
        lines({**DOCCANO, "label": [[str(a), float(b), label] for a, b, label in triples()]}),
        lines({"id": 7, "data": TEXT, "labels": triples()[::-1] + triples()[:1]}),
        lines({"id": 7, "text": TEXT, "entities": objects("start_offset", "end_offset")}),
        lines({**DOCCANO, "label": triples(utf16)}),
        lines({**DOCCANO, "label": triples(lambda text: utf16(text.replace("\r", "")))}),
        lines({**DOCCANO, "label": [[a, b + 1, f" {label}"] for a, b, label in triples()]}),
    ],
    "prodigy": [
        lines({"text": TEXT, "spans": objects(), "answer": "accept", "meta": {"id": 7}}),
    ],
    "label-studio": [
        json.dumps([{**TASK, "annotations": [annotation(values())]}], indent=2),
        json.dumps([{**TASK, "annotations": [annotation(values(utf16))]}]),
        json.dumps([{**TASK, "annotations": [annotation(values()[:1]), annotation(values()),
                                             annotation(values()[1:], was_cancelled=True)]}]),
        json.dumps([{**TASK, "annotations": [annotation(values(), ground_truth=True),
                                             annotation(values()[:1])]}]),
        json.dumps([{"id": 7, "essay": TEXT, "parts": found, "annotation_id": len(found)}
                    for found in (values()[:1], values(utf16))]),
    ],
    "jsonl": [
        lines({"id": "7", "lang": "en", "text": TEXT, "corrected": True,
               "spans": {"element_runs": objects()}}),
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("tool", "number"), [(tool, n) for tool, found in EXPORTS.items() for n in range(len(found))]
)
def test_every_export_gives_the_same_essay(read, tool, number):
    (doc,) = read(EXPORTS[tool][number], tool)
    assert (doc.text, doc.user_data["id"]) == (TEXT, "7")
    assert labelled(doc.spans["elements_exact"]) == EXACT
    assert [sentence._.element for sentence in doc.sents] == ["Other", "Reason", "Reason", "Other"]
    assert "labels.jsonl, line " in doc.user_data["place"]


def test_a_text_that_shows_no_counting_follows_its_file(read):
    either = {"text": "😀😀 a b c d e", "label": [[5, 6, "Reason"]]}
    for count, word in ((len, "b"), (utf16, "a")):
        _, doc = read(lines({**DOCCANO, "label": triples(count)}, either))
        assert (word, "Reason") in labelled(doc.spans["elements_exact"])


def test_labels_that_differ_in_case_are_one(read):
    typed = ["CLAIM", "Claim", "Claim", "other"]
    docs = read(lines(*({"text": "Act.", "label": [[0, 4, label]]} for label in typed)))
    assert [doc.spans["elements"][0].label_ for doc in docs] == ["Claim"] * 3 + ["Other"]


def test_a_record_keeps_its_own_sentences_and_paragraphs(read):
    record = {
        "text": "aa bb cc",
        "spans": {"elements": [[0, 5, "Lead"], [6, 8, "Claim"]]},
        "paragraphs": [{"start": 0, "end": 5}, {"start": 6, "end": 8}],
    }
    (doc,) = read(lines(record))
    assert labelled(doc._.element_runs) == [("aa bb", "Lead"), ("cc", "Claim")]
    assert [span.text for span in doc.spans["paragraphs"]] == ["aa bb", "cc"]
    record["spans"]["element_runs"] = [[0, 8, "Lead"]]
    with pytest.warns(UserWarning, match="line 1: the sentence at 6 is Claim in `elements`"):
        (doc,) = read(lines(record))
    assert labelled(doc.spans["elements"]) == [("aa bb", "Lead"), ("cc", "Lead")]


def test_texts_that_are_left_out_are_named(read):
    rejected = {"text": TEXT, "spans": objects(), "answer": "reject"}
    foreign = {"lang": "zh", "text": "好。", "spans": {"elements": [[0, 2, "Thesis"]]}}
    with pytest.warns(UserWarning) as caught:
        assert len(read(lines({**DOCCANO, "label": []}, DOCCANO, rejected, foreign))) == 1
    assert [str(warning.message).split(": ")[1] for warning in caught] == [
        "left out 2 texts that are unlabelled or not accepted (line 1; line 3).",
        "left out 1 text that is in zh, not en (line 4).",
    ]
    with pytest.raises(CorpusError, match="in zh, not en.*--lang"):
        read(lines(foreign))


@pytest.mark.parametrize(
    ("spans", "expected"),
    [
        ([[0, 13, "EDU"], [4, 8, "EDU"], [15, 17, "edu"]], '[aa, [(bb)] cc."] ["dd]'),
        (
            [[0, 2, "EDU"], [5, 7, "EMBEDDED"], [9, 11, "EDU"], [14, 17, "EDU"]],
            '[aa, [(bb)] cc."] ["dd]',
        ),
        ([[0, 17, "EDU"], [0, 3, "EMBEDDED"]], '[aa,] [(bb) cc." "dd]'),
    ],
    ids=["overlapping", "flat, without punctuation", "sharing an edge"],
)
def test_edus(read, spans, expected):
    (doc,) = read(lines({"text": 'aa, (bb) cc." "dd', "label": spans}))
    assert doc_to_brackets(doc) == expected


@settings(derandomize=True, deadline=None, max_examples=40)
@given(marked_paragraphs())
def test_edus_round_trip(read, marked):
    text, _, edus = lay_out(marked, "\n\n")
    (doc,) = read(lines({"text": text, "spans": {"edus": [edu._asdict() for edu in edus]}}))
    assert units_of(doc.spans["edus"]) == edus


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ([[0, 99, "A"]], "A 0-99 is no stretch of the text, which has 8"),
        ([[-1, 2, "A"]], "A -1-2 is no stretch"),
        ([[5, 3, "A"]], "A 5-3 is no stretch"),
        ([[2, 3, "A"]], "A 2-3 holds only white space"),
        ([[0, 5, "A"], [3, 8, "B"]], "B 3-8 overlaps A 0-5"),
        ([[0, 4.5, "A"]], ".* is no span"),
        (["positive"], ".* is no span"),
        ([[0, 5, 3]], ".* must have one label"),
        ([{"start": 0, "end": 2, "labels": ["A", "B"]}], ".* must have one label"),
        ([{"start": 0, "end": 2, "text": "bb", "labels": ["A"]}], "at A 0-2 the text has 'aa'"),
        ([[0, 5, "EDU"], [3, 8, "EDU"]], "EDU 3-8 overlaps EDU 0-5"),
        ([[0, 2, "EDU"], [6, 8, "EDU"]], "'bb' at 2 is in no EDU"),
        ([[0, 2, "EDU"], [3, 5, "EDU"], [6, 8, "EUD"]], "EUD 6-8 stands among EDUs"),
    ],
)
def test_bad_spans_name_their_line(read, spans, message):
    with pytest.raises(CorpusError, match=f"labels.jsonl, line 2: {message}"):
        read("\n" + lines({"text": "aa bb cc", "label": spans}))


def test_every_bad_record_is_named(read):
    bad = [{"label": [[0, 1, "A"]]}, DOCCANO, {"text": "a", "label": [[0, 2, "A"]]}]
    with pytest.raises(CorpusError, match="line 1: .*no `text`.*\n.*labels.jsonl, line 3: A 0-2"):
        read(lines(*bad))
    with pytest.raises(CorpusError, match="line 1, record 2: A 0-2"):
        read(json.dumps(bad[1:]))
    with pytest.raises(CorpusError, match="line 2: not valid JSON"):
        read(lines(DOCCANO) + lines(DOCCANO)[:-9] + "\n" + lines(DOCCANO))


FIELDS = "text data label spans start end labels annotations result value edus elements paragraphs"
ANYTHING = st.recursive(
    st.none() | st.integers(-1, 5) | st.sampled_from(["", " ", "aa bb", "EDU", "😀 a"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS.split()), inner)
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.dictionaries(st.sampled_from(FIELDS.split()), ANYTHING, max_size=3))
def test_any_json_is_read_or_refused_by_name(read, fields):
    try:
        (doc,) = read(lines({"text": "aa bb", **fields}))
    except CorpusError as error:
        assert "labels.jsonl" in str(error)
    else:
        assert doc.spans.get("elements") or doc.spans["edus"]
