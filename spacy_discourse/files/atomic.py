"""Writing a file so that it appears only when it is whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def open_atomically(path: Path) -> Iterator[IO[bytes]]:
    """If the block raises, a file at `path` stays as it was, and no new one is left."""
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
