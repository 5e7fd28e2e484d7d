"""What is timed: the bundled pipelines, spaCy's own components, and the bare encoders."""

from collections.abc import Callable, Sequence

import spacy
import torch

from spacy_discourse.models.torch_layer import module_of
from spacy_discourse.models.transformer.fetching import find_encoder
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.training.finishing import trained_pipe

TOKENIZER, COMPACT, TAGGER = "tokenizer", "compact", "tagger"
ACCURATE, ENCODER = "accurate", "encoder"
# Each compact pipeline, and its corpus's folder.
TASKS = {"ar": "ar", "en-edus": "en_edus", "en": "en", "zh": "zh"}
# spaCy's own components are slower at its default of 1,000.
BATCH_SIZE = 32

Runner = Callable[[Sequence[str]], object]


def language_of(task: str) -> str:
    return task.partition("-")[0]


def encoder_of(task: str) -> str:
    """The name of the encoder under a task's `_trf` pipeline."""
    pipe = trained_pipe(load_pipeline(f"{task}-trf"))
    pipe.require_weights()
    return module_of(pipe.model.get_ref("tok2vec").layers[0]).sizes["encoder"]["name"]


def build(task: str, system: str, encoder: str = "") -> Runner:
    if system == ENCODER:
        return _bare_encoder(encoder)
    if system in (COMPACT, ACCURATE):
        nlp = load_pipeline(task + "-trf" * (system == ACCURATE))
    else:
        nlp = spacy.blank(language_of(task))
    if system == TAGGER:
        # Random weights are no faster than trained ones.
        tagger = nlp.add_pipe(TAGGER)
        for label in "AB":
            tagger.add_label(label)  # type: ignore[attr-defined]
        nlp.initialize()
    return lambda texts: sum(1 for _ in nlp.pipe(texts, batch_size=BATCH_SIZE))


def _bare_encoder(name: str) -> Runner:
    """The whole encoder in 32 bits, on each text's windows, with no padding and no overlap."""
    from transformers import AutoModel, AutoTokenizer
    from transformers.utils import logging

    # Every round would report the language-model head as unused.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    folder = find_encoder(name)
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)

    @torch.no_grad()
    def run(texts: Sequence[str]) -> None:
        cut = tokenizer(
            list(texts), truncation=True, max_length=512, return_overflowing_tokens=True
        )
        for window in cut["input_ids"]:
            model(torch.tensor([window]))

    return run
