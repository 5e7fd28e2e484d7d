"""`discourse_elements`: one label for each sentence of an essay."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy
from spacy.attrs import IS_SPACE, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Config, Model, NumpyOps

from ..annotations import ELEMENTS_KEY, OTHER, Unit, require_extensions, store_scores
from ..layout.essays import EssayLayout, read_layout, set_sentences
from ..layout.paragraphs import Convention, keep_paragraphs
from ..layout.tokens import set_spans, split_tokens, token_offsets
from ..models.disa.model import Essay
from .element_targets import read_starts, read_targets
from .element_warnings import essay_warnings
from .weighted_pipe import CORPUS_COUNTS, WeightedPipe, check_same_text

_CONFIG = """
[elements]
spans_key = "elements"
units_key = null
paragraphs = "auto"
max_sentences = 5000
keep_scores = true
class_weight_power = 0.3
length_weight_power = 0.0
scorer = {"@scorers": "spacy_discourse.ElementScorer.v1"}

[elements.model]
@architectures = "spacy_discourse.DiSA.v2"
dropout = 0.2
likeness = true
title = false
shortcut = true
transitions = true
span_starts = true
positions = {"@architectures": "spacy_discourse.ProjectedPositions.v1"}

[elements.model.tok2vec]
@architectures = "spacy_discourse.PieceEmbed.v1"
width = 96
table = null
word_dropout = 0.15

[elements.model.sentence_encoder]
@architectures = "spacy_discourse.ConvolutionalSentenceEncoder.v2"
width = 128
filters = 160
window = 1
dropout = 0.2

[elements.model.element_encoder]
@architectures = "spacy_discourse.ElementEncoder.v1"
width = 192
depth = 1
dropout = 0.3

[elements.model.element_attention]
@architectures = "spacy_discourse.InterSentenceAttention.v1"
key_width = 64

[elements.model.content_attention]
@architectures = "spacy_discourse.InterSentenceAttention.v1"
key_width = 64
"""
_TEMPERATURES = numpy.geomspace(0.25, 4.0, 81)
_START_LOSS = 0.5
# A sentence longer than this many characters weighs no more in the loss.
_LONGEST_WEIGHED = 300
_softmax = NumpyOps().softmax


class ElementPrediction(NamedTuple):
    layout: EssayLayout
    # A row for each unit of the essay's body.
    logits: numpy.ndarray
    # For each, whether it starts a new span; None if the model has not learned that.
    starts: numpy.ndarray | None = None


class DiscourseElements(WeightedPipe):
    """Labels sentences with DiSA. See docs/discourse-elements.md for the settings."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "discourse_elements",
        *,
        spans_key: str = ELEMENTS_KEY,
        units_key: str | None = None,
        paragraphs: Convention = "auto",
        max_sentences: int = 5000,
        keep_scores: bool = True,
        class_weight_power: float = 0.3,
        length_weight_power: float = 0.0,
        scorer: Callable | None = None,
    ) -> None:
        super().__init__(vocab, model, name, bundle=f"elements_{vocab.lang}")
        require_extensions("element", name)
        self.cfg.update(labels=[], label_counts=[], temperature=1.0)
        self.spans_key = spans_key
        self.units_key = units_key
        self.paragraphs = paragraphs
        self.max_sentences = max_sentences
        self.keep_scores = keep_scores
        self.class_weight_power = class_weight_power
        self.length_weight_power = length_weight_power
        self.scorer = scorer

    @property
    def labels(self) -> tuple[str, ...]:
        # spaCy reads the labels whenever it reads `nlp.meta`, which must not load weights.
        return tuple(self._due_cfg()["labels"])

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def add_label(self, label: str) -> int:
        """Name a label before `initialize`, which adds those of the data."""
        if label in self.cfg["labels"]:
            return 0
        if self.model.has_dim("nO"):
            raise ValueError(f"{self.name!r} already has weights. Add labels before `initialize`.")
        self._mark_initialized(trained=False)
        self.cfg["labels"].append(label)
        return 1

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
        start_from: str | None = None,
    ) -> None:
        """Start afresh, or from `start_from`: "bundled", or the name or path of a pipeline."""
        validate_get_examples(get_examples, "DiscourseElements.initialize")
        if start_from:
            self._start_from(start_from)
            return
        counts: Counter[str] = Counter()
        whole_corpus: Counter[str] = Counter()
        for example in get_examples():
            known = example.reference.user_data.get(CORPUS_COUNTS, {})
            whole_corpus |= Counter(known.get(self.spans_key))
            if group := example.reference.spans.get(self.spans_key):
                counts.update(span.label_ for span in group)
                if group.attrs.get("teacher"):
                    # A teacher gives probability to labels that it may never choose.
                    counts.update(dict.fromkeys(group.attrs["scores"]["labels"], 0))
        counts.update(whole_corpus - counts)
        # `nlp.initialize()` with no data gives no reason to throw weights away.
        if not counts and not labels and self.load_bundled_weights():
            return
        named = list(labels or ([] if self.model.has_dim("nO") else self.cfg["labels"]))
        if not counts and not named:
            raise ValueError(
                f"No example has doc.spans[{self.spans_key!r}], so there are no labels to learn. "
                "Make the data with `spacy discourse convert`, or set `spans_key`."
            )
        # Titles and sign-offs are `Other` whatever the corpus.
        found = named + sorted({*counts, OTHER} - set(named))
        self.cfg.update(labels=found, label_counts=[counts[x] for x in found], temperature=1.0)
        self.cfg["knows_starts"] = False
        doc = Doc(self.vocab, ["a", "b"], sent_starts=[True, False])
        sample = Essay(doc, numpy.arange(2), [2], [0])
        self.model.initialize(X=[sample], Y=self.model.ops.alloc2f(1, len(found)))
        self._mark_initialized(trained=bool(counts))

    def _predict(self, docs: list[Doc]) -> list[ElementPrediction]:
        layouts, outputs, _ = self._run_model(docs, is_train=False)
        ends = numpy.cumsum([len(layout.body_paragraphs) for layout in layouts], dtype="int64")
        size, knows_starts = len(self.labels), self.cfg.get("knows_starts")
        return [
            ElementPrediction(layout, own[:, :size], own[:, -1] > 0 if knows_starts else None)
            for layout, own in zip(layouts, numpy.split(outputs, ends), strict=False)
        ]

    def set_annotations(self, docs: Iterable[Doc], scores: list[ElementPrediction]) -> None:
        labels = self.labels
        for doc, (layout, logits, starts) in zip(docs, scores, strict=True):
            probabilities = numpy.zeros((len(layout.units), len(labels)), dtype="float32")
            probabilities[:, labels.index(OTHER)] = 1.0
            if len(logits):
                probabilities[layout.body] = _softmax(logits / self.cfg["temperature"])
            if layout.new_sentences:
                set_sentences(doc, layout.units)
            keep_paragraphs(doc, layout.paragraphs)
            best = probabilities.argmax(axis=1).tolist()
            units = [Unit(*unit, labels[i]) for unit, i in zip(layout.units, best, strict=True)]
            group = set_spans(doc, self.spans_key, units)
            group.attrs["warnings"] = essay_warnings(layout, self.vocab.lang)
            if starts is None:
                starts = numpy.diff(layout.body_paragraphs, prepend=-1) > 0
            group.attrs["breaks"] = [start for start, _ in compress(layout.body_units, starts)]
            if self.keep_scores:
                store_scores(group, probabilities.tolist(), labels, [x.start for x in units])

    def _learn(self, examples: list[Example]) -> float | None:
        layouts, outputs, backprop = self._run_model(
            [eg.predicted for eg in examples], is_train=True
        )
        if not len(outputs):
            return None
        size = len(self.labels)
        weighted = self._targets(examples, layouts) * self._class_weights()
        weighted *= self._length_weights(layouts)[:, None]
        probabilities = _softmax(outputs[:, :size])
        gradient = numpy.zeros_like(outputs)
        gradient[:, :size] = probabilities * weighted.sum(1, keepdims=True) - weighted
        if outputs.shape[1] > size:
            gradient[:, size] = self._start_gradient(examples, layouts, outputs[:, size])
        backprop(self.model.ops.xp.asarray(gradient))
        return -float((weighted * numpy.log(probabilities + 1e-9)).sum())

    def _start_gradient(
        self, examples: list[Example], layouts: list[EssayLayout], logits: numpy.ndarray
    ) -> numpy.ndarray:
        pairs = zip(examples, layouts, strict=True)
        wanted = numpy.concatenate(
            [read_starts(eg.reference, self.spans_key, layout.body_units) for eg, layout in pairs]
        )
        if not numpy.isnan(wanted).all():
            self.cfg["knows_starts"] = True
        return numpy.nan_to_num(NumpyOps().sigmoid(logits) - wanted) * _START_LOSS / len(logits)

    def _length_weights(self, layouts: list[EssayLayout]) -> numpy.ndarray:
        """Each unit's length to the power `length_weight_power`, adding up to 1."""
        lengths = numpy.array([end - start for x in layouts for start, end in x.body_units])
        weights = lengths.clip(max=_LONGEST_WEIGHED) ** self.length_weight_power
        return weights / weights.sum()

    def calibrate(self, examples: Iterable[Example]) -> float:
        """Fit the softmax's temperature to held-out examples. No label changes."""
        rows, targets = [], []
        for example in examples:
            ((layout, logits, _),) = self.predict([example.predicted])
            rows.append(logits)
            targets.append(self._targets([example], [layout]))
        if not any(target.any() for target in targets):
            raise ValueError(f"No example has doc.spans[{self.spans_key!r}] to calibrate on.")
        logits, wanted = numpy.concatenate(rows), numpy.concatenate(targets)
        losses = [
            -(wanted * numpy.log(_softmax(logits / float(temperature)) + 1e-9)).sum()
            for temperature in _TEMPERATURES
        ]
        self.cfg["temperature"] = float(_TEMPERATURES[numpy.argmin(losses)])
        return self.cfg["temperature"]

    def _run_model(
        self, docs: list[Doc], *, is_train: bool
    ) -> tuple[list[EssayLayout], numpy.ndarray, Callable]:
        layouts = [read_layout(doc, self.paragraphs, self.units_key) for doc in docs]
        for layout in layouts:
            if len(layout.units) > self.max_sentences:
                raise ValueError(
                    f"The text that starts {layout.text[:40]!r} has {len(layout.units):,} "
                    f"sentences, and an essay may have {self.max_sentences:,}. Give each essay as "
                    "its own text, or raise `max_sentences`; memory grows with its square."
                )
        # A listener has vectors for the Docs' own tokens only, and expects every Doc.
        listens = self._listens()
        essays = [
            _as_essay(doc, layout, may_split=not listens)
            for doc, layout in zip(docs, layouts, strict=True)
            if layout.body_paragraphs or listens
        ]
        if not any(essay.lengths for essay in essays):
            return layouts, numpy.zeros((0, len(self.labels)), dtype="float32"), lambda _: None
        logits, backprop = self.model(essays, is_train)
        return layouts, self.model.ops.to_numpy(logits), backprop

    def _targets(self, examples: list[Example], layouts: list[EssayLayout]) -> numpy.ndarray:
        targets = []
        for example, layout in zip(examples, layouts, strict=True):
            check_same_text(example, layout.text)
            targets.append(
                read_targets(example.reference, self.spans_key, layout.body_units, self.labels)
            )
        return numpy.concatenate(targets)

    def _class_weights(self) -> numpy.ndarray:
        """Each label's frequency to the power of minus `class_weight_power`, averaging 1."""
        counts = numpy.array(self.cfg["label_counts"], dtype="float32").clip(min=1)
        weights = counts**-self.class_weight_power
        return weights * counts.sum() / (weights @ counts)


def _as_essay(doc: Doc, layout: EssayLayout, *, may_split: bool) -> Essay:
    edges = numpy.array(layout.body_units, dtype="int64").reshape(-1, 2)
    starts, ends = token_offsets(doc)
    inside = (edges[:, 0] > 0) & (edges[:, 0] < ends[starts.searchsorted(edges[:, 0]) - 1])
    if may_split and inside.any():
        # `predict` leaves the Doc alone, so the model reads a copy with the tokens split.
        words: list = list(map(doc.vocab.strings.__getitem__, doc.to_array(ORTH).tolist()))
        doc = Doc(doc.vocab, words, doc.to_array(SPACY).astype(bool).tolist())
        split_tokens(doc, edges[:, 0].tolist())
        starts, ends = token_offsets(doc)
    visible = numpy.flatnonzero(doc.to_array(IS_SPACE) == 0)
    firsts = ends[visible].searchsorted(edges[:, 0], side="right")
    lengths = starts[visible].searchsorted(edges[:, 1]) - firsts
    picked = numpy.arange(lengths.sum()) + numpy.repeat(
        firsts - lengths.cumsum() + lengths, lengths
    )
    title = range(*starts.searchsorted(layout.title).tolist()) if layout.title else range(0)
    return Essay(doc, visible[picked], lengths.tolist(), layout.body_paragraphs, title)


@Language.factory(
    "discourse_elements",
    default_config=Config().from_str(_CONFIG)["elements"],
    assigns=["doc.spans", "doc.sents", "token.is_sent_start"],
    retokenizes=True,
    default_score_weights={
        "spans_elements_sentence_macro_f": 1.0,
        "spans_elements_word_macro_f": 0.0,
        "spans_elements_accuracy": 0.0,
    },
)
def make_discourse_elements(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    units_key: str | None,
    paragraphs: Convention,
    max_sentences: int,
    keep_scores: bool,
    class_weight_power: float,
    scorer: Callable | None,
    length_weight_power: float = 0.0,
) -> DiscourseElements:
    elements = DiscourseElements(
        nlp.vocab,
        model,
        name,
        spans_key=spans_key,
        units_key=units_key,
        paragraphs=paragraphs,
        max_sentences=max_sentences,
        keep_scores=keep_scores,
        class_weight_power=class_weight_power,
        length_weight_power=length_weight_power,
        scorer=scorer,
    )
    elements.declare_licence(nlp.meta)
    return elements
