"""Giving each text to the pipeline that is for it."""

from collections.abc import Sequence
from contextlib import suppress

from spacy.tokens import Doc, DocBin

from ..annotations import Range
from ..layout.chunks import chunk_offsets, cut_text
from ..layout.essays import has_sentences
from ..layout.languages import NAMES, detect_language, is_foreign
from ..layout.paragraphs import find_paragraphs
from ..layout.sentences import find_sentences
from ..layout.tokens import token_offsets
from ..pipeline.bundled import bundled_name, load_pipeline
from ..pipeline.devices import use_gpu
from .budgets import choose_measure
from .corrections import corrected_doc, read_corrected
from .loaded_pipeline import LoadedPipeline
from .results import Found, Result, SpanKeys, read_result
from .settings import Settings
from .texts import DocumentError, Failure, Text, UsageError


class Annotator:
    """Loads a pipeline when a text first needs it, but one that the settings name at once."""

    def __init__(self, settings: Settings) -> None:
        settings.check()
        self.settings = settings
        self._measure = choose_measure(settings.chunk_unit, settings.tokenizer)
        self._pipelines: dict[str, LoadedPipeline] = {}
        self._fetched: set[str] = set()
        self._use_device()
        if settings.model or settings.lang:
            try:
                name = settings.pipeline_for(settings.lang or "")
            except DocumentError as error:
                raise UsageError(str(error)) from None
            lang = self._pipeline(name).nlp.lang
            if settings.lang not in (None, lang):
                raise UsageError(f"{name!r} is for {lang}, not {settings.lang}. Leave --lang out.")

    def annotate(self, texts: Sequence[Text]) -> list[Result | Failure]:
        """An outcome for each text, in order."""
        self._use_device()
        outcomes: dict[int, Result | Failure] = {}
        batches: dict[LoadedPipeline, list[int]] = {}
        for index, text in enumerate(texts):
            try:
                if text.corrected is not None:
                    outcomes[index] = self._restore(text)
                    continue
                pipeline = self._pipeline(self._choose(text))
                if excess := pipeline.essay_excess(text.text):
                    outcomes[index] = self._chunk_only(text, pipeline, excess)
                else:
                    batches.setdefault(pipeline, []).append(index)
            except DocumentError as error:
                outcomes[index] = Failure(text.place, str(error), text.id)
        for pipeline, indices in batches.items():
            with pipeline.memory_zone():
                found = self._annotate_batch(pipeline, [texts[index] for index in indices])
            outcomes.update(zip(indices, found, strict=True))
        return [outcomes[index] for index in range(len(texts))]

    def fetch(self, texts: Sequence[Text], *, keep: bool) -> bool:
        """Load the pipelines that these texts need, which may download an encoder.

        Returns whether any was new. A process that leaves the work to others need not `keep` them.
        """
        names = set()
        for text in (text for text in texts if text.corrected is None):
            with suppress(DocumentError):
                names.add(self._choose(text))
        new = sorted(names - self._fetched)
        for name in new:
            self._pipeline(name)
        if not keep:
            self._pipelines.clear()
        return bool(new)

    def is_essay(self, text: Text) -> bool:
        """Whether elements will be looked for in it."""
        if text.corrected is not None or self.settings.edus:
            return False
        if self.settings.model:
            return self._pipeline(self.settings.model).labeller is not None
        return (self.settings.lang or detect_language(text.text)) in ("en", "zh")

    def _use_device(self) -> None:
        # Thinc keeps the device for each thread, and Ray calls from another than it builds in.
        try:
            use_gpu(self.settings.gpu_id)
        except ValueError as error:
            raise UsageError(str(error)) from None

    def _choose(self, text: Text) -> str:
        if not (self.settings.model or self.settings.lang or text.text.strip()):
            # An empty file is no reason to download an encoder.
            return bundled_name("en", edus=self.settings.edus)
        return self.settings.pipeline_for(self.settings.lang or detect_language(text.text))

    def _pipeline(self, name: str) -> LoadedPipeline:
        if name in self._pipelines:
            return self._pipelines[name]
        try:
            pipeline = LoadedPipeline(load_pipeline(name))
        except (OSError, ValueError, ImportError) as error:
            if self.settings.accurate:
                raise UsageError(
                    f"--accurate cannot be used. {error} Without --accurate, nothing is downloaded."
                ) from None
            raise UsageError(f"The pipeline {name!r} cannot be used. {error}") from None
        if pipeline.labeller and self.settings.prompt:
            pipeline.labeller.prompt = self.settings.prompt
        self._pipelines[name] = pipeline
        self._fetched.add(name)
        return pipeline

    def _annotate_batch(
        self, pipeline: LoadedPipeline, texts: list[Text]
    ) -> list[Result | Failure]:
        try:
            docs = pipeline.run(texts)
            return [self._result(*pair, pipeline) for pair in zip(texts, docs, strict=True)]
        except (ValueError, RuntimeError, MemoryError) as error:
            if len(texts) > 1:
                return [self._annotate_batch(pipeline, [text])[0] for text in texts]
            blame = "" if isinstance(error, DocumentError) else "the pipeline failed on it: "
            return [Failure(texts[0].place, f"{blame}{error}", texts[0].id)]

    def _result(self, text: Text, doc: Doc, pipeline: LoadedPipeline) -> Result:
        result = read_result(doc, text.id, pipeline.keys)
        if pipeline.labeller:
            result.labels = pipeline.labeller.labels
        # The model's own doubts mean nothing where the text is no matter for it at all.
        if not result.text.strip():
            result.unfit, result.warnings = "empty", ["The text is empty."]
        elif is_foreign(result.text, result.lang):
            doubt = f"This does not look like {NAMES[result.lang]}, the language of the model."
            result.unfit, result.warnings = "foreign", [doubt]
        result.warnings = [*text.warnings, *result.warnings]
        self._add_what_is_asked(result, text, doc, pipeline.keys)
        return result

    def _restore(self, text: Text) -> Result:
        result = read_corrected(text)
        if self.settings.chunk_length or self.settings.keep_tokens or self.settings.keep_docs:
            self._add_what_is_asked(result, text, corrected_doc(result), SpanKeys())
        return result

    def _add_what_is_asked(self, result: Result, text: Text, doc: Doc, keys: SpanKeys) -> None:
        if self.settings.chunk_length:
            self._add_chunks(result, doc, keys)
        if self.settings.keep_tokens:
            # A segmenter may have split some of the file's own tokens.
            starts, ends = token_offsets(doc)
            result.tokens = text.tokens or list(zip(starts.tolist(), ends.tolist(), strict=True))
            result.sentences = text.sentences or _sentences(doc, result)
        if self.settings.keep_docs:
            doc.user_data.update(id=text.id, lang=result.lang, warnings=result.warnings)
            result.doc_bin = DocBin(docs=[doc], store_user_data=True).to_bytes()

    def _chunk_only(self, text: Text, pipeline: LoadedPipeline, excess: str) -> Result:
        """A book is no essay, but it can still be cut."""
        if not self.settings.chunk_length:
            raise DocumentError(f"it has {excess}. Give each essay its own file or row.")
        result = Result(text.id, pipeline.nlp.vocab.lang, text.text, find_paragraphs(text.text))
        result.warnings = [*text.warnings, f"No elements were looked for: it has {excess}."]
        self._add_chunks(result, None, pipeline.keys)
        return result

    def _add_chunks(self, result: Result, doc: Doc | None, keys: SpanKeys) -> None:
        limit, overlap = self.settings.chunk_length or 0, self.settings.chunk_overlap
        try:
            if doc is None:
                cuts = cut_text(
                    result.text, limit, self._measure, result.paragraphs, overlap=overlap
                )
            else:
                cuts = chunk_offsets(
                    doc, limit, self._measure, spans_key=keys.edus, overlap=overlap
                )
        except ValueError:
            raise DocumentError(
                f"one of its characters is alone longer than {limit}. Raise --chunk."
            ) from None
        result.chunks = [Found(*cut, paragraph=result.paragraph_at(cut[0])) for cut in cuts]


def _sentences(doc: Doc, result: Result) -> list[Range]:
    """The Doc's own, or else those that the rules find between top-level EDUs."""
    if has_sentences(doc):
        return [(sentence.start_char, sentence.end_char) for sentence in doc.sents]
    allowed = {edu.start for edu in result.edus or () if not edu.depth}
    sentences: list[Range] = []
    for start, end in (
        x for found in find_sentences(result.text, result.paragraphs) for x in found
    ):
        sentences.append((start if start in allowed or not sentences else sentences.pop()[0], end))
    return sentences
