"""Prediction takes shorter ways than training, and must arrive at the same numbers."""

from unittest.mock import patch

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch.nn.functional import adaptive_max_pool1d

from spacy_discourse.models import bilstm
from spacy_discourse.models.disa import sentence_encoders
from spacy_discourse.models.disa.attention import InterSentenceAttention


@settings(max_examples=20)
@given(st.lists(st.integers(1, 9), min_size=1, max_size=8), st.integers(0, 2))
def test_convolving_types_in_blocks_equals_convolving_each_sentence(lengths, window):
    torch.manual_seed(0)
    encoder = sentence_encoders.ConvolutionalEncoder(5, 6, 7, window, dropout=0.0)
    torch.nn.init.normal_(encoder.edge)
    vectors, types, pooled = torch.randn(4, 5), torch.randint(4, (sum(lengths),)), []
    for own in vectors[types].split(lengths):
        padded = torch.cat([*[encoder.edge] * window, own, *[encoder.edge] * window])
        states = encoder.convolution(padded.unfold(0, 2 * window + 1, 1).mT.flatten(1)).relu()
        fading = 0.5 * 0.7 ** torch.arange(len(own))
        pooled.append(torch.cat([states.amax(0), states.mean(0), fading @ states]))
    wanted = encoder.output(torch.stack(pooled))
    as_trained = encoder.train()(vectors[types], torch.arange(len(types)), lengths)
    assert torch.allclose(as_trained, wanted, atol=1e-4)
    with patch.object(sentence_encoders, "_TOKENS_AT_ONCE", 6):
        assert torch.allclose(encoder.eval()(vectors, types, lengths), wanted, atol=1e-4)


@settings(max_examples=30)
@given(st.lists(st.integers(0, 40), min_size=1, max_size=20).filter(any))
@pytest.mark.parametrize("layout", [bilstm._InLanes, bilstm._Packed])
def test_sequences_together_equal_each_by_itself(layout, lengths):
    torch.manual_seed(0)
    lstm, rows = bilstm.BiLSTM(3, 4), torch.randn(sum(lengths), 3, requires_grad=True)
    ahead, behind = lstm.forwards[0], lstm.backwards[0]
    parts = [x for x in rows.split(lengths) if len(x)]
    alone = torch.cat([torch.cat([ahead(x)[0], behind(x.flip(0))[0].flip(0)], 1) for x in parts])
    with patch.object(bilstm, "_CELLS_AT_ONCE", 24):
        together = torch.cat(layout(lengths)(ahead, behind, rows), dim=1)
    assert torch.allclose(together, alone, atol=1e-6)
    inputs = [rows, *lstm.parameters()]
    gradients = [torch.autograd.grad(x.square().sum(), inputs) for x in (together, alone)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("bins", [[1, 2, 4, 8], [3, 5]])
@pytest.mark.parametrize("count", [1, 3, 8, 21])
def test_zones_pooled_from_the_finest_equal_zones_pooled_directly(bins, count):
    attention, sentences = InterSentenceAttention(4, 4, bins), torch.randn(count, 4)
    relatedness = attention.queries(sentences) @ attention.keys(sentences).T / 2
    direct = torch.cat([adaptive_max_pool1d(relatedness, zones) for zones in bins], dim=1).tanh()
    assert torch.allclose(attention(sentences, [count]), direct, atol=1e-6)
