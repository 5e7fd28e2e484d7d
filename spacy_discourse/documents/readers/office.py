"""Opening the zip container of a document or a workbook, and saying why one does not open."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from .. import limits
from ..texts import DocumentError

# Office keeps its formats from before 2007 in this, and files that have a password.
OLD_CONTAINER = b"\xd0\xcf\x11\xe0"


@contextmanager
def open_package(stream: IO[bytes], ending: str, limit: int) -> Iterator[ZipFile]:
    try:
        with ZipFile(stream) as package:
            parts = [part for part in package.infolist() if part.filename.endswith(".xml")]
            limits.check_unpacked(parts, limit)
            yield package
    except (BadZipFile, KeyError, ParseError):
        raise unopened(stream, ending) from None


def unopened(stream: IO[bytes], ending: str) -> DocumentError:
    stream.seek(0)
    if not (head := stream.read(4)):
        return DocumentError("the file is empty (0 bytes). Download it or ask for it again.")
    cause = "locked with a password, or too old" if head == OLD_CONTAINER else "corrupt"
    return DocumentError(
        f"it is {cause}. Open it and save it as {ending} with no password, or ask for a new copy."
    )
