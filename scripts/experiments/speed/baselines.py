"""Training spaCy's tagger and span categorizer on the corpus of a bundled pipeline."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise, repeat
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, minibatch_by_words
from spacy.util import fix_random_seed
from thinc.api import Adam, NumpyOps, set_current_ops, warmup_linear

from spacy_discourse.annotations import EDUS_KEY, ELEMENTS_KEY, OTHER, TOP_LEVEL, Unit, trim
from spacy_discourse.layout.paragraphs import doc_paragraphs, strip_range
from spacy_discourse.layout.tokens import set_spans
from spacy_discourse.training.corpus import Corpus

from .systems import SPANCAT, add_baseline

_LEARN_RATE = 0.003
_START, _INSIDE = "start", "inside"


def train_baseline(
    lang: str, factory: str, corpus: Path, steps: int, seed: int, batch_tokens: int = 1000
) -> Language:
    """The result annotates the same span group as the bundled pipeline."""
    fix_random_seed(seed)
    # Only accuracy is measured here, and NumPy multiplies faster than Thinc's default.
    set_current_ops(NumpyOps(use_blis=False))
    nlp = spacy.blank(lang)
    add_baseline(nlp, factory)
    has_sentences = lang != "ar"
    reader = Corpus(
        corpus / "train.spacy",
        gold_tokens=True,
        gold_sentences=has_sentences,
        split_paragraphs=not has_sentences,
        shuffle=True,
    )

    def examples() -> Iterator[Example]:
        return reader(nlp) if factory == SPANCAT else map(_with_tags, reader(nlp))

    rate: Any = warmup_linear(_LEARN_RATE, steps // 20, steps)
    optimizer = nlp.initialize(lambda: islice(examples(), 300), sgd=Adam(rate, use_averages=False))
    epochs = chain.from_iterable(examples() for _ in repeat(None))
    for batch in islice(minibatch_by_words(epochs, batch_tokens), steps):
        nlp.update(batch, drop=0.1, sgd=optimizer)
        optimizer.step_schedules()
    if factory == SPANCAT:
        nlp.add_pipe("benchmark_drop_scores")
    elif has_sentences:
        nlp.add_pipe("discourse_senter")
        nlp.add_pipe("benchmark_tags_to_elements")
    else:
        nlp.add_pipe("benchmark_tags_to_edus")
    return nlp


def _with_tags(example: Example) -> Example:
    """Each token's tag is whether it starts an EDU, or the label of its sentence."""
    doc = example.reference
    starts = {edu.start for edu in doc.spans.get(EDUS_KEY, ())}
    labels = {token.i: span.label_ for span in doc.spans.get(ELEMENTS_KEY, ()) for token in span}
    for token in doc:
        if starts:
            token.tag_ = _START if token.i in starts else _INSIDE
        else:
            token.tag_ = labels.get(token.i, OTHER)
    return example


@Language.component("benchmark_drop_scores")
def _drop_scores(doc: Doc) -> Doc:
    """The span categorizer keeps them in another form than this package's scorers read."""
    doc.spans[ELEMENTS_KEY].attrs.clear()
    return doc


@Language.component("benchmark_tags_to_edus")
def _tags_to_edus(doc: Doc) -> Doc:
    text = doc.text
    starts = {token.idx for token in doc if token.tag_ == _START}
    edges = sorted({*starts, *(start for start, _ in doc_paragraphs(doc, text)), len(text)})
    ranges = (strip_range(text, start, end) for start, end in pairwise(edges))
    set_spans(doc, EDUS_KEY, [Unit(start, end, TOP_LEVEL) for start, end in ranges if start < end])
    return doc


@Language.component("benchmark_tags_to_elements")
def _tags_to_elements(doc: Doc) -> Doc:
    """A sentence takes its commonest tag."""
    units = [
        Unit(x.start_char, x.end_char, Counter(token.tag_ for token in x).most_common(1)[0][0])
        for x in map(trim, doc.sents)
        if len(x)
    ]
    set_spans(doc, ELEMENTS_KEY, units)
    return doc
