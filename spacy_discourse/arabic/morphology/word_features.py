"""An analyser's readings as one more bag of features for the small network."""

from collections.abc import Callable
from dataclasses import dataclass

from spacy.util import registry

from ..normalization import fold
from .analysis import VERB, Analyser


def morphology_bag(analyser: Analyser, word: str) -> list[str]:
    """The likeliest reading in detail, and what else the word could be: context decides."""
    analyses = analyser(word)
    if not analyses:
        return ["morph=none"]
    best = analyses[0]
    details = {
        "lemma": fold(best.lemma) if best.lemma else "",
        "pos": best.pos,
        "prefix": best.prefix_info,
        "stem": best.stem_info,
        "suffix": best.suffix_info,
        "root": best.root,
        "pattern": best.pattern,
    }
    verbs = sum(analysis.category == VERB for analysis in analyses)
    return [
        *(f"morph {name}={value}" for name, value in details.items() if value),
        f"morph categories={'+'.join(sorted({analysis.category for analysis in analyses}))}",
        f"morph verbs={round(4 * verbs / len(analyses))}",
        *sorted({f"morph may be={analysis.pos}" for analysis in analyses}),
        *sorted({f"morph may start={one.prefix_info} {one.category}" for one in analyses}),
    ]


@dataclass(frozen=True)
class MorphologyFeatures:
    base: Callable[[str], list[list[str]]]
    analyser: Analyser

    def __call__(self, word: str) -> list[list[str]]:
        return [*self.base(word), morphology_bag(self.analyser, word)]


@registry.misc("spacy_discourse.MorphologyFeatures.v1")
def make_morphology_features(
    base: Callable[[str], list[list[str]]], analyser: Analyser
) -> Callable[[str], list[list[str]]]:
    return MorphologyFeatures(base, analyser)
