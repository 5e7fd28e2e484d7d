"""Which reader a file is for, and which files are not for any."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from .. import limits
from ..texts import Item, Origin, ReadOptions
from .json_records import read_records
from .markup import opens_as_html, read_html, read_markdown, read_plain
from .pdf import read_pdf
from .spreadsheets import read_delimited, read_workbook
from .word import read_word


class Kind(NamedTuple):
    read: Callable[[IO[bytes], Origin, ReadOptions], Iterator[Item]]
    limit: int


KINDS = {
    **dict.fromkeys([".txt", ".text"], Kind(read_plain, limits.TEXT_FILE)),
    **dict.fromkeys([".md", ".markdown"], Kind(read_markdown, limits.TEXT_FILE)),
    **dict.fromkeys([".html", ".htm", ".xhtml"], Kind(read_html, limits.TEXT_FILE)),
    **dict.fromkeys([".docx", ".docm"], Kind(read_word, limits.DOCUMENT_FILE)),
    ".pdf": Kind(read_pdf, limits.DOCUMENT_FILE),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], Kind(read_records, limits.COLLECTION_FILE)),
    **dict.fromkeys([".csv", ".tsv"], Kind(read_delimited, limits.COLLECTION_FILE)),
    **dict.fromkeys([".xlsx", ".xlsm"], Kind(read_workbook, limits.DOCUMENT_FILE)),
}
ENDINGS = (*KINDS, ".zip", ".gz")

# These hold somebody's work, so leaving one out is a failure even in a folder.
UNSUPPORTED = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages", ".wps"], "Save it as .docx."),
    **dict.fromkeys([".xls", ".ods", ".numbers"], "Save it as .xlsx or .csv."),
    ".gdoc": "It is only a link: download the document as .docx.",
    ".gsheet": "It is only a link: download the sheet as .xlsx.",
    **dict.fromkeys([".rar", ".7z", ".tar", ".tgz"], "Unpack it, or make a .zip."),
}
PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".tif", ".tiff", ".webp", ".gif", ".bmp")

_LITTER = re.compile(r"\..*|~\$.*|~.*\.tmp|__MACOSX|thumbs\.db|desktop\.ini|icon\r", re.I | re.S)
_RECORD = re.compile(r'\s*\[?\s*\{\s*"')


def ending_of(name: str) -> str:
    return PurePosixPath(name.strip()).suffix.lower()


def is_litter(name: str) -> bool:
    """Whether a system or an editor left this file or folder: lock files, hidden files."""
    return bool(_LITTER.fullmatch(name))


def guess_ending(stream: IO[bytes]) -> str:
    """For standard input and files with no ending. A table looks too much like text to tell."""
    head = stream.read(4096)
    for magic, ending in ((b"%PDF-", ".pdf"), (b"\x1f\x8b", ".gz")):
        if head.startswith(magic):
            return ending
    if head.startswith(b"PK\x03\x04"):
        try:
            folders = {name.partition("/")[0] for name in ZipFile(stream).namelist()}
        except BadZipFile:
            return ".zip"
        if "[Content_Types].xml" not in folders:
            return ".zip"
        return ".xlsx" if "xl" in folders else ".docx"
    start = head.decode("utf-8-sig", "replace")
    return ".jsonl" if _RECORD.match(start) else ".html" if opens_as_html(start) else ".txt"
