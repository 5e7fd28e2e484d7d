"""Opening the zip container of a Word or Excel file, and saying why one does not open."""

from typing import IO
from zipfile import BadZipFile, ZipFile

from ..texts import DocumentError

# Office wraps files that have a password in the container of its formats before 2007.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"


def open_package(stream: IO[bytes], program: str, ending: str) -> ZipFile:
    head = stream.read(4)
    if head == _OLD_CONTAINER:
        raise DocumentError(
            f"it is locked with a password, or in an old {program} format. "
            f"Open it in {program} and save it as {ending} without a password."
        )
    if not head:
        raise DocumentError("the file is empty (0 bytes). Download it or ask for it again.")
    try:
        return ZipFile(stream)
    except BadZipFile:
        raise damaged(program, ending) from None


def damaged(program: str, ending: str) -> DocumentError:
    return DocumentError(
        f"it is corrupt, or not really a {ending} file. "
        f"Open it in {program} and save it again as {ending}, or ask for a new copy."
    )
