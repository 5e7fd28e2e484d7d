"""`arabic_edu_segmenter` and `edu_segmenter`: nested elementary discourse units."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise, starmap
from typing import Any, NamedTuple

import numpy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Config, Model
from torch.nn.functional import binary_cross_entropy_with_logits

from ..annotations import (
    EDUS_KEY,
    EMBEDDED,
    TOP_LEVEL,
    Range,
    Unit,
    require_extensions,
    store_scores,
)
from ..layout.nesting import (
    Interruption,
    allowed_positions,
    best_starts,
    build_edus,
    choose_interruptions,
)
from ..layout.paragraph_words import WordFinder, Words
from ..layout.paragraphs import Convention, doc_paragraphs, keep_paragraphs
from ..layout.tokens import set_spans, text_of, token_offsets
from ..models.edus.tagger import resumption_logits, start_logits
from ..models.tok2vec import READS_WORDS
from .edu_targets import read_targets
from .weighted_pipe import WeightedPipe, check_same_text

_CONFIG = """
[segmenter]
spans_key = "edus"
paragraphs = "auto"
threshold = 0.5
nesting_threshold = 0.3
max_embedded_words = 48
nesting_weight = 1.0
keep_probabilities = false
words = {"@misc": "spacy_discourse.WORDS.v1"}
scorer = {"@scorers": "spacy_discourse.EduScorer.v1"}

[segmenter.model]
@architectures = "spacy_discourse.EduTagger.v1"

[segmenter.model.tok2vec]
@architectures = "spacy_discourse.BiLSTMTok2Vec.v1"
width = 128
depth = 2
dropout = 0.2

[segmenter.model.tok2vec.embed]
@architectures = "spacy_discourse.HashedWordEmbed.v1"
features = {"@misc": "spacy_discourse.FEATURES.v1"}
width = 96
rows = 131072
table_width = 32
feature_dropout = 0.15
"""
_SCORE_WEIGHTS: dict[str, float | None] = {
    "spans_edus_boundary_f": 0.45,
    "spans_edus_f": 0.45,
    "spans_edus_embedded_f": 0.1,
}
# Smaller probabilities are not worth storing for a student.
_NEGLIGIBLE = 0.005


def _default_config(words: str, features: str) -> dict[str, Any]:
    text = _CONFIG.replace("WORDS", words).replace("FEATURES", features)
    return Config().from_str(text)["segmenter"]


class EduPrediction(NamedTuple):
    """One Doc's result, by character offset."""

    paragraphs: list[Range]
    edus: list[tuple[Unit, float]]
    probabilities: dict[str, list[tuple]]


class _Batch:
    """Docs cut into paragraphs of words, numbered through the whole batch."""

    def __init__(self, docs: Sequence[Doc], find_words: WordFinder, convention: Convention) -> None:
        self.docs = docs
        self.texts = [text_of(doc) for doc in docs]
        self.words = [
            find_words(doc, text, doc_paragraphs(doc, text, convention))
            for doc, text in zip(docs, self.texts, strict=True)
        ]
        self.paragraphs = [words for of_doc in self.words for words in of_doc]
        lengths = numpy.array([len(words) for words in self.paragraphs], dtype="int64")
        self.size = int(lengths.sum())
        self.limits = numpy.repeat(lengths.cumsum(), lengths)
        self.allowed = _join([allowed_positions(words) for words in self.paragraphs], bool)

    def token_rows(self) -> numpy.ndarray:
        """For each word, the number in the batch of the token in which it starts."""
        rows, first = [], 0
        for doc, of_doc in zip(self.docs, self.words, strict=True):
            starts, _ = token_offsets(doc)
            rows += [first + starts.searchsorted(words.starts, "right") - 1 for words in of_doc]
            first += len(doc)
        return _join(rows, "int64")


def _join(arrays: list[numpy.ndarray], dtype: Any) -> numpy.ndarray:
    return numpy.concatenate([numpy.empty(0, dtype), *arrays])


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
        labelled = any(self.spans_key in eg.reference.spans for eg in islice(get_examples(), 100))
        # `nlp.initialize()` with no data gives no reason to throw weights away.
        if labelled or not self.load_bundled_weights():
            self.model.initialize(X=[Doc(self.vocab, ["a", "b"])])
            self._mark_initialized(trained=labelled)

    def _predict(self, docs: list[Doc]) -> list[EduPrediction]:
        batch = _Batch(docs, self.find_words, self.paragraphs)
        outputs, _ = self._run_model(batch, is_train=False)
        probabilities = start_logits(outputs).sigmoid().numpy() * batch.allowed
        is_word = _join([words.is_word for words in batch.paragraphs], bool)
        gaps = is_word.cumsum() - is_word
        chosen, confidence = best_starts(gaps, batch.allowed, probabilities, self.threshold)
        resumptions = self._score_resumptions(batch, outputs, chosen).softmax(dim=1).numpy()
        firsts = numpy.cumsum([0, *map(len, batch.paragraphs)])
        own_rows = starmap(slice, pairwise(chosen.searchsorted(firsts).tolist()))
        scored = zip(firsts.tolist(), own_rows, strict=False)
        predictions = []
        for text, of_doc in zip(batch.texts, batch.words, strict=True):
            prediction = EduPrediction([], [], {"starts": [], "resumptions": []})
            for words, (first, rows) in zip(of_doc, scored, strict=False):
                positions, table = (chosen[rows] - first).tolist(), resumptions[rows]
                own_starts = dict(zip(positions, confidence[rows].tolist(), strict=True))
                interruptions = self._choose_interruptions(words, own_starts, table)
                prediction.paragraphs.append(words.paragraph)
                prediction.edus.extend(build_edus(text, words, own_starts, interruptions))
                if self.keep_probabilities:
                    own = probabilities[first : first + len(words)]
                    _record(prediction.probabilities, words, own, positions, table)
            predictions.append(prediction)
        return predictions

    def set_annotations(self, docs: Iterable[Doc], scores: list[EduPrediction]) -> None:
        for doc, prediction in zip(docs, scores, strict=True):
            keep_paragraphs(doc, prediction.paragraphs)
            units = [unit for unit, _ in prediction.edus]
            group = set_spans(doc, self.spans_key, units)
            starts = [unit.start for unit in units]
            store_scores(group, [score for _, score in prediction.edus], starts=starts)
            if self.keep_probabilities:
                group.attrs["probabilities"] = prediction.probabilities

    def _learn(self, examples: list[Example]) -> float | None:
        batch = _Batch([eg.predicted for eg in examples], self.find_words, self.paragraphs)
        if not batch.size:
            return None
        outputs, backprop = self._run_model(batch, is_train=True)
        loss = self._loss(examples, batch, outputs.requires_grad_())
        backprop(torch.autograd.grad(loss, outputs)[0].numpy())
        return loss.item()

    def _run_model(self, batch: _Batch, *, is_train: bool) -> tuple[torch.Tensor, Callable]:
        """One row for each word, on the CPU, and a callback for their gradient."""
        ops = self.model.ops
        if not batch.size:
            return torch.zeros(0, self.model.get_dim("nO")), lambda _: None
        if not self._listens():
            outputs, backprop = self.model(self._model_inputs(batch), is_train)
            return torch.from_numpy(ops.to_numpy(outputs)), lambda d: backprop(ops.asarray(d))

        # A listener has vectors for the Docs' own tokens only.
        outputs, backprop = self.model(list(batch.docs), is_train)
        rows = batch.token_rows()

        def backprop_rows(d_rows: numpy.ndarray) -> None:
            d_outputs = numpy.zeros(outputs.shape, dtype="float32")
            numpy.add.at(d_outputs, rows, d_rows)
            backprop(ops.xp.asarray(d_outputs))

        return torch.from_numpy(ops.to_numpy(outputs)[rows]), backprop_rows

    def _model_inputs(self, batch: _Batch) -> list:
        """Paragraphs as Docs, unless the model reads only spellings: lexemes are slow to make."""
        paragraphs = [words for words in batch.paragraphs if len(words)]
        if "tok2vec" in self.model.ref_names and self.model.get_ref("tok2vec").attrs.get(
            READS_WORDS
        ):
            return paragraphs
        return [Doc(self.vocab, words.forms, words.spaces) for words in paragraphs]

    def _score_resumptions(
        self, batch: _Batch, outputs: torch.Tensor, starts: numpy.ndarray
    ) -> torch.Tensor:
        arrays = (starts, batch.limits[starts], batch.allowed)
        starts_, limits, allowed = map(torch.from_numpy, arrays)
        return resumption_logits(outputs, starts_, limits, allowed, self.max_embedded_words)

    def _choose_interruptions(
        self, words: Words, starts: dict[int, float], table: numpy.ndarray
    ) -> list[Interruption]:
        positions = list(starts)
        candidates = [
            Interruption(
                positions[row], positions[row] + 1 + int(table[row, 1:].argmax()), 1 - table[row, 0]
            )
            for row in numpy.flatnonzero(1 - table[:, 0] > self.nesting_threshold).tolist()
        ]
        return choose_interruptions(words, candidates)

    def _loss(self, examples: list[Example], batch: _Batch, outputs: torch.Tensor) -> torch.Tensor:
        reach = self.max_embedded_words
        is_start = numpy.zeros(batch.size, dtype=bool)
        known = numpy.zeros(batch.size, dtype=bool)
        wanted_starts = numpy.zeros(batch.size, dtype="float32")
        wanted_resumptions = numpy.zeros((batch.size, 1 + reach), dtype="float32")
        first = 0
        for example, text, of_doc in zip(examples, batch.texts, batch.words, strict=True):
            ends = _join([words.ends for words in of_doc], "int64")
            own = slice(first, first + len(ends))
            if self.spans_key in example.reference.spans:
                check_same_text(example, text)
                targets = read_targets(example.reference.spans[self.spans_key], text, ends)
                known[own], is_start[own] = True, targets.is_start
                wanted_starts[own] = targets.start_probabilities
                for start, resume, probability in targets.resumptions.tolist():
                    start, resume = first + int(start), first + int(resume)
                    if start < resume < min(own.stop, start + reach + 1) and (
                        batch.allowed[resume] and resume < batch.limits[start]
                    ):
                        wanted_resumptions[start, resume - start] += probability
            first = own.stop
        if not known.any() and not self.cfg["trained"]:
            raise ValueError(
                f"No example has doc.spans[{self.spans_key!r}] to learn from. "
                "Make the data with `spacy discourse convert`, or set `spans_key`."
            )

        scored = torch.from_numpy(known & batch.allowed)
        loss = binary_cross_entropy_with_logits(
            start_logits(outputs)[scored], torch.from_numpy(wanted_starts)[scored], reduction="sum"
        )
        starts = numpy.flatnonzero(is_start & batch.allowed)
        wanted = torch.from_numpy(wanted_resumptions[starts])
        wanted[:, 0] = (1 - wanted.sum(dim=1)).clamp(min=0)
        resumptions = self._score_resumptions(batch, outputs, starts).log_softmax(dim=1)
        loss -= self.nesting_weight * (wanted * resumptions).sum()
        return loss / batch.size


def _record(
    kept: dict[str, list[tuple]],
    words: Words,
    probabilities: numpy.ndarray,
    starts: list[int],
    resumptions: numpy.ndarray,
) -> None:
    offsets = words.starts.tolist()
    for position in numpy.flatnonzero(probabilities > _NEGLIGIBLE).tolist():
        kept["starts"].append((offsets[position], float(probabilities[position])))
    for row, column in numpy.argwhere(resumptions[:, 1:] > _NEGLIGIBLE).tolist():
        start, probability = starts[row], float(resumptions[row, column + 1])
        kept["resumptions"].append((offsets[start], offsets[start + column + 1], probability))


def _register(factory: str, config: dict[str, Any], bundle: str | None) -> Callable:
    @Language.factory(
        factory,
        default_config=config,
        assigns=["doc.spans"],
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
            bundle=bundle,
            nesting_weight=nesting_weight,
        )
        segmenter.declare_licence(nlp.meta)
        return segmenter

    return make_segmenter


make_arabic_edu_segmenter = _register(
    "arabic_edu_segmenter", _default_config("ArabicWords", "ArabicFeatures"), "edus_ar"
)
make_edu_segmenter = _register(
    "edu_segmenter", _default_config("TokenWords", "AffixFeatures"), None
)
