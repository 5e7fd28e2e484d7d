"""Sizes past which an input is refused before it is read. docs/inputs.md states them."""

from collections.abc import Sequence
from typing import IO
from zipfile import ZipFile, ZipInfo

from .texts import DocumentError

MEGABYTE = 1_000_000
TEXT_FILE = 50 * MEGABYTE
# Pictures make these large.
DOCUMENT_FILE = 500 * MEGABYTE
# These are read a row or a member at a time.
COLLECTION_FILE = 2000 * MEGABYTE

UNPACKED_ARCHIVE = 2000 * MEGABYTE
UNPACKED_WORKBOOK = 500 * MEGABYTE
UNPACKED_WORD_TEXT = 100 * MEGABYTE
# Prose packs to a third of its size, and a table that repeats itself to a hundredth.
PACKING_RATIO = 500
# A sheet is held in memory from its first cell to its last, the empty ones too.
SHEET_CELLS = 50_000_000
ARCHIVE_DEPTH = 3
PDF_PAGES = 10_000


def check_size(size: int, limit: int, what: str = "it") -> None:
    if size > limit:
        raise DocumentError(
            f"{what} is too large: {size / MEGABYTE:,.0f} MB, and the limit is "
            f"{limit / MEGABYTE:,.0f} MB. Split it into smaller files."
        )


def check_unpacked(members: Sequence[ZipInfo], limit: int) -> None:
    """`zipfile` never yields more than a member declares."""
    limit = unpacked_limit(sum(member.compress_size for member in members), limit)
    check_size(sum(member.file_size for member in members), limit, "unpacked, it")


def open_package(stream: IO[bytes], limit: int) -> ZipFile:
    """The zip container of a document or a workbook. Its pictures are never unpacked."""
    package = ZipFile(stream)
    check_unpacked([part for part in package.infolist() if part.filename.endswith(".xml")], limit)
    return package


def unpacked_limit(packed: int, limit: int) -> int:
    return min(limit, max(TEXT_FILE, PACKING_RATIO * packed))
