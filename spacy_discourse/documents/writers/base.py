"""What every writer does."""

from pathlib import Path
from typing import IO

from ..results import Result
from ..texts import DocumentError, Failure, Skipped


class Writer:
    """Takes results in order. `write` raises DocumentError for one that the format cannot hold."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    @staticmethod
    def require_libraries() -> None:
        """Raise UsageError if an extra is missing."""

    def write(self, result: Result) -> None:
        raise NotImplementedError

    def note(self, outcome: Failure | Skipped) -> None:
        """Hear of an input that was not done, or was passed over."""

    def finish(self) -> None:
        """Write what had to wait for the last result."""


class OneTextWriter(Writer):
    """For a format whose file holds one text."""

    ending: str
    _is_full = False

    @staticmethod
    def content(result: Result) -> bytes:
        raise NotImplementedError

    @staticmethod
    def may_replace(path: Path, content: bytes) -> bool:
        """Whether a file that is in the way holds nothing that would be missed."""
        return path.read_bytes() == content

    def write(self, result: Result) -> None:
        if self._is_full:
            raise DocumentError(f"a {self.ending} file holds one text. Give -o a folder or a .zip.")
        self.file.write(self.content(result))
        self._is_full = True
