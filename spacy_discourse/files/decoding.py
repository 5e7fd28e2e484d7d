"""Bytes to text, for files that people saved."""

import codecs
import io
from functools import partial
from math import inf
from typing import IO

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16_le", "utf_16_be", "cp1252", "cp1256", "gb18030"]
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_SAMPLE = 4096


class EncodingError(ValueError):
    """Bytes that cannot be read as text. The message gives the remedy."""


def marked_encoding(head: bytes) -> str | None:
    return next((name for mark, name in _MARKS if head.startswith(mark)), None)


def guess_encoding(data: bytes, declared: str | None = None) -> str | None:
    """Valid UTF-8 is UTF-8, however odd its text, unless NULs show it to be something else."""
    likely = [name for name in ("utf_8", declared) if name and b"\0" not in data]
    matches = from_bytes(data, 1, 4 * _SAMPLE, inf, _ENCODINGS + likely, preemptive_behaviour=False)
    chaos = {name: match.chaos for match in matches for name in match.could_be_from_charset}
    ranked = [name for name in likely if name in chaos] + [n for n in chaos if chaos[n] < 1]
    return ranked[0].replace("_", "-") if ranked else None


def open_text(
    stream: IO[bytes], encoding: str | None = None, declared: str | None = None
) -> tuple[io.TextIOWrapper, list[str]]:
    """A seekable stream as text with its own line ends, and warnings about its encoding.

    A byte-order mark beats the user's `encoding`, which beats what the file has `declared`.
    """
    known = marked_encoding(stream.read(4)) or encoding
    if not (chosen := known or guess_encoding(_sample(stream), declared)):
        raise EncodingError(
            "it is not text in UTF-8, UTF-16, cp1252, cp1256 or GB18030. "
            "Save it as .docx or as UTF-8 text, or name the encoding with --encoding."
        )
    warnings = []
    if not known and chosen not in ("utf-8", declared):
        warnings = [f"The encoding was guessed to be {chosen}. If that is wrong, give --encoding."]
    if (line := _first_bad_line(stream, chosen)) and chosen == encoding:
        raise EncodingError(f"line {line} is not {chosen}. Name another --encoding, or give none.")
    if line:
        warnings.append(f"Bad bytes, first on line {line}, were read as \ufffd. Save it as UTF-8.")
    stream.seek(0)
    return io.TextIOWrapper(stream, chosen, errors="replace", newline=""), warnings


def _sample(stream: IO[bytes]) -> bytes:
    """An export may be too large for memory, and start with megabytes of plain ASCII."""
    stream.seek(0)
    if b"\0" in (head := stream.read(_SAMPLE)):
        return head
    stream.seek(0)
    sample = b""
    while len(sample) < _SAMPLE and (line := stream.readline()):
        sample += b"" if line.isascii() else line
    # To the library, one damaged byte rules UTF-8 out, however many letters show it.
    sound = sample.decode("utf-8", "ignore")
    damaged, letters = len(sample) - len(sound.encode()), len(sound) - sum(map(str.isascii, sound))
    return sound.encode() if 3 * damaged <= letters else sample


def _first_bad_line(stream: IO[bytes], encoding: str) -> int | None:
    stream.seek(0)
    line = 1
    try:
        for text in codecs.iterdecode(iter(partial(stream.read, 1 << 20), b""), encoding):
            line += text.count("\n")
    except UnicodeError as error:
        return line + getattr(error, "object", b"").count(b"\n", 0, getattr(error, "start", 0))
    return None
