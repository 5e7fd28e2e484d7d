"""Whether two systems differ by more than chance on the same items."""

from collections import Counter
from collections.abc import Sequence
from math import exp, fsum, lgamma, log
from typing import NamedTuple


class McNemar(NamedTuple):
    """How many items only one system got right, and the two-sided p of so uneven a split."""

    only_first: int
    only_second: int
    p: float


def mcnemar(first_right: Sequence[bool], second_right: Sequence[bool]) -> McNemar:
    """McNemar's exact test, which holds for small counts too."""
    if len(first_right) != len(second_right):
        raise ValueError(
            f"The systems have {len(first_right)} and {len(second_right)} results. "
            "Score them on the same items."
        )
    outcomes = Counter(zip(first_right, second_right, strict=True))
    only_first, only_second = outcomes[True, False], outcomes[False, True]
    tosses = only_first + only_second
    # In logarithms, because 2 ** tosses soon overflows.
    tail = fsum(
        exp(lgamma(tosses + 1) - lgamma(heads + 1) - lgamma(tosses - heads + 1) - tosses * log(2))
        for heads in range(min(only_first, only_second) + 1)
    )
    return McNemar(only_first, only_second, min(1.0, 2 * tail))
