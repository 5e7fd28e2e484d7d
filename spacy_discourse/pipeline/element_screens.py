"""Two linear models over words, which look at a text before it is labelled.

One finds an assignment above the essay, and one tells an argument from other writing. Each is a
weight for each feature, kept in the component's `cfg`. scripts/train/fit_screens.py fits them.
"""

import re
from collections.abc import Mapping
from itertools import pairwise, repeat

from ..layout.characters import HAN

Screen = Mapping[str, float]
# The name of the weight that every text gets.
BIAS = ""

_TOKEN = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+|\d+|[.?!:\"。？！：]")
_NUMBER = re.compile(r"\d+")
_QUOTE = re.compile("[“”「」]")
_LONGEST_READ = 3000
_MOST_PARAGRAPHS = 14
# An assignment may quote a passage, which counts no more than this against it.
_QUOTED = -1.5


def word_features(text: str) -> set[str]:
    """Words and marks, and pairs of them. A Chinese character counts as a word."""
    text = _NUMBER.sub("0", text[:_LONGEST_READ].lower())
    words = _TOKEN.findall(text if text.isascii() else _QUOTE.sub('"', text))
    return {*words, *map(" ".join, pairwise([".", *words]))}


def scale(features: set[str]) -> float:
    """What each feature counts, so that long and short texts score alike."""
    return (len(features) + 10) ** -0.5


def log_odds(screen: Screen, text: str) -> float:
    features = word_features(text)
    return screen[BIAS] + sum(map(screen.get, features, repeat(0.0))) * scale(features)


def count_assignment(screen: Screen, paragraphs: list[str]) -> int:
    """How many paragraphs at the top are the assignment. Some essay must be left below."""
    count, total, highest = 0, 0.0, 0.0
    left = sum(map(len, paragraphs))
    for number, paragraph in enumerate(paragraphs[:_MOST_PARAGRAPHS][: len(paragraphs) - 1], 1):
        odds = log_odds(screen, paragraph)
        # A name or a date says nothing either way.
        total += max(odds, _QUOTED * min(len(paragraph) / 200, 1))
        left -= len(paragraph)
        if total < 3 * _QUOTED or left < 100:
            break
        if total > highest:
            count, highest = number, total
    return count
