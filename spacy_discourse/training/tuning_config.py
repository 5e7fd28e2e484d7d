"""The project's general config for some data, with a bundled component and a fitting schedule."""

from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.util import load_config
from thinc.api import Config

from ..annotations import EDUS_KEY, ELEMENTS_KEY, EMBEDDED
from ..pipeline import weighted_pipe
from .finishing import trained_pipe
from .own_data import OwnData

_PACKAGE = Path(__file__).parent.parent
# A wheel has the folder inside the package, and a checkout has it beside the package.
CONFIGS = _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent / "configs"
_CHECKS = 5
_UNSPACED_LANGUAGES = ("zh", "ja", "th")


class _Schedule(NamedTuple):
    # Essays in a batch, or for EDUs its words.
    batch: int
    # The steps are this many times the square root of the batches in the data, since a small
    # corpus needs more passes than a large one.
    length: int
    fewest_steps: int
    learn_rate: float


# By the span group, whether the model is a transformer, and whether it has bundled weights.
_SCHEDULES = {
    (ELEMENTS_KEY, False, True): _Schedule(8, 36, 40, 0.0005),
    (ELEMENTS_KEY, False, False): _Schedule(8, 80, 150, 0.003),
    (ELEMENTS_KEY, True, True): _Schedule(2, 20, 40, 0.0003),
    (ELEMENTS_KEY, True, False): _Schedule(2, 50, 150, 0.001),
    (EDUS_KEY, False, True): _Schedule(400, 18, 30, 0.002),
    (EDUS_KEY, False, False): _Schedule(1000, 80, 150, 0.006),
    (EDUS_KEY, True, True): _Schedule(400, 14, 30, 0.0003),
    (EDUS_KEY, True, False): _Schedule(400, 50, 150, 0.001),
}


def measures(data: OwnData) -> dict[str, tuple[str, float]]:
    """The scores that choose the best step, each with its name and its weight."""
    if data.key == EDUS_KEY:
        found = {
            "spans_edus_boundary_f": ("Boundary F1", 0.45),
            "spans_edus_f": ("EDU F1", 0.45),
            "spans_edus_embedded_f": ("Embedded F1", 0.1),
        }
        labels = {span.label_ for doc in data.dev or data.train for span in doc.spans[EDUS_KEY]}
        if EMBEDDED not in labels:
            del found["spans_edus_embedded_f"]
        return found
    found = {
        # In a few essays, one span of a rare label swings the macro averages. This is steadier.
        "spans_elements_accuracy": ("Sentence accuracy", 2.0),
        "spans_elements_sentence_macro_f": ("Sentence macro-F1", 1.0),
    }
    if data.lang not in _UNSPACED_LANGUAGES:
        found["spans_elements_word_macro_f"] = ("Word macro-F1", 1.0)
    return found


def tuning_config(data: OwnData, *, accurate: bool, steps: int | None, seed: int) -> Config:
    """`paths.start_from` is None where no weights are bundled. The corpora have no paths yet."""
    config = load_config(CONFIGS / f"{data.key}{'_transformer' * accurate}.cfg")
    factory = _factory(data) + "_trf" * accurate
    nlp = spacy.blank(data.lang)
    nlp.add_pipe(factory)
    bundle = trained_pipe(nlp).bundle
    is_bundled = (weighted_pipe.PRETRAINED / str(bundle) / "model").is_file()

    (name,) = config["nlp"]["pipeline"]
    config["nlp"]["lang"] = data.lang
    # With no `model`, the factory's default is used, which is the one that its weights fit.
    config["components"][name] = {**_loss_settings(bundle), "factory": factory}
    config["paths"]["start_from"] = "bundled" if is_bundled else None
    config["system"]["seed"] = seed
    config["corpora"]["train"]["gold_tokens"] = False
    if data.key == EDUS_KEY and data.lang != "ar":
        config["corpora"]["train"]["augmenter"] = None
    _set_schedule(config["training"], data, _SCHEDULES[data.key, accurate, is_bundled], steps)
    used = str({section: value for section, value in config.items() if section != "vars"})
    config["vars"] = {key: x for key, x in config["vars"].items() if f"vars.{key}}}" in used}
    return config


def _factory(data: OwnData) -> str:
    if data.key == ELEMENTS_KEY:
        return "discourse_elements"
    return "arabic_edu_segmenter" if data.lang == "ar" else "edu_segmenter"


def _loss_settings(bundle: str | None) -> dict[str, Any]:
    """Those that the bundled weights were trained with, since their calibration relies on them."""
    recipe = CONFIGS / "bundled" / f"{bundle}.cfg"
    if not recipe.is_file():
        return {}
    (component,) = load_config(recipe, interpolate=True)["components"].values()
    return {key: value for key, value in component.items() if "weight" in key}


def _set_schedule(
    training: dict[str, Any], data: OwnData, schedule: _Schedule, steps: int | None
) -> None:
    if steps is None:
        size = sum(map(len, data.train)) if data.key == EDUS_KEY else len(data.train)
        batches = size / schedule.batch
        least = max(schedule.length * batches**0.5, batches, schedule.fewest_steps)
        steps = _CHECKS * ceil(least / _CHECKS)
    training.update(max_steps=steps, eval_frequency=max(1, steps // _CHECKS))
    training["batcher"]["size"] = schedule.batch
    # The rate is 0 at step 0, so the first check is of the starting weights.
    training["optimizer"]["learn_rate"].update(
        initial_rate=schedule.learn_rate, warmup_steps=ceil(steps / 10), total_steps=steps + 1
    )
