"""Where output goes: a file that appears only when it is whole, several, or standard output."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ...files.atomic import open_atomically
from ..readers.inputs import InputFile
from ..signatures import is_report
from ..texts import UsageError
from .base import OneTextWriter, Writer
from .file_sets import FileSetWriter
from .hand_back import is_untouched
from .outputs import BINARY, WRITERS


class Destination:
    """Raises UsageError for a path that the format cannot go to, or that is an input."""

    def __init__(self, path: Path | None, name: str, inputs: Sequence[InputFile]) -> None:
        # It becomes a folder's if one file was named and several are written.
        self.path = path
        self._kind = WRITERS[name]
        self._inputs = inputs
        self._kind.require_libraries()
        if path is None:
            if name in BINARY:
                raise UsageError(f"This format is not text. Give -o a file that ends in .{name}.")
            return
        if (path.is_dir() or _is_zip(path)) and not issubclass(self._kind, OneTextWriter):
            raise UsageError(
                f"--format {name} is one file, and only docx and rs3 go into a folder or a .zip. "
                "Give -o a file's name."
            )
        read = [entry for entry in inputs if is_same_file(entry, path)] if path.is_file() else []
        if read and (any(entry.named for entry in read) or not _is_made_anew(path)):
            raise UsageError(
                f"The output {path} is also an input, and would be overwritten. "
                "Give -o another path, outside any folder that is read."
            )

    @contextmanager
    def open(self) -> Iterator[Writer]:
        """If the block raises, what was at the path stays as it was, and nothing new is left."""
        path, kind = self.path, self._kind
        if path is None or not issubclass(kind, OneTextWriter):
            with open_destination(path) as file:
                yield kind(file)
            return
        with TemporaryFile() as spool, FileSetWriter(spool, kind) as files:
            yield files
            names_a_file = path.is_file() or path.suffix.lower() == kind.ending
            if _is_zip(path) and not path.is_dir():
                files.save_archive(path)
            elif path.is_dir() or not names_a_file:
                files.save_folder(path, self._is_named)
            elif len(files) == 1:
                files.save_file(path)
            else:
                self.path = self._folder_beside(path, kind.ending)
                files.save_folder(self.path, self._is_named)

    def _is_named(self, path: Path) -> bool:
        return any(entry.named and is_same_file(entry, path) for entry in self._inputs)

    def _folder_beside(self, file: Path, ending: str) -> Path:
        """`class.docx` gives `class`, unless the texts came from there."""
        folder = file.with_suffix("")
        paths = (entry.path for entry in self._inputs if entry.path)
        inside = (path for path in paths if path.resolve().is_relative_to(folder.resolve()))
        if folder.is_file() or not all(map(is_untouched, inside)):
            return folder.with_name(f"{folder.name}-{ending[1:]}")
        return folder


def is_same_file(entry: InputFile, path: Path) -> bool:
    """Links and other spellings of a path are seen through."""
    try:
        source = entry.path.stat() if entry.path else os.fstat(sys.stdin.fileno())
        return os.path.samestat(source, path.stat())
    except (OSError, ValueError):
        return False


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _is_made_anew(path: Path) -> bool:
    """Whether it is an earlier result that holds nobody's own work."""
    with path.open("rb") as file:
        return is_report(file.read(1024)) or is_untouched(path)


@contextmanager
def open_destination(path: Path | None) -> Iterator[IO[bytes]]:
    """If the block raises, a file at `path` stays as it was, and no new one is left."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with open_atomically(path) as file:
        yield file
