"""Prediction takes shorter ways than training, and must arrive at the same numbers."""

import pytest
import torch
from torch.nn.functional import adaptive_max_pool1d

from spacy_discourse.models import bilstm
from spacy_discourse.models.disa.attention import InterSentenceAttention
from spacy_discourse.models.disa.sentence_encoders import ConvolutionalEncoder


@pytest.mark.parametrize("window", [0, 1, 2])
def test_convolving_word_types_equals_convolving_tokens(window):
    encoder = ConvolutionalEncoder(5, 6, filters=7, window=window, dropout=0.0, opening=True)
    torch.nn.init.normal_(encoder.edge)
    vectors, types, lengths = torch.randn(4, 5), torch.randint(4, (12,)), [1, 8, 3]
    as_trained = encoder.train()(vectors[types], torch.arange(12), lengths)
    assert torch.allclose(encoder.eval()(vectors, types, lengths), as_trained, atol=1e-5)


def test_a_sequence_in_blocks_equals_the_sequence_whole(monkeypatch):
    lstm, rows, lengths = bilstm.BiLSTM(3, 4, depth=2), torch.randn(18, 3), [11, 2, 5]
    whole = lstm(rows, lengths)
    monkeypatch.setattr(bilstm, "_STEPS_AT_ONCE", 4)
    assert torch.allclose(lstm(rows, lengths), whole, atol=1e-6)


@pytest.mark.parametrize("bins", [[1, 2, 4, 8], [3, 5]])
@pytest.mark.parametrize("count", [1, 3, 8, 21])
def test_zones_pooled_from_the_finest_equal_zones_pooled_directly(bins, count):
    attention, sentences = InterSentenceAttention(4, 4, bins), torch.randn(count, 4)
    relatedness = attention.queries(sentences) @ attention.keys(sentences).T / 2
    direct = torch.cat([adaptive_max_pool1d(relatedness, zones) for zones in bins], dim=1).tanh()
    assert torch.allclose(attention(sentences, [count]), direct, atol=1e-6)
