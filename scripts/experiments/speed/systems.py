"""The pipelines that are compared: spaCy's own components, and this package's."""

from collections.abc import Callable, Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Ops, get_current_ops
from thinc.types import Ragged

from spacy_discourse.annotations import ELEMENTS_KEY, trim
from spacy_discourse.pipeline.bundled import BUNDLED_FACTORIES

TOKENIZER, BUNDLED, TRANSFORMER = "tokenizer", "bundled", "transformer"
TAGGER, SENTER, SPANCAT = "tagger", "senter", "spancat_singlelabel"


@spacy.registry.misc("benchmark.SentenceSuggester.v1")
def make_sentence_suggester() -> Callable[..., Ragged]:
    return _suggest_sentences


def _suggest_sentences(docs: Sequence[Doc], *, ops: Ops | None = None) -> Ragged:
    ops = ops or get_current_ops()
    found = [[(x.start, x.end) for x in map(trim, doc.sents) if len(x)] for doc in docs]
    edges = ops.xp.asarray([pair for own in found for pair in own], "int32").reshape(-1, 2)
    return Ragged(edges, ops.asarray1i(list(map(len, found))))


def add_baseline(nlp: Language, factory: str) -> None:
    """One of spaCy's components, with its default network."""
    config = {}
    if factory == SPANCAT:
        nlp.add_pipe("discourse_senter")
        suggester = {"@misc": "benchmark.SentenceSuggester.v1"}
        config = {"spans_key": ELEMENTS_KEY, "suggester": suggester}
    nlp.add_pipe(factory, config=config)


def build(blank: Language, system: str | Path) -> Language:
    """A path is a saved pipeline. Baselines have random weights, which are no faster."""
    if isinstance(system, Path):
        return spacy.load(system)
    if system == BUNDLED:
        blank.add_pipe(BUNDLED_FACTORIES[blank.vocab.lang])
    elif system != TOKENIZER:
        add_baseline(blank, system)
        for label in "AB" if system != SENTER else "":
            blank.get_pipe(system).add_label(label)  # type: ignore[attr-defined]
        blank.initialize()
    return blank


def find_transformer(training: Path, lang: str) -> Path | None:
    folders = (training / f"{lang}_transformer" / name for name in ("final", "model-best"))
    return next((folder for folder in folders if (folder / "config.cfg").is_file()), None)
