"""Finding the header of a table, and its columns of texts and ids."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...files.delimited import HEADER_ROWS, column_key
from ..texts import DocumentError, ReadOptions

_TEXT_NAME = re.compile(
    r"(?:(?:full|raw|student|your|essay|online|response|answer|submission|document) ?)?"
    r"(?:text|essay|body|content|response|answer|submission|composition|writing|document)"
    r"(?: ?\d+)?"
    r"|(?:学生|作文)?(?:作文|正文|内容|文本|文章|全文)"
    r"|(?:نص )?(?:ال)?(?:نص|مقال|مقالة|محتوى|إجابة|تعبير)"
)
# From the most telling to the least.
_ID_NAMES = [
    re.compile(pattern)
    for pattern in (
        r"id|identifier|编号|(?:ال)?معرف",
        r"(?:essay|text|doc|document|submission|response) ?(?:id|no|number)(?: \w+)?"
        r"|(?:作文|文章)编号",
        r"(?:student|user|candidate|participant) ?(?:id|no|number)|id number|学号|考号|رقم الطالب",
        r".* id|file|file ?name|uid|uuid",
        r"student|pupil|author|(?:student |full |user ?)?name|(?:学生)?姓名|الاسم|(?:اسم )?الطالب",
        r"#|no|number|序号|(?:ال)?رقم",
    )
]
_BESIDE_THE_TEXT = re.compile(
    r"\b(?:prompt|assignment|title|topic|notes?|comments?|feedback|name)$|题目|标题|评语|备注|عنوان"
)
_LONGEST_NAME = 300
_PROSE_WORDS = 4
# One column is taken over another only if its cells are this many times longer.
_DOMINANCE = 4


class Columns(NamedTuple):
    text: int
    id: int | None
    warnings: list[str]


def names_text(name: str, options: ReadOptions) -> bool:
    if options.text_column:
        return _same_name(name, options.text_column)
    return bool(_TEXT_NAME.fullmatch(column_key(name)))


def is_known_column(name: str, options: ReadOptions) -> bool:
    key = column_key(name)
    return names_text(name, options) or (
        len(key) < 30 and any(pattern.fullmatch(key) for pattern in _ID_NAMES[:3])
    )


def find_header(rows: Sequence[list[str]], options: ReadOptions) -> int | None:
    """The index of the row of column names, below any title. None if there is no such row."""
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in rows]
    usual = max(Counter(filled).items(), key=lambda item: item[::-1])[0]

    def rank(index: int) -> tuple[bool, int, bool]:
        names = [cell for cell in rows[index] if len(cell) <= _LONGEST_NAME]
        is_wide = filled[index] >= min(usual, 2)
        known = any(names_text(name, options) for name in names) + any(
            is_known_column(name, options) and not names_text(name, options) for name in names
        )
        return is_wide, known, filled[index] >= usual

    best = max(range(min(len(rows), HEADER_ROWS)), key=rank)
    # Below a text, a cell that says "essay" is a value and not a name.
    first_full = next(index for index, count in enumerate(filled) if count >= usual)
    if any(filled[i] > 1 and max(map(len, rows[i])) > _LONGEST_NAME for i in range(best)):
        best = first_full
    if rank(best)[1] or not _is_data(rows[best], rows[best + 1 :]):
        return best
    return None


def choose_columns(names: list[str], rows: Sequence[list[str]], options: ReadOptions) -> Columns:
    """The columns that the options name, or else the ones that the first rows point to."""
    values = [[cells[i] for cells in rows if i < len(cells)] for i in range(len(names))]
    warnings: list[str] = []
    if options.text_column:
        text = _named_column(names, options.text_column, "--text-column")
    else:
        text = _find_text(names, values, options, warnings)
    if options.id_column:
        return Columns(text, _named_column(names, options.id_column, "--id-column"), warnings)
    return Columns(text, _find_id(names, values, text, warnings), warnings)


def _same_name(name: str, wanted: str) -> bool:
    key = column_key(wanted).replace(" ", "")
    return name == wanted or (bool(key) and column_key(name).replace(" ", "") == key)


def _named_column(names: list[str], wanted: str, option: str) -> int:
    matches = [index for index, name in enumerate(names) if _same_name(name, wanted)]
    if len(matches) > 1 and names.count(wanted) != 1:
        raise DocumentError(f"several columns are named {wanted!r}. Give {option} its number.")
    if matches:
        return names.index(wanted) if wanted in names else matches[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise DocumentError(
        f"it has no column {wanted!r}. Give {option} one of {_listed(names, range(len(names)))}."
    )


def _words(cell: str) -> float:
    return len(cell.split()) + sum(char >= "\u3400" for char in cell[:2000]) / 2


def _mean_words(cells: Sequence[str]) -> float:
    counts = [_words(cell) for cell in cells if cell.strip()]
    return sum(counts) / len(counts) if counts else 0


def _is_data(cells: list[str], below: Sequence[list[str]]) -> bool:
    """Whether a row's longest cell is a text like those below it, and not their name."""
    index = max(range(len(cells)), key=lambda i: len(cells[i]))
    usual = _mean_words([row[index] for row in below if index < len(row)])
    words = _words(cells[index])
    return words >= _PROSE_WORDS and (words >= 0.4 * usual or len(cells[index]) > _LONGEST_NAME)


def _find_text(
    names: list[str], values: list[list[str]], options: ReadOptions, warnings: list[str]
) -> int:
    lengths = [_mean_words(cells) for cells in values]
    named = [index for index, name in enumerate(names) if names_text(name, options)]
    prose = [index for index, length in enumerate(lengths) if length >= _PROSE_WORDS]
    own_prose = [
        index
        for index in prose
        if not _BESIDE_THE_TEXT.search(column_key(names[index]))
        and (len(values[index]) < 3 or len(set(values[index])) > 1)
    ]
    # A column named "essay" may hold only its number or its title.
    longest_named = max((lengths[index] for index in named), default=0)
    rivals = [i for i in own_prose if longest_named < 12 and lengths[i] > 10 * longest_named]
    candidates = sorted({*named, *rivals} or prose, key=lambda index: -lengths[index])
    if not candidates:
        raise DocumentError(
            "no column seems to hold texts. Name one with --text-column: "
            f"{_listed(names, range(len(names)))}."
        )
    close = [i for i in candidates if lengths[i] * _DOMINANCE >= lengths[candidates[0]]]
    if len(close) > 1:
        raise DocumentError(
            "several columns may hold the texts. Choose one with --text-column: "
            f"{_listed(names, sorted(close))}."
        )
    if close[0] not in named:
        warnings.append(
            f"The texts were taken from column {_listed(names, close)}. "
            "Give --text-column for another."
        )
    return close[0]


def _find_id(
    names: list[str], values: list[list[str]], text: int, warnings: list[str]
) -> int | None:
    found = [
        [i for i, name in enumerate(names) if i != text and pattern.fullmatch(column_key(name))]
        for pattern in _ID_NAMES
    ]
    for tier, matches in enumerate(found):
        # A "prompt id" that every row shares tells no text from another.
        distinct = [i for i in matches if len(set(values[i])) == len(values[i])]
        if chosen := distinct or (matches if tier in (0, 1, 2, 4) else []):
            if len(chosen) > 1:
                warnings.append(
                    f"The ids were taken from the first of the columns {_listed(names, chosen)}. "
                    "Give --id-column for another."
                )
            return chosen[0]
    return None


def _listed(names: list[str], indices: Sequence[int]) -> str:
    shown = [repr(names[i].strip()[:60]) if names[i].strip() else str(i + 1) for i in indices]
    return ", ".join(shown[:40]) + (", …" if len(shown) > 40 else "")
