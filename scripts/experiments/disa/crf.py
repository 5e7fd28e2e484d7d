"""The feature-based baseline: a linear-chain CRF over an essay's sentences."""

import re
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy
import pycrfsuite
from spacy.training import Example

from spacy_discourse.annotations import ELEMENTS_KEY, PARAGRAPHS_KEY, units_of
from spacy_discourse.models.disa.positions import KINDS, sentence_places
from spacy_discourse.scoring.element_scores import Confusions

from .indicators import INDICATORS
from .measures import Judge

_L2_STRENGTHS = (1.0, 10.0)
_ITERATIONS = 100
_RAREST_FEATURE = 3
_CLAUSE_END = re.compile("[,;:，；：]")


def train_crf(
    examples: list[Example], score_on_dev: Callable[[Judge], float]
) -> tuple[Judge, dict[float, float]]:
    """What counts the best CRF's confusions, and the dev score of each L2 strength."""
    trainer = pycrfsuite.Trainer(verbose=False)
    for example in examples:
        trainer.append(essay_features(example), _labels(example))
    judges: dict[float, Judge] = {}
    for strength in _L2_STRENGTHS:
        trainer.set_params(
            {"c2": strength, "max_iterations": _ITERATIONS, "feature.minfreq": _RAREST_FEATURE}
        )
        tagger = pycrfsuite.Tagger()
        with tempfile.TemporaryDirectory() as folder:
            trainer.train(file := str(Path(folder) / "crf"))
            tagger.open(file)
        judges[strength] = partial(_count_confusions, tagger)
    scores = {strength: score_on_dev(judge) for strength, judge in judges.items()}
    return judges[max(scores, key=scores.__getitem__)], scores


def essay_features(example: Example) -> list[list[str]]:
    """For each sentence, its position, cue, lexical and structural features."""
    doc, units = example.predicted, units_of(example.reference.spans[ELEMENTS_KEY])
    openings = [paragraph.start_char for paragraph in doc.spans[PARAGRAPHS_KEY]]
    paragraphs = numpy.searchsorted(openings, [unit.start for unit in units], side="right")
    places = sentence_places(paragraphs, [len(units)])
    title = {token.lower_ for token in doc if token.idx < units[0].start}
    rows = []
    for unit, place in zip(units, places.astype(int).tolist(), strict=True):
        sentence = doc.char_span(unit.start, unit.end, alignment_mode="expand")
        words = [token.lower_ for token in sentence]  # type: ignore[union-attr]
        text = sentence.text  # type: ignore[union-attr]
        cues = [f"cue={kind}" for kind, cue in INDICATORS[doc.lang_].items() if cue.search(text)]
        lexical = [f"first={words[0]}", *(f"word={word}" for word in sorted(set(words)))]
        structural = [
            f"words={min(len(words) // 5, 12)}",
            f"clauses={min(len(_CLAUSE_END.findall(text)), 8)}",
            f"last={words[-1]}",
            f"from title={min(sum(x.isalpha() for x in title.intersection(words)), 4)}",
        ]
        rows.append([*_position_features(place), *cues, *lexical, *structural])
    return rows


def _position_features(place: list[list[int]]) -> list[str]:
    features, edges = [], []
    for kind, (index, total) in zip(KINDS, place, strict=True):
        edges.append(f"{index == 1:d}{index == total:d}")
        features += [
            f"{kind}={min(index, 6)}",
            f"{kind} from end={min(total - index, 5)}",
            f"{kind} fifth={5 * (index - 1) // total}",
        ]
    # A linear model cannot see for itself that a sentence ends the first paragraph.
    return [*features, f"edges={edges[1:]}"]


def _labels(example: Example) -> list[str]:
    return [span.label_ for span in example.reference.spans[ELEMENTS_KEY]]


def _count_confusions(tagger: pycrfsuite.Tagger, examples: list[Example]) -> Confusions:
    return Counter(
        pair
        for example in examples
        for pair in zip(_labels(example), tagger.tag(essay_features(example)), strict=True)
    )
