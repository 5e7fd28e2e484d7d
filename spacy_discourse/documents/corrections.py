"""A JSONL record that a person has corrected, as a result and as a Doc. No model is run."""

from collections import Counter
from functools import cache
from itertools import pairwise
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from ..annotations import (
    EDUS_KEY,
    ELEMENTS_KEY,
    EMBEDDED,
    OTHER,
    PARAGRAPHS_KEY,
    TOP_LEVEL,
    Range,
    Unit,
    exact_key,
    store_scores,
)
from ..layout.essays import set_sentences
from ..layout.languages import detect_language
from ..layout.paragraphs import find_paragraphs, strip_range
from ..layout.sentences import find_sentences
from ..layout.tokens import set_spans, split_tokens
from .outline import Outline
from .results import CORRECTED, RUNS_FIELD, Found, Result
from .runs import overlapping, unlabelled
from .texts import DocumentError, Text, encodable
from .tokenizing import make_doc

_REMEDY = "Mend the record, or save the corrections again from the report."


def read_corrected(text: Text) -> Result:
    """Raises DocumentError for a record whose spans are no labelling of its text."""
    record = text.corrected or {}
    lang = encodable(_field(record, "lang", str)) or detect_language(text.text)
    result = Result(text.id, lang, text.text, [], corrected=True)
    result.paragraphs = _paragraphs(result, record)
    result.warnings = list(dict.fromkeys([*_strings(record, "warnings"), *text.warnings]))
    if not text.text.strip():
        result.unfit = "empty"
    elif record.get("unfit") == "foreign":
        result.unfit = "foreign"
    spans = _field(record, "spans", dict)
    if spans.get(EDUS_KEY) is not None:
        result.edus = _nested(result, _read_spans(result, spans, EDUS_KEY))
    if spans.get(RUNS_FIELD) is not None or spans.get(ELEMENTS_KEY) is not None:
        _read_elements(result, record, spans)
    if result.paragraphs and not result.edus and not result.runs:
        raise _wrong(f"it is marked as corrected, but `spans` has no {RUNS_FIELD} or {EDUS_KEY}")
    return result


def corrected_doc(result: Result) -> Doc:
    doc = make_doc(_blank(result.lang), result.text)
    groups = {
        PARAGRAPHS_KEY: [Found(*paragraph) for paragraph in result.paragraphs],
        ELEMENTS_KEY: result.elements,
        exact_key(ELEMENTS_KEY): result.runs,
        EDUS_KEY: result.edus,
    }
    split_tokens(doc, [edge for units in groups.values() for x in units or () for edge in x[:2]])
    for key, units in groups.items():
        if units is not None:
            _keep_sources(set_spans(doc, key, [Unit(*unit[:3]) for unit in units]), units)
    if result.elements:
        set_sentences(doc, [(sentence.start, sentence.end) for sentence in result.elements])
    if result.presence is not None:
        doc.spans[ELEMENTS_KEY].attrs["presence"] = result.presence
    return doc


def _keep_sources(group: SpanGroup, units: list[Found]) -> None:
    if corrected := [[unit.start, unit.end] for unit in units if unit.corrected]:
        group.attrs[CORRECTED] = corrected
    scored = [unit for unit in units if unit.score is not None]
    # A sentence's scores are one for each label, and a record holds only the best.
    if scored and group.name != ELEMENTS_KEY:
        store_scores(group, [x.score for x in scored], starts=[x.start for x in scored])


@cache
def _blank(lang: str) -> Language:
    try:
        return spacy.blank(lang if lang.isalpha() else "xx")
    except (ImportError, AttributeError):
        return spacy.blank("xx")


def _wrong(problem: str) -> DocumentError:
    return DocumentError(f"{problem}. {_REMEDY}")


def _named(unit: Found) -> str:
    return f"{unit.label or 'the span'} {unit.start}-{unit.end}"


def _field(record: dict[str, Any], name: str, kind: type) -> Any:
    if not isinstance(record.get(name), kind | None):
        raise _wrong(f"its `{name}` is of the wrong type")
    return record.get(name) or kind()


def _strings(record: dict[str, Any], name: str) -> list[str]:
    return [encodable(str(item)) for item in _field(record, name, list)]


def _is_probability(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= 1


def _read_spans(result: Result, holder: dict[str, Any], name: str) -> list[Found]:
    """Without white space at their edges, by start, a host before what it embeds."""
    found = []
    for number, span in enumerate(_field(holder, name, list), start=1):
        span = span if isinstance(span, dict) else {}
        start, end, score = span.get("start"), span.get("end"), span.get("score")
        label, which = _field(span, "label", str), f"span {number} of `{name}`"
        if type(start) is not int or type(end) is not int:
            raise _wrong(f"{which} needs whole numbers as its `start` and `end`")
        if not 0 <= start < end <= len(result.text) or result.text[start:end].isspace():
            size = f"{len(result.text):,} characters"
            raise _wrong(f"{which}, {start}-{end}, is no stretch of words in a text of {size}")
        if not label.strip() and name in (ELEMENTS_KEY, RUNS_FIELD):
            raise _wrong(f"{which} has no label")
        if score is not None and not _is_probability(score):
            raise _wrong(f"{which} has a score that is not from 0 to 1")
        start, end = strip_range(result.text, start, end)
        corrected, paragraph = span.get("corrected") is True, result.paragraph_at(start)
        score = None if corrected else score
        found.append(Found(start, end, encodable(label), score, paragraph, corrected=corrected))
    return sorted(found, key=lambda unit: (unit.start, -unit.end))


def _apart(units: list[Found], name: str) -> list[Found]:
    for earlier, later in pairwise(units):
        if later.start < earlier.end:
            raise _wrong(f"in `{name}`, {_named(later)} overlaps {_named(earlier)}")
    return units


def _check_cover(text: str, units: list[Found], kind: str) -> None:
    if gap := next(unlabelled(text, units, [(0, len(text))]), None):
        raise _wrong(f"the text at {gap.start}-{gap.end} is in no {kind}")


def _paragraphs(result: Result, record: dict[str, Any]) -> list[Range]:
    given = _apart(_read_spans(result, record, PARAGRAPHS_KEY), PARAGRAPHS_KEY)
    if not given:
        return find_paragraphs(result.text)
    _check_cover(result.text, given, "paragraph")
    return [(paragraph.start, paragraph.end) for paragraph in given]


def _nested(result: Result, edus: list[Found]) -> list[Found]:
    nested: list[Found] = []
    hosts: list[Found] = []
    for edu in edus:
        while hosts and hosts[-1].end <= edu.start:
            hosts.pop()
        if hosts and not (hosts[-1].start < edu.start and edu.end < hosts[-1].end):
            raise _wrong(
                f"{_named(edu)} overlaps {_named(hosts[-1])}, and a host needs words of its own "
                "on both sides of what it embeds"
            )
        if edu.end > result.paragraphs[edu.paragraph - 1][1]:
            raise _wrong(f"{_named(edu)} runs past the end of its paragraph")
        nested.append(edu._replace(label=EMBEDDED if hosts else TOP_LEVEL, depth=len(hosts)))
        hosts.append(edu)
    _check_cover(result.text, [edu for edu in nested if not edu.depth], "EDU")
    return nested


def _read_elements(result: Result, record: dict[str, Any], spans: dict[str, Any]) -> None:
    result.elements = _apart(_read_spans(result, spans, ELEMENTS_KEY), ELEMENTS_KEY)
    if runs := _apart(_read_spans(result, spans, RUNS_FIELD), RUNS_FIELD):
        result.elements = result.elements or [
            Found(*sentence, OTHER, paragraph=number)
            for number, found in enumerate(find_sentences(result.text, result.paragraphs), start=1)
            for sentence in found
        ]
        result.set_runs(runs)
        result.elements = [_following(sentence, result.runs or []) for sentence in result.elements]
    else:
        result.set_runs(Outline(result).runs)
    used = [unit.label for unit in [*(result.runs or ()), *result.elements]]
    result.labels = tuple(dict.fromkeys([*_strings(record, "labels"), *used]))
    if presence := _field(record, "presence", dict):
        if not all(map(_is_probability, presence.values())):
            raise _wrong("its `presence` has a value that is not from 0 to 1")
        result.presence = {encodable(label): chance for label, chance in presence.items()}


def _following(sentence: Found, runs: list[Found]) -> Found:
    """The label of most of the sentence, unless the model gave it and all of its parts theirs."""
    parts, shares = overlapping(runs, sentence.start, sentence.end), Counter[str]()
    for run in parts:
        shares[run.label] += min(run.end, sentence.end) - max(run.start, sentence.start)
    label, most = shares.most_common(1)[0]
    is_models = sentence.score is not None and not any(run.corrected for run in parts)
    if shares[sentence.label] == most or (is_models and sentence.label in shares):
        return sentence
    return sentence._replace(label=label, score=None, corrected=True)
