"""How this package's results are known when they turn up in a folder of inputs."""

import re
from contextlib import suppress
from typing import IO
from zipfile import BadZipFile, ZipFile

from ..corpora.csv_labels import COLUMNS
from ..files.delimited import column_key

REPORT_SIGNATURE = '<meta name="generator" content="spacy_discourse">'
ESSAY_COLUMNS = ("id", "lang", "words", "sentences", "paragraphs", "thesis_sentence")
# JSON records are judged one by one, since a person may have corrected some.
RECORD_FIELDS = frozenset(["id", "lang", "text", "warnings", "spans"])
EARLIER_RESULT = "it is an earlier result. Name it on the command line to read it."

_HEAD = 1 << 14
# A spreadsheet may have saved these again, with other separators or quotes.
_HEADERS = tuple(column_key(" ".join(columns)) for columns in (COLUMNS, ESSAY_COLUMNS))
_LISTING = re.compile(r"# doc = .*\r?\n(?:\[|\r?\n)|== .* \([\w ]+\)\r?\n\r?\n")
_SEGMENT_MARK = re.compile(r"[\t|]Seg=B-seg")
_HAND_BACK = re.compile(rb":description[^>]*>spacy_discourse<")


def is_report(head: bytes) -> bool:
    return REPORT_SIGNATURE.encode() in head


def is_earlier_result(stream: IO[bytes], ending: str) -> bool:
    stream.seek(0)
    if ending == ".docx":
        with suppress(BadZipFile, KeyError), ZipFile(stream).open("docProps/core.xml") as core:
            return bool(_HAND_BACK.search(core.read(_HEAD)))
        return False
    head = stream.read(_HEAD)
    start = head.decode("utf-8-sig", "replace")
    if ending in (".tok", ".conllu"):
        return bool(_SEGMENT_MARK.search(start))
    is_table = column_key(start[:200]).startswith(_HEADERS)
    return is_table or is_report(head) or bool(_LISTING.match(start))
