"""Where output goes: a file that appears only when it is whole, or standard output."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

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
    # A device or a pipe must not be replaced by a file.
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}.part")
    try:
        with unfinished.open("xb") as file:
            # Students' work that was kept private stays so.
            with suppress(OSError):
                shutil.copymode(path, unfinished)
            yield file
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        unfinished.unlink(missing_ok=True)
        raise
    try:
        unfinished.replace(path)
    except OSError as error:
        # On Windows a file that is open in Excel cannot be replaced, and the work is done.
        raise OSError(error.errno, f"{error.strerror}; the result is in {unfinished}") from None
