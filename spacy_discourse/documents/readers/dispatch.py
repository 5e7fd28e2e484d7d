"""Reading one file, and the files inside an archive. A bad one never stops the rest."""

import gzip
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from zipfile import ZipFile, ZipInfo, is_zipfile

from ...files.decoding import EncodingError, guess_encoding
from .. import limits
from ..signatures import EARLIER_RESULT, is_earlier_result
from ..texts import DocumentError, Item, Origin, ReadOptions, Text
from .kinds import ENDINGS, KINDS, LITTER, NO_DOCUMENTS, find_ending, pass_over

_IN_MEMORY = 16 * limits.MEGABYTE
_UTF8_FLAG = 0x800

_Opener = Callable[[], AbstractContextManager[Any]]


def natural_order(name: str) -> str:
    """A sort key by which essay2 comes before essay10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(30), name.casefold())


class FileReader:
    """Reads one input. Archives inside it share one allowance of unpacked bytes."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._allowance = limits.UNPACKED_ARCHIVE

    def read(self, opener: _Opener, origin: Origin, limit: int, depth: int = 0) -> Iterator[Item]:
        """`limit` is the most that is copied from a pipe or out of an archive."""
        try:
            with opener() as stream, SpooledTemporaryFile(_IN_MEMORY) as copy:
                if depth or not stream.seekable():
                    while block := stream.read(limits.MEGABYTE):
                        limits.check_size(copy.tell() + copy.write(block), limit)
                    self._allowance -= copy.tell() if depth else 0
                    stream = copy
                yield from self._read_stream(stream, origin, depth)
        # Parsers of other people's files fail in more ways than they document.
        except Exception as error:
            yield origin.fail(explain(error))

    def _read_stream(self, stream: IO[bytes], origin: Origin, depth: int) -> Iterator[Item]:
        given = self._options.input_format if origin.named and not depth else None
        ending, size = given or find_ending(stream, origin.name), stream.seek(0, 2)
        is_result = not origin.named and is_earlier_result(stream, ending)
        stream.seek(0)
        if is_result or ending not in ENDINGS:
            yield pass_over(origin) or origin.skip(EARLIER_RESULT)
        elif ending in (".docx", ".docm", ".odt") and not is_zipfile(stream):
            # Word keeps a file that has a password in the container of its old format.
            cause = "corrupt, locked with a password or in an old format" if size else "empty"
            yield origin.fail(f"it is {cause}. Save it again as .docx, or ask for a new copy.")
        elif ending in KINDS:
            limits.check_size(size, KINDS[ending][1])
            for item in KINDS[ending][0](stream, origin, self._options):
                yield with_progress(item, 1 if stream.closed else stream.tell() / max(size, 1), 0)
        elif depth >= limits.ARCHIVE_DEPTH:
            yield origin.fail("it lies too deep in other archives. Unpack them.")
        elif ending == ".zip":
            yield from self._read_zip(ZipFile(stream), origin, depth + 1)
        else:
            inner = origin._replace(name=re.sub(r"(?i)\.gz$", "", origin.name))
            limit = limits.unpacked_limit(size, self._allowance)
            yield from self.read(partial(gzip.open, stream), inner, limit, depth + 1)

    def _read_zip(self, archive: ZipFile, origin: Origin, depth: int) -> Iterator[Item]:
        named = [(_member_name(member), member) for member in archive.infolist()]
        members = [
            (origin.inside(name), member)
            for name, member in sorted(named, key=lambda pair: natural_order(pair[0]))
            if not name.endswith("/") and not any(map(LITTER.fullmatch, name.split("/")))
        ]
        wanted = [member for inner, member in members if pass_over(inner) is None]
        limits.check_unpacked(wanted, self._allowance)
        for index, (inner, member) in enumerate(members):
            items = self.read(partial(archive.open, member), inner, self._allowance, depth)
            for item in [passed] if (passed := pass_over(inner)) else items:
                yield with_progress(item, index / len(members), 1 / len(members))
        if not wanted:
            yield origin.fail(NO_DOCUMENTS)


def with_progress(item: Item, before: float, share: float) -> Item:
    if isinstance(item, Text):
        item.progress = before + share * item.progress
    return item


def explain(error: Exception) -> str:
    """Without the error's own words, which may hold the user's paths."""
    if isinstance(error, DocumentError | EncodingError):
        return str(error)
    if type(error) in (RuntimeError, NotImplementedError):
        return "it is locked with a password, or packed by a rare method. Unpack the archive first."
    if isinstance(error, PermissionError):
        return "it may not be read. Close it in other programs, and check its permissions."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}. Check the path and the disk."
    return f"it is corrupt or incomplete ({type(error).__name__}). Ask for a new copy."


def _member_name(member: ZipInfo) -> str:
    """Older zip programs write names in the system's encoding and do not say which."""
    name = member.filename
    # Newer Pythons may already have found the name in another field.
    with suppress(UnicodeEncodeError):
        raw = b"" if member.flag_bits & _UTF8_FLAG or name.isascii() else name.encode("cp437")
        if raw and (guess := guess_encoding(raw)) in ("utf-8", "gb18030", "cp1256"):
            name = raw.decode(guess)
    return name.replace("\\", "/").removeprefix("./")
