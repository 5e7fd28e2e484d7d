"""Agreement between two labellings of the same items."""

from collections import Counter
from collections.abc import Hashable, Sequence


def cohens_kappa(first: Sequence[Hashable], second: Sequence[Hashable]) -> float | None:
    """Agreement beyond chance. None where chance alone explains it: one label for everything."""
    if len(first) != len(second):
        raise ValueError(
            f"The labellings have {len(first)} and {len(second)} items. Label the same items."
        )
    total = len(first)
    agreed = sum(a == b for a, b in zip(first, second, strict=True))
    counts = Counter(second)
    by_chance = sum(count * counts[label] for label, count in Counter(first).items())
    if by_chance == total**2:
        return None
    return float((agreed * total - by_chance) / (total**2 - by_chance))
