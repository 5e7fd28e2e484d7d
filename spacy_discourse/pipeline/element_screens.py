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
# The same for lower-case ASCII, and three times as fast.
_PLAIN_TOKEN = re.compile(r"[a-z]+|0|[.?!:\"]")
_NUMBER = re.compile(r"\d+")
_QUOTE = re.compile("[“”「」]")
_SENTENCE_END = re.compile(r"[.?!][\"”’]?\s+(?=\S)|[。？！]”?(?=\w)")
# Assignments use more of these words than any sample shows, so each list is a feature too.
_TASKS = """write discuss explain argue respond support defend evaluate assess analyze analyse
    compare describe justify develop compose draft construct craft persuade convince examine
    critically comment cite include address state choose read use give provide submit answer
    identify outline present refer resolved prompt assignment task question directions instructions
    topic"""
_YOURS = """essay answer response position opinion view argument claim thesis reasoning paper letter
    stance choice"""
_ASKS = "what extent,you agree,or disagree,both views,this statement,outweigh the"
_CHINESE_TASKS = "0 字,写 一,作 文,自 拟,为 题,立 意,文 体,写 作"
_KINDS = {
    **{f"{mark} {word}": "<task>" for word in _TASKS.split() for mark in '.?!:"'},
    **{f"your {word}": "<yours>" for word in _YOURS.split()},
    **dict.fromkeys(_ASKS.split(","), "<asks>"),
    **dict.fromkeys(_CHINESE_TASKS.split(","), "<task>"),
}
_OF_A_KIND = frozenset(_KINDS)
# Of a long text, this many characters are read at each end.
_READ_OF_TEXT, _READ_OF_PARAGRAPH = 600, 200
_SEARCHED_FOR_TASKS = 500
_MOST_PARAGRAPHS = 14
# An assignment may quote a passage, which counts no more than this against it.
_QUOTED = -1.2


def word_features(text: str) -> set[str]:
    """Words and marks, and pairs of them. A Chinese character counts as a word."""
    text = _NUMBER.sub("0", _ends(text, _READ_OF_TEXT).lower())
    words = _PLAIN_TOKEN.findall(text) if text.isascii() else _TOKEN.findall(_QUOTE.sub('"', text))
    features = {*words, *map(" ".join, pairwise([".", *words]))}
    features.update([_KINDS[feature] for feature in features & _OF_A_KIND])
    return features


def _ends(text: str, size: int) -> str:
    return text if len(text) <= 2 * size else f"{text[:size]} {text[-size:]}"


def scale(features: set[str]) -> float:
    """What each feature counts, so that long and short texts score alike."""
    return (len(features) + 10) ** -0.5


def log_odds(screen: Screen, text: str) -> float:
    features = word_features(text)
    return screen[BIAS] + sum(map(screen.get, features, repeat(0.0))) * scale(features)


def task_sentences(paragraph: str) -> set[str]:
    """Where an assignment that sets the scene at length may give its task."""
    *others, last = _SENTENCE_END.split(paragraph[-_SEARCHED_FOR_TASKS:])
    found = {x for x in others if f". {x.partition(' ')[0].lower()}" in _KINDS}
    # Many an essay's first paragraph ends in a question too.
    asks_anything = last.endswith(("?", "？")) and "<asks>" not in word_features(last)
    return found if asks_anything else found | {last}


def assignment_odds(screen: Screen, paragraph: str) -> float:
    parts = {_ends(paragraph, _READ_OF_PARAGRAPH), *task_sentences(paragraph)}
    return max(log_odds(screen, part) for part in parts)


def count_assignment(screen: Screen, paragraphs: list[str]) -> int:
    """How many paragraphs at the top are the assignment. Some essay must be left below."""
    count, total, highest = 0, 0.0, 0.0
    left = sum(map(len, paragraphs))
    for number, paragraph in enumerate(paragraphs[:_MOST_PARAGRAPHS][: len(paragraphs) - 1], 1):
        # Once there is an assignment, more of it is likelier.
        odds = assignment_odds(screen, paragraph) + bool(count)
        # A name or a date says nothing either way.
        total += max(odds, _QUOTED * min(len(paragraph) / 200, 1))
        left -= len(paragraph)
        if left < 100:
            break
        if total > highest:
            count, highest = number, total
        elif total < highest + 2.5 * _QUOTED:
            break
    return count
