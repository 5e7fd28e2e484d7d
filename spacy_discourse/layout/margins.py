"""What is not the essay: headers, a title, headings, notes, a sign-off, a bibliography.

The model never sees these, so each rule takes only what cannot be argument.
"""

import re
from collections.abc import Collection, Iterator, Sequence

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
    r"""\[\d+\]|https?://\S+$|[¹²³⁴-⁹①-⑳]
      |[A-Z][\w'-]+,(?:\ (?:[A-Z][\w.'-]*|and|&|et\ al\.?|van|de),?){1,12}
        (?:\ ?\((?:\d{4}|n\.d)[^()]{0,20}\)\.|(?<=\.)\ ["“])
      |\d{1,2}[.)]?\ (?:Ibid|See\ [A-Z]|[A-Z][^\n]{0,150}\d{4}\)?(?:[,:]\ (?:pp?\.\ )?[\d–-]+)\.?$
        |[A-Z][\w.]*(?:\ [A-Z][\w.]*)*,\ ["“A-Z][^\n]{0,150}\d{4}\)?\.?$)""",
    re.VERBOSE,
)
_CITES = re.compile(r"\((?:\d{4}|n\.d)[^()]{0,20}\)\.|https?://|www\.|\bdoi\b|\bvol\.|\[[A-Z/]+\]")
_NOTE = re.compile(
    r"""\W*(?:(?:key\ ?words?|index\ terms|abstract|关键[词字]|摘\s?要|字数)\W{0,2}[:：—】\]]
      |(?:total\ |final\ )?(?:word\ ?count|words|wc)\W{0,3}(?:about\ |approx\w*\W+)?\d[\d,]*
        (?:\W*$|\ words|\ ?\(|,?\ (?:ex|in)clud)
      |(?:total\W+|about\ |approx\w*\W+)?\d[\d,]*\ words\W*$|(?:全文)?[共约]?\d+字\W*$
      |(?:honou?r\ (?:code|pledge|statement)|pledge|academic\ (?:honesty|integrity)(?:\ \w+)?
        |declaration)\W{0,2}:)""",
    re.IGNORECASE | re.VERBOSE,
)
_PLEDGE = re.compile(
    r"""\W*(?:on\ my\ honou?r|i\ (?:hereby\ )?(?:pledge|certify|declare|affirm|confirm|attest|swear)
        |i\ have\ (?:neither|not)\ (?:given|received)|this\ (?:essay|paper|work|assignment)\ is
        |本人|我(?:郑重)?(?:承诺|声明|保证))
      .{0,200}?(?:unauthori[sz]ed|own\ (?:original\ )?work|original\ work|plagiari|honou?r\ code
        |given\ n?or\ received|academic\ (?:honesty|integrity)|原创|独立完成|抄袭)""",
    re.IGNORECASE | re.VERBOSE,
)
_ABSTRACT = re.compile(r"\W*(?:abstract|摘\s?要)\W*$", re.IGNORECASE)
_SECTION = re.compile(
    r"""\W*(?:(?:\d+|[ivx]+|[一二三四五六七八九十])\W+)?
      (?:intro(?:duction)?|background|body(?:\ paragraph)?|paragraph|discussion|conclusions?|summary
        |counter\W?(?:argument|claim)s?|rebuttal|引言|前言|正文|结论|结语|总结)(?:\ \#?\d)?\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_STANCE = re.compile(
    r"\b(?:i\ (?:\w+\ )?(?:think|believe|feel|agree|disagree)|my\ opinion|because)\b|我认为|我觉得",
    re.IGNORECASE,
)
_DEMAND = re.compile(
    r"(?!why|how|wh[aeo]|should|must|reasons?\b|the case)\w.*\b(?:should|must|ought|needs? to)",
    re.IGNORECASE,
)
_STOPS = ".!?。！？…؟"

# Lengths in words; two Chinese characters count as one.
_LONGEST_TITLE, _LONGEST_QUESTION, _LONGEST_LINE, _LONGEST_ENTRY = 18, 14, 9, 60
_SHORTEST_THESIS, _SHORTEST_PROSE, _LONGEST_PLAIN_HEADING = 6, 12, 5
_MOST_LINES = 10


def find_body(text: str, paragraphs: Sequence[Range], asides: Collection[int] = ()) -> list[int]:
    """The numbers of the paragraphs that are the essay itself: one at least, besides `asides`."""
    lines = [text[start:end] for start, end in paragraphs]
    left_out = {*asides, *_notes(lines), *_bibliography(lines)}
    body = [number for number in range(len(lines)) if number not in left_out]
    if not body:
        return [number for number in range(len(lines)) if number not in asides][:1]
    del body[: _count_opening([lines[number] for number in body])]
    while len(body) > 1 and _is_reference(lines[body[-1]]):
        body.pop()
    del body[len(body) - _count_closing([lines[number] for number in body]) :]
    inner = zip(body, body[1:], body[2:], strict=False)
    headings = {own for a, own, b in inner if _is_heading(lines[a], lines[own], lines[b])}
    return [number for number in body if number not in headings]


def _notes(lines: list[str]) -> Iterator[int]:
    for number, line in enumerate(lines):
        pledges = _PLEDGE.match(line) and _words(line) < _LONGEST_ENTRY
        if pledges or _NOTE.match(line) or _SECTION.match(line):
            yield number
        elif _ABSTRACT.match(line):
            yield from (number, number + 1)


def _bibliography(lines: list[str]) -> Iterator[int]:
    """It ends where prose resumes, since a writer may name sources in the middle of an essay."""
    is_open = False
    for number, line in enumerate(lines):
        opens = number > 0 and bool(_BIBLIOGRAPHY.match(line))
        if is_open := opens or is_open and _may_be_entry(line):
            yield number


def _is_reference(line: str) -> bool:
    return bool(_REFERENCE.match(line)) and _words(line) < _LONGEST_ENTRY


def _may_be_entry(line: str) -> bool:
    if (size := _words(line)) < _SHORTEST_PROSE or _is_reference(line):
        return True
    words = line.split()
    names = sum(not word.lstrip("\"“'(")[:1].islower() for word in words) / len(words)
    named = "。" not in line if _HAN.search(line) else names > 0.35
    return size < _LONGEST_ENTRY and (named or bool(_CITES.search(line)))


def _is_heading(before: str, line: str, after: str) -> bool:
    """Chinese headings state main ideas, so they are left to the model."""
    if len(line) > 100 or not line.rstrip(_CLOSERS)[-1:].isalnum() or _HAN.search(line):
        return False
    if _last_mark(before) not in _STOPS or after[0].islower() or _words(after) <= _LONGEST_LINE:
        return False
    if line[0].islower() or line[0] in "-–•" or _DANGLING.search(line) or _STANCE.search(line):
        return False
    longest = _LONGEST_LINE if _in_title_case(line) or line[0] == "#" else _LONGEST_PLAIN_HEADING
    return _words(line) <= longest


def find_title(text: str, opening: Sequence[Range]) -> Range | None:
    """Of the paragraphs before the body, the last that is no header and no greeting."""
    for start, end in reversed(opening):
        if not _HEADER.search(text[start:end]) and not _GREETING.match(text[start:end]):
            return start, end
    return None


def _words(line: str) -> float:
    if len(line) > 600:
        return len(line) / 6
    if len(line) > 120 and (line.isascii() or not _HAN.search(line)):
        return len(line.split())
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
    # A thesis may lack its full stop.
    if size >= _SHORTEST_THESIS and (_STANCE.search(line) or _DEMAND.match(line)):
        return True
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
        unfinished = size <= 6 and _last_mark(line) not in _STOPS and not _STANCE.search(line)
        if _SIGN_OFF.match(line) or unfinished and count == number - 1:
            count = number
    return count
