"""Giving each text to the pipeline that is for it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..annotations import EMBEDDED, TOP_LEVEL
from ..layout.chunks import chunk_offsets, cut_text
from ..layout.languages import NAMES, UNKNOWN, detect_language, is_foreign
from ..layout.paragraphs import find_paragraphs
from ..layout.sentences import find_sentences
from ..layout.tokens import token_offsets
from ..pipeline.bundled import BUNDLED_FACTORIES, load_pipeline
from ..pipeline.devices import use_gpu
from ..pipeline.discourse_elements import DiscourseElements
from ..pipeline.weighted_pipe import WeightedPipe
from .books import annotate_in_pieces, piece_length
from .results import Found, Result, SpanKeys, read_result
from .texts import DocumentError, Failure, Text, UsageError
from .tokenizing import make_doc

# spaCy's tokenizer adds nothing to its cache inside a memory zone, so zones only start once
# the vocabulary has this many strings, and with them the common words.
_KEPT_STRINGS = 200_000


@dataclass(frozen=True)
class Settings:
    model: str | None = None
    lang: str | None = None
    chunk_length: int | None = None
    keep_tokens: bool = False
    keep_docs: bool = False
    gpu_id: int = -1


class _Model:
    """A pipeline, and what it looks for."""

    def __init__(self, name: str) -> None:
        try:
            self.nlp: Language = load_pipeline(name)
            pipes = [pipe for _, pipe in self.nlp.pipeline]
            for pipe in pipes:
                if isinstance(pipe, WeightedPipe):
                    pipe.require_weights()
        except (OSError, ValueError, ImportError) as error:
            raise UsageError(f"The pipeline {name!r} cannot be used. {error}") from None
        self.labeller = next((p for p in pipes if isinstance(p, DiscourseElements)), None)
        segmenters = [p for p in pipes if getattr(p, "labels", ()) == (TOP_LEVEL, EMBEDDED)]
        if not self.labeller and not segmenters:
            raise UsageError(
                f"The pipeline {name!r} has no component that finds elements or EDUs. "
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

    def run(self, texts: Sequence[str]) -> list[Doc]:
        whole = [bool(self.labeller) or len(text) <= piece_length(self.nlp) for text in texts]
        pairs = list(zip(texts, whole, strict=True))
        docs = self.nlp.pipe(make_doc(self.nlp, text) for text, fits in pairs if fits)
        return [next(docs) if fits else annotate_in_pieces(self.nlp, text) for text, fits in pairs]


class Annotator:
    """Loads a pipeline when a text first needs it, but one that the settings name at once."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._models: dict[str, _Model] = {}
        try:
            use_gpu(settings.gpu_id)
        except ValueError as error:
            raise UsageError(str(error)) from None
        if not settings.model and settings.lang not in (None, *BUNDLED_FACTORIES):
            raise UsageError(
                f"No model is bundled for --lang {settings.lang}. "
                f"Use one of {', '.join(BUNDLED_FACTORIES)}, or give your own with --model."
            )
        if name := settings.model or settings.lang:
            lang = self._model(name).nlp.lang
            if settings.lang not in (None, lang):
                raise UsageError(f"{name!r} is for {lang}, not {settings.lang}. Leave --lang out.")

    def annotate(self, texts: Sequence[Text]) -> list[Result | Failure]:
        """An outcome for each text, in order."""
        outcomes: dict[int, Result | Failure] = {}
        batches: dict[_Model, list[int]] = {}
        for index, text in enumerate(texts):
            try:
                model = self._choose_model(text.text)
                if excess := model.essay_excess(text.text):
                    outcomes[index] = self._chunk_only(text, model, excess)
                else:
                    batches.setdefault(model, []).append(index)
            except DocumentError as error:
                outcomes[index] = Failure(text.place, str(error), text.id)
        for model, indices in batches.items():
            with model.memory_zone():
                found = self._annotate_batch(model, [texts[index] for index in indices])
            outcomes.update(zip(indices, found, strict=True))
        return [outcomes[index] for index in range(len(texts))]

    def _model(self, name: str) -> _Model:
        if name not in self._models:
            self._models[name] = _Model(name)
        return self._models[name]

    def _choose_model(self, text: str) -> _Model:
        name = self.settings.model or self.settings.lang or detect_language(text)
        if name == UNKNOWN:
            raise DocumentError(
                "it is not in Arabic, English or Chinese. "
                "Give a --model for its language, or --lang if it is in one of those."
            )
        return self._model(name)

    def _annotate_batch(self, model: _Model, texts: list[Text]) -> list[Result | Failure]:
        try:
            docs = model.run([text.text for text in texts])
        except (ValueError, RuntimeError, MemoryError) as error:
            if len(texts) == 1:
                return [Failure(texts[0].place, f"the pipeline failed on it: {error}")]
            return [self._annotate_batch(model, [text])[0] for text in texts]
        return [self._result(text, doc, model) for text, doc in zip(texts, docs, strict=True)]

    def _result(self, text: Text, doc: Doc, model: _Model) -> Result:
        result = read_result(doc, text.id, model.keys)
        if model.labeller:
            result.labels = model.labeller.labels
        if _doubts(result):
            result.unfit = "foreign" if result.text.strip() else "empty"
        result.warnings = [*text.warnings, *(_doubts(result) or result.warnings)]
        if limit := self.settings.chunk_length:
            _add_chunks(result, chunk_offsets(doc, limit, spans_key=model.keys.edus))
        if self.settings.keep_tokens:
            starts, ends = token_offsets(doc)
            result.tokens = list(zip(starts.tolist(), ends.tolist(), strict=True))
        if self.settings.keep_docs:
            doc.user_data.update(id=text.id, lang=result.lang, warnings=result.warnings)
            result.doc_bin = DocBin(docs=[doc], store_user_data=True).to_bytes()
        return result

    def _chunk_only(self, text: Text, model: _Model, excess: str) -> Result:
        """A book is no essay, but it can still be cut."""
        limit = self.settings.chunk_length
        if not limit:
            raise DocumentError(f"it has {excess}. Give each essay its own file or row.")
        result = Result(text.id, model.nlp.vocab.lang, text.text, find_paragraphs(text.text))
        result.warnings = [*text.warnings, f"No elements were looked for: it has {excess}."]
        _add_chunks(result, cut_text(text.text, limit, len, result.paragraphs))
        return result


def _add_chunks(result: Result, offsets: list[tuple[int, int]]) -> None:
    result.chunks = [Found(*pair, paragraph=result.paragraph_at(pair[0])) for pair in offsets]


def _doubts(result: Result) -> list[str]:
    """Reasons why the text may be no matter for this pipeline at all."""
    if not result.text.strip():
        return ["The text is empty."]
    if is_foreign(result.text, result.lang):
        return [f"This does not look like {NAMES[result.lang]}, the language of the model."]
    return []
