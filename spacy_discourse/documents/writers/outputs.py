"""The output formats, and which one a call asks for."""

from pathlib import Path

from ..report.page import ReportWriter
from ..texts import UsageError
from .base import Writer
from .csv_rows import EssayTableWriter, UnitTableWriter
from .hand_back import HandBackWriter
from .records import DocBinWriter, JsonLinesWriter
from .screen import ScreenWriter
from .segments import BracketsWriter, ConlluWriter, Rs3Writer, TokWriter

WRITERS: dict[str, type[Writer]] = {
    "text": ScreenWriter,
    "jsonl": JsonLinesWriter,
    "csv": UnitTableWriter,
    "essays": EssayTableWriter,
    "html": ReportWriter,
    "docx": HandBackWriter,
    "spacy": DocBinWriter,
    "brackets": BracketsWriter,
    "tok": TokWriter,
    "conllu": ConlluWriter,
    "rs3": Rs3Writer,
}
WITH_CHUNKS = ("text", "jsonl", "csv")
WITH_EDUS_ONLY = ("brackets", "tok", "conllu", "rs3")
WITH_TOKENS = ("tok", "conllu")
BINARY = ("spacy", "docx")
_BY_ENDING = {
    ".jsonl": "jsonl",
    ".csv": "csv",
    ".html": "html",
    ".htm": "html",
    ".spacy": "spacy",
    ".txt": "brackets",
    ".tok": "tok",
    ".conllu": "conllu",
    ".rs3": "rs3",
    ".docx": "docx",
}


def choose_format(output: Path | None, wanted: str | None) -> str:
    if wanted is not None:
        if wanted.lower() not in WRITERS:
            raise UsageError(f"There is no --format {wanted}. Use one of: {', '.join(WRITERS)}.")
        return wanted.lower()
    if output is None:
        return "text"
    if output.suffix.lower() not in _BY_ENDING:
        raise UsageError(
            f"The ending of {output} names no format. Use one of {' '.join(_BY_ENDING)} "
            "(Excel opens .csv), or give --format. A folder or a .zip takes docx or rs3."
        )
    return _BY_ENDING[output.suffix.lower()]
