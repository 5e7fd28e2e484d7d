"""A corpus reader for `spacy train` that keeps span groups and gold sentences."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.util import registry

from ..annotations import PARAGRAPHS_KEY, units_of
from ..files.docbins import load_docs
from ..layout.essays import set_sentences
from ..layout.tokens import set_spans
from ..pipeline.weighted_pipe import CORPUS_COUNTS

Augmenter = Callable[[Language, Example], Iterable[Example]]
# For each span group, how often the corpus has each label.
LabelCounts = dict[str, Counter[str]]


class Corpus:
    """Examples from DocBins. See docs/training.md for the settings."""

    def __init__(
        self,
        path: Path | str,
        *,
        gold_sentences: bool = False,
        gold_tokens: bool = False,
        split_paragraphs: bool = False,
        shuffle: bool = False,
        limit: int = 0,
        augmenter: Augmenter | None = None,
        optional: bool = False,
    ) -> None:
        self.path = Path(path)
        self.gold_sentences = gold_sentences
        self.gold_tokens = gold_tokens
        self.split_paragraphs = split_paragraphs
        self.shuffle = shuffle
        self.limit = limit
        self.augmenter = augmenter
        self.optional = optional
        self._references: list[Doc] = []
        self._counts: LabelCounts = {}

    def __call__(self, nlp: Language) -> Iterator[Example]:
        references = list(self.references(nlp))
        if self.shuffle:
            random.shuffle(references)
        for reference in references:
            example = Example(self._unannotated(nlp, reference), reference)
            for varied in self.augmenter(nlp, example) if self.augmenter else [example]:
                if self.gold_sentences:
                    _copy_layout(varied.reference, varied.predicted)
                yield _with_counts(varied, self._counts)

    def references(self, nlp: Language) -> list[Doc]:
        if self.optional and not self.path.exists():
            return []
        if not self._references or self._references[0].vocab is not nlp.vocab:
            docs = [doc for doc in load_docs(self.path, nlp.vocab) if len(doc)]
            if self.split_paragraphs:
                docs = [part for doc in docs for part in split_into_paragraphs(doc)]
            self._references = docs[: self.limit or None]
            self._counts = _count_labels(self._references)
        return self._references

    def _unannotated(self, nlp: Language, reference: Doc) -> Doc:
        if self.gold_tokens:
            words = [token.text for token in reference]
            return Doc(nlp.vocab, words, reference.to_array("SPACY").astype(bool).tolist())
        return nlp.make_doc(reference.text)


@registry.readers("spacy_discourse.Corpus.v1")
def make_corpus(
    path: Path | None,
    gold_sentences: bool = False,
    gold_tokens: bool = False,
    split_paragraphs: bool = False,
    shuffle: bool = False,
    limit: int = 0,
    augmenter: Callable | None = None,
    optional: bool = False,
) -> Callable[[Language], Iterator[Example]]:
    if path is None:
        raise ValueError("The corpus has no path. Give --paths.train and --paths.dev.")
    return Corpus(
        path,
        gold_sentences=gold_sentences,
        gold_tokens=gold_tokens,
        split_paragraphs=split_paragraphs,
        shuffle=shuffle,
        limit=limit,
        augmenter=augmenter,
        optional=optional,
    )


@registry.readers("spacy_discourse.Mixture.v1")
def make_mixture(
    corpora: dict[str, Any], shares: dict[str, float]
) -> Callable[[Language], Iterator[Example]]:
    """Examples without end, each from one of `corpora` with the chance that `shares` gives it."""
    if set(corpora) != set(shares):
        raise ValueError(f"`shares` must name each of the corpora: {', '.join(corpora)}.")
    return partial(_mix, corpora, shares)


def _mix(corpora: dict[str, Corpus], shares: dict[str, float], nlp: Language) -> Iterator[Example]:
    wanted = [name for name in corpora if shares[name] > 0]
    present = [name for name in wanted if corpora[name].references(nlp)]
    if not present:
        raise ValueError("None of the mixture's corpora has a text. Check their paths.")
    counts = _count_labels(doc for name in present for doc in corpora[name].references(nlp))
    streams = [chain.from_iterable(map(corpora[name], repeat(nlp))) for name in present]
    weights = [shares[name] for name in present]
    while True:
        yield _with_counts(next(random.choices(streams, weights)[0]), counts)


def _count_labels(docs: Iterable[Doc]) -> LabelCounts:
    counts: LabelCounts = {}
    for doc in docs:
        for key, group in doc.spans.items():
            counts.setdefault(key, Counter()).update(span.label_ for span in group)
    return counts


def _with_counts(example: Example, counts: LabelCounts) -> Example:
    example.reference.user_data[CORPUS_COUNTS] = counts
    return example


def split_into_paragraphs(doc: Doc) -> list[Doc]:
    """A Doc for each gold paragraph, with the spans that lie in it."""
    paragraphs = doc.spans.get(PARAGRAPHS_KEY, ())
    # Stored probabilities hold offsets into the whole text.
    if len(paragraphs) < 2 or any("probabilities" in group.attrs for group in doc.spans.values()):
        return [doc]
    groups = {key: [(s.start, s.end, s.label) for s in group] for key, group in doc.spans.items()}
    parts, has_sentences = [], doc.has_annotation("SENT_START")
    for paragraph in paragraphs:
        first, last = paragraph.start, paragraph.end
        spaces = [bool(token.whitespace_) for token in paragraph]
        part = Doc(doc.vocab, [token.text for token in paragraph], [*spaces[:-1], False])
        if has_sentences:
            for token, source in zip(part[1:], paragraph[1:], strict=True):
                token.is_sent_start = source.is_sent_start
        for key, spans in groups.items():
            inside = [
                Span(part, start - first, end - first, label)
                for start, end, label in spans
                if first <= start and end <= last
            ]
            part.spans[key] = SpanGroup(part, name=key, spans=inside)
        part.user_data.update({k: v for k, v in doc.user_data.items() if isinstance(k, str)})
        parts.append(part)
    return parts


def _copy_layout(reference: Doc, doc: Doc) -> None:
    if PARAGRAPHS_KEY in reference.spans:
        set_spans(doc, PARAGRAPHS_KEY, units_of(reference.spans[PARAGRAPHS_KEY]))
    if reference.has_annotation("SENT_START"):
        set_sentences(doc, [(s.start_char, s.end_char) for s in reference.sents])
