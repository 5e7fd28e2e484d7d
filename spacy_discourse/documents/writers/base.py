"""What every writer does."""

from typing import IO

from ..results import Result
from ..texts import Failure, Skipped


class Writer:
    """Takes results in order. `write` raises DocumentError for one that the format cannot hold."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def write(self, result: Result) -> None:
        raise NotImplementedError

    def note(self, outcome: Failure | Skipped) -> None:
        """Hear of an input that was not done, or was passed over."""

    def finish(self) -> None:
        """Write what had to wait for the last result."""
