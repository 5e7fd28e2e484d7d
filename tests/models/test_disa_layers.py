"""DiSA's layers against values worked out on paper."""

from math import tanh

import numpy
import pytest
import spacy
import torch
from spacy.util import load_config, load_model_from_config
from support import ROOT, TEXTS, fit, references, result, sentence_places, spans

from spacy_discourse.models.bilstm import BiLSTM
from spacy_discourse.models.disa.attention import InterSentenceAttention
from spacy_discourse.models.disa.positions import KINDS, RelativePositions
from spacy_discourse.models.disa.sentence_encoders import ConvolutionalEncoder, RecurrentEncoder
from spacy_discourse.models.embed.pieces import split_into_pieces


def unit_attention():
    attention = InterSentenceAttention(1, 1, [1, 2, 4, 8])
    attention.queries.weight.data.fill_(1)
    attention.keys.weight.data.fill_(1)
    return attention


def test_relative_positions():
    positions = RelativePositions(2, list(KINDS))
    positions.beta.data = torch.tensor([1.0, 10.0, 100.0])
    places = torch.from_numpy(sentence_places([0, 0, 0, 1]))
    found = positions(torch.tensor([[0.0, 1.0]] * 4), places, None)
    expected = [1 / 4 + 5 + 100 / 3, 2 / 4 + 5 + 200 / 3, 3 / 4 + 5 + 100, 1 + 10 + 100]
    assert found.detach().numpy() == pytest.approx(numpy.add.outer(expected, [0, 1]))


# For each of the 1 + 2 + 4 + 8 bins, its last sentence, counted from 1.
LAST_IN_BIN = {
    1: "1 11 1111 11111111",
    2: "2 12 1122 11112222",
    3: "3 23 1233 11222333",
    4: "4 24 1234 11223344",
    5: "5 35 2345 12234455",
    6: "6 36 2356 12334566",
    7: "7 47 2467 12345677",
    8: "8 48 2468 12345678",
}


@pytest.mark.parametrize("count", LAST_IN_BIN)
def test_attention_pools_short_essays(count):
    # Sentence i is the number i / 10, so a bin's maximum comes from its last sentence.
    found = unit_attention()(torch.arange(1, count + 1)[:, None] / 10, [count])
    lasts = [int(digit) for digit in LAST_IN_BIN[count].replace(" ", "")]
    expected = [[tanh(row * last / 100) for last in lasts] for row in range(1, count + 1)]
    assert found.detach().numpy() == pytest.approx(numpy.array(expected), abs=1e-6)


def test_attention_sees_neither_padding_nor_other_essays():
    attention = unit_attention()
    attention.keys.weight.data.fill_(-1)
    # A padded zero, or the other essay's -3, would beat these negative values.
    found = attention(torch.tensor([[1.0], [-3.0], [2.0], [4.0]]), [1, 3])
    assert found[0].tolist() == pytest.approx([tanh(-1)] * 15)


def test_attention_is_scaled_by_the_key_width():
    attention = InterSentenceAttention(1, 4, [1])
    attention.queries.weight.data.fill_(0.5)
    attention.keys.weight.data.fill_(0.25)
    assert attention(torch.ones(1, 1), [1]).item() == pytest.approx(tanh(4 * 0.125 / 2))


def test_bilstm_equals_torchs_own_on_each_sequence_with_its_gradient():
    ours, theirs = BiLSTM(3, 4, depth=2), torch.nn.LSTM(3, 2, 2, bidirectional=True)
    for suffix, direction in (("", ours.forwards), ("_reverse", ours.backwards)):
        for depth, lstm in enumerate(direction):
            for name, weight in lstm.named_parameters():
                getattr(theirs, f"{name[:-1]}{depth}{suffix}").data = weight.data
    lengths = [2, 0, 450, 1, 7]
    rows = torch.randn(sum(lengths), 3, requires_grad=True)
    found = ours(rows, lengths)
    expected = torch.cat([theirs(part)[0] for part in rows.split(lengths) if len(part)])
    torch.testing.assert_close(found, expected)
    torch.testing.assert_close(*(torch.autograd.grad(x.sum(), rows)[0] for x in (found, expected)))


@pytest.mark.parametrize(
    "make", [lambda: RecurrentEncoder(3, 4, 5, 0.0), lambda: ConvolutionalEncoder(3, 4, 6, 2, 0.0)]
)
def test_a_sentence_does_not_see_its_neighbours(make):
    encoder, lengths = make(), [1, 9, 3]
    words = torch.randn(13, 3)
    alone = torch.cat(
        [encoder(part, torch.arange(len(part)), [len(part)]) for part in words.split(lengths)]
    )
    torch.testing.assert_close(encoder(words, torch.arange(13), lengths), alone)


def test_word_pieces():
    vocabulary = {"un": 0, "##fair": 1, "##f": 2, "cafe": 3, "'": 4, "s": 5}
    assert split_into_pieces(vocabulary, "Unfair") == [0, 1]
    assert split_into_pieces(vocabulary, "café’s") == [3, 4, 5]
    assert split_into_pieces(vocabulary, "好") == []


@pytest.mark.parametrize("dropped", [(), ("positions", "element_attention", "content_attention")])
def test_the_articles_config_learns_and_reloads(dropped, tmp_path):
    overrides = {f"components.discourse_elements.model.{part}": None for part in dropped}
    config = load_config(ROOT / "configs" / "elements_article.cfg", {"vars.width": 16, **overrides})
    nlp = load_model_from_config(config, auto_fill=True)
    gold = references(nlp)[:1]
    fit(nlp, gold, 40, rate=0.03).to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert result(loaded(TEXTS["en"]), "elements") == result(nlp(TEXTS["en"]), "elements")
    found = [span.label_ for span in spans(loaded(gold[0].text), "elements")]
    assert found[-len(gold[0].spans["elements"]) :] == [x.label_ for x in gold[0].spans["elements"]]
