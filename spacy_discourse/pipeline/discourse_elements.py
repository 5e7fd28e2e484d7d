"""`discourse_elements`: an essay's elements, and a label for each of its sentences."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, NumpyOps

from ..annotations import ELEMENTS_KEY, OTHER, exact_key, exact_spans, require_extensions
from ..layout.essays import EssayLayout, read_layout, set_sentences
from ..layout.paragraphs import Convention, keep_paragraphs
from ..models.disa.model import Essay, reads_clauses
from .element_calibration import RunJudge, fit_decoder, fit_temperature
from .element_configs import COMPACT_CONFIG, FACTORY_META, TRANSFORMER_CONFIG
from .element_decoding import Decoded, decode, join_essays, load_decoder, save_decoder, softmax
from .element_inputs import ElementPrediction, read_essay
from .element_presence import estimate_presence, fit_presence, presence_features
from .element_screens import count_assignment
from .element_spans import label_runs, label_units, teaching_rows, write_spans
from .element_targets import read_targets
from .element_warnings import essay_warnings
from .weighted_pipe import CORPUS_COUNTS, WeightedPipe, check_same_text

_START_LOSS = 1.0
# A unit longer than this many characters weighs no more in the loss.
_LONGEST_WEIGHED = 300


class DiscourseElements(WeightedPipe):
    """Labels clauses or sentences with DiSA. See docs/discourse-elements.md for the settings."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "discourse_elements",
        *,
        spans_key: str = ELEMENTS_KEY,
        units_key: str | None = None,
        paragraphs: Convention = "auto",
        prompt: str | None = None,
        max_sentences: int = 5000,
        keep_scores: bool = True,
        class_weight_power: float = 0.3,
        length_weight_power: float = 0.0,
        scorer: Callable | None = None,
        bundle: str | None = None,
    ) -> None:
        super().__init__(vocab, model, name, bundle=bundle or f"elements_{vocab.lang}")
        require_extensions("element", name)
        self.cfg.update(labels=[], label_counts=[], temperature=1.0)
        self.spans_key = spans_key
        self.units_key = units_key
        self.paragraphs = paragraphs
        self.prompt = prompt
        self.max_sentences = max_sentences
        self.keep_scores = keep_scores
        # Set this to make Docs that a student can learn from.
        self.keep_probabilities = False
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
        clauses: bool | None = None,
    ) -> None:
        """Start afresh, or from `start_from`: "bundled", or the name or path of a pipeline.

        A fresh model reads `clauses` by default if the data is English and has exact spans.
        """
        validate_get_examples(get_examples, "DiscourseElements.initialize")
        if start_from:
            self._start_from(start_from)
            return
        counts: Counter[str] = Counter()
        whole_corpus: Counter[str] = Counter()
        has_exact = False
        for example in get_examples():
            known = example.reference.user_data.get(CORPUS_COUNTS, {})
            whole_corpus |= Counter(known.get(self.spans_key))
            if exact := example.reference.spans.get(exact_key(self.spans_key)):
                has_exact = True
                counts |= Counter({span.label_ for span in exact})
            if group := example.reference.spans.get(self.spans_key):
                counts.update(span.label_ for span in group)
                counts.update(dict.fromkeys(group.attrs.get("labels", ()), 0))
                if group.attrs.get("teacher") and "scores" in group.attrs:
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
        for fitted in ("decoder", "presence", "screens"):
            self.cfg.pop(fitted, None)
        if clauses is None:
            clauses = has_exact and self.vocab.lang == "en"
        doc = Doc(self.vocab, ["a", "b"], sent_starts=[True, False])
        sample = Essay(
            doc, numpy.arange(2), [2], [0], range(0), numpy.ones(1, bool) if clauses else None
        )
        self.model.initialize(X=[sample], Y=self.model.ops.alloc2f(1, len(found)))
        self._mark_initialized(trained=bool(counts))

    def _predict(self, docs: list[Doc]) -> list[ElementPrediction]:
        return self._run_model(docs, is_train=False)[0]

    def set_annotations(self, docs: Iterable[Doc], scores: list[ElementPrediction]) -> None:
        labels, key, clauses = self.labels, self.spans_key, reads_clauses(self.model)
        essays = iter(decode([x for x in scores if len(x.logits)], self.cfg, clauses=clauses))
        for doc, prediction in zip(docs, scores, strict=True):
            layout, decoded = prediction.layout, next(essays) if len(prediction.logits) else None
            units = label_units(prediction, decoded, labels)
            if layout.new_sentences:
                set_sentences(doc, units.ranges)
            keep_paragraphs(doc, layout.paragraphs)
            if clauses:
                runs = label_runs(prediction, decoded, labels)
                write_spans(doc, exact_key(key), runs, labels, keep_scores=self.keep_scores)
            else:
                doc.spans.pop(exact_key(key), None)
            attrs = write_spans(doc, key, units, labels, keep_scores=self.keep_scores).attrs
            sentences = len(units.ranges) - len(layout.units) + len(layout.body)
            screen = self.cfg.get("screens", {}).get("argument")
            attrs["warnings"] = essay_warnings(layout, self.vocab.lang, sentences, screen)
            attrs.update(self._describe(prediction, decoded))

    def _describe(self, prediction: ElementPrediction, decoded: Decoded | None) -> dict[str, Any]:
        rows, labels, weights = prediction.rows, self.cfg["labels"], self.cfg.get("presence")
        if decoded is None:
            return {"breaks": []} | ({"presence": dict.fromkeys(weights, 0.0)} if weights else {})
        attrs: dict[str, Any] = {"breaks": rows.ranges[decoded.runs.firsts, 0].tolist()}
        if weights:
            features = presence_features(decoded, rows.tokens)
            attrs["presence"] = estimate_presence(features, labels, weights)
        if self.keep_probabilities:
            taught = teaching_rows(prediction, decoded, self.cfg.get("knows_starts", False))
            attrs.update(probabilities={"rows": taught}, labels=list(labels))
        return attrs

    def _learn(self, examples: list[Example]) -> float | None:
        predictions, backprop = self._run_model([eg.predicted for eg in examples], is_train=True)
        if backprop is None:
            return None
        loss, gradient = self.get_loss(examples, predictions)
        # Only gold that shows where spans start moves that column.
        if gradient[:, len(self.labels) :].any():
            self.cfg["knows_starts"] = True
        backprop(self.model.ops.xp.asarray(gradient))
        return loss

    def get_loss(
        self, examples: Iterable[Example], scores: Sequence[ElementPrediction]
    ) -> tuple[float, numpy.ndarray]:
        """The cross-entropy of what `predict` gave, and its gradient for the model's output."""
        targets, wanted_starts = self._targets(examples, scores)
        if not len(targets):
            return 0.0, targets
        lengths = numpy.diff(numpy.concatenate([x.rows.ranges for x in scores]))
        weights = lengths.clip(max=_LONGEST_WEIGHED) ** self.length_weight_power
        weighted = targets * self._class_weights() * (weights / weights.sum())
        probabilities = softmax(numpy.concatenate([x.logits for x in scores]))
        gradient = probabilities * weighted.sum(1, keepdims=True) - weighted
        loss = -(weighted * numpy.log(probabilities + 1e-9)).sum()
        if starts := [x.starts for x in scores if x.starts is not None]:
            logits, weight = numpy.concatenate(starts), _START_LOSS / len(targets)
            loss += weight * numpy.nansum(numpy.logaddexp(0, logits) - logits * wanted_starts)
            errors = numpy.nan_to_num(NumpyOps().sigmoid(logits) - wanted_starts)
            gradient = numpy.column_stack([gradient, weight * errors])
        return float(loss), gradient.astype("float32")

    def calibrate(self, examples: Iterable[Example]) -> float:
        """Fit the temperature, which it returns, presence, and how clauses become elements."""
        key = self.spans_key
        labelled = [example for example in examples if exact_spans(example.reference, key)]
        found = zip(labelled, self.predict([eg.predicted for eg in labelled]), strict=True)
        if not (pairs := [(example, x) for example, x in found if len(x.logits)]):
            raise ValueError(f"No example has doc.spans[{key!r}] to calibrate on.")
        examples, predictions = zip(*pairs, strict=True)
        cfg, labels, clauses = self.cfg, self.labels, reads_clauses(self.model)
        references = [example.reference for example in examples]
        logits = numpy.concatenate([x.logits for x in predictions])
        cfg["temperature"] = fit_temperature(logits, self._targets(examples, predictions)[0])
        if clauses:
            known = [load_decoder({}, labels), load_decoder(cfg.get("decoder", {}), labels)]
            judge = RunJudge(predictions, references, key, labels)
            decoder = fit_decoder(join_essays(predictions, cfg), judge, known, labels.index(OTHER))
            cfg["decoder"] = save_decoder(decoder, labels)
        decoded = zip(decode(predictions, cfg, clauses=clauses), predictions, strict=True)
        features = numpy.stack([presence_features(own, x.rows.tokens) for own, x in decoded])
        gold = [{span.label_ for span in exact_spans(doc, key) or ()} for doc in references]
        cfg["presence"] = fit_presence(features, gold, labels)
        return cfg["temperature"]

    def _read_layout(self, doc: Doc) -> EssayLayout:
        screen = self.cfg.get("screens", {}).get("assignment")
        finder = partial(count_assignment, screen) if screen else None
        layout = read_layout(
            doc, self.paragraphs, self.units_key, prompt=self.prompt, find_assignment=finder
        )
        if len(layout.units) > self.max_sentences:
            raise ValueError(
                f"The text that starts {layout.text[:40]!r} has {len(layout.units):,} "
                f"sentences, and an essay may have {self.max_sentences:,}. Give each essay as "
                "its own text, or raise `max_sentences`; memory grows with its square."
            )
        return layout

    def _run_model(
        self, docs: list[Doc], *, is_train: bool
    ) -> tuple[list[ElementPrediction], Callable | None]:
        layouts, size = list(map(self._read_layout, docs)), len(self.labels)
        # A listener has vectors for the Docs' own tokens only, and expects every Doc.
        listens = self._listens()
        read = partial(read_essay, clauses=reads_clauses(self.model), may_split=not listens)
        inputs = list(map(read, docs, layouts))
        essays = [essay for essay, _ in inputs if essay.lengths or listens]
        outputs, backprop = numpy.zeros((0, size), dtype="float32"), None
        if any(essay.lengths for essay in essays):
            logits, backprop = self.model(essays, is_train)
            outputs = self.model.ops.to_numpy(logits)
        parts = numpy.split(outputs, numpy.cumsum([len(x.lengths) for x, _ in inputs], dtype=int))
        return [
            ElementPrediction(layout, rows, x[:, :size], x[:, size] if x.shape[1] > size else None)
            for layout, (_, rows), x in zip(layouts, inputs, parts, strict=False)
        ], backprop

    def _targets(
        self, examples: Iterable[Example], predictions: Sequence[ElementPrediction]
    ) -> tuple[numpy.ndarray, numpy.ndarray]:
        labels = self.labels
        targets = [(numpy.zeros((0, len(labels)), "float32"), numpy.zeros(0, "float32"))]
        for example, (layout, rows, *_) in zip(examples, predictions, strict=True):
            check_same_text(example, layout.text)
            targets.append(read_targets(example.reference, self.spans_key, rows.ranges, labels))
        shares, starts = zip(*targets, strict=True)
        return numpy.concatenate(shares), numpy.concatenate(starts)

    def _class_weights(self) -> numpy.ndarray:
        """Each label's frequency to the power of minus `class_weight_power`, averaging 1."""
        counts = numpy.array(self.cfg["label_counts"], dtype="float32").clip(min=1)
        weights = counts**-self.class_weight_power
        return weights * counts.sum() / (weights @ counts)


def _register(ending: str, config: dict[str, Any]) -> Callable:
    @Language.factory(f"discourse_elements{ending}", default_config=config, **FACTORY_META)
    def make_elements(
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
        prompt: str | None = None,
    ) -> DiscourseElements:
        elements = DiscourseElements(
            nlp.vocab,
            model,
            name,
            spans_key=spans_key,
            units_key=units_key,
            paragraphs=paragraphs,
            prompt=prompt,
            max_sentences=max_sentences,
            keep_scores=keep_scores,
            class_weight_power=class_weight_power,
            length_weight_power=length_weight_power,
            scorer=scorer,
            bundle=f"elements_{nlp.vocab.lang}{ending}",
        )
        elements.declare_licence(nlp.meta)
        return elements

    return make_elements


make_discourse_elements = _register("", COMPACT_CONFIG)
make_discourse_elements_trf = _register("_trf", TRANSFORMER_CONFIG)
