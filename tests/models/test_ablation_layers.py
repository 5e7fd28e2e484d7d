"""The layers that only the article's comparisons use, against values worked out on paper."""

from math import cos, exp, sin

import numpy
import pytest
import spacy
import torch
from support import sentence_places

from scripts.experiments.disa.ablation_layers import (
    AttendedValues,
    LearnedPositions,
    MeanEncoder,
    SinusoidalPositions,
)
from spacy_discourse.models.disa.sentence_encoders import RecurrentEncoder
from spacy_discourse.models.embed.static import build_static_embed

# The last sentence is the fourth of the essay, and the third of the second paragraph.
PLACES = torch.from_numpy(sentence_places([0, 1, 1, 1]))


def test_sinusoidal_positions():
    positions = SinusoidalPositions(4)
    positions.beta.data = torch.tensor([[1.0], [10.0], [0.0]])
    found = positions(torch.ones(4, 4), PLACES, None)[-1]
    waves = [1 + f(4 * rate) + 10 * f(2 * rate) for rate in (1, 0.01) for f in (sin, cos)]
    assert found.tolist() == pytest.approx(waves, abs=1e-5)


def test_learned_positions_share_their_last_row():
    positions = LearnedPositions(1, 3)
    positions.tables.data = torch.tensor([[1.0, 2, 3], [10, 20, 30], [100, 200, 300]])[..., None]
    assert positions(torch.zeros(4, 1), PLACES, None).flatten().tolist() == [111, 122, 223, 323]


def test_attended_values_stay_within_an_essay():
    attention = AttendedValues(1, 1)
    attention.project.weight.data.fill_(1)
    found = attention(torch.tensor([[5.0], [0.0], [1.0]]), [1, 2])
    assert found.flatten().tolist() == pytest.approx([5, 0.5, exp(1) / (1 + exp(1))])


def test_mean_encoder():
    assert MeanEncoder(1)(
        torch.tensor([[1.0], [2.0], [6.0]]), torch.arange(3), [1, 2]
    ).tolist() == [[1], [4]]


def test_16_bits_serve_training_only():
    exact, fast = RecurrentEncoder(3, 4, 5, 0.0), RecurrentEncoder(3, 4, 5, 0.0, bfloat16=True)
    fast.load_state_dict(exact.state_dict())
    words, lengths = torch.randn(9, 3), [2, 7]
    torch.testing.assert_close(
        fast(words, torch.arange(9), lengths),
        exact(words, torch.arange(9), lengths),
        atol=0.02,
        rtol=0,
    )
    assert torch.equal(
        fast.eval()(words, torch.arange(9), lengths), exact.eval()(words, torch.arange(9), lengths)
    )


def test_static_embed_needs_vectors_and_gives_unknown_words_zeros():
    nlp = spacy.blank("en")
    docs = [nlp("b c"), nlp("a")]
    with pytest.raises(ValueError, match="spacy init vectors"):
        build_static_embed().initialize(X=docs)
    nlp.vocab.vectors = spacy.vectors.Vectors(
        strings=nlp.vocab.strings, data=numpy.array([[1, 2], [3, 4]], "float32"), keys=["a", "b"]
    )
    found = build_static_embed().initialize(X=docs).predict(docs)
    assert [rows.tolist() for rows in found] == [[[3, 4], [0, 0]], [[1, 2]]]
    assert build_static_embed(5).initialize(X=docs).predict(docs)[0].shape == (2, 5)
