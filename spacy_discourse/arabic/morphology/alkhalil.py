"""Alkhalil 2, through its Python port `farahidi`."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from spacy.util import registry

from .analysis import NOUN, PARTICLE, VERB, Analyser, Analysis, require_package

_CATEGORIES = {"فعل": VERB, "اسم": NOUN}
_PROPER_NOUN = "اسم علم"
_BARE_ALIF = re.compile("^([وف]?(?:[بك]?ال(?=ا)|لل|[بلس])?)ا")
_OTHER_YA = str.maketrans("يى", "ىي")


@cache
def _engine() -> Any:
    require_package("farahidi", "farahidi", "alkhalil")
    import farahidi

    return farahidi.Analyzer()


def _corrections(word: str) -> set[str]:
    """Alkhalil knows no word that has lost its hamza, or that has the wrong final ya."""
    starts = [word, *(_BARE_ALIF.sub(rf"\1{alif}", word) for alif in "أإآ")]
    ends = [start[:-1] + start[-1].translate(_OTHER_YA) for start in starts]
    return {*starts, *ends} - {word}


def _is_function_word(reading: Any) -> bool:
    return reading.pattern is None and reading.type != _PROPER_NOUN


def _descriptions(affixes: Iterable[Any]) -> str:
    return "+".join(affix.description or affix.form for affix in affixes)


def _analysis(reading: Any) -> Analysis:
    details = (reading.voice, reading.person, reading.gender, reading.number)
    return Analysis(
        lemma=reading.lemma,
        category=_CATEGORIES.get(reading.pos, PARTICLE),
        pos=" ".join(filter(None, (reading.pos, reading.type or reading.tense))),
        vocalization=reading.diacritized,
        # Alkhalil's stem keeps its inflection, so only clitics stand outside it.
        prefix="".join(affix.form for affix in reading.proclitics),
        stem=reading.stem,
        suffix="".join(affix.form for affix in reading.enclitics),
        prefix_info=_descriptions(reading.proclitics),
        stem_info="+".join(filter(None, details)),
        suffix_info=_descriptions(reading.enclitics),
        root=reading.root or "",
        pattern=reading.pattern or "",
    )


class AlkhalilAnalyser(Analyser):
    """Function words come first: Alkhalil's own order prefers rare verbs spelt like them."""

    def __init__(self) -> None:
        super().__init__()
        _engine()

    def analyse(self, word: str) -> list[Analysis]:
        analyze = _engine().analyze
        readings = analyze(word) or [r for other in _corrections(word) for r in analyze(other)]
        # The analysis breaks ties, whose order in `farahidi` varies between processes.
        ranked = [(not _is_function_word(r), -r.score, _analysis(r)) for r in readings]
        return [analysis for *_, analysis in sorted(ranked)]


@registry.misc("spacy_discourse.AlkhalilAnalyser.v1")
def make_alkhalil_analyser() -> Analyser:
    return AlkhalilAnalyser()
