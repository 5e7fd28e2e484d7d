"""Training a config as `spacy train` would, on examples that are loaded once for all runs."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, cast

from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, load_model_from_config, registry
from spacy.vocab import Vocab

from spacy_discourse.models.torch_layer import Module, module_of
from spacy_discourse.pipeline.discourse_elements import DiscourseElements
from spacy_discourse.scoring.element_scores import Confusions, sentence_confusions

from .readings import Reading, with_reading

CONFIG = Path(__file__).parents[3] / "configs" / "elements_article.cfg"


def train(
    overrides: dict[str, Any],
    vocab: Vocab,
    examples: list[Example],
    score_on_dev: Callable[[Language], float],
    reading: Reading | None = None,
) -> tuple[Language, dict[int, float]]:
    """The pipeline at its best step, and the dev score at each step where it was taken."""
    config = load_config(CONFIG, overrides).interpolate()
    settings = config["training"]
    fix_random_seed(settings["seed"])
    nlp = load_model_from_config(config, vocab=vocab, auto_fill=True)
    made = registry.resolve({key: settings[key] for key in ("optimizer", "batcher")})
    optimizer, pipe = made["optimizer"], cast(DiscourseElements, nlp.pipeline[0][1])
    pipe.initialize(lambda: examples, nlp=nlp, **config["initialize"]["components"][pipe.name])
    if reading:
        pipe.model = with_reading(pipe.model, reading)
    # A transformer's own weights never change, so they need not be kept.
    trained = [x for x in pipe.model.walk() if x.shims and isinstance(module_of(x), Module)]
    steps, curve, best = settings["max_steps"], {}, []
    for step, batch in enumerate(islice(made["batcher"](_shuffled(examples)), steps), start=1):
        pipe.update(batch, sgd=optimizer)
        optimizer.step_schedules()
        if step == steps or step % settings["eval_frequency"] == 0:
            curve[step] = score_on_dev(nlp)
            print(f"  step {step}: dev macro-F1 {curve[step]:.3f}", flush=True)
            if curve[step] == max(curve.values()):
                best = [layer.to_bytes() for layer in trained] if step < steps else []
    for layer, weights in zip(trained, best, strict=False):
        layer.from_bytes(weights)
    return nlp, curve


def count_confusions(nlp: Language, examples: list[Example]) -> Confusions:
    docs = nlp.pipe((example.predicted.copy() for example in examples), batch_size=8)
    pairs = zip(docs, examples, strict=True)
    return sum((sentence_confusions(Example(doc, eg.reference)) for doc, eg in pairs), Counter())


def _shuffled(examples: list[Example]) -> Iterator[Example]:
    while True:
        yield from random.sample(examples, len(examples))
