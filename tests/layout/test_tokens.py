import spacy
from spacy.tokens import Doc, DocBin

from spacy_discourse.annotations import Unit
from spacy_discourse.layout.tokens import set_spans, split_tokens

VOCAB = spacy.blank("en").vocab


def test_a_split_keeps_what_the_doc_had():
    doc = Doc(
        VOCAB,
        ["Ann", "left.Bo", "came"],
        [True, True, False],
        tags=["NNP", "VBD", "VBD"],
        lemmas=["Ann", "x", "come"],
        morphs=["Number=Sing", "Tense=Past", ""],
        heads=[1, 1, 1],
        deps=["nsubj", "ROOT", "conj"],
        ents=["O", "B-PER", "O"],
    )
    doc.cats, doc.user_data["id"], doc._context = {"news": 1.0}, 7, "context"
    doc.user_hooks["vector"] = len
    held = set_spans(doc, "own", [Unit(4, 16, "X")])
    held.attrs["note"] = 1
    split_tokens(doc, [9])
    assert [(x.text_with_ws, x.tag_, x.lemma_, x.head.i, x.dep_) for x in doc] == [
        ("Ann ", "NNP", "Ann", 1, "nsubj"),
        ("left.", "VBD", "left.", 1, "ROOT"),
        ("Bo ", "VBD", "Bo", 1, "dep"),
        ("came", "VBD", "come", 1, "conj"),
    ]
    assert [str(x.morph) for x in doc[:3]] == ["Number=Sing", "Tense=Past", "Tense=Past"]
    assert [(x.text, x.label_) for x in doc.ents] == [("left.Bo", "PER")]
    assert (doc.cats, doc.user_data, doc._context) == ({"news": 1.0}, {"id": 7}, "context")
    assert doc.vector == 4 and len(list(doc.sents)) == 1
    assert doc.spans["own"] is held and held.attrs == {"note": 1}
    (copy,) = DocBin(docs=[doc]).get_docs(VOCAB)
    assert copy.spans["own"][0].text == "left.Bo came"


def test_a_split_adds_no_sentence():
    plain = Doc(VOCAB, ["a.b", "c"])
    marked = Doc(VOCAB, ["a.b", "c"], sent_starts=[True, True])
    for doc in (plain, marked):
        split_tokens(doc, [2])
    assert not plain.has_annotation("SENT_START")
    assert [sentence.text for sentence in marked.sents] == ["a.b", "c"]


class CountingDoc(Doc):
    """Counts calls that cost as much as the Doc is long."""

    passes = 0

    def to_array(self, names):
        self.passes += 1
        return super().to_array(names)

    def retokenize(self):
        raise AssertionError("Each of its splits moves every later token.")


def test_passes_over_a_doc_do_not_grow_with_its_splits():
    def passes(words):
        doc = CountingDoc(VOCAB, ["ab.cd"] * words)
        set_spans(doc, "own", [Unit(6 * n + 3, 6 * n + 5) for n in range(words)])
        assert len(doc) == 2 * words
        return doc.passes

    assert passes(300) == passes(3) > 0
