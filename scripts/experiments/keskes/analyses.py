"""Each word's likeliest analysis, kept on disk because Alkhalil is slow."""

from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import srsly

from scripts.experiments.result_files import write_whole
from spacy_discourse.arabic.morphology.alkhalil import AlkhalilAnalyser
from spacy_discourse.arabic.morphology.analysis import Analyser, Analysis
from spacy_discourse.arabic.morphology.buckwalter import BuckwalterAnalyser

ANALYSERS: dict[str, Callable[[], Analyser]] = {
    "alkhalil": AlkhalilAnalyser,
    "buckwalter": BuckwalterAnalyser,
}
_UNKNOWN = Analysis(lemma="", category="", pos="", vocalization="")
_WORDS_BETWEEN_SAVES = 5000


def analyse(name: str, words: Iterable[str], cache: Path) -> dict[str, Analysis]:
    """A word that the analyser does not know has an analysis with empty fields."""
    path = cache / f"{name}.json"
    known: Any = srsly.read_json(path) if path.exists() else {}
    words = set(words)
    if new := sorted(words - set(known)):
        analyser, waiting = ANALYSERS[name](), iter(new)
        while batch := list(islice(waiting, _WORDS_BETWEEN_SAVES)):
            known |= {word: list(next(iter(analyser(word)), _UNKNOWN)) for word in batch}
            write_whole(path, srsly.json_dumps(known))
    return {word: Analysis(*known[word]) for word in words}
