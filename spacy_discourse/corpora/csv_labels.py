"""The CSV that `annotate` writes, read back after a person has corrected it in a spreadsheet.

The `text` and `label` cells are the truth. Numbers only order the rows and restore spacing,
because people split, join and sort rows without mending them, and Excel rewrites ids.
"""

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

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
    label_by_nesting,
)
from ..files.decoding import EncodingError, open_text
from ..files.delimited import HEADER_ROWS, Row, as_written, column_key, read_rows
from ..files.sources import CorpusError
from ..layout.essays import set_sentences
from ..layout.tokens import make_reference

COLUMNS = (
    "id",
    "paragraph",
    "unit",
    "label",
    "text",
    "score",
    "start",
    "end",
    "kind",
    "lang",
    "doc",
)

# Where rows are parts of sentences, this further column numbers the sentences.
SENTENCE_COLUMN = "sentence"

# A row that was inserted and left blank in these takes them from the row above.
_INHERITED = ("id", "paragraph", "unit", "kind", "lang", "doc", SENTENCE_COLUMN)
_BUNDLED_LABELS = {
    "en": "Lead|Position|Claim|Counterclaim|Rebuttal|Evidence|Concluding Statement".split("|"),
    "zh": "Introduction|Thesis|Main Idea|Evidence|Elaboration|Conclusion".split("|"),
}
_UNSPACED_LANGUAGES = ("zh", "ja")
_EXCEL_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A)|Err:5\d\d")
_LOST_LETTERS = re.compile(r"\?{2,}")
_SAVE_AS_UTF8 = 'Save it again as "CSV UTF-8"'


class _Entry(NamedTuple):
    line: int
    text: str
    label: str
    paragraph: str
    unit: float
    start: float | None
    end: float | None
    sentence: str


def read_csv_labels(path: Path, nlp: Language) -> Iterator[Doc]:
    """A Doc for each text in the pipeline's language. Only `text` and `label` must be there."""
    records = list(_read_records(path))
    spelling = _label_spellings([fields["label"] for _, fields in records])
    texts: dict[tuple[str, str, str], list[_Entry]] = {}
    left_out: Counter[str] = Counter()
    for line, fields in records:
        if nlp.lang != "xx" and fields["lang"].lower() not in ("", nlp.lang):
            left_out[fields["lang"]] += 1
            continue
        unit, start, end = (_number(fields[name]) for name in ("unit", "start", "end"))
        label, text = spelling[fields["label"]], as_written(fields["text"]).strip()
        # Chinese elements are whole sentences, so a row that was split off is one too.
        sentence = "" if "zh" in (nlp.lang, fields["lang"]) else fields[SENTENCE_COLUMN]
        entry = _Entry(line, text, label, fields["paragraph"], unit or 0, start, end, sentence)
        texts.setdefault((fields["doc"], fields["id"], fields["kind"].lower()), []).append(entry)
    others = ", ".join(left_out)
    if left_out and not texts:
        raise CorpusError(path, None, f"its rows are in {others}, not {nlp.lang}. Mend --lang.")
    if left_out:
        warnings.warn(f"{path}: left out {left_out.total():,} rows in {others}.", stacklevel=2)
    _warn_of_typos(path, nlp.vocab.lang, [entry for entries in texts.values() for entry in entries])
    for (_, name, kind), entries in texts.items():
        entries.sort(key=lambda entry: entry.unit)
        is_edus = any(entry.label in (TOP_LEVEL, EMBEDDED) for entry in entries)
        if kind not in ("", EDUS_KEY, ELEMENTS_KEY):
            raise CorpusError(
                path, entries[0].line, f"{kind!r} rows have no labels. Annotate without --chunk."
            )
        build = _edu_doc if kind == EDUS_KEY or (is_edus and not kind) else _element_doc
        doc = build(path, nlp, entries)
        doc.user_data["id"] = as_written(name) or path.stem
        doc.user_data["place"] = f"{path}, line {entries[0].line}"
        yield doc


def _read_records(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    rows = iter(_read_table(path))
    for row in islice(rows, HEADER_ROWS):
        names = list(map(column_key, row.cells))
        if {"text", "label"} <= set(names):
            break
    else:
        raise CorpusError(
            path, None, "no row names a `text` and a `label` column. Keep the header as written."
        )
    above = dict.fromkeys([*COLUMNS, SENTENCE_COLUMN], "")
    for line, cells, problem in rows:
        if any(map(str.strip, cells[len(names) :])):
            problem = "it has more cells than the header. Name every column that you add."
        if problem:
            raise CorpusError(path, line, problem)
        given = dict(zip(names, cells, strict=False))
        fields = {name: given.get(name, "").strip() for name in above}
        if not fields["text"] or list(map(column_key, cells)) == names:
            continue
        if _EXCEL_ERROR.fullmatch(fields["text"]):
            raise CorpusError(
                path, line, "the text became a formula. Type it again behind an apostrophe."
            )
        if all(fields[name] in ("", above[name]) for name in ("id", "doc")):
            fields.update({name: fields[name] or above[name] for name in _INHERITED})
        above = fields
        yield line, fields


def _read_table(path: Path) -> list[Row]:
    try:
        with path.open("rb") as stream:
            file, doubts = open_text(stream)
            rows = list(read_rows(file, lambda name: column_key(name) in ("text", "label")))
    except OSError as error:
        raise CorpusError(path, None, f"{error.strerror}. Check the path.") from None
    except EncodingError:
        raise CorpusError(
            path, None, f"it is not CSV in a known encoding. {_SAVE_AS_UTF8}."
        ) from None
    content = "".join(cell for row in rows for cell in row.cells)
    # Excel's plain "CSV" writes ? for every letter that the system's code page lacks.
    if sum(map(len, _LOST_LETTERS.findall(content))) > max(20, len(content) / 10):
        raise CorpusError(path, None, f"its letters have become question marks. {_SAVE_AS_UTF8}.")
    if doubts:
        warnings.warn(
            f"{path} was read as {file.encoding}. {_SAVE_AS_UTF8} if letters look wrong.",
            stacklevel=2,
        )
    return rows


def _number(cell: str) -> float | None:
    """Also 3,5 for a row that goes after row 3, and 1,024 where a format groups digits."""
    if re.fullmatch(r"\d{1,3}(?:[,\s']\d{3})+", cell):
        cell = re.sub(r"\D", "", cell)
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+(?:[.,]\d+)?", cell) else None


def _label_spellings(typed: Sequence[str]) -> dict[str, str]:
    """One spelling for labels that differ only in case and spacing."""

    def key(label: str) -> str:
        return "".join(label.casefold().split())

    bundled = [x for labels in _BUNDLED_LABELS.values() if {*typed} & {*labels} for x in labels]
    rarest_first = [label for label, _ in reversed(Counter(typed).most_common())]
    chosen = {key(x): x for x in [*rarest_first, *bundled, OTHER, TOP_LEVEL, EMBEDDED]}
    return {label: chosen[key(label)] for label in typed}


def _warn_of_typos(path: Path, lang: str, entries: Sequence[_Entry]) -> None:
    """Known labels are the bundled model's, and those that the file uses far more often."""
    counts = Counter(entry.label for entry in entries)
    bundled = [*_BUNDLED_LABELS.get(lang, []), OTHER]
    for label in (label for label in counts if label and label not in bundled):
        common = [other for other in counts if counts[other] >= 3 * counts[label]]
        known = {name.casefold(): name for name in [*bundled, *common]}
        close = get_close_matches(label.casefold(), known, 1, 0.75)
        close += [name for name in known if len(label) > 5 and name[:6] == label.casefold()[:6]]
        if close and label.casefold() not in known:
            line = next(entry.line for entry in entries if entry.label == label)
            warnings.warn(
                f"{path}, line {line}: the label {label!r} is close to {known[close[0]]!r}, "
                "and was kept as a label of its own. Correct it if it is a slip.",
                stacklevel=3,
            )


def _join(nlp: Language, entries: Sequence[_Entry]) -> tuple[str, list[Range], list[Unit]]:
    """The rows' text, where each row lies in it, and its paragraphs."""
    ranges: list[Range] = []
    text, paragraphs, previous = "", [], None
    for _, group in groupby(entries, key=lambda entry: entry.paragraph):
        first = len(ranges)
        for entry in group:
            if previous:
                text += _gap(previous, entry, nlp.vocab.lang)
            ranges.append((len(text), len(text) + len(entry.text)))
            text, previous = text + entry.text, entry
        paragraphs.append(Unit(ranges[first][0], len(text)))
    return text, ranges, paragraphs


def _gap(before: _Entry, after: _Entry, lang: str) -> str:
    size = None if before.end is None or after.start is None else after.start - before.end
    if before.paragraph != after.paragraph:
        return "\n" if size == 1 else "\n\n"
    # Offsets say nothing of the spacing around a row that was cut or joined.
    untouched = all(row.end == (row.start or 0) + len(row.text) for row in (before, after))
    if size is None or size < 0 or not untouched:
        return "" if lang in _UNSPACED_LANGUAGES else " "
    return " " if size else ""


def _element_doc(path: Path, nlp: Language, entries: list[_Entry]) -> Doc:
    text, ranges, paragraphs = _join(nlp, entries)
    sentences: list[list[Unit]] = []
    runs: list[Unit] = []
    for extent, entry, above in zip(ranges, entries, [None, *entries], strict=False):
        part = Unit(*extent, entry.label)
        follows = above if above and above.paragraph == entry.paragraph else None
        is_part = follows and entry.sentence and follows.sentence == entry.sentence
        sentences.append([*sentences.pop(), part] if is_part else [part])
        # Two rows of one label in one sentence can only have been parted to end an element.
        joins = follows and follows.label == entry.label and not is_part
        runs.append(part._replace(start=runs.pop().start) if joins else part)
    whole = [Unit(parts[0].start, parts[-1].end, _main_label(parts)) for parts in sentences]
    groups = {ELEMENTS_KEY: [unit for unit in whole if unit.label], PARAGRAPHS_KEY: paragraphs}
    if any(entry.sentence for entry in entries):
        groups[exact_key(ELEMENTS_KEY)] = [run for run in runs if run.label]
    doc = make_reference(nlp, text, groups)
    set_sentences(doc, [(unit.start, unit.end) for unit in whole])
    return doc


def _main_label(parts: Sequence[Unit]) -> str:
    shares = Counter[str]()
    for start, end, label in parts:
        shares[label] += end - start
    return max(shares, key=shares.__getitem__)


def _edu_doc(path: Path, nlp: Language, entries: list[_Entry]) -> Doc:
    hosts: list[_Entry] = []
    embedded: list[tuple[_Entry, int]] = []
    for entry in entries:
        if entry.label == EMBEDDED:
            embedded.append((entry, len(hosts)))
        elif entry.label not in ("", TOP_LEVEL):
            raise CorpusError(
                path, entry.line, f"{entry.label!r} is no label for EDUs. Write EDU or EMBEDDED."
            )
        elif hosts and _repeats(entry, hosts[-1]):
            raise CorpusError(
                path,
                entry.line,
                "its text is also in the EDU above. Label it EMBEDDED, or cut that row apart.",
            )
        else:
            hosts.append(entry)
    text, ranges, paragraphs = _join(nlp, hosts)
    inner: list[Range] = []
    for entry, above in embedded:
        try:
            start, end = _locate(entry, hosts[:above], ranges)
            if any(_clash((start, end), other) for other in inner):
                raise ValueError(
                    "it overlaps another EMBEDDED row. Put one wholly inside the other."
                )
        except ValueError as error:
            raise CorpusError(path, entry.line, str(error)) from None
        inner.append((start, end))
    groups = {EDUS_KEY: label_by_nesting(ranges + inner), PARAGRAPHS_KEY: paragraphs}
    return make_reference(nlp, text, groups)


def _clash(one: Range, other: Range) -> bool:
    """Whether they cross, or one holds the other and shares an edge with it."""
    (start, end), (later_start, later_end) = sorted([one, other])
    return later_start < end and (later_start == start or later_end >= end)


def _repeats(entry: _Entry, above: _Entry) -> bool:
    """Whether the row was embedded in the one above, and only its label has been changed."""
    if entry.start is None or above.start is None or entry.start <= above.start:
        return False
    return above.text.startswith(entry.text, int(entry.start - above.start))


def _locate(entry: _Entry, hosts: Sequence[_Entry], ranges: Sequence[Range]) -> Range:
    """Where an embedded row lies, in the nearest row above it that holds its words."""
    for index in reversed(range(len(hosts))):
        host = hosts[index]
        if host.paragraph != hosts[-1].paragraph:
            break
        matches = re.finditer(f"(?={re.escape(entry.text)})", host.text[1:-1])
        places = [match.start() + 1 for match in matches]
        if entry.start is not None and host.start is not None:
            places = [at for at in places if at == entry.start - host.start] or places
        if len(places) > 1:
            raise ValueError("its text is in the EDU above more than once. Correct its `start`.")
        if places:
            start = ranges[index][0] + places[0]
            return start, start + len(entry.text)
    raise ValueError(
        "its text is not in the middle of an EDU above it. A host's row holds all its text, "
        "with what it embeds: join the host's parts there, or label this row EDU."
    )
