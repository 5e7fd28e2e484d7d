"""A pipeline that is ready to run, and what it looks for."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import EMBEDDED, TOP_LEVEL
from ..layout.paragraphs import find_paragraphs
from ..layout.sentences import find_sentences
from ..pipeline.discourse_elements import DiscourseElements
from ..pipeline.weighted_pipe import WeightedPipe
from .books import annotate_in_pieces, piece_length
from .results import SpanKeys
from .texts import Text
from .tokenizing import doc_of

# spaCy's tokenizer adds nothing to its cache inside a memory zone, so zones only start once
# the vocabulary has this many strings, and with them the common words.
_KEPT_STRINGS = 200_000


class LoadedPipeline:
    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        pipes = [pipe for _, pipe in nlp.pipeline]
        for pipe in pipes:
            if isinstance(pipe, WeightedPipe):
                pipe.require_weights()
        self.labeller = next((p for p in pipes if isinstance(p, DiscourseElements)), None)
        segmenters = [p for p in pipes if getattr(p, "labels", ()) == (TOP_LEVEL, EMBEDDED)]
        if not self.labeller and not segmenters:
            raise ValueError(
                "It has no component that finds elements or EDUs. "
                "Give one that has, or leave --model out."
            )
        keys = SpanKeys()
        self.keys = SpanKeys(
            self.labeller.spans_key if self.labeller else keys.elements,
            getattr(segmenters[0], "spans_key", keys.edus) if segmenters else keys.edus,
        )

    def essay_excess(self, text: str) -> str | None:
        """By what measure a text is too long to label, found without running the pipeline."""
        if not self.labeller:
            return None
        if len(text) > self.nlp.max_length:
            return f"{len(text):,} characters, and an essay may have {self.nlp.max_length:,}"
        limit = self.labeller.max_sentences
        if len(text) > limit:
            paragraphs = find_paragraphs(text, self.labeller.paragraphs)
            if (count := sum(map(len, find_sentences(text, paragraphs)))) > limit:
                return f"{count:,} sentences, and an essay may have {limit:,}"
        return None

    def memory_zone(self) -> AbstractContextManager:
        """A block whose Docs must not outlive it, so that their new words can be forgotten."""
        is_full = len(self.nlp.vocab.strings) > _KEPT_STRINGS
        return self.nlp.memory_zone() if is_full else nullcontext()

    def run(self, texts: Sequence[Text]) -> list[Doc]:
        docs = self.nlp.pipe(doc_of(self.nlp, text) for text in texts if self._fits(text))
        return [next(docs) if self._fits(x) else annotate_in_pieces(self.nlp, x) for x in texts]

    def _fits(self, text: Text) -> bool:
        return bool(self.labeller) or len(text.text) <= piece_length(self.nlp)
