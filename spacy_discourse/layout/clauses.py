"""Where an element may start inside a sentence.

These clauses are no grammar: they are cut generously, and the model joins them again.
"""

import numpy
from spacy.strings import hash_string  # type: ignore[attr-defined]

_AFTER, _BEFORE, _BEFORE_IN_RUN_ON, _STOP = 1, 2, 4, 8
_CUES = {
    _AFTER: ", ; : -- — – because",
    _BEFORE: "because and but so since however although yet",
    _BEFORE_IN_RUN_ON: """i we you they he she it this there my some many people students if when
        for like also another first second third firstly secondly next last lastly finally
        therefore overall thank""",
    _STOP: ". ! ? ... …",
}
# A sentence runs on if it has this many tokens, or this many and no stop.
_LONG, _LONG_WITHOUT_STOP = 60, 15


def _cue_table() -> tuple[numpy.ndarray, numpy.ndarray]:
    kinds: dict[int, int] = {}
    for kind, words in _CUES.items():
        for key in map(hash_string, words.split()):
            kinds[key] = kinds.get(key, 0) | kind
    keys = sorted(kinds)
    return numpy.array(keys, dtype="uint64"), numpy.array([kinds[key] for key in keys])


_KEYS, _KINDS = _cue_table()


def clause_starts(
    lowers: numpy.ndarray, opens_word: numpy.ndarray, lengths: numpy.ndarray
) -> numpy.ndarray:
    """The numbers of the tokens that start a clause, in sentences of `lengths` laid end to end.

    `lowers` has each token's `LOWER`. Only a token that `opens_word` starts one inside a sentence.
    """
    places = _KEYS.searchsorted(lowers).clip(max=len(_KEYS) - 1)
    kinds = _KINDS[places] * (_KEYS[places] == lowers)
    ends = lengths.cumsum()
    firsts = ends - lengths
    # A closing quotation mark may follow the stop.
    stops = (kinds[ends - 1] | kinds[numpy.maximum(ends - 2, firsts)]) & _STOP
    runs_on = lengths >= numpy.where(stops, _LONG, _LONG_WITHOUT_STOP)
    starts = kinds & numpy.where(runs_on, _BEFORE | _BEFORE_IN_RUN_ON, _BEFORE).repeat(lengths) > 0
    starts[1:] |= kinds[:-1] & _AFTER > 0
    starts &= opens_word
    starts[firsts] = True
    return numpy.flatnonzero(starts)
