"""Texts whose spans are given by offsets, as essays or as nested EDUs."""

import warnings
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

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
    find_hosts,
)
from ..files.sources import CorpusError
from ..layout.essays import set_sentences
from ..layout.paragraphs import find_paragraphs, strip_range
from ..layout.sentences import find_sentences
from ..layout.tokens import make_reference
from .offset_counting import in_code_points, quotes_truly
from .offset_records import (
    EXPORTED_KEY,
    RUNS_KEY,
    Marked,
    OffsetRecord,
    parse_record,
    read_json_records,
)
from .same_unit import flatten_edus, nest_segments

_MOST_NAMED = 10


def read_offsets(path: Path, nlp: Language) -> Iterator[Doc]:
    """A Doc for each labelled text in the pipeline's language. An error names every bad record."""
    records: list[tuple[str, OffsetRecord]] = []
    problems: dict[str, str] = {}
    for place, value in read_json_records(path):
        problems[place] = ""
        try:
            records.append((place, parse_record(value)))
        except ValueError as error:
            problems[place] = str(error)
    records, left_out = _select(records, nlp.vocab.lang)
    _settle_exports([record for _, record in records if EXPORTED_KEY in record.groups])
    docs = []
    for number, (place, record) in enumerate(records, start=1):
        try:
            docs.append(_make_doc(nlp, record, f"{path}, {place}"))
        except ValueError as error:
            problems[place] = str(error)
        else:
            docs[-1].user_data["id"] = record.id or f"{path.stem}-{number}"
    _raise_problems(path, {place: problem for place, problem in problems.items() if problem})
    if left_out and not docs:
        reasons = ", or ".join(left_out)
        raise CorpusError(path, None, f"its texts are {reasons}. Check the export and --lang.")
    for reason, places in left_out.items():
        listed = "; ".join(places[:_MOST_NAMED]) + "; ..." * (len(places) > _MOST_NAMED)
        count = f"{len(places):,} texts that are" if places[1:] else "1 text that is"
        warnings.warn(f"{path}: left out {count} {reason} ({listed}).", stacklevel=2)
    yield from docs


def _raise_problems(path: Path, problems: dict[str, str]) -> None:
    if not problems:
        return
    (first, problem), *others = list(problems.items())[:_MOST_NAMED]
    lines = [problem, *(f"{path}, {place}: {other}" for place, other in others)]
    if len(problems) > _MOST_NAMED:
        lines.append(f"And {len(problems) - _MOST_NAMED:,} more.")
    raise CorpusError(f"{path}, {first}", None, "\n".join(lines))


def _select(
    records: list[tuple[str, OffsetRecord]], lang: str
) -> tuple[list[tuple[str, OffsetRecord]], dict[str, list[str]]]:
    """The records to use, and the others' places by reason. No labels does not mean `Other`."""
    last = {record.task: record for _, record in records if record.groups}
    kept, left_out = [], dict[str, list[str]]()
    for place, record in records:
        if not record.groups:
            left_out.setdefault("unlabelled or not accepted", []).append(place)
        elif lang != "xx" and record.lang not in ("", lang):
            left_out.setdefault(f"in {record.lang}, not {lang}", []).append(place)
        elif record.task is None or last[record.task] is record:
            kept.append((place, record))
    return kept, left_out


def _settle_exports(records: list[OffsetRecord]) -> None:
    """File another tool's spans as EDUs or as whole elements, counted in code points."""
    counted = in_code_points([(one.text, one.groups[EXPORTED_KEY]) for one in records])
    kinds = Counter(_is_edu(span) for spans in counted for span in spans)
    # Labels that differ only in case get their commonest spelling.
    labels = Counter(span.label for spans in counted for span in spans).most_common()
    spelling = {label.casefold(): label for label, _ in [*reversed(labels), (OTHER, 0)]}
    for record, spans in zip(records, counted, strict=True):
        spans = [span._replace(label=spelling[span.label.casefold()]) for span in spans]
        record.groups = {EDUS_KEY if kinds[True] > kinds[False] else RUNS_KEY: spans}


def _is_edu(span: Marked) -> bool:
    return span.label.upper() in (TOP_LEVEL, EMBEDDED)


def _make_doc(nlp: Language, record: OffsetRecord, place: str) -> Doc:
    text = record.text
    given = {key: _checked(text, spans) for key, spans in record.groups.items()}
    paragraphs = [unit[:2] for unit in _tiled(text, _checked(text, record.paragraphs))]
    paragraphs = paragraphs if record.paragraphs else find_paragraphs(text)
    groups = {PARAGRAPHS_KEY: [Unit(*paragraph) for paragraph in paragraphs]}
    if EDUS_KEY in given:
        groups[EDUS_KEY] = _nested(text, given[EDUS_KEY], paragraphs)
    if ELEMENTS_KEY in given:
        groups[ELEMENTS_KEY] = _tiled(text, given[ELEMENTS_KEY])
    if RUNS_KEY in given:
        runs = groups[exact_key(ELEMENTS_KEY)] = _tiled(text, given[RUNS_KEY])
        sentences = groups.get(ELEMENTS_KEY) or [
            Unit(*one) for found in find_sentences(text, paragraphs) for one in found
        ]
        groups[ELEMENTS_KEY] = [_label_sentence(one, runs, place) for one in sentences]
    doc = make_reference(nlp, text, groups, place=place)
    if ELEMENTS_KEY in groups:
        set_sentences(doc, [unit[:2] for unit in groups[ELEMENTS_KEY]])
    return doc


def _checked(text: str, spans: Sequence[Marked]) -> list[Marked]:
    """The spans without white space at their edges, by start, a host before what it embeds."""
    stripped = []
    for span in spans:
        if not 0 <= span.start < span.end <= len(text):
            raise ValueError(
                f"{span} is no stretch of the text, which has {len(text):,} characters. "
                "Mend the offsets, or restore the text that was labelled."
            )
        if not quotes_truly(text, span):
            raise ValueError(
                f"at {span} the text has {text[span.start : span.end][:60]!r}, not "
                f"{str(span.quoted)[:60]!r}. Mend the offsets, or restore the text."
            )
        start, end = strip_range(text, span.start, span.end)
        if start == end:
            raise ValueError(f"{span} holds only white space. Remove it, or mend its offsets.")
        stripped.append(Marked(start, end, span.label))
    return sorted(dict.fromkeys(stripped), key=lambda span: (span.start, -span.end))


def _tiled(text: str, spans: Sequence[Marked]) -> list[Unit]:
    """The spans, with `Other` for the text between them."""
    for earlier, later in pairwise(spans):
        if later.start < earlier.end:
            raise ValueError(f"{later} overlaps {earlier}. Give each word one label.")
    units, position = [], 0
    for start, end, label, _ in spans:
        units += [Unit(*strip_range(text, position, start), OTHER), Unit(start, end, label)]
        position = end
    units.append(Unit(*strip_range(text, position, len(text)), OTHER))
    return [unit for unit in units if unit.start < unit.end]


def _label_sentence(sentence: Unit, runs: Sequence[Unit], place: str) -> Unit:
    """The label of most of the sentence."""
    shares: Counter[str] = Counter()
    first = bisect_right(runs, sentence.start, key=lambda run: run.end)
    for run in runs[first : bisect_left(runs, sentence.end, key=lambda run: run.start)]:
        shares[run.label] += min(run.end, sentence.end) - max(run.start, sentence.start)
    label = shares.most_common(1)[0][0]
    if sentence.label and sentence.label not in shares:
        warnings.warn(
            f"{place}: the sentence at {sentence.start} is {sentence.label} in `elements`, but "
            f"{label} in `{RUNS_KEY}`, which is used. Correct it there, or delete `{RUNS_KEY}`.",
            stacklevel=2,
        )
    return sentence._replace(label=label)


def _nested(text: str, spans: Sequence[Marked], paragraphs: Sequence[Range]) -> list[Unit]:
    """Where a tool allows no overlaps, `EMBEDDED` between two `EDU` spans makes them one host."""
    _check_nesting(spans)
    units = [Unit(span.start, span.end, span.label.upper()) for span in spans]
    top = [unit for unit, host in zip(units, find_hosts(units), strict=True) if host is None]
    moved = _take_in_punctuation(text, top, paragraphs)
    segments = flatten_edus(text, units)
    starts = [moved.get(start, start) for (start, _), _ in segments]
    links = [(starts[first], start) for start, (_, first) in zip(starts, segments, strict=True)]
    hosts = [number for number, unit in enumerate(top) if unit.label == TOP_LEVEL]
    links += [(moved[top[a].start], moved[top[b].start]) for a, b in pairwise(hosts) if b > a + 1]
    return nest_segments(text, paragraphs, starts, links)


def _check_nesting(spans: Sequence[Marked]) -> None:
    hosts: list[Marked] = []
    for span in spans:
        if not _is_edu(span):
            raise ValueError(f"{span} stands among EDUs. Label it EDU or EMBEDDED.")
        while hosts and hosts[-1].end <= span.start:
            hosts.pop()
        if hosts and hosts[-1].end < span.end:
            raise ValueError(f"{span} overlaps {hosts[-1]}. Put one wholly inside the other.")
        hosts.append(span)


def _take_in_punctuation(
    text: str, top: Sequence[Unit], paragraphs: Sequence[Range]
) -> dict[int, int]:
    """Where each top-level EDU starts, with the opening marks that were left out before it."""
    openings = [start for start, _ in paragraphs]
    moved = {}
    for (_, after, _), (start, _, _) in pairwise([Unit(0, 0), *top, Unit(len(text), len(text))]):
        gap = text[after:start]
        if any(map(str.isalnum, gap)):
            raise ValueError(f"{gap.strip()[:60]!r} at {after} is in no EDU. Label all the text.")
        opening = openings[max(bisect_right(openings, start) - 1, 0)]
        spaces = [offset for offset in range(after, start) if text[offset].isspace()]
        moved[start] = opening if opening >= after else spaces[-1] + 1 if spaces else start
    return moved
