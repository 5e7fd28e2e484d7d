"""A corpus reader for `spacy train` that keeps span groups and gold sentences."""

import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.util import registry

from ..annotations import PARAGRAPHS_KEY, units_of
from ..files.docbins import load_docs
from ..layout.essays import set_sentences
from ..layout.tokens import set_spans

Augmenter = Callable[[Language, Example], Iterable[Example]]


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
    ) -> None:
        self.path = Path(path)
        self.gold_sentences = gold_sentences
        self.gold_tokens = gold_tokens
        self.split_paragraphs = split_paragraphs
        self.shuffle = shuffle
        self.limit = limit
        self.augmenter = augmenter
        self._references: list[Doc] = []

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if not self._references or self._references[0].vocab is not nlp.vocab:
            docs = [doc for doc in load_docs(self.path, nlp.vocab) if len(doc)]
            if self.split_paragraphs:
                docs = [part for doc in docs for part in split_into_paragraphs(doc)]
            self._references = docs[: self.limit or None]
        references = list(self._references)
        if self.shuffle:
            random.shuffle(references)
        for reference in references:
            example = Example(self._unannotated(nlp, reference), reference)
            for varied in self.augmenter(nlp, example) if self.augmenter else [example]:
                if self.gold_sentences:
                    _copy_layout(varied.reference, varied.predicted)
                yield varied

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
    )


def split_into_paragraphs(doc: Doc) -> list[Doc]:
    """A Doc for each gold paragraph, with the spans that lie in it."""
    paragraphs = doc.spans.get(PARAGRAPHS_KEY, ())
    # Stored probabilities hold offsets into the whole text.
    if len(paragraphs) < 2 or any("probabilities" in group.attrs for group in doc.spans.values()):
        return [doc]
    groups = {key: [(s.start, s.end, s.label) for s in group] for key, group in doc.spans.items()}
    parts = []
    for paragraph in paragraphs:
        first, last = paragraph.start, paragraph.end
        spaces = [bool(token.whitespace_) for token in paragraph]
        part = Doc(doc.vocab, [token.text for token in paragraph], [*spaces[:-1], False])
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
