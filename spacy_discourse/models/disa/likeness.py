"""Where else in its essay a sentence's words occur.

A thesis echoes the title and returns in the conclusion, and evidence brings new words. Such
counts do not depend on which words they are, so they carry over to any topic.
"""

from typing import NamedTuple

import numpy
from torch import Tensor, nn

# Words and word pairs, each with these measures, as they are and against the essay's average.
_PLACES = 11
FEATURES = 2 * (2 * _PLACES + 1) * 2
# Odd multipliers that mix several numbers into one key.
_MIX_PAIR, _MIX_ESSAY = numpy.uint64(0x9E3779B97F4A7C15), numpy.uint64(0xC2B2AE3D27D4EB4F)


class Tokens(NamedTuple):
    """The tokens of a batch. Those of essay k's title have the sentence number -1 - k."""

    keys: numpy.ndarray
    is_alpha: numpy.ndarray
    is_stop: numpy.ndarray
    sentences: numpy.ndarray


class Likeness(nn.Module):
    """Adds what a small network makes of each sentence's `likeness_features` to its vector."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.project = nn.Sequential(
            nn.Linear(FEATURES, inputs), nn.GELU(), nn.Linear(inputs, inputs)
        )

    def forward(self, sentences: Tensor, features: Tensor) -> Tensor:
        """(sentences, inputs) -> the same"""
        return sentences + self.project(features)


def likeness_features(tokens: Tokens, places: numpy.ndarray) -> numpy.ndarray:
    """(sentences, FEATURES), in time that grows with the words. `places` is as for positions."""
    keys, is_alpha, is_stop, sentences = tokens
    essays = numpy.cumsum(places[:, 0, 0] == 1) - 1
    content = is_alpha & ~is_stop
    pairs = is_alpha[1:] & is_alpha[:-1] & (sentences[1:] == sentences[:-1])
    features = numpy.hstack(
        [
            _echoes(keys[content], sentences[content], essays, places),
            _echoes(
                (keys[:-1] * _MIX_PAIR + keys[1:])[pairs], sentences[1:][pairs], essays, places
            ),
        ]
    )
    firsts, sizes = numpy.flatnonzero(places[:, 0, 0] == 1), numpy.bincount(essays)[:, None]
    centred = features - (numpy.add.reduceat(features, firsts) / sizes)[essays]
    spread = numpy.sqrt(numpy.add.reduceat(centred**2, firsts) / sizes)[essays]
    return numpy.hstack([features, 0.5 * centred / (spread + 0.05)], dtype="float32")


def _echoes(
    keys: numpy.ndarray, sentences: numpy.ndarray, essays: numpy.ndarray, places: numpy.ndarray
) -> numpy.ndarray:
    """For each sentence and place: the share of its keys found there, and how often they are."""
    in_title = sentences < 0
    owners = numpy.where(in_title, -1 - sentences, essays[sentences.clip(min=0)])
    distinct, words = numpy.unique(keys + owners.astype("uint64") * _MIX_ESSAY, return_inverse=True)
    titled = numpy.zeros(len(distinct), dtype=bool)
    titled[words[in_title]] = True
    word_owners = numpy.zeros(len(distinct), dtype="int64")
    word_owners[words] = owners
    title_sizes = numpy.bincount(word_owners[titled], minlength=essays[-1] + 1)

    # One entry for each word in each sentence that has it, by word and then by sentence.
    entries = numpy.sort(words[~in_title] * len(places) + sentences[~in_title])
    word, sentence = numpy.divmod(entries[numpy.diff(entries, prepend=-1) > 0], len(places))
    opens = places[:, 2, 0] == 1
    paragraph = opens.cumsum()[sentence]
    new_word = numpy.diff(word, prepend=-1) > 0
    new_paragraph = new_word | (numpy.diff(paragraph, prepend=-1) != 0)
    before, after = _ranks(new_word)
    near_before, near_after = _ranks(new_paragraph)
    follows = ~new_word & (numpy.diff(sentence, prepend=-1) == 1)

    def elsewhere(marked: numpy.ndarray) -> numpy.ndarray:
        return numpy.bincount(word, marked[sentence])[word] - marked[sentence]

    counts = [
        *(near_before, near_after, before - near_before, after - near_after),
        *(follows, numpy.roll(follows, -1), titled[word]),
        elsewhere(opens),
        elsewhere(places[:, 1, 0] == 1),
        elsewhere(places[:, 1, 0] == places[:, 1, 1]),
        numpy.bincount(word, new_paragraph)[word] - 1,
    ]
    measures = [measure for count in counts for measure in (count > 0, numpy.sqrt(count * 0.25))]
    sums = numpy.stack([numpy.bincount(sentence, x, len(places)) for x in measures], axis=1)
    sizes = numpy.bincount(sentence, minlength=len(places))[:, None]
    of_title = numpy.bincount(sentence, titled[word], len(places)) / title_sizes[essays].clip(min=1)
    return numpy.hstack([(sums / (sizes + 1)).clip(max=3), of_title[:, None]])


def _ranks(opens_run: numpy.ndarray) -> tuple[numpy.ndarray, numpy.ndarray]:
    """How many entries of its own run stand before each entry, and how many after."""
    firsts, run = numpy.flatnonzero(opens_run), opens_run.cumsum() - 1
    before = numpy.arange(len(run)) - firsts[run]
    return before, numpy.diff(firsts, append=len(run))[run] - 1 - before
