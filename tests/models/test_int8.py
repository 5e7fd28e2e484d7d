import pickle

import pytest
import torch

from spacy_discourse.models.transformer.int8 import Int8Linear
from spacy_discourse.models.transformer.split_encoder import SplitEncoder

pytestmark = pytest.mark.skipif(
    torch.backends.quantized.engine == "none", reason="needs torch's int8 kernels"
)
PIECES = torch.tensor([[2, *range(10, 40), 3]])


@pytest.fixture
def bert():
    transformers = pytest.importorskip("transformers")
    sizes = {"hidden_size": 256, "num_attention_heads": 4, "intermediate_size": 256}
    config = transformers.BertConfig(vocab_size=50, num_hidden_layers=2, **sizes)
    return transformers.BertModel(config).eval()


def in_int8(bert):
    encoder = SplitEncoder(bert, 1, None)
    encoder.precision = "int8"
    return encoder


@torch.no_grad()
def predict(encoder, pieces=PIECES):
    return encoder(pieces, torch.ones_like(pieces)).last_hidden_state


def test_int8_survives_one_huge_channel():
    linear, inputs = torch.nn.Linear(256, 256), torch.randn(2, 20, 256)
    inputs[..., 0] *= 100
    linear.weight.data[:, 0] /= 100
    quantized = Int8Linear(linear)
    with torch.no_grad():
        quantized(inputs)
        assert (quantized(inputs) - linear(inputs)).std() < 0.03 * linear(inputs).std()


def test_the_setting_rounds_a_little_and_leaves_the_weights_alone(bert):
    exact, names = predict(bert), list(bert.state_dict())
    assert 1e-4 < (predict(in_int8(bert)) - exact).std() < 0.03
    assert torch.equal(predict(bert), exact) and list(bert.state_dict()) == names


def test_rounding_does_not_depend_on_earlier_texts_or_on_the_process(bert):
    used = in_int8(bert)
    predict(used, torch.tensor([[2, 7, 3]]))
    for encoder in (used, pickle.loads(pickle.dumps(used))):
        assert torch.equal(predict(encoder), predict(in_int8(bert)))


def test_training_is_in_full_precision_and_renews_the_rounded_weights(bert):
    encoder = in_int8(bert)
    before = predict(encoder)
    encoder(PIECES, torch.ones_like(PIECES)).last_hidden_state[..., 0].sum().backward()
    torch.optim.SGD(bert.parameters(), lr=0.1).step()
    assert (predict(encoder) - predict(bert)).std() < 0.03 < (predict(encoder) - before).std()
