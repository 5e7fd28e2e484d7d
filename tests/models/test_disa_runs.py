from itertools import pairwise, product

import numpy
import pytest

from spacy_discourse.models.disa.runs import Clauses, Decoder, best_labels, find_runs
from spacy_discourse.pipeline.element_calibration import fit_decoder
from spacy_discourse.pipeline.element_presence import estimate_presence, fit_presence

PLAIN = Decoder(numpy.zeros(3), numpy.zeros(3), numpy.zeros(3), joining=1.0)


@pytest.mark.parametrize("seed", range(5))
def test_viterbi_finds_the_best_of_all_labellings(seed):
    random = numpy.random.default_rng(seed)
    probabilities, starts = random.dirichlet(numpy.ones(3), 7), random.normal(size=7)
    starts[[0, 2, 3]] = numpy.inf
    costs = numpy.logaddexp(0, -starts)

    def gain(path):
        changes = [False, *(a != b for a, b in pairwise(path))]
        return numpy.log(probabilities[range(7), path]).sum() - costs[changes].sum()

    clauses = Clauses(probabilities, starts, numpy.ones(7), numpy.zeros(7, bool), [2, 1, 4])
    found = best_labels(clauses, PLAIN)
    assert tuple(found) == max(product(range(3), repeat=7), key=gain)


def test_a_weak_element_is_left_unlabelled():
    probabilities = numpy.array([[0.1, 0.9, 0.0], [0.3, 0.4, 0.3], [0.8, 0.1, 0.1]])
    starts = numpy.array([numpy.inf, 2, 2])
    clauses = Clauses(probabilities, starts, numpy.full(3, 4), numpy.zeros(3, bool), [3])
    runs = find_runs(clauses, numpy.array([1, 1, 0]), PLAIN._replace(weakest=numpy.full(3, 0.5)), 0)
    assert (runs.firsts.tolist(), runs.labels.tolist()) == ([0, 1], [1, 0])


@pytest.mark.parametrize("is_lead_in, firsts", [(True, [0, 2]), (False, [0, 1, 2])])
def test_a_lead_in_is_no_element_of_its_own(is_lead_in, firsts):
    probabilities, starts = numpy.tile([0.1, 0.9, 0.0], (3, 1)), numpy.array([numpy.inf, 2, 2])
    lead_ins = numpy.array([is_lead_in, False, False])
    clauses = Clauses(probabilities, starts, numpy.array([2, 9, 9]), lead_ins, [3])
    assert find_runs(clauses, numpy.ones(3, int), PLAIN, 0).firsts.tolist() == firsts


@pytest.mark.parametrize("essays, is_fitted", [(200, True), (20, False)])
def test_the_decoder_is_fitted_only_on_enough_essays(essays, is_fitted):
    probabilities = numpy.tile([0.1, 0.5, 0.4], (essays, 1))
    starts, words = numpy.full(essays, numpy.inf), numpy.full(essays, 4)
    clauses = Clauses(probabilities, starts, words, numpy.zeros(essays, bool), [1] * essays)
    decoder = fit_decoder(clauses, lambda runs: (runs.labels == 2).mean(), [PLAIN], 0)
    assert (best_labels(clauses, decoder) == 2).all() == is_fitted


def test_presence_learns_how_often_a_sure_model_is_right():
    features = numpy.tile([1.0, 6.0, 1.0, 0.5, 1.0, 0.0], (1000, 1, 1))
    weights = fit_presence(features, [{"Claim"}] * 700 + [set()] * 300, ["Claim"])
    found = estimate_presence(features[0], ["Claim"], weights)
    assert found == {"Claim": pytest.approx(0.7, abs=0.01)}
