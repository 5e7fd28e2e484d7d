"""Reading one file, and the files inside an archive. A bad one never stops the rest."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from ...files.decoding import EncodingError, guess_code_page
from .. import limits
from ..signatures import is_earlier_result
from ..texts import DocumentError, Failure, Item, Origin, ReadOptions, Skipped, Text
from .kinds import ENDINGS, KINDS, PICTURES, UNSUPPORTED, ending_of, guess_ending, is_litter

_BLOCK = 1 << 20
_IN_MEMORY = 16 * limits.MEGABYTE
_LOCKED_FLAG, _UTF8_FLAG = 0x1, 0x800
_BROKEN_ARCHIVE = (BadZipFile, gzip.BadGzipFile, zlib.error, EOFError)


def natural_order(name: str) -> list[str | tuple[int, str]]:
    """A sort key by which essay2 comes before essay10."""
    parts = re.split("([0-9]+)", name.casefold())
    return [
        (len(part.lstrip("0")), part.lstrip("0")) if index % 2 else part
        for index, part in enumerate(parts)
    ]


def pass_over(origin: Origin) -> Failure | Skipped | None:
    """Why a file that was found, and not named by the user, is not opened. None if it is."""
    ending = ending_of(origin.name)
    if ending in UNSUPPORTED:
        return Failure(origin.place, _unsupported(ending))
    if ending in PICTURES:
        return Skipped(origin.place, "a picture; run OCR on it if it shows a text")
    return None if ending in ENDINGS else Skipped(origin.place, "not a kind of file that is read")


@contextmanager
def seekable_copy(source: IO[bytes] | gzip.GzipFile, limit: int) -> Iterator[IO[bytes]]:
    with SpooledTemporaryFile(_IN_MEMORY) as copy:
        while block := source.read(_BLOCK):
            copy.write(block)
            limits.check_size(copy.tell(), limit)
        copy.seek(0)
        yield copy


class FileReader:
    """Reads one input. Archives inside it share one allowance of unpacked bytes."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._allowance = limits.UNPACKED_ARCHIVE

    def read(
        self, stream: IO[bytes], origin: Origin, *, named: bool, depth: int = 0
    ) -> Iterator[Item]:
        """The items of a seekable stream, which the user `named`, or else was found."""
        try:
            size = stream.seek(0, 2)
            stream.seek(0)
            if not named and is_earlier_result(stream.read(1024)):
                yield Skipped(origin.place, "an earlier result")
                return
            stream.seek(0)
            ending = (named and self._options.input_format) or ending_of(origin.name)
            ending = ending or guess_ending(stream)
            stream.seek(0)
            if ending in KINDS:
                limits.check_size(size, KINDS[ending].limit)
                for item in KINDS[ending].read(stream, origin, self._options):
                    if isinstance(item, Text):
                        item.progress = 1.0 if stream.closed else stream.tell() / max(size, 1)
                    yield item
            elif ending not in ENDINGS:
                yield Failure(origin.place, _unsupported(ending))
            elif depth >= limits.ARCHIVE_DEPTH:
                yield Failure(origin.place, "it lies too deep in other archives. Unpack them.")
            elif ending == ".zip":
                yield from self._read_zip(stream, origin, depth + 1)
            else:
                yield from self._read_gzip(stream, size, origin, depth + 1)
        # Parsers of other people's files fail in more ways than they document.
        except Exception as error:
            yield Failure(origin.place, explain(error))

    def _read_gzip(
        self, stream: IO[bytes], size: int, origin: Origin, depth: int
    ) -> Iterator[Item]:
        inner = origin._replace(name=re.sub(r"(?i)\.gz$", "", origin.name))
        limit = limits.unpacked_limit(size, self._allowance)
        with gzip.open(stream) as packed, seekable_copy(packed, limit) as copy:
            self._allowance -= copy.seek(0, 2)
            yield from self.read(copy, inner, named=False, depth=depth)

    def _read_zip(self, stream: IO[bytes], origin: Origin, depth: int) -> Iterator[Item]:
        with ZipFile(stream) as archive:
            named = [(_member_name(member), member) for member in archive.infolist()]
            members = [
                (origin.inside(name), member)
                for name, member in sorted(named, key=lambda pair: natural_order(pair[0]))
                if not name.endswith("/") and not any(map(_is_litter_part, name.split("/")))
            ]
            wanted = [member for inner, member in members if pass_over(inner) is None]
            self._allowance -= limits.check_unpacked(wanted, self._allowance)
            for index, (inner, member) in enumerate(members):
                passed = pass_over(inner)
                for item in (
                    [passed] if passed else self._read_member(archive, member, inner, depth)
                ):
                    if isinstance(item, Text):
                        item.progress = (index + item.progress) / len(members)
                    yield item
            if not wanted:
                yield Failure(origin.place, f"it holds no documents. {WHAT_IS_READ}")

    def _read_member(
        self, archive: ZipFile, member: ZipInfo, origin: Origin, depth: int
    ) -> Iterator[Item]:
        try:
            if member.flag_bits & _LOCKED_FLAG:
                raise DocumentError("it is locked with a password. Unpack the archive first.")
            if kind := KINDS.get(ending_of(origin.name)):
                limits.check_size(member.file_size, kind.limit)
            with archive.open(member) as packed, seekable_copy(packed, member.file_size) as copy:
                yield from self.read(copy, origin, named=False, depth=depth)
        except NotImplementedError:
            yield Failure(origin.place, "it is packed by a rare method. Unpack the archive first.")
        except Exception as error:
            yield Failure(origin.place, explain(error))


WHAT_IS_READ = "These are read: .txt .md .docx .html .pdf .jsonl .csv .tsv .xlsx .zip .gz."


def explain(error: Exception) -> str:
    if isinstance(error, DocumentError | EncodingError):
        return str(error)
    if isinstance(error, _BROKEN_ARCHIVE):
        return "it is corrupt or incomplete. Download it or ask for it again."
    if isinstance(error, PermissionError):
        return "it may not be read. Close it in other programs, and check its permissions."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}. Check the path and the disk."
    return (
        f"it seems to be corrupt ({type(error).__name__}: {str(error)[:200]}). "
        "Open it and save it again, or ask for a new copy."
    )


def _unsupported(ending: str) -> str:
    if ending in PICTURES:
        return "it is a picture. Run OCR on it, or ask for typed text."
    remedy = UNSUPPORTED.get(ending, f"{WHAT_IS_READ} If it is one, give --input-format.")
    return f"{ending} files are not read. {remedy}"


def _is_litter_part(part: str) -> bool:
    return part not in (".", "..") and is_litter(part)


def _member_name(member: ZipInfo) -> str:
    """Older zip programs write names in the system's encoding and do not say which."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG and not name.isascii():
        try:
            raw = name.encode("cp437")
            name = raw.decode("utf-8")
        except UnicodeDecodeError:
            guess = guess_code_page(raw)
            name = raw.decode(guess, "replace") if guess in ("gb18030", "cp1256") else name
        except UnicodeEncodeError:
            # Newer Pythons have already found the name in another field.
            pass
    return name.replace("\\", "/").removeprefix("./")
