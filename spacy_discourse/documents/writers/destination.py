"""Where output goes: a file that appears only when it is whole, or standard output."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ...files.atomic import open_atomically
from ..readers.inputs import Input, InputFile
from ..signatures import is_report
from ..texts import UsageError


def check_not_input(output: Path, inputs: Sequence[Input]) -> None:
    """Links and other spellings of a path are seen through."""
    if not os.path.isfile(output):
        return
    target = output.stat()
    for entry in (entry for entry in inputs if isinstance(entry, InputFile)):
        try:
            source = entry.path.stat() if entry.path else os.fstat(sys.stdin.fileno())
        except (OSError, ValueError):
            continue
        if os.path.samestat(source, target) and (entry.named or not _holds_report(output)):
            raise UsageError(
                f"The output {output} is also an input, and would be overwritten. "
                "Give -o another path, outside any folder that is read."
            )


def _holds_report(path: Path) -> bool:
    with path.open("rb") as file:
        return is_report(file.read(1024))


@contextmanager
def open_destination(path: Path | None) -> Iterator[IO[bytes]]:
    """If the block raises, a file at `path` stays as it was, and no new one is left."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with open_atomically(path) as file:
        yield file
