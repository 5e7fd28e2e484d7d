"""Tiny models, example data and checks that several test modules share."""

from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy
import spacy
import srsly
from spacy.training import Example
from thinc.api import Adam
from typer.testing import CliRunner

from spacy_discourse.annotations import units_of
from spacy_discourse.corpora.brackets import join_paragraphs, parse_brackets
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.models.disa import positions
from spacy_discourse.pipeline.bundled import BUNDLED_FACTORIES, load_pipeline

ROOT = Path(__file__).parent.parent
STARTER = ROOT / "assets" / "starter"
TEXTS = {
    lang: (ROOT / "assets" / "examples" / f"{name}_{lang}.txt").read_text("utf-8")
    for lang, name in (("ar", "prose"), ("en", "essay"), ("zh", "essay"))
}
KEYS = {"ar": "edus", "en": "elements", "zh": "elements"}
NESTED = [
    "[عاد الطبيب [الذي سافر أمس] إلى القرية] [وفتح عيادته.]",
    "[قرأت الرسالة [التي كتبها صديقي [(وهو معلم)] في الصيف] مرتين،] [ثم نمت.]",
    "[نزل المطر] [فخرج الأطفال] [ليلعبوا.]",
]
TINY_SEGMENTER = {"model": {"tok2vec": {"width": 32, "depth": 1, "embed": {"rows": 2000}}}}
TINY_ELEMENTS = {
    "model": {
        "tok2vec": {"width": 16, "rows": 2000},
        "sentence_encoder": {"width": 24, "filters": 24},
        "element_encoder": {"width": 24},
    }
}
SPACY_TOK2VEC = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 32,
    "depth": 1,
    "embed_size": 500,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": True,
    "pretrained_vectors": None,
}

bundled = cache(load_pipeline)


def sentence_places(paragraphs):
    return positions.sentence_places(numpy.array(paragraphs), [len(paragraphs)])


def adapter_on(encoder, **settings):
    """A `tok2vec` setting, for the `encoder` fixture's folder."""
    architecture = "spacy_discourse.AdaptedTransformer.v1"
    return {"@architectures": architecture, "name": str(encoder), **settings}


def cases(name):
    return list(srsly.read_jsonl(ROOT / "tests" / "cases" / f"{name}.jsonl"))


def cli(*arguments):
    from spacy.cli import app

    import spacy_discourse.cli  # noqa: F401

    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def edu_doc(nlp, marked):
    return join_paragraphs(nlp, [parse_brackets(line) for line in marked.split("\n")])


def references(nlp):
    if nlp.lang == "ar":
        return [edu_doc(nlp, marked) for marked in NESTED]
    return read_corpus(STARTER / nlp.lang / "train.jsonl", "disa", nlp)[:2]


def examples_of(nlp, docs):
    return [Example(nlp.make_doc(doc.text), doc) for doc in docs]


def tiny_pipeline(lang):
    nlp = spacy.blank(lang)
    nlp.add_pipe(BUNDLED_FACTORIES[lang], config=TINY_SEGMENTER if lang == "ar" else TINY_ELEMENTS)
    return nlp


def fit(nlp, docs, steps, rate=0.01, **options):
    optimizer = nlp.initialize(lambda: examples_of(nlp, docs), sgd=Adam(rate))
    for _ in range(steps):
        nlp.update(examples_of(nlp, docs), sgd=optimizer, **options)
    return nlp


def spans(doc, key):
    """A span group dies with its Doc, and a list of its spans does not."""
    return list(doc.spans[key])


def result(doc, key):
    """A Doc's units, and all their scores in one list."""
    values = doc.spans[key].attrs["scores"]["values"]
    scores = [x for value in values for x in (value if hasattr(value, "__len__") else [value])]
    return units_of(doc.spans[key]), scores


def assert_well_nested(doc):
    edus = list(doc.spans["edus"])
    assert edus == sorted(edus, key=lambda edu: (edu.start, -edu.end))
    top = [edu for edu in edus if edu.label_ == "EDU"]
    assert all(a.end <= b.start for a, b in pairwise(top))
    covered = {token.i for edu in top for token in edu}
    assert all(token.i in covered for token in doc if token.text.strip())
    for number, edu in enumerate(edus):
        assert edu.text == edu.text.strip() != ""
        assert (edu._.edu_parent is None) == (edu.label_ == "EDU")
        assert any(p.start <= edu.start and edu.end <= p.end for p in doc.spans["paragraphs"])
        for later in edus[number + 1 :]:
            assert later.start >= edu.end or edu.start < later.start and later.end < edu.end
