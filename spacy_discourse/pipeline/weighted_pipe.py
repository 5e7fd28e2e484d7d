"""Where a trainable component's weights come from: training, a saved pipeline, or the wheel."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import ensure_path, load_model
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from .worker_threads import WorkerThreads

FORMAT_VERSION = 1
PRETRAINED = Path(__file__).parent.parent / "pretrained"
# Enough to spread the cost of a call, and few enough to keep memory small whatever the batch.
_TOKENS_AT_ONCE = 16_000


class MissingWeightsError(ValueError):
    """A component was asked to predict before it had any weights."""


def describe_architecture(model: Model) -> list[str]:
    """What a model's config has built, in enough detail to tell whether weights fit it."""
    return [
        f"{layer.name}({layer.maybe_get_dim('nO')}, {layer.attrs.get('settings')})"
        for layer in model.walk()
    ]


def check_same_text(example: Example, text: str) -> None:
    """Gold is aligned by character offset, which needs one text on both sides."""
    if example.reference.text != text:
        raise ValueError(
            f"An example's two Docs differ in their text, which starts {text[:40]!r}. "
            "Read the data with the 'spacy_discourse.Corpus.v1' reader."
        )


def _parts(docs: Iterable[Doc], most_docs: int) -> Iterator[list[Doc]]:
    part, size = [], 0
    for doc in docs:
        part.append(doc)
        size += len(doc)
        if size >= _TOKENS_AT_ONCE or len(part) >= most_docs:
            yield part
            part, size = [], 0
    if part:
        yield part


class WeightedPipe(TrainablePipe):
    """Loads bundled weights on first use, unless it was initialized or loaded before.

    A factory runs again at `spacy.load`, so it must not load them itself. `cfg` holds
    learned state only, because what is kept there beats settings given at `spacy.load`.
    """

    spans_key: str

    def __init__(self, vocab: Vocab, model: Model, name: str, bundle: str | None) -> None:
        self.vocab = vocab
        self.model = model
        self.name = name
        self.cfg: dict[str, Any] = {
            "format_version": FORMAT_VERSION,
            "architecture": describe_architecture(model),
            "trained": False,
        }
        self.bundle = bundle
        self._may_use_bundle = True
        self._worker_threads = WorkerThreads()

    def load_bundled_weights(self) -> bool:
        """Take the bundled weights if they are due and fit. Returns whether there are weights."""
        if self._may_use_bundle and (folder := self._fitting_bundle()):
            self._load(srsly.read_json(folder / "cfg.json"), (folder / "model").read_bytes())
        return self.cfg["trained"]

    def require_weights(self) -> None:
        if self.load_bundled_weights():
            return
        if not self._may_use_bundle:
            reason = "it was saved or initialized without being trained"
        elif self.bundle and (PRETRAINED / self.bundle).is_dir():
            reason = "the bundled ones only fit the default `model` setting"
        else:
            reason = f"none are bundled for it in the language {self.vocab.lang!r}"
        raise MissingWeightsError(
            f"The component {self.name!r} has no weights: {reason}. Train it with `spacy train` "
            "(see docs/training.md), or load a trained pipeline with `spacy.load`. Weights are "
            "bundled for 'arabic_edu_segmenter', and for 'discourse_elements' in 'en' and 'zh'."
        )

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Hands on each part of a large batch as soon as it is done.

        Docs that wait for a whole batch fall out of the processor's cache, and set off
        Python's slowest garbage collection.
        """
        if self._listens():
            yield from super().pipe(stream, batch_size=batch_size)
            return
        for part in _parts(stream, batch_size):
            yield from super().pipe(part, batch_size=len(part))

    def predict(self, docs: Iterable[Doc]) -> list:
        self.require_weights()
        docs = list(docs)
        # A listener's vectors belong to the whole batch.
        parts = [docs] if self._listens() else _parts(docs, len(docs))
        return [prediction for part in parts for prediction in self._predict(part)]

    def _predict(self, docs: list[Doc]) -> list:
        raise NotImplementedError

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        if self._may_use_bundle:
            self.require_weights()
        set_dropout_rate(self.model, drop)
        if (loss := self._learn(examples)) is not None:
            if sgd not in (None, False):
                self.finish_update(sgd)
            self.cfg["trained"] = True
            losses[self.name] += loss
        return losses

    def _learn(self, examples: list[Example]) -> float | None:
        """Backpropagate and return the loss, or None if the examples hold no text."""
        raise NotImplementedError

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        if self.scorer is None:
            return {}
        return self.scorer(examples, **{**settings, "spans_key": self.spans_key})

    def _listens(self) -> bool:
        return any(
            isinstance(layer, Tok2VecListener) or layer.name == "transformer-listener"
            for layer in self.model.walk()
        )

    def _due_cfg(self) -> dict[str, Any]:
        """`cfg`, or what it will be once the bundled weights are loaded."""
        folder = self._fitting_bundle() if self._may_use_bundle else None
        return srsly.read_json(folder / "cfg.json") if folder else self.cfg

    def _fitting_bundle(self) -> Path | None:
        folder = PRETRAINED / (self.bundle or "")
        if not self.bundle or not (folder / "cfg.json").is_file():
            return None
        fits = srsly.read_json(folder / "cfg.json")["architecture"] == self.cfg["architecture"]
        return folder if fits else None

    def _start_from(self, source: str) -> None:
        """Continue from the bundled weights, or from this component in a saved pipeline."""
        if source == "bundled":
            self._may_use_bundle, self.cfg["trained"] = True, False
            self.require_weights()
            return
        donor: Language = load_model(source)
        fitting = [
            pipe
            for _, pipe in donor.components
            if isinstance(pipe, type(self)) and pipe.cfg["architecture"] == self.cfg["architecture"]
        ]
        if not fitting:
            raise ValueError(
                f"{source} has no component with the same `model` setting as {self.name!r}. "
                "Copy that setting from its config.cfg."
            )
        self._load(fitting[0].cfg, fitting[0].model.to_bytes())

    def _mark_initialized(self, *, trained: bool) -> None:
        self._may_use_bundle, self.cfg["trained"] = False, trained

    def _load(self, cfg: dict[str, Any], weights: bytes) -> None:
        if cfg.get("format_version", 0) > FORMAT_VERSION:
            raise ValueError(
                f"The component {self.name!r} was saved in format {cfg['format_version']}, and "
                f"this release reads up to format {FORMAT_VERSION}. Upgrade spacy_discourse."
            )
        self.model.from_bytes(weights)
        self.cfg.update(cfg)
        self._may_use_bundle = False

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self.load_bundled_weights()
        saved = {"cfg": self.cfg, "model": self.model.to_bytes()}
        if "vocab" not in exclude:
            saved["vocab"] = self.vocab.to_bytes()
        return srsly.msgpack_dumps(saved)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        saved = srsly.msgpack_loads(bytes_data)
        if "vocab" in saved and "vocab" not in exclude:
            self.vocab.from_bytes(saved["vocab"])
        self._load(saved["cfg"], saved["model"])
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.load_bundled_weights()
        folder = ensure_path(path)
        folder.mkdir(parents=True, exist_ok=True)
        srsly.write_json(folder / "cfg.json", self.cfg)
        self.model.to_disk(folder / "model")
        if "vocab" not in exclude:
            self.vocab.to_disk(folder / "vocab")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        folder = ensure_path(path)
        if "vocab" not in exclude and (folder / "vocab").is_dir():
            self.vocab.from_disk(folder / "vocab")
        self._load(srsly.read_json(folder / "cfg.json"), (folder / "model").read_bytes())
        return self
