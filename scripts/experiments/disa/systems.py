"""Every neural system of the article, as overrides of configs/elements_article.cfg."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from . import ablation_layers  # noqa: F401  (registers its layers)
from .readings import Reading, sentences_alone, title_first

Overrides = dict[str, Any]

BERT = {"en": "google-bert/bert-base-uncased", "zh": "google-bert/bert-base-chinese"}
# BERT's own width in English, and that of Tencent's vectors in Chinese.
TABLE_WIDTHS = {"en": 768, "zh": 200}
CRF = "Feature-based"
# A spaCy package with vectors that were trained for whole words, as Tencent's were.
WORD_VECTORS = "zh_core_web_md"

_WIDTHS = {"en": 128, "zh": 256}
_STEPS = {"en": 500, "zh": 1250}
# Four and seven epochs of Chinese.
_BERT_STEPS, _SGD_STEPS = 1000, 1750
_THREE_SEEDS = (0, 1, 2)
_EVALUATIONS = 5
_PIPE = "components.discourse_elements"


@dataclass
class System:
    overrides: Overrides = field(default_factory=dict)
    seeds: tuple[int, ...] = (0,)
    reading: Reading | None = None
    # Whether `Other` is left out of the loss and the scores.
    three_classes: bool = False
    # Whether it is also scored on sentences that no gold component has cut.
    also_plain: bool = False
    is_transformer: bool = False
    # Whether it learns the rows of BERT's table, in place of reading fixed vectors.
    trains_table: bool = False
    # Whether it reads the vectors of WORD_VECTORS, in place of the study's own.
    word_vectors: bool = False


def make_systems(lang: str, table: Path, encoder: str) -> dict[str, System]:
    """By name, in the order in which they are run.

    `table` is BERT's embedding table, and `encoder` the BERT baseline's name or folder.
    """
    steps, width = _STEPS[lang], _WIDTHS[lang]
    article = {
        "nlp.lang": lang,
        "vars.width": width,
        # At the English width, 16 bits gain nothing.
        "vars.bfloat16": lang == "zh",
        **_length(steps),
        **_parts(tok2vec=_layer("StaticEmbed")),
    }
    base = article | _adam(steps)
    if lang == "en":
        base |= _parts(tok2vec=_layer("StaticEmbed", width=width))
    no_attention = _parts(element_attention=None, content_attention=None)
    no_positions = _parts(positions=None)
    features = _parts(features={"@architectures": "disa.ArgumentFeatures.v1", "lang": lang})
    systems = {
        "DiSA": System(base, also_plain=lang == "en"),
        "HBiLSTM": System(base | no_positions | no_attention),
        "DiSA, SGD": System(article),
        "No SPE": System(base | no_positions),
        "No ISA": System(base | no_attention),
    }
    if lang == "en":
        systems |= {
            "DiSA, 3 classes": System(base, three_classes=True, also_plain=True),
            "No SPE, 3 classes": System(base | no_positions, three_classes=True),
            "DiSA+Feature, 3 classes": System(base | features, three_classes=True, also_plain=True),
        }
        return {name: replace(system, seeds=_THREE_SEEDS) for name, system in systems.items()}
    values = _ablation("AttendedValues", key_width=width)
    changes = {
        "Sinusoidal": _parts(positions=_ablation("SinusoidalPositions")),
        "PosEmbedding": _parts(positions=_ablation("LearnedPositions")),
        "Global": _parts(positions=_layer("RelativePositions", kinds=["global"])),
        "Paragraph and local": _parts(
            positions=_layer("RelativePositions", kinds=["paragraph", "local"])
        ),
        "No ContSA": _parts(content_attention=None),
        "No ElemSA": _parts(element_attention=None),
        "ISA with αV": _parts(element_attention=values, content_attention=values),
        "DiSA+Feature": features,
    }
    systems |= {name: System(base | change) for name, change in changes.items()}
    longer = base | _length(2 * steps) | _adam(2 * steps)
    weights = {f"{_PIPE}.class_weight_power": 0.3}
    systems |= {
        "Longer": System(longer),
        "Longer, no ISA": System(longer | no_attention),
        "Class weights": System(base | weights),
        "Word vectors": System(base, word_vectors=True),
        "Word vectors, no ISA": System(base | no_attention, word_vectors=True),
        "All, with dropout": System(longer | weights | {"vars.dropout": 0.3}, word_vectors=True),
    }
    padded = base | _parts(
        sentence_encoder=_ablation("PaddedSentenceEncoder", width=width, length=40, bfloat16=True)
    )
    pieces = _layer("PieceEmbed", width=TABLE_WIDTHS[lang], table=str(table), word_dropout=0.15)
    # The authors allow 700 epochs at a rate of 0.2. A higher rate has to make up for them.
    sgd = {
        "training.optimizer.learn_rate": _falling_rate(1.0, _SGD_STEPS),
        "training.optimizer.grad_clip": 1.0,
    }
    bert = article | no_positions | no_attention | _bert(encoder)
    systems |= {
        "Title and padding": System(padded, reading=title_first),
        "Trained vectors": System(base | _parts(tok2vec=pieces), trains_table=True),
        "Fast SGD": System(article | _length(_SGD_STEPS) | sgd),
    }
    repeated = {
        "DiSA": systems["DiSA"],
        "Title": System(base, reading=title_first),
        # Last, because every later run would stay on its GPU.
        "BERT": System(bert, reading=sentences_alone, is_transformer=True),
    }
    return systems | {name: replace(x, seeds=_THREE_SEEDS) for name, x in repeated.items()}


def _bert(encoder: str) -> Overrides:
    """All twelve layers are adapted, and the classifier reads a sentence's mean state."""
    parts = _parts(
        tok2vec=_layer("AdaptedTransformer", name=encoder, adapted=12, rank=16),
        sentence_encoder=_ablation("MeanSentenceEncoder"),
        element_encoder=None,
    )
    return parts | _length(_BERT_STEPS) | _adam(_BERT_STEPS, rate=0.0005, warmup=60)


def _adam(steps: int, rate: float = 0.004, warmup: int = 20) -> Overrides:
    optimizer = {"@optimizers": "Adam.v1", "L2": 0.0, "use_averages": False}
    return {"training.optimizer": optimizer | {"learn_rate": _falling_rate(rate, steps, warmup)}}


def _falling_rate(rate: float, steps: int, warmup: int = 20) -> Overrides:
    schedule = {"initial_rate": rate, "warmup_steps": warmup, "total_steps": steps}
    return {"@schedules": "warmup_linear.v1", **schedule}


def _length(steps: int) -> Overrides:
    return {"vars.steps": steps, "training.eval_frequency": steps // _EVALUATIONS}


def _parts(**parts: Any) -> Overrides:
    return {f"{_PIPE}.model.{name}": part for name, part in parts.items()}


def _layer(name: str, /, **settings: Any) -> Overrides:
    return {"@architectures": f"spacy_discourse.{name}.v1", **settings}


def _ablation(name: str, /, **settings: Any) -> Overrides:
    return {"@architectures": f"disa.{name}.v1", **settings}
