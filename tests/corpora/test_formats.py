import json

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from support import NESTED, cli, edu_doc

from spacy_discourse.annotations import units_of
from spacy_discourse.corpora.brackets import doc_to_brackets, format_brackets, parse_brackets
from spacy_discourse.corpora.disrpt import format_tok
from spacy_discourse.corpora.formats import guess_format, read_corpus
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.files.sources import CorpusError

NLP = spacy.blank("en")
ESSAY = {"title": "T", "sents": ["A b.", "C.", "D."], "labels": ["X", "Y", "X"], "pid": [1, 1, 2]}
HEADER = "discourse_id,essay_id,discourse_text,discourse_type\n"

words = st.lists(st.sampled_from(["a", "ب", r"\[", r"\]", r"\\", "."]), min_size=1, max_size=3).map(
    "".join
)
units = st.recursive(
    words.map("[{}]".format),
    lambda inner: st.builds(
        "[{} {} {}]".format, words, st.lists(inner, min_size=1, max_size=2).map(" ".join), words
    ),
    max_leaves=5,
)


def read(folder, source_format, content, name="corpus.txt", **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_corpus(folder / name, source_format, NLP, **options)


def labelled(spans):
    return [(span.text, span.label_) for span in spans]


@given(st.lists(units, min_size=1, max_size=3).map(" ".join))
def test_brackets_round_trip(marked):
    assert format_brackets(*parse_brackets(marked)) == marked
    assert doc_to_brackets(edu_doc(NLP, marked)) == marked


@given(st.text("[]a \\", max_size=12))
def test_brackets_parse_or_name_a_column(marked):
    try:
        text, found = parse_brackets(marked)
    except ValueError as error:
        assert "column" in str(error)
    else:
        assert parse_brackets(format_brackets(text, found)) == (text, found)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_brackets_file(tmp_path, encoding):
    content = f"# doc = 007\r\n# genre = news\r\n{NESTED[0]}\r\n\r\n[b]\r\n# doc = two\r\n[c]"
    first, second = read(tmp_path, "brackets", content.encode(encoding))
    path = tmp_path / "corpus.txt"
    assert first.user_data == {"id": "007", "genre": "news", "place": f"{path}, line 3"}
    assert second.user_data == {"id": "two", "place": f"{path}, line 7"}
    assert doc_to_brackets(first) == f"{NESTED[0]}\n[b]"


def test_disa(tmp_path):
    (doc,) = read(tmp_path, "disa", json.dumps(ESSAY))
    assert doc.text == "T\nA b. C.\nD."
    assert labelled(doc.spans["elements"]) == [("A b.", "X"), ("C.", "Y"), ("D.", "X")]
    assert [span.text for span in doc.spans["paragraphs"]] == ["T", "A b. C.", "D."]


def test_persuade(tmp_path):
    (tmp_path / "train").mkdir()
    (tmp_path / "train" / "0B.txt").write_text("Hello. We must act, since it helps us all. Act.")
    rows = '1,0B,"We must act, ",Position\n2,0B,since it helps us all.,Claim\n3,0B,Lost,Lead\n'
    with pytest.warns(UserWarning, match="line 4"):
        (doc,) = read(tmp_path, "persuade", HEADER + rows, "train.csv", split="test")
    assert [x.label_ for x in doc.spans["elements"]] == ["Other", "Claim", "Other"]
    assert labelled(doc.spans["elements_exact"])[1] == ("We must act,", "Position")
    with pytest.raises(CorpusError, match="no document"):
        read_corpus(tmp_path, "persuade", NLP, "dev")


def test_disrpt_recovers_nesting_from_rels(tmp_path):
    marked = "[a [b [c] d] [e] f] [g]"
    doc = edu_doc(NLP, marked)
    tokens = [(token.idx, token.idx + len(token)) for token in doc]
    tok = format_tok("one", doc.text, tokens, units_of(doc.spans["edus"]))
    assert (
        doc_to_brackets(read(tmp_path, "disrpt", tok, "x.tok")[0]) == "[a] [b] [c] [d] [e] [f] [g]"
    )
    (tmp_path / "x.rels").write_text("doc\tunit1_toks\tunit2_toks\none\t1,6\t2,4\n")
    assert doc_to_brackets(read(tmp_path, "disrpt", tok, "x.tok")[0]) == marked


@pytest.mark.parametrize(
    "source_format, content, message",
    [
        ("brackets", "[a]\n[b [c]", "line 2: the \\[ at column 1"),
        ("brackets", "[a] b", "line 1: the text at column 4"),
        ("brackets", "[[a] b]", "line 1: .*side by side"),
        ("brackets", "[a]\n[é]".encode("cp1252"), "line 2: this is not UTF-8"),
        ("disa", json.dumps(ESSAY) + "\n{", "line 2: not a JSON object"),
        ("disa", json.dumps({**ESSAY, "labels": ["X"]}), "line 1: 3 sentences, 1 labels"),
        ("disa", json.dumps({"sents": []}), "line 1: `labels` is missing"),
        ("disrpt", "# newdoc id = a\n1\tword", "line 2: 2 columns"),
        ("persuade", "a,b\n", "line 1: the header has no column"),
        ("persuade", HEADER + "1,0B,,Lead", "line 2: .*missing"),
        ("persuade", HEADER + "1,0B,Text,Lead", "line 2: .*0B.txt is missing"),
    ],
)
def test_a_malformed_corpus_names_its_file_and_line(tmp_path, source_format, content, message):
    with pytest.raises(CorpusError, match=f"corpus.txt, {message}"):
        read(tmp_path, source_format, content)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.txt": "[a]"}, "brackets"),
        ({"a.txt": "a", "a.ann": ""}, "brat"),
        ({"a.TOK": "", "README.txt": ""}, "disrpt"),
        ({"a.conllu": ""}, "conllu"),
        ({"a.rs4": "", "b.rs3": ""}, "rs3"),
        ({"a.json": json.dumps(ESSAY)}, "disa"),
        ({"a.json": '[{"data": {}}]', "b.jsonl": '{"text": "a"}'}, "offsets"),
        ({"train.csv": HEADER}, "persuade"),
        ({"a.csv": "id,text,label"}, "csv"),
        ({"a.spacy": ""}, "docbin"),
    ],
)
def test_the_format_of_a_file_and_of_its_folder(tmp_path, files, expected):
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert guess_format(tmp_path) == guess_format(tmp_path / next(iter(files))) == expected


def test_a_format_that_cannot_be_guessed(tmp_path):
    with pytest.raises(CorpusError, match="a.docx: no labelled corpus.*rs3"):
        guess_format(tmp_path / "a.docx")
    (tmp_path / "a.tok").touch()
    (tmp_path / "a.conllu").touch()
    with pytest.raises(CorpusError, match=r"several formats \(conllu, disrpt\)"):
        guess_format(tmp_path)


def test_convert_finds_the_format_and_names_rare_labels(tmp_path):
    records = [{"text": "We must act.", "label": [[0, 12, x]]} for x in ["Claim"] * 5 + ["Clam"]]
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, records)))
    result = cli("discourse", "convert", tmp_path, tmp_path / "out.spacy", "--lang", "en")
    assert result.exit_code == 0 and result.output.count("is rare") == 1
    assert "labels.jsonl, line 6: the label 'Clam' is rare" in result.output
    assert len(load_docs(tmp_path / "out.spacy", NLP.vocab)) == 6
    assert read_corpus(tmp_path / "out.spacy", "docbin", NLP)[5].user_data["place"][-6:] == "line 6"
