"""Which reader a file is for, and which files are not for any."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipFile

from ..limits import COLLECTION_FILE, DOCUMENT_FILE, TEXT_FILE
from ..texts import Failure, Item, Origin, ReadOptions, Skipped
from .json_records import read_records
from .markup import opens_as_html, read_html, read_markdown, read_plain, read_token_rows
from .pdf import read_pdf
from .spreadsheets import read_delimited, read_workbook
from .word import read_odt, read_rtf, read_word

# Each ending's reader, and the size past which it is refused.
KINDS: dict[str, tuple[Callable[[IO[bytes], Origin, ReadOptions], Iterator[Item]], int]] = {
    **dict.fromkeys([".txt", ".text"], (read_plain, TEXT_FILE)),
    **dict.fromkeys([".md", ".markdown"], (read_markdown, TEXT_FILE)),
    **dict.fromkeys([".html", ".htm", ".xhtml"], (read_html, TEXT_FILE)),
    **{end: (partial(read_token_rows, ending=end), TEXT_FILE) for end in (".tok", ".conllu")},
    **dict.fromkeys([".docx", ".docm"], (read_word, DOCUMENT_FILE)),
    ".odt": (read_odt, DOCUMENT_FILE),
    ".rtf": (read_rtf, DOCUMENT_FILE),
    ".pdf": (read_pdf, DOCUMENT_FILE),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], (read_records, COLLECTION_FILE)),
    **dict.fromkeys([".csv", ".tsv"], (read_delimited, COLLECTION_FILE)),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], (read_workbook, DOCUMENT_FILE)),
}
ENDINGS = (*KINDS, ".zip", ".gz")
_READ = "These are read: .txt .md .html .docx .odt .rtf .pdf .jsonl .csv .xlsx .ods .zip."
NO_DOCUMENTS = f"it holds no documents. {_READ}"

# These hold somebody's work, so leaving one out is a failure even in a folder.
_UNSUPPORTED = {
    **dict.fromkeys([".doc", ".pages", ".wps"], "Save it as .docx."),
    ".numbers": "Save it as .xlsx or .csv.",
    **dict.fromkeys([".gdoc", ".gsheet"], "It is only a link: download it as .docx or .xlsx."),
    **dict.fromkeys([".rar", ".7z", ".tar", ".tgz"], "Unpack it, or make a .zip."),
}
_PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".tif", ".tiff", ".webp", ".gif", ".bmp")
# What systems and editors leave, where no person sees it.
LITTER = re.compile(
    r"(?:\._|\.~lock|~\$).*|~.*\.tmp|__MACOSX|\.DS_Store|thumbs\.db|desktop\.ini|icon\r", re.I
)
_MAGIC = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf", b"\x1f\x8b": ".gz"}
_PACKAGES = {"word": ".docx", "xl": ".xlsx", "content.xml": ".odt"}
_RECORD = re.compile(r'\s*\[?\s*\{\s*"')


def pass_over(origin: Origin) -> Failure | Skipped | None:
    """Why a file is not opened, for all that its name tells. None if it is."""
    if (ending := _ending_of(origin.name)) in ENDINGS:
        return None
    remedy = f"{_READ} If it is one, give --input-format." if origin.named else ""
    reason = f"{ending} files are not read. {_UNSUPPORTED.get(ending, remedy)}".strip()
    if ending in _PICTURES:
        reason = "it is a picture. Run OCR on it if it shows a text, or ask for typed text."
    elif not ending:
        reason = "its name has no ending. Add one, such as .docx or .txt, if it holds a text."
    return origin.fail(reason) if origin.named or ending in _UNSUPPORTED else origin.skip(reason)


def find_ending(stream: IO[bytes], name: str) -> str:
    """The content decides if it is plain, or there is no ending. A table looks like text."""
    stream.seek(0)
    head = stream.read(4096)
    if ending := next((_MAGIC[m] for m in _MAGIC if head.startswith(m)), _ending_of(name)):
        return ending
    if head.startswith(b"PK\x03\x04"):
        tops = {part.partition("/")[0] for part in ZipFile(stream).namelist()}
        known = tops & _PACKAGES.keys() if tops & {"[Content_Types].xml", "mimetype"} else None
        return _PACKAGES[min(known)] if known else ".zip"
    start = head.decode("utf-8-sig", "replace")
    return ".jsonl" if _RECORD.match(start) else ".html" if opens_as_html(start) else ".txt"


def _ending_of(name: str) -> str:
    return PurePosixPath(name.strip()).suffix.lower()
