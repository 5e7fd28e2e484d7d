"""Every neural system of the article, as overrides of configs/elements_article.cfg."""

from dataclasses import dataclass, field
from typing import Any

from . import ablation_layers  # noqa: F401  (registers its layers)

Overrides = dict[str, Any]

BERT = {"en": "google-bert/bert-base-uncased", "zh": "google-bert/bert-base-chinese"}
# BERT's own width in English, and that of Tencent's vectors in Chinese.
TABLE_WIDTHS = {"en": 768, "zh": 200}
SEEDS = {"en": (0, 1, 2), "zh": (0,)}
CRF = "Feature-based"
# A spaCy package with vectors that were trained for whole words, as Tencent's were.
WORD_VECTORS = "zh_core_web_md"

_WIDTHS = {"en": 128, "zh": 256}
_STEPS = {"en": 500, "zh": 1250}
# The layers of BERT that are kept, of which only the last is trained; then the steps.
_BERT_SIZES = {"en": (6, 150), "zh": (3, 500)}
_EVALUATIONS = 5
_PIPE = "components.discourse_elements"


@dataclass
class System:
    overrides: Overrides = field(default_factory=dict)
    # Whether `Other` is left out of the loss and the scores.
    three_classes: bool = False
    # Whether it is also scored on sentences that no gold component has cut.
    also_plain: bool = False
    needs_transformers: bool = False
    # Whether it reads the vectors of WORD_VECTORS, in place of the study's own.
    word_vectors: bool = False


def make_systems(lang: str, cache: str) -> dict[str, System]:
    """By name, in the order in which they are run. `cache` is a folder for BERT's states."""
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
        "BERT": System(
            article | no_positions | no_attention | _bert(lang, cache), needs_transformers=True
        ),
        "No SPE": System(base | no_positions),
        "No ISA": System(base | no_attention),
    }
    if lang == "en":
        return systems | {
            "DiSA, 3 classes": System(base, three_classes=True, also_plain=True),
            "No SPE, 3 classes": System(base | no_positions, three_classes=True),
            "DiSA+Feature, 3 classes": System(base | features, three_classes=True, also_plain=True),
        }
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
    return systems | {
        "Longer": System(longer),
        "Longer, no ISA": System(longer | no_attention),
        "Class weights": System(base | weights),
        "Word vectors": System(base, word_vectors=True),
        "Word vectors, no ISA": System(base | no_attention, word_vectors=True),
        "All, with dropout": System(longer | weights | {"vars.dropout": 0.3}, word_vectors=True),
    }


def _bert(lang: str, cache: str) -> Overrides:
    """Each sentence goes through BERT alone, and the classifier reads its mean state."""
    layers, steps = _BERT_SIZES[lang]
    encoder = {
        "@architectures": "spacy-transformers.Tok2VecTransformer.v3",
        "name": BERT[lang],
        "get_spans": {"@span_getters": "spacy-transformers.sent_spans.v1"},
        "pooling": {"@layers": "reduce_mean.v1"},
        "tokenizer_config": {"use_fast": True, "model_max_length": 100000},
        "transformer_config": {"num_hidden_layers": layers},
    }
    # Chinese has one epoch, so nothing would be read back.
    frozen = {"frozen": layers - 1, "cache": cache if lang == "en" else None}
    optimizer = {"@optimizers": "spacy_discourse.TwoRateAdam.v1", "encoder_share": 0.1}
    return {
        **_parts(
            tok2vec=_layer("CachedLayers", tok2vec=encoder, precision="bfloat16", **frozen),
            sentence_encoder=_ablation("MeanSentenceEncoder"),
            element_encoder=None,
        ),
        **_length(steps, evaluations=2 if lang == "en" else 1),
        "training.batcher.size": 4 if lang == "en" else 2,
        "training.optimizer": optimizer | {"learn_rate": _falling_rate(0.003, steps)},
    }


def _adam(steps: int) -> Overrides:
    optimizer = {"@optimizers": "Adam.v1", "L2": 0.0, "use_averages": False}
    return {"training.optimizer": optimizer | {"learn_rate": _falling_rate(0.004, steps)}}


def _falling_rate(rate: float, steps: int) -> Overrides:
    schedule = {"initial_rate": rate, "warmup_steps": 20, "total_steps": steps}
    return {"@schedules": "warmup_linear.v1", **schedule}


def _length(steps: int, evaluations: int = _EVALUATIONS) -> Overrides:
    return {"vars.steps": steps, "training.eval_frequency": steps // evaluations}


def _parts(**parts: Any) -> Overrides:
    return {f"{_PIPE}.model.{name}": part for name, part in parts.items()}


def _layer(name: str, /, **settings: Any) -> Overrides:
    return {"@architectures": f"spacy_discourse.{name}.v1", **settings}


def _ablation(name: str, /, **settings: Any) -> Overrides:
    return {"@architectures": f"disa.{name}.v1", **settings}
