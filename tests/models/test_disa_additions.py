"""Likeness, the CRF, span starts and the swapping of topic words."""

import gc
from itertools import product

import numpy
import pytest
import spacy
import torch
from spacy.tokens import Span
from support import (
    TINY_ELEMENTS,
    examples_of,
    fit,
    references,
    sentence_places,
    tiny_pipeline,
)

from spacy_discourse.annotations import Unit
from spacy_discourse.layout.tokens import make_reference
from spacy_discourse.models.disa.likeness import FEATURES, Tokens, likeness_features
from spacy_discourse.models.disa.transitions import Transitions
from spacy_discourse.models.embed.pieces import swap_topic_words


def likeness(*essays):
    """An essay is its paragraph numbers and its sentences, with a letter for each word."""
    sentences = [sentence for _, of_essay in essays for sentence in of_essay]
    keys = numpy.array([ord(x) for sentence in sentences for x in sentence], dtype="uint64")
    owners = numpy.arange(len(sentences)).repeat(list(map(len, sentences)))
    places = numpy.concatenate([sentence_places(paragraphs) for paragraphs, _ in essays])
    return likeness_features(Tokens(keys, keys > 0, keys == 0, owners), places)


def test_likeness_counts_echoes_whatever_the_words_and_the_batch():
    essay = ([0, 1, 1, 2], ["ab", "cd", "ef", "ab"])
    features = likeness(essay)
    counts = features[:, : FEATURES // 2]
    assert counts[0].any() and counts[3].any() and not counts[1:3].any()
    assert likeness(([0, 1, 1, 2], ["xy", "ab", "cd", "xy"])) == pytest.approx(features)
    assert likeness(([0, 0], ["cd", "ef"]), essay)[2:] == pytest.approx(features)


def test_the_crf_gives_the_marginals_of_all_label_sequences():
    module, logits, paragraphs = Transitions(3), torch.randn(6, 3), ([0, 0, 1, 1], [0, 1])
    torch.nn.init.normal_(module.weights, std=0.3)
    places = torch.from_numpy(numpy.concatenate(list(map(sentence_places, paragraphs))))
    expected = torch.zeros(4, 3)
    for path in product(range(3), repeat=4):
        steps = [module.weights[int(i == 2), path[i - 1], path[i]] for i in (1, 2, 3)]
        expected[range(4), path] += (logits[range(4), path].sum() + 3 * sum(steps)).exp().item()
    found = module(logits, (places[:, 2, 0] == 1).long(), [4, 2])[:4].exp().detach()
    assert found == pytest.approx(expected / expected.sum(dim=1, keepdim=True), abs=1e-5)


def test_the_crfs_own_gradient_is_the_true_one():
    module, kinds = Transitions(3, kinds=3).double(), torch.tensor([1, 2, 1, 1, 0, 2, 1, 2])
    torch.nn.init.normal_(module.weights, std=0.3)
    logits = torch.randn(8, 3, dtype=torch.float64, requires_grad=True)
    assert torch.autograd.gradcheck(
        lambda x, _: module(x, kinds, [2, 1, 5]), (logits, module.weights)
    )


def test_two_claims_in_a_row_stay_two():
    nlp = spacy.blank("en")
    nlp.add_pipe("discourse_elements", config=TINY_ELEMENTS)
    text = "Buses are cheap. Buses are clean. One costs little. It burns no coal."
    units = [Unit(0, 16, "Claim"), Unit(17, 33, "Claim"), Unit(34, len(text), "Evidence")]
    gold = make_reference(nlp, text, {"elements": units, "elements_exact": units})
    doc = fit(nlp, [gold], 40)(text)
    assert len(doc.spans["elements"]) == 4
    assert [(x.start_char, x.end_char, x.label_) for x in doc._.element_runs] == units


def test_labels_set_by_hand_make_runs():
    doc = spacy.blank("en")("a b c")
    doc.spans["elements"] = [Span(doc, i, i + 1, label) for i, label in enumerate("XXY")]
    assert [run.text for run in doc._.element_runs] == ["a b", "c"]


def test_only_repeated_content_words_are_swapped_and_alike_throughout():
    doc = spacy.blank("en")("The bus and the bus met " + " ".join(x * 3 for x in "cdefghjklmnpq"))
    types = numpy.arange(len(doc))
    swaps = [swap_topic_words([doc], types, 1.0) for _ in range(10)]
    assert {place for swapped in swaps for place in numpy.flatnonzero(swapped != types)} == {1, 4}
    assert all(swapped[1] == swapped[4] for swapped in swaps)
    assert (swap_topic_words([doc], types, 0.0) == types).all()


def test_training_keeps_no_old_views_of_the_weights():
    nlp = tiny_pipeline("en")
    docs = references(nlp)[:1]
    optimizer, counts = fit(nlp, docs, 1).resume_training(), []
    for _ in range(3):
        nlp.update(examples_of(nlp, docs), sgd=optimizer)
        gc.collect()
        counts.append(sum(type(thing) is torch.Tensor for thing in gc.get_objects()))
    assert counts[2] <= counts[1]
