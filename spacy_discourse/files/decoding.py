"""Finding the encoding of a file that a person saved: marked, UTF-8, or guessed."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO

_BLOCK = 1 << 20
_SAMPLE = 1 << 16
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_HIGH_BYTES = re.compile(rb"[\x80-\xff]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_TYPOGRAPHY = frozenset("‘’“”–—…•€£°©«»\xa0")
# Below this share of likely characters, a guess would only be a different kind of garbage.
_LIKELY = 0.7


class EncodingError(ValueError):
    """Bytes that cannot be read as text. The message gives the remedy."""


def open_text(
    stream: IO[bytes], encoding: str | None = None, declared: str | None = None
) -> tuple[io.TextIOWrapper, list[str]]:
    """A seekable stream as text with its own line ends, and warnings about its encoding.

    A byte-order mark beats the user's `encoding`, which beats what the file has `declared`.
    """
    head = stream.read(_SAMPLE)
    warnings = []
    if marked := marked_encoding(head):
        chosen = marked
    elif encoding:
        chosen = encoding
        if (line := _first_bad_line(stream, chosen)) is not None:
            raise EncodingError(
                f"line {line} is not {encoding}. Name another --encoding, or leave it out."
            )
    else:
        chosen, guessed = _detect(stream, head, declared)
        if guessed:
            warnings.append(
                f"The encoding was guessed to be {chosen}. If letters look wrong, give --encoding."
            )
    if (line := _first_bad_line(stream, chosen)) is not None:
        warnings.append(
            f"Some bytes, first on line {line}, are not {chosen.removesuffix('-sig')} and were "
            "read as \ufffd. Save the file again as UTF-8."
        )
    stream.seek(0)
    return io.TextIOWrapper(stream, chosen, errors="replace", newline=""), warnings


def marked_encoding(head: bytes) -> str | None:
    """The encoding that a byte-order mark at the start of these bytes names."""
    return next((name for mark, name in _MARKS if head.startswith(mark)), None)


def guess_code_page(data: bytes) -> str | None:
    """The Western, Arabic or Chinese Windows encoding in which the bytes read as language."""
    scores = {
        name: _likelihood(data.decode(name, "replace"), judge) for name, judge in _JUDGES.items()
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= _LIKELY else None


def _detect(stream: IO[bytes], head: bytes, declared: str | None) -> tuple[str, bool]:
    """The encoding of an unmarked file, and whether it is a guess."""
    is_utf8 = _first_bad_line(stream, "utf-8") is None
    controls = len(_CONTROL_BYTE.findall(head))
    if controls or not is_utf8:
        for name in ("utf-16-le", "utf-16-be"):
            if _reads_as_utf16(head[:4096].decode(name, "replace")):
                return name, True
    if controls > max(2, len(head) / 20):
        raise EncodingError(
            "this is not text, whatever its ending says. Open it in the program that made it, "
            "and save it as .docx or as UTF-8 text."
        )
    if is_utf8:
        return "utf-8", False
    sample = _lines_beyond_ascii(stream)
    as_utf8 = "".join(_NOT_ASCII.findall(sample.decode("utf-8", "replace")))
    if as_utf8.count("\ufffd") <= len(as_utf8) / 4:
        return "utf-8", False
    guess = guess_code_page(sample)
    # Pages often declare Latin-1 by default, whatever they hold.
    overruled = guess and declared == "cp1252"
    if declared and not overruled and _first_bad_line(stream, declared) is None:
        return declared, False
    if guess is None:
        raise EncodingError(
            "its encoding is not UTF-8, UTF-16, cp1252, cp1256 or GB18030. "
            "Save it as UTF-8, or name the encoding with --encoding."
        )
    return guess, guess != declared


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    stream.seek(0)
    return iter(partial(stream.read, _BLOCK), b"")


def _first_bad_line(stream: IO[bytes], encoding: str) -> int | None:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    try:
        for block in _blocks(stream):
            line += decoder.decode(block).count("\n")
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        return line + error.object.count(b"\n", 0, error.start)
    except UnicodeError:
        return line
    return None


def _lines_beyond_ascii(stream: IO[bytes]) -> bytes:
    """Evidence from wherever it is: a long export may start with megabytes of plain ASCII."""
    sample = bytearray()
    stream.seek(0)
    while len(sample) < _SAMPLE and (line := stream.readline(_BLOCK)):
        if found := _HIGH_BYTES.search(line):
            sample += line[max(found.start() - 1, 0) :][:_SAMPLE]
    return bytes(sample)


def _likelihood(text: str, judge: Callable[[str, bool], float]) -> float:
    total = likely = 0.0
    for run in _NOT_ASCII.finditer(text):
        neighbours = text[max(run.start() - 1, 0) : run.start()] + text[run.end() : run.end() + 1]
        likely += judge(run[0], any(map(str.isalpha, neighbours)))
        total += len(run[0])
    return likely / total if total else 1.0


def _western(run: str, touches_latin: bool) -> float:
    letters = [char for char in run if char not in _TYPOGRAPHY]
    if len(letters) > 3 or "\ufffd" in letters:
        return len(run) - len(letters)
    return len(run) - sum(0 if touches_latin and char.isalpha() else 0.25 for char in letters)


def _arabic(run: str, touches_latin: bool) -> float:
    arabic = sum("\u060c" <= char <= "\u0652" for char in run)
    return sum(char in _TYPOGRAPHY for char in run) + arabic * (0.6 if touches_latin else 1)


def _chinese(run: str, touches_latin: bool) -> float:
    if "\ufffd" in run:
        return 0
    # A curly apostrophe and the letter after it also spell one rare character.
    rare = 0.5 if len(run) > 2 else 0
    return sum(0.99 if _is_everyday_chinese(char) else rare for char in run)


def _is_everyday_chinese(char: str) -> bool:
    """Whether it is punctuation or one of the 3,755 commonest characters in GB 2312."""
    row = char.encode("gb2312", "ignore")[:1]
    return row in (b"\xa1", b"\xa3") or b"\xb0" <= row <= b"\xd7" or char in _TYPOGRAPHY


def _reads_as_utf16(text: str) -> bool:
    likely = sum(
        " " <= char <= "\xff"
        or char in "\t\r\n"
        or "\u0600" <= char <= "\u06ff"
        or _is_everyday_chinese(char)
        for char in text
    )
    return len(text) > 3 and likely >= 0.9 * len(text)


_JUDGES = {"cp1252": _western, "cp1256": _arabic, "gb18030": _chinese}
