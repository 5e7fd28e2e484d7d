import random
from itertools import islice

import pytest
import spacy
from support import NESTED, TINY_ELEMENTS, assert_well_nested, edu_doc, examples_of, references

from spacy_discourse.annotations import Unit
from spacy_discourse.arabic.normalization import fold
from spacy_discourse.corpora.brackets import doc_to_brackets
from spacy_discourse.files.docbins import save_docs
from spacy_discourse.files.sources import CorpusError
from spacy_discourse.layout.tokens import make_reference
from spacy_discourse.training.arabic_spellings import remove_punctuation
from spacy_discourse.training.corpus import Corpus, make_mixture
from spacy_discourse.training.edu_augmenters import make_arabic_spelling, make_splice_embedded
from spacy_discourse.training.essay_augmenters import make_join_paragraphs
from spacy_discourse.training.rewriting import rewrite_reference

ARABIC, ENGLISH = spacy.blank("ar"), spacy.blank("en")


def test_splitting_keeps_span_groups(tmp_path):
    save_docs([edu_doc(ARABIC, "\n".join(NESTED))], tmp_path / "x.spacy")
    examples = list(Corpus(tmp_path, split_paragraphs=True)(ARABIC))
    assert [doc_to_brackets(example.reference) for example in examples] == NESTED
    assert not any(example.predicted.spans for example in examples)


def test_gold_sentences_reach_the_model_only_when_asked(tmp_path):
    save_docs(references(ENGLISH)[:1], tmp_path / "x.spacy")
    (given,), (raw,) = (Corpus(tmp_path, gold_sentences=x)(ENGLISH) for x in (True, False))
    assert [x.text for x in given.predicted.sents] == [x.text for x in given.reference.sents]
    assert "elements" not in given.predicted.spans
    assert not raw.predicted.has_annotation("SENT_START")


def test_a_file_that_is_no_docbin(tmp_path):
    (tmp_path / "x.spacy").write_text("text")
    with pytest.raises(CorpusError, match="x.spacy: not a DocBin"):
        list(Corpus(tmp_path / "x.spacy")(ARABIC))


def test_removing_punctuation_keeps_the_labels():
    doc = edu_doc(ARABIC, "[زاد السعر [(وهو 3.5)] أمس،][ثم نقص.]")
    bare = rewrite_reference(ARABIC, doc, remove_punctuation(doc.text, random.Random(0)))
    assert doc_to_brackets(bare) == "[زاد السعر [وهو 3.5] أمس] [ثم نقص]"


def test_respelling_keeps_each_units_letters():
    def letters(doc):
        return ["".join(filter(str.isalpha, fold(edu.text[:39])))[:12] for edu in doc.spans["edus"]]

    (example,) = examples_of(ARABIC, [edu_doc(ARABIC, NESTED[1])])
    varied = [x for _ in range(40) for x in make_arabic_spelling(1.0, 0.3)(ARABIC, example)]
    assert len({x.text for x in varied}) > 5
    for other in varied:
        assert_well_nested(other.reference)
        assert letters(other.reference) == letters(example.reference)


def test_splicing_makes_new_nested_examples():
    marked = [
        "[رأيت الفتى [(وهو جاري)] أمس] [الذي فاز بالسباق.]",
        "[فتح الحارس باب البيت.]",
        "[عاد الطبيب [الذي سافر] مساء.]",
    ]
    splice = make_splice_embedded(1.0)
    examples = examples_of(ARABIC, [edu_doc(ARABIC, line) for line in marked])
    found = [doc_to_brackets(x.reference) for example in examples for x in splice(ARABIC, example)]
    assert [line for line in found if line not in marked] == [
        "[فتح الحارس [(وهو جاري)] باب البيت.]",
        "[عاد الطبيب [الذي فاز بالسباق] مساء.]",
    ]


def test_joining_paragraphs_keeps_the_labels():
    (example,) = examples_of(ENGLISH, references(ENGLISH)[:1])
    (joined,) = make_join_paragraphs(1.0)(ENGLISH, example)
    assert "\n" in example.text and "\n" not in joined.text
    before, after = (
        [(s.text, s.label_) for s in x.reference.spans["elements"]] for x in (example, joined)
    )
    assert before == after


def test_labels_and_their_counts_come_from_the_whole_corpus(tmp_path):
    nlp = spacy.blank("en")
    labels = ["Common"] * 120 + ["Rare"]
    docs = [make_reference(nlp, "We agree.", {"elements": [Unit(0, 9, x)]}) for x in labels]
    save_docs(docs, tmp_path / "train.spacy")
    pipe = nlp.add_pipe("discourse_elements", config=TINY_ELEMENTS)
    nlp.initialize(lambda: islice(Corpus(tmp_path / "train.spacy")(nlp), 100))
    counts = dict(zip(pipe.labels, pipe.cfg["label_counts"], strict=True))
    assert counts == {"Common": 120, "Rare": 1, "Other": 0}


def test_a_mixture_keeps_its_shares_and_skips_what_is_optional(tmp_path):
    nlp = spacy.blank("en")
    for name, size in (("few", 1), ("many", 50)):
        save_docs([nlp(name)] * size, tmp_path / f"{name}.spacy")
    shares = {"few": 3, "many": 1, "absent": 5}
    corpora = {name: Corpus(tmp_path / f"{name}.spacy", optional=True) for name in shares}
    texts = [eg.text for eg in islice(make_mixture(corpora, shares)(nlp), 400)]
    assert 270 < texts.count("few") < 330 and set(texts) == {"few", "many"}
