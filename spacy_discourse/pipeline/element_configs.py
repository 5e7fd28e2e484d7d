"""The default settings of `discourse_elements` and `discourse_elements_trf`."""

from typing import Any

from thinc.api import Config

_CONFIG = """
[elements]
spans_key = "elements"
units_key = null
paragraphs = "auto"
prompt = null
max_sentences = 5000
keep_scores = true
class_weight_power = 0.3
length_weight_power = 0.0
scorer = {"@scorers": "spacy_discourse.ElementScorer.v1"}

[elements.model]
@architectures = "spacy_discourse.DiSA.v2"
dropout = 0.2
likeness = true
title = false
shortcut = true
transitions = true
span_starts = true
positions = {"@architectures": "spacy_discourse.ProjectedPositions.v1"}

[elements.model.tok2vec]
@architectures = "spacy_discourse.PieceEmbed.v1"
width = 96
table = null
word_dropout = 0.15

[elements.model.sentence_encoder]
@architectures = "spacy_discourse.ConvolutionalSentenceEncoder.v2"
width = 128
filters = 160
window = 1
dropout = 0.2

[elements.model.element_encoder]
@architectures = "spacy_discourse.ElementEncoder.v1"
width = 192
depth = 1
dropout = 0.3

[elements.model.element_attention]
@architectures = "spacy_discourse.InterSentenceAttention.v1"
key_width = 64

[elements.model.content_attention]
@architectures = "spacy_discourse.InterSentenceAttention.v1"
key_width = 64
"""
_ON_TRANSFORMER = """
[elements]

[elements.model]

[elements.model.tok2vec]
@architectures = "spacy_discourse.AdaptedTransformer.v1"
name = null
layers = null
adapted = null
rank = null
precision = "int8"

[elements.model.sentence_encoder]
@architectures = "spacy_discourse.ConvolutionalSentenceEncoder.v2"
width = 192
filters = 320
window = 0
dropout = 0.1
"""

COMPACT_CONFIG = Config().from_str(_CONFIG)["elements"]
TRANSFORMER_CONFIG = Config().from_str(_CONFIG)["elements"]
TRANSFORMER_CONFIG["model"].update(Config().from_str(_ON_TRANSFORMER)["elements"]["model"])
FACTORY_META: dict[str, Any] = {
    "assigns": ["doc.spans", "doc.sents", "token.is_sent_start"],
    "retokenizes": True,
    "default_score_weights": {
        "spans_elements_sentence_macro_f": 1.0,
        "spans_elements_word_macro_f": 0.0,
        "spans_elements_accuracy": 0.0,
    },
}
