"""CAMeL Tools' analyser, and its maximum-likelihood disambiguator."""

import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from spacy.util import registry

from .analysis import NOUN, PARTICLE, VERB, Analyser, Analysis
from .camel_files import find_database, find_mle_model, import_camel
from .tags import join_tags, read_morphemes

DEFAULT_DATABASE = "calima-msa-r13"

# Tags that may stand before a stem, and after it. A word made only of such is its own stem.
_PREFIX_TAG = re.compile(r"(?:SUB_)?CONJ$|PREP$|DET$|.*PART$|FUT$|IV[123]")
_SUFFIX_TAG = re.compile(r".*SUFF|CASE_|POSS_PRON|PRON")
_SENSE = re.compile(r"[-_].*")
_CATEGORIES = {"verb": VERB, "noun": NOUN, "adj": NOUN, "abbrev": NOUN}
_UNSEEN = -99.0
_NO_ROOT = "NTWS"

Reading = dict[str, Any]


def _rank(reading: Reading) -> tuple[float, int, str, str]:
    tagged = reading.get("bw", "")
    probability = reading.get("pos_lex_logprob")
    return -(_UNSEEN if probability is None else probability), len(tagged), tagged, reading["diac"]


@cache
def _engine(database: Path, mle: Path | None) -> Callable[[str], list[Reading]]:
    camel = import_camel()
    try:
        tables = camel.MorphologyDB(str(database), "a")
        if not tables.stem_hash:
            raise ValueError("it has no stems")
    except (camel.MorphologyError, ValueError, LookupError, TypeError) as error:
        raise ValueError(
            f"{database} is not a CAMeL Tools database: {error}. Give a `morphology.db` file."
        ) from None
    analyzer = camel.Analyzer(tables)
    if mle is None:
        return lambda word: sorted(analyzer.analyze(word), key=_rank)
    try:
        ranker = camel.MLEDisambiguator(analyzer, str(mle), top=sys.maxsize, cache_size=0)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(
            f"{mle} is not a CAMeL Tools MLE model: {error!r}. Give a `model.json` file."
        ) from None
    return lambda word: [scored.analysis for scored in ranker.disambiguate_word([word], 0).analyses]


def _analysis(reading: Reading) -> Analysis:
    morphemes = read_morphemes(reading.get("bw", ""))
    start, end = 0, len(morphemes)
    while end > 1 and _SUFFIX_TAG.match(morphemes[end - 1][1]):
        # After a conjunction, a pronoun is a word of its own.
        if reading["pos"].startswith("pron") and morphemes[end - 1][1].startswith("PRON"):
            break
        end -= 1
    while start < end - 1 and _PREFIX_TAG.match(morphemes[start][1]):
        start += 1
    prefix, stem, suffix = morphemes[:start], morphemes[start:end], morphemes[end:]
    derived = reading.get("root", _NO_ROOT) != _NO_ROOT
    return Analysis(
        lemma=_SENSE.sub("", reading["lex"]),
        category=_CATEGORIES.get(reading["pos"].partition("_")[0], PARTICLE),
        pos=reading["pos"],
        vocalization=reading["diac"],
        prefix="".join(form for form, _ in prefix),
        stem=reading["stem"],
        suffix="".join(form for form, _ in suffix),
        prefix_info=join_tags(prefix),
        stem_info=join_tags(stem),
        suffix_info=join_tags(suffix),
        root=reading["root"].replace(".", "") if derived else "",
        pattern=reading.get("pattern", "") if derived else "",
        gloss=reading.get("stemgloss", ""),
    )


class CamelAnalyser(Analyser):
    """`database` and `mle` are each a path, or the name of data that `camel_data` installed.

    Without `mle`, readings are ordered by the database's own probabilities.
    """

    def __init__(
        self, database: str | Path = DEFAULT_DATABASE, mle: str | Path | None = None
    ) -> None:
        super().__init__()
        import_camel()
        self.database = find_database(str(database))
        self.mle = None if mle is None else find_mle_model(str(mle))
        _engine(self.database, self.mle)

    def analyse(self, word: str) -> list[Analysis]:
        return [_analysis(reading) for reading in _engine(self.database, self.mle)(word)]


@registry.misc("spacy_discourse.CamelAnalyser.v1")
def make_camel_analyser(database: str = DEFAULT_DATABASE, mle: str | None = None) -> Analyser:
    return CamelAnalyser(database, mle)
