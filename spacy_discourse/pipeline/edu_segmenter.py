"""`arabic_edu_segmenter` and `edu_segmenter`: nested elementary discourse units."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model
from thinc.types import Floats2d

from ..annotations import EDUS_KEY, EMBEDDED, TOP_LEVEL, require_extensions, store_scores
from ..layout.essays import has_sentences, set_sentences
from ..layout.languages import NAMES, is_foreign
from ..layout.paragraph_words import WordFinder, Words
from ..layout.paragraphs import Convention, keep_paragraphs
from ..layout.tokens import set_edus
from ..models.tok2vec import READS_WORDS
from ..models.transformer.windows import window_edges
from .edu_batch import WordBatch
from .edu_calibration import fit_offsets
from .edu_decoding import EduDecoder, EduPrediction
from .edu_targets import EduTargets, is_labelled_text, read_labels
from .weighted_pipe import WeightedPipe, check_same_text

# In words.
_WINDOW, _OVERLAP, _WINDOWS_AT_ONCE = 1024, 96, 16
_THRESHOLDS = {"threshold": 0.5, "nesting_threshold": 0.3}
_ADAPTER = {
    "@architectures": "spacy_discourse.AdaptedTransformer.v1",
    **dict.fromkeys(["name", "layers", "adapted", "rank"]),
    "precision": "int8",
}
_SCORE_WEIGHTS: dict[str, float | None] = {
    "spans_edus_boundary_f": 0.45,
    "spans_edus_f": 0.45,
    "spans_edus_embedded_f": 0.1,
}


def _compact(features: str, width: int, depth: int) -> dict[str, Any]:
    embed = {
        "@architectures": "spacy_discourse.HashedWordEmbed.v1",
        "features": {"@misc": f"spacy_discourse.{features}"},
        "width": 96,
        "rows": 131072,
        "table_width": 32,
        "feature_dropout": 0.15,
    }
    sizes = {"width": width, "depth": depth, "dropout": 0.2}
    return {"@architectures": "spacy_discourse.BiLSTMTok2Vec.v1", **sizes, "embed": embed}


def _default_config(words: str, tok2vec: dict[str, Any]) -> dict[str, Any]:
    return {
        "spans_key": EDUS_KEY,
        "paragraphs": "auto",
        "sentences": True,
        **_THRESHOLDS,
        "max_embedded_words": 48,
        "nesting_weight": 1.0,
        "keep_probabilities": False,
        "words": {"@misc": f"spacy_discourse.{words}"},
        "scorer": {"@scorers": "spacy_discourse.EduScorer.v1"},
        "model": {"@architectures": "spacy_discourse.EduTagger.v1", "tok2vec": tok2vec},
    }


class EduSegmenter(WeightedPipe):
    """Splits each paragraph into EDUs. See docs/arabic-edus.md for the settings."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "edu_segmenter",
        *,
        words: WordFinder,
        spans_key: str = EDUS_KEY,
        paragraphs: Convention = "auto",
        threshold: float = 0.5,
        nesting_threshold: float = 0.3,
        max_embedded_words: int = 48,
        keep_probabilities: bool = False,
        scorer: Callable | None = None,
        bundle: str | None = None,
        nesting_weight: float = 1.0,
        sentences: bool = True,
        lang: str | None = None,
    ) -> None:
        super().__init__(vocab, model, name, bundle)
        require_extensions("edu", name)
        for setting, value in (("threshold", threshold), ("nesting_threshold", nesting_threshold)):
            if not 0 <= value <= 1:
                raise ValueError(f"`{setting}` is a probability: {value} is not between 0 and 1.")
        if max_embedded_words < 1:
            raise ValueError("`max_embedded_words` must be 1 or more.")
        self.find_words = words
        self.spans_key = spans_key
        self.paragraphs = paragraphs
        self.threshold = threshold
        self.nesting_threshold = nesting_threshold
        self.max_embedded_words = max_embedded_words
        self.nesting_weight = nesting_weight
        self.keep_probabilities = keep_probabilities
        self.sentences = sentences
        self.lang = lang or vocab.lang
        self.scorer = scorer

    @property
    def labels(self) -> tuple[str, ...]:
        return (TOP_LEVEL, EMBEDDED)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        start_from: str | None = None,
    ) -> None:
        """Start afresh, or from `start_from`: "bundled", or the name or path of a pipeline."""
        validate_get_examples(get_examples, "EduSegmenter.initialize")
        if start_from:
            self._start_from(start_from)
            return
        labelled = any(
            self.spans_key in eg.reference.spans or is_labelled_text(eg.reference, self.spans_key)
            for eg in islice(get_examples(), 100)
        )
        # `nlp.initialize()` with no data gives no reason to throw weights away.
        if labelled or not self.load_bundled_weights():
            self.model.initialize(X=[Doc(self.vocab, ["a", "b"])])
            self.cfg.update(knows_sentences=False, offsets={})
            self._mark_initialized(trained=labelled)

    def _predict(self, docs: list[Doc]) -> list[EduPrediction]:
        return self._decoder()(*self._score(docs))

    def set_annotations(self, docs: Iterable[Doc], scores: list[EduPrediction]) -> None:
        for doc, prediction in zip(docs, scores, strict=True):
            needs_sentences = self.sentences and not has_sentences(doc)
            keep_paragraphs(doc, prediction.paragraphs)
            units = [unit for unit, _ in prediction.edus]
            group = set_edus(doc, self.spans_key, units)
            starts = [unit.start for unit in units]
            store_scores(group, [score for _, score in prediction.edus], starts=starts)
            group.attrs["warnings"] = self._warnings(prediction.text)
            if self.keep_probabilities:
                group.attrs["probabilities"] = prediction.probabilities
            if needs_sentences:
                set_sentences(doc, [(start, start) for start in prediction.sentence_starts()])

    def _warnings(self, text: str) -> list[str]:
        if not is_foreign(text, self.lang):
            return []
        return [f"The text does not seem to be in {NAMES[self.lang]}, so its EDUs are unreliable."]

    def _learn(self, examples: list[Example]) -> float | None:
        batch = self._read([eg.predicted for eg in examples])
        if not batch.size:
            return None
        outputs, backprop = self._run_model(batch, is_train=True)
        loss, gradient = self.get_loss(examples, outputs, batch=batch)
        backprop(gradient)
        knows = self.cfg.get("knows_sentences") or any(
            "sentences" in read_labels(eg.reference, self.spans_key, text)
            for eg, text in zip(examples, batch.texts, strict=True)
        )
        # The offsets were fitted to other weights.
        self.cfg.update(knows_sentences=knows, offsets={})
        return loss

    def get_loss(
        self, examples: Iterable[Example], scores: Floats2d, *, batch: WordBatch | None = None
    ) -> tuple[float, Floats2d]:
        """The loss and its gradient. `scores` has the model's row for each word of the examples."""
        examples = list(examples)
        batch = batch or self._read([eg.predicted for eg in examples])
        labels = []
        for example, text in zip(examples, batch.texts, strict=True):
            labels.append(read_labels(example.reference, self.spans_key, text))
            if labels[-1]:
                check_same_text(example, text)
        if not self.cfg["trained"] and not any("starts" in of_doc for of_doc in labels):
            raise ValueError(
                f"No example has doc.spans[{self.spans_key!r}] to learn from. "
                "Make the data with `spacy discourse convert`, or set `spans_key`."
            )
        outputs = self._on_cpu(scores).requires_grad_()
        loss = EduTargets(labels, batch).loss(outputs, self.max_embedded_words, self.nesting_weight)
        gradient = torch.autograd.grad(loss, outputs)[0].numpy()
        return loss.item(), self.model.ops.xp.asarray(gradient)

    def calibrate(self, examples: Iterable[Example]) -> dict[str, float]:
        """Shift the logits, so that the default thresholds are best on held-out examples."""
        self.require_weights()
        if self._listens():
            return {}
        examples = list(examples)
        scored = [self._score([eg.predicted for eg in part]) for part in minibatch(examples, 64)]
        self.cfg["offsets"] = {}
        decoder = replace(self._decoder(), keep_probabilities=False, **_THRESHOLDS)  # type: ignore[arg-type]
        references = [eg.reference for eg in examples]
        self.cfg["offsets"] = fit_offsets(decoder, scored, references, self.spans_key)
        return self.cfg["offsets"]

    def _decoder(self) -> EduDecoder:
        return EduDecoder(
            self.threshold,
            self.nesting_threshold,
            self.max_embedded_words,
            self.cfg.get("knows_sentences", False),
            self.keep_probabilities,
            **self.cfg.get("offsets", {}),
        )

    def _read(self, docs: list[Doc]) -> WordBatch:
        return WordBatch(docs, self.find_words, self.paragraphs)

    def _score(self, docs: list[Doc]) -> tuple[WordBatch, torch.Tensor]:
        batch = self._read(docs)
        return batch, self._on_cpu(self._run_model(batch, is_train=False)[0])

    def _on_cpu(self, outputs: Floats2d) -> torch.Tensor:
        return torch.from_numpy(self.model.ops.to_numpy(outputs))

    def _run_model(self, batch: WordBatch, *, is_train: bool) -> tuple[Floats2d, Callable]:
        """One row for each word, and a callback for their gradient."""
        ops = self.model.ops
        if not batch.size:
            return ops.alloc2f(0, self.model.get_dim("nO")), lambda _: None
        if not self._listens():
            if not is_train and max(map(len, batch.paragraphs)) > _WINDOW:
                return self._predict_in_windows(batch), lambda _: None
            return self.model(self._model_inputs(batch.paragraphs), is_train)

        # A listener has vectors for the Docs' own tokens only.
        outputs, backprop = self.model(list(batch.docs), is_train)
        rows = batch.token_rows()

        def backprop_rows(d_rows: Floats2d) -> None:
            d_outputs = numpy.zeros(outputs.shape, dtype="float32")
            numpy.add.at(d_outputs, rows, ops.to_numpy(d_rows))
            backprop(ops.xp.asarray(d_outputs))

        return outputs[ops.xp.asarray(rows)], backprop_rows

    def _predict_in_windows(self, batch: WordBatch) -> Floats2d:
        """A very long paragraph is read in overlapping parts, so that memory stays small."""
        outputs, done = self.model.ops.alloc2f(batch.size, self.model.get_dim("nO")), 0
        windows = (
            (words.part(slice(start, end)), first - start, last - first)
            for words in batch.paragraphs
            for start, first, last, end in window_edges(len(words), _WINDOW, _OVERLAP)
        )
        for group in minibatch(windows, _WINDOWS_AT_ONCE):
            rows = self.model.predict(self._model_inputs([words for words, _, _ in group]))
            for words, skipped, size in group:
                outputs[done : done + size] = rows[skipped : skipped + size]
                rows, done = rows[len(words) :], done + size
        return outputs

    def _model_inputs(self, paragraphs: list[Words]) -> list:
        """Paragraphs as Docs, unless the model reads only spellings: lexemes are slow to make."""
        paragraphs = [words for words in paragraphs if len(words)]
        if "tok2vec" in self.model.ref_names and self.model.get_ref("tok2vec").attrs.get(
            READS_WORDS
        ):
            return paragraphs
        return [Doc(self.vocab, words.forms, words.spaces) for words in paragraphs]


def _register(factory: str, config: dict[str, Any], lang: str | None = None) -> Callable:
    """A factory with a `lang` is for that language, whichever the pipeline's is."""

    def bundle_for(nlp: Language) -> str | None:
        # The Arabic weights expect the Arabic factories' words.
        if nlp.lang == "ar" and not lang:
            return None
        return f"edus_{lang or nlp.lang}" + "_trf" * factory.endswith("_trf")

    @Language.factory(
        factory,
        default_config=config,
        assigns=["doc.spans", "token.is_sent_start"],
        retokenizes=True,
        default_score_weights=_SCORE_WEIGHTS,
    )
    def make_segmenter(
        nlp: Language,
        name: str,
        model: Model,
        words: Callable,
        spans_key: str,
        paragraphs: Convention,
        threshold: float,
        nesting_threshold: float,
        max_embedded_words: int,
        keep_probabilities: bool,
        scorer: Callable | None,
        nesting_weight: float = 1.0,
        sentences: bool = True,
    ) -> EduSegmenter:
        segmenter = EduSegmenter(
            nlp.vocab,
            model,
            name,
            words=words,
            spans_key=spans_key,
            paragraphs=paragraphs,
            threshold=threshold,
            nesting_threshold=nesting_threshold,
            max_embedded_words=max_embedded_words,
            keep_probabilities=keep_probabilities,
            scorer=scorer,
            bundle=bundle_for(nlp),
            sentences=sentences,
            lang=lang,
            nesting_weight=nesting_weight,
        )
        segmenter.declare_licence(nlp.meta)
        return segmenter

    return make_segmenter


make_arabic_edu_segmenter = _register(
    "arabic_edu_segmenter",
    _default_config("ArabicWords.v1", _compact("ArabicFeatures.v1", width=128, depth=2)),
    "ar",
)
make_arabic_edu_segmenter_trf = _register(
    "arabic_edu_segmenter_trf", _default_config("ArabicWords.v1", _ADAPTER), "ar"
)
make_edu_segmenter = _register(
    "edu_segmenter",
    _default_config("TokenWords.v2", _compact("AffixFeatures.v1", width=128, depth=2)),
)
make_edu_segmenter_trf = _register("edu_segmenter_trf", _default_config("TokenWords.v2", _ADAPTER))
