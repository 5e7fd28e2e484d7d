"""Augmenters for EDU corpora."""

import random
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..annotations import EDUS_KEY, EMBEDDED, Unit, find_hosts, label_by_nesting, units_of
from ..arabic.normalization import fold
from ..layout.tokens import set_spans
from ..pipeline.edu_targets import is_labelled_text
from .arabic_spellings import RESPELLINGS, remove_punctuation
from .rewriting import Edit, Rewrite, as_example, rewrite_reference

Augmenter = Callable[[Language, Example], Iterator[Example]]

_RELATIVES = ("الذي", "التي", "الذين")
_ASIDE = re.compile(r"\(.+\)|[-–—].+[-–—]")
_END_PUNCTUATION = re.compile(r"[\s،؛؟.:!,\"»)]*\Z")
_AFTER_DEFINITE_NOUN = re.compile(r"\bال\w{3,} (?!ال)(?=\w+ \w)")


@registry.augmenters("spacy_discourse.ArabicSpelling.v1")
def make_arabic_spelling(level: float, punctuation_level: float = 0.0) -> Augmenter:
    """Respells a share `level` of the examples, and strips another share of punctuation."""
    return partial(_respell, level, punctuation_level)


def _respell(
    level: float, punctuation_level: float, nlp: Language, example: Example
) -> Iterator[Example]:
    rng, reference = random.Random(random.random()), example.reference
    respellings = []
    if rng.random() < level:
        # Normalisation undoes the others, so this is the one that a model must learn.
        respellings.append(rng.choice([RESPELLINGS["vowel marks removed"], _any_respelling]))
    if rng.random() < punctuation_level:
        respellings.append(partial(remove_punctuation, rate=rng.choice([1.0, 1.0, 0.5])))
    # Labels by offset would not follow this rewriting. EduVariants.v1 takes those.
    for respell in () if is_labelled_text(reference, EDUS_KEY) else respellings:
        if edits := respell(reference.text, rng):
            reference = rewrite_reference(nlp, reference, edits)
    yield example if reference is example.reference else as_example(reference, nlp)


def _any_respelling(text: str, rng: random.Random) -> list[Edit]:
    return rng.choice(list(RESPELLINGS.values()))(text, rng)


@registry.augmenters("spacy_discourse.SpliceEmbedded.v1")
def make_splice_embedded(
    level: float, spans_key: str = EDUS_KEY, then: Callable | None = None
) -> Augmenter:
    """Adds examples of nesting, made with clauses from the examples that came before.

    An embedded relative clause is exchanged for another with the same pronoun. In a share
    `level` of the examples that have none, an aside is put after a definite noun.
    `then` is another augmenter, to run on the results.
    """
    splicer = _Splicer(level, spans_key)
    return splicer if then is None else partial(_one_then_other, splicer, then)


def _one_then_other(
    first: Augmenter, second: Augmenter, nlp: Language, example: Example
) -> Iterator[Example]:
    for varied in first(nlp, example):
        yield from second(nlp, varied)


class _Splicer:
    def __init__(self, level: float, spans_key: str) -> None:
        self.level = level
        self.spans_key = spans_key
        self.clauses: dict[str, deque[str]] = {
            kind: deque(maxlen=500) for kind in (*_RELATIVES, "aside")
        }

    def __call__(self, nlp: Language, example: Example) -> Iterator[Example]:
        yield example
        group, text = example.reference.spans.get(self.spans_key), example.reference.text
        if group is None or "probabilities" in group.attrs:
            return
        units = units_of(group)
        hosts = set(find_hosts(units))
        plain = [unit for index, unit in enumerate(units) if index not in hosts]
        if edit := self._exchange_relative(text, plain) or self._insert_aside(text, plain):
            reference = rewrite_reference(nlp, example.reference, [edit])
            ranges = {Rewrite(text, [edit]).unit(unit)[:2] for unit in units}
            if edit.start == edit.end:
                ranges.add((edit.start, edit.start + len(edit.replacement.rstrip())))
            set_spans(reference, self.spans_key, label_by_nesting(ranges))
            yield as_example(reference, nlp)
        for unit in plain:
            clause = text[unit.start : unit.end]
            if _ASIDE.fullmatch(clause):
                self.clauses["aside"].append(clause)
            elif (pronoun := _first_word(clause)) in _RELATIVES:
                self.clauses[pronoun].append(_END_PUNCTUATION.sub("", clause))

    def _exchange_relative(self, text: str, units: list[Unit]) -> Edit | None:
        for unit in units:
            clause = _END_PUNCTUATION.sub("", text[unit.start : unit.end])
            if unit.label == EMBEDDED and (others := self.clauses.get(_first_word(clause))):
                return Edit(unit.start, unit.start + len(clause), random.choice(others))
        return None

    def _insert_aside(self, text: str, units: list[Unit]) -> Edit | None:
        if not self.clauses["aside"] or random.random() >= self.level:
            return None
        places = [m.end() for unit in units for m in _AFTER_DEFINITE_NOUN.finditer(text, *unit[:2])]
        if not places:
            return None
        place = random.choice(places)
        return Edit(place, place, random.choice(self.clauses["aside"]) + " ")


def _first_word(clause: str) -> str:
    return fold(clause.split(" ", 1)[0])
