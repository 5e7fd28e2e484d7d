"""What stands around an essay: headers, a title, a greeting, a sign-off, a bibliography."""

import re
from collections.abc import Sequence

from ..annotations import Range
from .characters import HAN

_HAN = re.compile(f"[{HAN}]")
_CLOSERS = "\"'”’»)）》」』*_#"
_INNER_STOP = re.compile(r"[a-z]{4}[.!?]\s+\w|。.")
_DANGLING = re.compile(r"\b(?:the|an?|of|to|and|or|in|that|because|is|are|for|with|by)$")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_HEADER = re.compile(
    rf"""\d{{1,4}}[/.-]\d{{1,2}}[/.-]\d{{1,4}}|\d{{4}}年|\b{_MONTH}\ \d|\d\ {_MONTH}\b
      |^(?:name|date|class|period|teacher|course|student|grade|title|word\ count|by)\b.{{0,8}}:
      |^(?:mr|mrs|ms|dr|prof)\.?\ \S+(?:\ \S+)?$|姓名|班级|学号|日期|\d\W?班|年级|题目""",
    re.IGNORECASE | re.VERBOSE,
)
_GREETING = re.compile(r"(?:dear|to whom?|hello|hi|greetings)\b|尊敬的|亲爱的", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"""\W*(?:sincer\w*|yours|respectfully|(?:best|kind|warm)\ (?:regards|wishes)|regards
      |cordially|signed|from\W*$|thank(?:s|\ you)\W*$|the\ end\W*$|此致|敬礼|指导[老教]师|作者[:：]
      |word\ count|\d+\ words)""",
    re.IGNORECASE | re.VERBOSE,
)
_BIBLIOGRAPHY = re.compile(
    r"""\W*(?:references?(?:\ list)?|works?\ (?:cited|consulted)|bibliography|sources(?:\ cited)?
      |citations|(?:foot|end)notes|参考(?:文献|资料|书目)|المراجع|المصادر)
      (?:[^\w\n]*(?:\n|$)|[:：])""",
    re.IGNORECASE | re.VERBOSE,
)
_REFERENCE = re.compile(
    r"\[\d+\]|https?://\S+$|[A-Z][\w'-]+, [A-Z][\w.]*[^\n]{0,80}?(?:\(\d{4}\)\.|\. [\"“])"
)

# Lengths in words; two Chinese characters count as one.
_LONGEST_TITLE, _LONGEST_QUESTION, _LONGEST_LINE = 18, 14, 9
_MOST_LINES = 10


def find_body(text: str, paragraphs: Sequence[Range]) -> range:
    """The numbers of the paragraphs that are the essay itself. There is always at least one."""
    lines = [text[start:end] for start, end in paragraphs]
    first = _count_opening(lines)
    last = len(lines)
    for number in range(first + 1, last):
        if _BIBLIOGRAPHY.match(lines[number]):
            last = number
            break
    while last - 1 > first and _REFERENCE.match(lines[last - 1]) and _words(lines[last - 1]) < 60:
        last -= 1
    return range(first, last - _count_closing(lines[first:last]))


def find_title(text: str, opening: Sequence[Range]) -> Range | None:
    """Of the paragraphs before the body, the last that is no header and no greeting."""
    for start, end in reversed(opening):
        if not _HEADER.search(text[start:end]) and not _GREETING.match(text[start:end]):
            return start, end
    return None


def _words(line: str) -> float:
    if len(line) > 600:
        return len(line) / 6
    han = len(_HAN.findall(line))
    return han / 2 + sum(any(map(str.isalnum, word)) for word in _HAN.sub(" ", line).split())


def _last_mark(line: str) -> str:
    return line.rstrip(_CLOSERS)[-1:]


def _count_opening(lines: list[str]) -> int:
    titled = False
    for number, line in enumerate(lines[: min(_MOST_LINES, len(lines) - 1)]):
        size, mark = _words(line), _last_mark(line)
        if size > _LONGEST_TITLE or _INNER_STOP.search(line):
            return number
        if size <= _LONGEST_LINE and _GREETING.match(line):
            titled = True
        elif size <= _LONGEST_LINE and mark != "。" and _HEADER.search(line):
            titled = False
        elif _in_title_case(line) and mark not in ":;":
            titled = True
        elif _reads_as_prose(line, lines[number + 1], after_title=titled):
            return number
        else:
            titled = True
    return max(0, min(_MOST_LINES, len(lines) - 1))


def _reads_as_prose(line: str, following: str, *, after_title: bool) -> bool:
    size, mark = _words(line), _last_mark(line)
    if mark in ".。…:：;；":
        return True
    if mark in ",，":
        return size > 3
    if mark in "?!？！؟":
        return after_title or size > _LONGEST_QUESTION
    runs_on = bool(_DANGLING.search(line)) and following[0].islower()
    return runs_on or (after_title and size > _LONGEST_LINE)


def _in_title_case(line: str) -> bool:
    long_words = [word for word in line.split() if len(word) > 3]
    capitals = sum(word.lstrip("\"“'(")[:1].isupper() for word in long_words)
    return capitals == len(long_words) > 1 and not line.isupper()


def _count_closing(lines: list[str]) -> int:
    count = 0
    for number, line in enumerate(reversed(lines[1:][-_MOST_LINES:]), start=1):
        size = _words(line)
        if size > _LONGEST_LINE:
            break
        unfinished = size <= 6 and _last_mark(line) not in ".!?。！？…؟"
        if _SIGN_OFF.match(line) or unfinished and count == number - 1:
            count = number
    return count
