from itertools import combinations

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from nested_texts import lay_out, marked_paragraphs

from spacy_discourse.annotations import Unit, units_of
from spacy_discourse.corpora.brackets import doc_to_brackets, format_brackets
from spacy_discourse.corpora.conllu import format_conllu
from spacy_discourse.corpora.disrpt import format_tok
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.corpora.same_unit import flatten_edus, nest_segments
from spacy_discourse.corpora.tokenized import read_tokenized
from spacy_discourse.files.sources import CorpusError

NLP = spacy.blank("en")


def rows(spec):
    """Lines apart by `;`. A row is `id form [last column]`, in which ~ is a space."""
    lines = []
    for line in map(str.strip, spec.split(";")):
        if line[:1].isdigit():
            index, form, misc = [*line.split(), "_"][:3]
            line = "\t".join([index, form.replace("~", " "), *"_" * 7, misc])
        lines.append(line)
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("conllu") / "corpus.conllu"

    def read_text(text):
        path.write_bytes(text.encode())
        return read_corpus(path, "conllu", NLP)

    return read_text


def scored(written):
    """The words and labels as DISRPT's scorer takes them from a file."""
    table = [line.split("\t") for line in written.split("\n") if line and line[0] != "#"]
    return [(row[1], "Seg=B-seg" in row[-1]) for row in table if row[0].isdigit()]


FERRY = rows("""# newdoc id = ferry; # meta::genre = news; # newpar; # newpar_block = head (1 s);
    1 Ferry Discourse=organization-heading:1->2:1:_; 2 news;; # newpar;
    # text = The boat, which leaks, can't sail.;
    1 The Discourse=ROOT:2:0; 2 boat SpaceAfter=No; 3 ,;
    4 which Discourse=elaboration-attribute:3->2:0:_; 5 leaks SpaceAfter=No; 6 ,;
    7-8 can't; 7 ca Discourse=same-unit_m:4->2:1:_|Entity=(1); 8 n't; 8.1 really;
    9 sail SpaceAfter=No; 10 .;;
    1 Wait Discourse=joint-other_m:5->2:2:_|SpaceAfter=No; 2 .""")


@pytest.mark.parametrize(
    "text",
    [
        FERRY,
        "\ufeff" + FERRY.replace("\n", "\r\n"),
        FERRY.replace("newdoc id", "newdoc_id").replace("same-unit_m", "same-unit"),
        FERRY.replace("The boat, which", "A text that differs, which"),
    ],
    ids=["plain", "windows", "older", "another text line"],
)
def test_raw_text_tokens_sentences_and_nesting(read, text):
    (doc,) = read(text)
    assert doc_to_brackets(doc) == "[Ferry news]\n[The boat, [which leaks,] can't sail.] [Wait.]"
    assert [token.text for token in doc[9:12]] == ["ca", "n't", "sail"]
    assert [sentence[0].text for sentence in doc.sents] == ["Ferry", "The", "Wait"]
    assert [paragraph[0].text for paragraph in doc.spans["paragraphs"]] == ["Ferry", "The"]
    assert (doc.user_data["id"], doc.user_data["genre"]) == ("ferry", "news")
    assert doc.user_data["place"].endswith("corpus.conllu, line 5")


def test_seg_marks_with_nesting_from_rels(tmp_path):
    spec = "1 a Seg=B-seg; 2 b Seg=B-seg; 3 c Seg=B-seg; 4-5 du; 4 de Seg=O; 5 le Seg=O"
    (tmp_path / "x.conllu").write_text(
        rows(f"# newdoc id = one; {spec};; # newdoc id = two; {spec}")
    )
    (tmp_path / "x.rels").write_text("doc\tunit1_toks\tunit2_toks\none\t1,3-5\t2\n")
    docs = read_corpus(tmp_path / "x.conllu", "conllu", NLP)
    assert list(map(doc_to_brackets, docs)) == ["[a [b] c du]", "[a] [b] [c du]"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FERRY.replace("4->2", "4->9"), "line 17: the document has no segment 9"),
        (FERRY.replace("2\tnews", "2 news"), "line 6: 9 columns"),
        (FERRY + rows("; # newdoc id = bare; 1 a"), "line 27: this document marks no segment"),
        (FERRY[: FERRY.index("9\tsail")], "line 18: the tree stops early"),
    ],
)
def test_malformed_files(read, text, message):
    with pytest.raises(CorpusError, match=f"corpus.conllu, {message}"):
        read(text)


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ([(0, 4), (0, 8)], "[a [b] c [d] e]"),
        ([(8, 4), (4, 0)], "[a [b] c [d] e]"),
        ([(0, 8), (2, 6)], "[a [b [c] d] e]"),
        ([(0, 4), (2, 6)], "[a [b] c] [d] [e]"),
        ([(0, 2), (0, 6)], "[a] [b [c] d] [e]"),
        ([(2, 2)], "[a] [b] [c] [d] [e]"),
    ],
    ids=["three parts", "chained", "two deep", "crossing", "side by side", "to itself"],
)
def test_same_unit_links(links, expected):
    text = "a b c d e"
    assert format_brackets(text, nest_segments(text, [(0, 9)], range(0, 9, 2), links)) == expected


STARTS = st.integers(0, 9).map(lambda word: 2 * word)


@settings(derandomize=True, max_examples=200)
@given(st.sets(STARTS), st.lists(st.tuples(STARTS, STARTS), max_size=6))
def test_any_links_nest_and_keep_every_start(starts, links):
    text, paragraphs = "a b c d e f g\nh i j", [(0, 13), (14, 19)]
    edus = nest_segments(text, paragraphs, starts, links)
    assert {start for (start, _), _ in flatten_edus(text, edus)} == starts | {0, 14}
    assert not any(edu.start < 13 < edu.end for edu in edus)
    for a, b in combinations(edus, 2):
        assert a.end <= b.start or (a.start < b.start and b.end < a.end)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    marked_paragraphs([" ", " ", "", "  ", "\t", "\r\n", "\xa0", "\u2028"]),
    st.sampled_from(["\n", "\n\n", "\r\n", " ", "\n\u3000"]),
    st.sampled_from(["", " ", "\n"]),
)
def test_conllu_round_trip(read, marked, separator, margin):
    text, paragraphs, edus = lay_out(marked, separator, margin)
    # Whole segments, so that tokens hold white space too.
    tokens = [part for part, _ in flatten_edus(text, edus)]
    sentences = [edu[:2] for edu in edus if edu.label == "EDU"]
    written = format_conllu("an essay", text, tokens, sentences, paragraphs, edus)
    (doc,) = read(written)
    assert (doc.text, units_of(doc.spans["edus"])) == (text, edus)
    assert [unit[:2] for unit in units_of(doc.spans["paragraphs"])] == paragraphs
    assert list(read_tokenized(written, ".conllu")) == [("an essay", text, tokens, sentences)]
    assert [begins for _, begins in scored(written)] == [True] * len(tokens)


def test_what_is_written_for_a_host():
    text, paragraphs, edus = lay_out(["[Ann, [who rows,] won.]"])
    tokens = [(token.idx, token.idx + len(token)) for token in NLP(text)]
    assert format_conllu("a b", text, tokens, [], paragraphs, edus) == rows(
        """# newdoc id = a b; # newpar; # sent_id = a_b-1; # text = Ann, who rows, won.;
        1 Ann Seg=B-seg|SpaceAfter=No; 2 , Seg=O; 3 who Seg=B-seg; 4 rows Seg=O|SpaceAfter=No;
        5 , Seg=O; 6 won Discourse=same-unit_m:3->1|Seg=B-seg|SpaceAfter=No; 7 . Seg=O;"""
    )
    assert format_conllu("blank", " ", [(0, 1)], [], [], []) == ""


AWKWARD = rows("""# newdoc id = one; 1 New~York Seg=B-seg; 2-3 can't; 2 ca; 3 n't; 4-5 du; 4 de;
    5 le; 5.1 gone; 6 #; 7 U.S.-made;; # newdoc id = two; 1 _ Seg=B-seg; 2 10@000""").replace(
    "@", "\xa0"
)


@pytest.mark.parametrize("ending", [".tok", ".conllu"])
def test_the_scorer_finds_the_inputs_own_words(ending):
    found = list(read_tokenized(AWKWARD, ending))
    assert [one[:2] for one in found] == [
        ("one", "New York can't de le # U.S.-made"),
        ("two", "_ 10\xa0000"),
    ]
    assert found[1][3] == (None if ending == ".tok" else [(0, 8)])
    tok = conllu = ""
    for name, text, tokens, sentences in found:
        edus = [Unit(0, len(text))]
        tok += format_tok(name, text, tokens, edus)
        conllu += format_conllu(name, text, tokens, sentences or [], [], edus)
    assert scored(tok) == scored(conllu) == scored(AWKWARD)


def test_an_edge_inside_a_token_moves_to_the_next():
    written = format_tok("x", "ab cd", [(0, 2), (3, 5)], [Unit(0, 1), Unit(1, 5)])
    assert scored(written) == [("ab", True), ("cd", True)]


def test_a_malformed_tokenized_file_names_its_line():
    with pytest.raises(ValueError, match="line 2: 2 columns"):
        list(read_tokenized("# newdoc id = a\n1\tword", ".tok"))
