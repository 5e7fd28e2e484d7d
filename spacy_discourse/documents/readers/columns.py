"""Finding the header of a table, and its columns of texts and ids."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.resources import files
from statistics import fmean

from ...files.delimited import HEADER_ROWS, column_key
from ...layout.languages import count_words
from ..texts import DocumentError, Failure, Origin, ReadOptions

SAMPLE_ROWS = 200
# From this length on, a cell may be somebody's essay, and is never left out unnamed.
ESSAY_WORDS = 40
PROSE_WORDS = 4
# From the most telling to the least.
ID_KINDS = ("id", "essay id", "student id", "name", "first name", "last name", "email")
# One column is taken over another only if its cells are this many times longer.
_DOMINANCE = 4

_NAMES = files(__package__).joinpath("column_names.tsv").read_text("utf-8").splitlines()[1:]
_KINDS = [(kind, re.compile(pattern)) for kind, pattern in (line.split("\t") for line in _NAMES)]
_ASKS = re.compile(r"[?؟？:：]\W*$|(?:^|[.?:] )(?:Write|Paste|Type|Explain|Discuss|Describe) ")

_Rows = Sequence[list[str]]


def kind_of(name: str, options: ReadOptions) -> str:
    """What a column of this name holds, by column_names.tsv. Empty if the name does not tell."""
    if options.text_column and _same_name(name, options.text_column):
        return "text"
    key = column_key(name) if len(name) < 100 else ""
    kind = next((kind for kind, pattern in _KINDS if pattern.fullmatch(key)), "")
    return "" if kind == "text" and options.text_column else kind


def find_header(rows: _Rows, options: ReadOptions) -> int | None:
    """The index of the row of column names, below any title. None if there is no such row."""
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in rows]
    usual = max(Counter(filled).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    ranks: dict[int | None, tuple[bool, int, bool]] = {}
    for index, cells in enumerate(rows[:HEADER_ROWS]):
        below = rows[index + 1 :]
        names = [cell for cell in cells if not below or cell not in below[0]]
        kinds = {kind_of(name, options) for name in names} & {*ID_KINDS, "platform", "text"}
        is_wide = filled[index] >= min(usual, 2)
        is_long = max(map(count_words, cells)) >= ESSAY_WORDS and not any(map(_ASKS.search, cells))
        # Beside an essay or below one, "essay" and "student" are values and not names.
        is_sure = kinds - {"text", "name"} or ("name" in kinds and not is_long)
        if is_sure or not _is_data(cells, below):
            ranks[index] = (is_wide, len(kinds), filled[index] >= usual)
        elif is_wide:
            ranks.setdefault(None, (True, 0, True))
            if is_long:
                break
    return max(ranks, key=ranks.__getitem__, default=None)


class Columns:
    """The columns that the options name, or else the ones that the first rows point to."""

    def __init__(self, names: list[str], rows: _Rows, options: ReadOptions) -> None:
        self.names, self._kinds = names, [kind_of(name, options) for name in names]
        self._cells = [[row[i] if i < len(row) else "" for row in rows] for i in range(len(names))]
        self._lengths = list(map(_mean_words, self._cells))
        self._unread: list[int] = []
        self.text = self._named(options.text_column, "--text-column", self._find_text)[0]
        # One column, or those of the first and the last name.
        self.ids = self._named(options.id_column, "--id-column", self._find_ids)
        is_named = options.text_column or self._kinds[self.text] == "text"
        doubt = f"The text is from column {self._listed([self.text])}. Give --text-column if not."
        self.warnings = [] if is_named or names == [""] else [doubt]
        likely = self.ids or self._lengths[self.text] >= ESSAY_WORDS
        # Whether more than the want of a better column speaks for this one.
        self.sure = bool(is_named or (likely and self._kinds[self.text] != "beside"))

    def failures(self, origin: Origin) -> Iterator[Failure]:
        for index in self._unread:
            yield origin.at(f"column {self._listed([index])}").fail(
                f"it may hold essays, but {self._listed([self.text])} was read. Give --text-column."
            )

    def _named(self, wanted: str | None, option: str, find: Callable[[], list[int]]) -> list[int]:
        if not wanted:
            return find()
        matches = [i for i, name in enumerate(self.names) if _same_name(name, wanted)]
        matches = [i for i in matches if self.names[i] == wanted] or matches
        if len(matches) > 1:
            raise DocumentError(f"several columns are named {wanted!r}. Give {option} its number.")
        if matches or (wanted.isdecimal() and 1 <= int(wanted) <= len(self.names)):
            return matches or [int(wanted) - 1]
        raise DocumentError(f"it has no column {wanted!r}. Give {option} one of {self._listed()}.")

    def _of_kind(self, *kinds: str) -> list[int]:
        return [i for i, kind in enumerate(self._kinds) if kind in kinds]

    def _find_text(self) -> list[int]:
        length, named = self._lengths, self._of_kind("text")
        prose = [i for i in self._of_kind("", "text", "beside") if length[i] >= PROSE_WORDS]
        # A prompt or a source is the same in many rows.
        filled = {i: list(filter(None, self._cells[i])) for i in prose}
        varied = [i for i in prose if 2 * len(set(filled[i])) > len(filled[i])]
        own = [i for i in varied if self._kinds[i] != "beside"]
        # A column named "content" may hold a title or a marker's comment.
        rivals = [i for i in own if all(length[i] > _DOMINANCE * length[j] for j in named)]
        if not (candidates := named + rivals or prose):
            raise DocumentError(f"no column has texts. Give --text-column: {self._listed()}.")
        text = max(candidates, key=length.__getitem__)
        close = [i for i in candidates if length[i] * _DOMINANCE >= length[text]]
        if len(close) > 1 or (text not in named and any(length[i] >= 12 for i in named)):
            choice = self._listed(sorted(candidates))
            raise DocumentError(f"several columns may hold texts. Give --text-column: {choice}.")
        others = [i for i in varied if i in own or length[i] > _DOMINANCE * length[text]]
        others = [i for i in others if length[i] >= ESSAY_WORDS and i != text]
        texts = self._cells[text][:20]
        self._unread = [i for i in others if not all(map(_repeats, self._cells[i], texts))]
        return [text]

    def _find_ids(self) -> list[int]:
        def find(*kinds: str) -> list[list[int]]:
            found = (i for kind in kinds for i in self._of_kind(kind))
            return [[i] for i in found if i != self.text and any(self._cells[i])]

        def is_distinct(ids: list[int]) -> bool:
            return len({*zip(*(self._cells[i] for i in ids), strict=True)}) == len(self._cells[0])

        both = [ids[0] for ids in find("first name")[:1] + find("last name")[:1]]
        names = find("name") + [both] * bool(both)
        # The ids of forms and learning platforms mean nothing to a teacher.
        if names and self._of_kind("platform", "email"):
            return names[0]
        # A "class id" that rows share tells no text from another.
        telling = find(*ID_KINDS[:3]) + names + find("email")
        ranked = [*filter(is_distinct, telling), *telling, *filter(is_distinct, find("number"))]
        return ranked[0] if ranked else []

    def _listed(self, indices: Iterable[int] = ()) -> str:
        chosen = [(self.names[i].strip()[:60], i) for i in indices or range(len(self.names))]
        return ", ".join(repr(name) if name else str(i + 1) for name, i in chosen[:40])


def unique_id(name: str, seen: Counter[str]) -> str:
    """A second attempt, or a namesake, is `Ann (2)`."""
    seen[name] += 1
    return name if seen[name] == 1 else unique_id(f"{name} ({seen[name]})", seen)


def _same_name(name: str, wanted: str) -> bool:
    key = column_key(wanted).replace(" ", "")
    return name == wanted or (bool(key) and column_key(name).replace(" ", "") == key)


def _repeats(cell: str, text: str) -> bool:
    """As a cleaned or tokenized copy does."""
    return re.sub(r"\W", "", cell).lower() in re.sub(r"\W", "", text).lower()


def _mean_words(cells: Iterable[str]) -> float:
    return fmean([count_words(cell[:10_000]) for cell in cells if cell.strip()] or [0])


def _is_data(cells: list[str], below: _Rows) -> bool:
    """Whether a row's longest cell is a text like those below it, and not their name."""
    index = max(range(len(cells)), key=lambda i: len(cells[i]))
    cell, usual = cells[index].strip(), _mean_words(r[index] for r in below[:9] if index < len(r))
    words = count_words(cell)
    if cells[0].strip().isdecimal() or words >= max(PROSE_WORDS, 0.4 * usual):
        return True
    asks = _ASKS.search(cell) and "\n" not in cell
    return not asks and (words > 15 or (words >= PROSE_WORDS and cell[-1] in ".。!！"))
