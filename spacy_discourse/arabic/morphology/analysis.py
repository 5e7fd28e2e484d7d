"""What every morphological back end returns, and the interface that they share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from ..normalization import FATHATAN, normalize

VERB, NOUN, PARTICLE = "verb", "noun", "particle"

# Keskes et al. 2014, section 4.3, in the steps by which their Table II adds them.
ALKHALIL_GROUPS = (("STEM", "POS", "CATEGORY"), ("PATTERN",), ("HAS_PREFIX", "HAS_SUFFIX"))
SAMA_GROUPS = (
    ("LEMMA", "POS", "VOCALIZATION"),
    ("PREFIX", "SUFFIX", "ROOT"),
    ("PREFIX_INFO", "SUFFIX_INFO", "ROOT_INFO"),
    ("GLOSS",),
)

_ARABIC_WORD = re.compile("[ء-غف-ي]+")
_CACHED_WORDS = 100_000


class MissingBackEndError(ValueError):
    """An optional package, or the data that it needs, is not installed."""


class Analysis(NamedTuple):
    """One reading of a word, in Arabic script. What a back end does not give is empty.

    `category` is verb, noun or particle everywhere. Other tags are the back end's own.
    """

    lemma: str
    category: str
    pos: str
    vocalization: str
    prefix: str = ""
    stem: str = ""
    suffix: str = ""
    prefix_info: str = ""
    stem_info: str = ""
    suffix_info: str = ""
    root: str = ""
    pattern: str = ""
    gloss: str = ""

    def article_features(self) -> dict[str, str]:
        """Every feature in `ALKHALIL_GROUPS` and `SAMA_GROUPS`.

        SAMA cuts a word into prefix, stem and suffix, so the article's ROOT is the stem.
        """
        features = {name.upper(): value for name, value in self._asdict().items()}
        features["ROOT"], features["ROOT_INFO"] = self.stem, features.pop("STEM_INFO")
        features["HAS_PREFIX"] = str(bool(self.prefix))
        features["HAS_SUFFIX"] = str(bool(self.suffix))
        return features


class Analyser(ABC):
    """Analyses words out of context, and remembers them.

    A back end keeps only its settings on the object, so that it pickles small.
    """

    def __init__(self) -> None:
        self._known: dict[str, tuple[Analysis, ...]] = {}

    def __call__(self, word: str) -> tuple[Analysis, ...]:
        """The word's readings, likeliest first. Unknown and non-Arabic words have none."""
        bare = normalize(word).removesuffix(FATHATAN)
        found = self._known.get(bare)
        if found is None:
            if len(self._known) >= _CACHED_WORDS:
                self._known = {}
            readings = self.analyse(bare) if _ARABIC_WORD.fullmatch(bare) else ()
            found = self._known[bare] = tuple(dict.fromkeys(readings))
        return found

    def lemmas(self, word: str) -> list[str]:
        return list(dict.fromkeys(analysis.lemma for analysis in self(word)))

    @abstractmethod
    def analyse(self, word: str) -> Iterable[Analysis]:
        """The readings of a word made of Arabic letters alone, likeliest first."""

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_known": {}}


def require_package(module: str, distribution: str, extra: str) -> Path:
    """The folder of an optional package, found without importing it."""
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        raise MissingBackEndError(
            f"This analyser needs the package {distribution}. Run `pip install {distribution}`, "
            f'or `pip install ".[{extra}]"` in a clone of spacy_discourse.'
        )
    return Path(spec.origin).parent
