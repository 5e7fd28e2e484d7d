"""Where a trainable component's weights come from: training, a saved pipeline, or the wheel."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import srsly
from safetensors import SafetensorError
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import ensure_path, load_model
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..models.tok2vec import AFTER_LOADING
from .migration import migrate
from .worker_threads import WorkerThreads

FORMAT_VERSION = 2
PRETRAINED = Path(__file__).parent.parent / "pretrained"
# `spacy train` may show `initialize` only 100 examples. So the corpus reader leaves the whole
# corpus's label counts in each reference's `user_data`, under this key.
CORPUS_COUNTS = "corpus_label_counts"
# Enough to spread the cost of a call, and few enough to keep memory small whatever the batch.
_TOKENS_AT_ONCE = 16_000


class MissingWeightsError(ValueError):
    """A component was asked to predict before it had any weights."""


class MisfitError(ValueError):
    """Weights have other names or shapes than the `model` setting builds."""


class _Lock:
    """A lock that a copy of its component, in this process or another, does not share."""

    def __init__(self) -> None:
        self.lock = threading.RLock()

    def __reduce__(self) -> tuple[type, tuple]:
        return type(self), ()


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
        self.cfg: dict[str, Any] = {"format_version": FORMAT_VERSION, "trained": False}
        self.bundle = bundle
        self._may_use_bundle = True
        self._has_bundle = bool(bundle and (PRETRAINED / bundle / "model").is_file())
        self._bundle_fits = self._has_bundle
        self._loading = _Lock()
        self._worker_threads = WorkerThreads()
        self._meta: dict[str, Any] = {}
        self._declared_licence: str | None = None

    def declare_licence(self, meta: dict[str, Any] | None = None) -> None:
        """Keep the weights' licence in a pipeline's `meta`, from which `spacy package` takes it."""
        if meta is not None:
            self._meta = meta
        others = (self._meta.get("license") or "").split("; ")
        others = [licence for licence in others if licence != self._declared_licence]
        own = self._due_cfg().get("licence")
        self._declared_licence = own
        self._meta["license"] = "; ".join(filter(None, dict.fromkeys([*others, own])))

    def load_bundled_weights(self) -> bool:
        """Take the bundled weights if they are due and fit. Returns whether there are weights."""
        if self._may_use_bundle:
            with self._loading.lock:
                if self._may_use_bundle and self._bundle_fits:
                    try:
                        self._load_folder(PRETRAINED / str(self.bundle))
                    except MisfitError:
                        self._bundle_fits = False
        return self.cfg["trained"] and not self._may_use_bundle

    def require_weights(self) -> None:
        if self.load_bundled_weights():
            return
        if not self._may_use_bundle:
            reason = "it was saved or initialized without being trained"
        elif self._has_bundle:
            reason = "the bundled ones only fit the default `model` setting"
        else:
            reason = f"none are bundled for it in the language {self.vocab.lang!r}"
        raise MissingWeightsError(
            f"The component {self.name!r} has no weights: {reason}. Train it with `spacy train` "
            "(see docs/training.md), or load a trained pipeline with `spacy.load`. Weights are "
            "bundled for the segmenters in 'ar' and 'en', and for 'discourse_elements' in 'en' "
            "and 'zh'."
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

    def calibrate(self, examples: Iterable[Example]) -> Any:
        """Fit the scores to held-out examples, where the component has anything to fit."""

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
        if self._may_use_bundle and self._bundle_fits:
            return srsly.read_json(PRETRAINED / str(self.bundle) / "cfg.json")
        return self.cfg

    def _start_from(self, source: str) -> None:
        """Continue from the bundled weights, or from this component in a saved pipeline."""
        if source == "bundled":
            self._may_use_bundle, self.cfg["trained"] = True, False
            self.require_weights()
            return
        donor: Language = load_model(source)
        for _, pipe in donor.components:
            if isinstance(pipe, type(self)):
                with suppress(MisfitError):
                    return self._load(pipe.cfg, pipe.model.to_bytes(), source)
        raise ValueError(
            f"{source} has no component whose weights have the shapes that {self.name!r} needs. "
            "Copy the `model` setting from its config.cfg."
        )

    def _mark_initialized(self, *, trained: bool) -> None:
        self._may_use_bundle, self.cfg["trained"] = False, trained
        # Fresh weights owe nothing to those that were here.
        self.cfg.pop("licence", None)
        self.cfg.pop("card", None)
        self.declare_licence()

    def _load_folder(self, folder: Path) -> None:
        try:
            cfg = srsly.json_loads((folder / "cfg.json").read_bytes())
        except ValueError:
            raise _damaged(folder / "cfg.json") from None
        if (card := folder / "README.md").is_file():
            cfg["card"] = card.read_text("utf-8")
        self._load(cfg, (folder / "model").read_bytes(), folder / "model")

    def _load(self, cfg: dict[str, Any], weights: bytes, source: Path | str) -> None:
        if cfg.get("format_version", 1) > FORMAT_VERSION:
            raise ValueError(
                f"The component {self.name!r} was saved in format {cfg['format_version']}, and "
                f"this release reads up to format {FORMAT_VERSION}. Upgrade spacy_discourse."
            )
        try:
            saved, cfg = dict(srsly.msgpack_loads(weights)), dict(cfg)
        except (ValueError, TypeError):
            raise _damaged(source) from None
        try:
            migrate(cfg, saved, self.model)
            self.model.from_dict(saved)
        except SafetensorError:
            raise _damaged(source) from None
        except (ValueError, RuntimeError, LookupError, TypeError) as error:
            raise MisfitError(
                f"{source}: these weights do not fit the `model` setting of {self.name!r}. "
                f"Use the setting that they were trained with. ({error})"
            ) from error
        for layer in list(self.model.walk()):
            if AFTER_LOADING in layer.attrs:
                layer.attrs[AFTER_LOADING](layer)
        kept = {key: value for key, value in self.cfg.items() if key not in ("licence", "card")}
        self.cfg = {**kept, **cfg, "format_version": FORMAT_VERSION}
        # Last, because other threads read this without the lock.
        self._may_use_bundle = False
        self.declare_licence()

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
        self._load(saved["cfg"], saved["model"], "The bytes")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.load_bundled_weights()
        folder, cfg = ensure_path(path), dict(self.cfg)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "README.md").unlink(missing_ok=True)
        if card := cfg.pop("card", None):
            (folder / "README.md").write_text(card, "utf-8")
        srsly.write_json(folder / "cfg.json", cfg)
        self.model.to_disk(folder / "model")
        if "vocab" not in exclude:
            self.vocab.to_disk(folder / "vocab")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        folder = ensure_path(path)
        if "vocab" not in exclude and (folder / "vocab").is_dir():
            self.vocab.from_disk(folder / "vocab")
        self._load_folder(folder)
        return self


def _damaged(source: Path | str) -> ValueError:
    return ValueError(
        f"{source}: this is damaged or cut short. Copy or save the pipeline again, "
        "or reinstall the package that it came with."
    )
