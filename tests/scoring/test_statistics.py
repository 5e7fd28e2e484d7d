"""Kappa and McNemar's test, against figures worked out apart from the code."""

from math import comb

import pytest

from spacy_discourse.scoring.agreement import cohens_kappa
from spacy_discourse.scoring.significance import mcnemar


@pytest.mark.parametrize(
    "first, second, kappa",
    [
        # They agree on 0.7 of the items, and would on 0.5 by chance.
        ("y" * 25 + "n" * 25, "y" * 20 + "n" * 5 + "y" * 10 + "n" * 15, 0.4),
        ("aabbcc", "aabccd", (4 / 6 - 10 / 36) / (1 - 10 / 36)),
        ("ab", "ba", -1),
        ("aa", "bb", 0),
    ],
)
def test_kappa(first, second, kappa):
    assert cohens_kappa(first, second) == cohens_kappa(second, first) == pytest.approx(kappa)


def test_kappa_is_undefined_for_one_label_or_no_items():
    assert cohens_kappa("aaa", "aaa") is None and cohens_kappa("", "") is None


@pytest.mark.parametrize("wins, losses", [(0, 0), (3, 3), (1, 9), (6, 0), (540, 500)])
def test_mcnemar_is_the_exact_binomial_test_of_the_disagreements(wins, losses):
    first = [True] * wins + [False] * losses + [True, True, False]
    second = [False] * wins + [True] * losses + [True, True, False]
    tosses = wins + losses
    as_uneven = (k for k in range(tosses + 1) if abs(2 * k - tosses) >= abs(wins - losses))
    p = sum(comb(tosses, heads) for heads in as_uneven) / 2**tosses
    assert mcnemar(first, second) == pytest.approx((wins, losses, p))


@pytest.mark.parametrize("statistic", [cohens_kappa, mcnemar])
def test_unequal_lengths_are_refused(statistic):
    with pytest.raises(ValueError, match="2 and 1 .* the same items"):
        statistic([True, False], [True])
