"""A file for each text, kept back until the run is over."""

import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from ...files.atomic import open_atomically
from ..readers.kinds import KINDS
from ..results import Result
from .base import OneTextWriter, Writer

_ENDING = re.compile(f"(?:{'|'.join(map(re.escape, KINDS))})$", re.IGNORECASE)
# What some system forbids, and what would make a name look like another.
_UNSAFE = re.compile('[<>:"/\\\\|?*\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)", re.IGNORECASE)
_MOST_BYTES = 150


def safe_stem(name: str) -> str:
    """A file's name without its ending, which every system takes, and none hides."""
    stem = _UNSAFE.sub("_", _ENDING.sub("", unicodedata.normalize("NFC", " ".join(name.split()))))
    stem = stem.lstrip(" .~$_-").encode()[:_MOST_BYTES].decode(errors="ignore").rstrip(" .")
    return f"text {stem}".strip() if not stem or _DEVICE.match(stem) else stem


class FileSetWriter(Writer, AbstractContextManager):
    """Gathers the files in an archive. One of the `save` methods puts them in place."""

    def __init__(self, file: IO[bytes], kind: type[OneTextWriter]) -> None:
        super().__init__(file)
        self._kind = kind
        self._archive = ZipFile(file, "w", ZIP_DEFLATED)
        # Some systems do not tell capitals from small letters.
        self._uses: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._archive.infolist())

    def __exit__(self, *_: object) -> None:
        self._archive.close()

    def write(self, result: Result) -> None:
        content, stem = self._kind.content(result), safe_stem(result.id)
        name = stem
        while self._uses[name.casefold()]:
            self._uses[stem.casefold()] += 1
            name = f"{stem} ({self._uses[stem.casefold()]})"
        self._uses[name.casefold()] += 1
        self._archive.writestr(name + self._kind.ending, content)

    def save_archive(self, path: Path) -> None:
        self._archive.close()
        self.file.seek(0)
        with open_atomically(path) as file:
            shutil.copyfileobj(self.file, file)

    def save_file(self, path: Path) -> None:
        with open_atomically(path) as file:
            file.write(self._archive.read(self._archive.infolist()[0]))

    def save_folder(self, folder: Path, is_input: Callable[[Path], bool]) -> None:
        """A file that is already there and may matter stays, and the new one gets a number."""
        for member in self._archive.infolist():
            content, path = self._archive.read(member), folder / member.filename
            stem, numbers = path.stem, count(2)
            while self._is_in_the_way(path, content, is_input):
                while self._uses[(name := f"{stem} ({next(numbers)})").casefold()]:
                    pass
                path = folder / f"{name}{self._kind.ending}"
            self._uses[path.stem.casefold()] += 1
            with open_atomically(path) as file:
                file.write(content)

    def _is_in_the_way(self, path: Path, content: bytes, is_input: Callable[[Path], bool]) -> bool:
        if path.is_symlink() or not path.is_file():
            return path.is_symlink() or path.exists()
        return is_input(path) or not self._kind.may_replace(path, content)
