"""Fine-tuning a bundled model on a user's texts, with spaCy's training loop."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches, train_while_improving
from spacy.util import registry, resolve_dot_names

from ..files.docbins import save_docs
from ..models.torch_layer import round_to_half_precision
from ..pipeline.discourse_elements import DiscourseElements
from .finishing import calibrate_gently, calibration_of, trained_pipe
from .label_transfer import adopt_labels
from .own_data import OwnData, labels_in
from .tuning_config import measures, tuning_config

Scores = dict[str, float]
# Rounding the weights to 16 bits alone can move a score this much.
_NO_CHANGE = 0.002


class Check(NamedTuple):
    """The scores after some steps, by spaCy's keys, and their weighted mean."""

    step: int
    scores: Scores
    mean: float


class Tuning:
    """Call `train` to its end, and then `finish`. Without dev texts, the scores are of the rest."""

    def __init__(
        self,
        data: OwnData,
        *,
        accurate: bool = False,
        steps: int | None = None,
        seed: int = 0,
        gpu_id: int = -1,
    ) -> None:
        self.data, self.accurate, self.measures = data, accurate, measures(data)
        config = tuning_config(data, accurate=accurate, steps=steps, seed=seed)
        self.is_bundled = bool(config["paths"]["start_from"])
        self.steps: int = config["training"]["max_steps"]
        with TemporaryDirectory() as folder:
            for name, docs in (("train", data.train), ("dev", data.dev or data.train)):
                config["paths"][name] = str(path := Path(folder, f"{name}.spacy"))
                save_docs(docs, path)
            self.nlp: Language = init_nlp(config, use_gpu=gpu_id)
            names: list[str | None] = ["corpora.train", "corpora.dev"]
            self._train, self._dev = resolve_dot_names(self.nlp.config.interpolate(), names)
            # The readers keep what they have read, so the files can go.
            for corpus in (self._train, self._dev):
                corpus.references(self.nlp)
        self.pipe = trained_pipe(self.nlp)
        self.bundled_labels = self.pipe.labels if self.is_bundled else ()
        # For each of an essay model's labels, the bundled ones that it starts from.
        self.label_sources: dict[str, list[str]] = {}
        if isinstance(self.pipe, DiscourseElements):
            self._set_labels(self.pipe)
        self._calibration = calibration_of(self.pipe)
        self.checks: list[Check] = []
        self.best_step = 0

    def _set_labels(self, pipe: DiscourseElements) -> None:
        wanted, references = (
            labels_in([*self.data.train, *self.data.dev]),
            self._train.references(self.nlp),
        )
        examples = [Example(self.nlp.make_doc(doc.text), doc) for doc in references]
        if self.is_bundled:
            self.label_sources = adopt_labels(pipe, examples, wanted)
        else:
            # spaCy has shown it only the first texts, which may lack a label.
            pipe.initialize(lambda: examples, labels=sorted(wanted))

    def train(self) -> Iterator[Check]:
        """Yields each check. Leaves the pipeline at the best, or without dev at the last step."""
        training = self.nlp.config.interpolate()["training"]
        settings = registry.resolve(training, schema=ConfigSchemaTraining)  # type: ignore[arg-type]
        names = ("dropout", "eval_frequency", "accumulate_gradient", "patience", "max_steps")
        best = b""
        for _, info, is_best in train_while_improving(
            self.nlp,
            settings["optimizer"],
            create_train_batches(self.nlp, self._train, settings["batcher"], -1),
            self._evaluate,
            exclude=[],
            annotating_components=[],
            before_update=None,
            **{name: settings[name] for name in names},
        ):
            if is_best is not None:
                self.checks.append(Check(info["step"], info["other_scores"], info["score"]))
                yield self.checks[-1]
            if not self.data.dev:
                self.best_step = info["step"]
            elif is_best:
                self.best_step, best = info["step"], self.pipe.to_bytes(exclude=["vocab"])
        if best:
            self.pipe.from_bytes(best)

    def finish(self) -> Check:
        """Round and calibrate. Returns the scores of the pipeline as it will be saved."""
        round_to_half_precision(self.pipe.model)
        # The texts that it has learnt would make it too sure.
        calibrate_gently(
            self.pipe, list(self._dev(self.nlp)) if self.data.dev else [], self._calibration
        )
        mean, scores = self._evaluate(recalibrated=True)
        return Check(self.best_step, scores, mean)

    def is_worse(self, after: Check) -> bool:
        """Whether the result is below the start, or training never gained and ended below it."""
        start, *trained = (check.mean for check in self.checks)
        ended = trained[-1] if max(trained) <= start else after.mean
        return min(ended, after.mean) < start - _NO_CHANGE

    def _evaluate(self, recalibrated: bool = False) -> tuple[float, Scores]:
        if not recalibrated:
            self.pipe.cfg.update(self._calibration)
        found: dict[str, Any] = self.nlp.evaluate(self._dev(self.nlp))
        scores = {key: float(found[key] or 0) for key in self.measures}
        return fmean(scores.values(), [weight for _, weight in self.measures.values()]), scores
