"""From the paths that a user names to their texts, in order."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..texts import Failure, Item, Origin, ReadOptions, Skipped, Text, UsageError
from .dispatch import WHAT_IS_READ, FileReader, explain, natural_order, pass_over, seekable_copy
from .kinds import is_litter

STANDARD_INPUT = "-"


class InputFile(NamedTuple):
    # None for standard input.
    path: Path | None
    origin: Origin
    # Whether the user named it, as against a folder that holds it.
    named: bool


Input = InputFile | Failure | Skipped


def find_inputs(arguments: Sequence[str]) -> list[Input]:
    """Every file to read, listed before anything is written."""
    if list(arguments).count(STANDARD_INPUT) > 1:
        raise UsageError("Standard input can be read only once. Give one -.")
    names = Counter(Path(argument).name for argument in arguments)
    found: list[Input] = []
    for argument in arguments:
        path = Path(argument)
        # Ids are as short as they can be while telling the inputs apart.
        name = path.name if names[path.name] == 1 and path.name else path.as_posix()
        if argument == STANDARD_INPUT:
            found.append(InputFile(None, Origin("stdin", "standard input"), named=True))
        elif not argument or not os.path.lexists(path):
            raise UsageError(f"There is no file or folder {argument!r}. Check the path.")
        elif os.path.isdir(path):
            inside = list(_walk(path, f"{name}/" if len(arguments) > 1 else "", set()))
            if all(isinstance(entry, Skipped) for entry in inside):
                inside.append(Failure(argument, f"it holds no documents. {WHAT_IS_READ}"))
            found += inside
        elif path.name.startswith(("~$", "._", ".~lock")):
            # A shell's *.docx names these too.
            found.append(Skipped(argument, "a lock or system file"))
        else:
            found.append(InputFile(path, Origin(name, argument), named=True))
    return found


def read_inputs(inputs: Sequence[Input], options: ReadOptions) -> Iterator[Item]:
    sizes = list(map(_size, inputs))
    done, total = 0, sum(sizes)
    for entry, size in zip(inputs, sizes, strict=True):
        for item in _read(entry, options) if isinstance(entry, InputFile) else [entry]:
            if isinstance(item, Text):
                item.progress = (done + size * item.progress) / total
            yield item
        done += size


def _walk(folder: Path, prefix: str, ancestors: set[Path]) -> Iterator[Input]:
    # A link may lead back to a folder that holds it.
    if (real := folder.resolve()) in ancestors:
        return
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (natural_order(path.name), path.name))
    except OSError as error:
        yield Failure(str(folder), explain(error))
        return
    for path in paths:
        origin = Origin(prefix + path.name, str(path))
        if is_litter(path.name):
            continue
        # Pages and Numbers save a document as a folder.
        if os.path.isdir(path) and path.suffix.lower() not in (".pages", ".numbers"):
            yield from _walk(path, f"{origin.name}/", {*ancestors, real})
        elif passed := pass_over(origin):
            yield passed
        elif os.path.exists(path) and not os.path.isfile(path):
            yield Skipped(origin.place, "not an ordinary file")
        else:
            yield InputFile(path, origin, named=False)


def _size(entry: Input) -> int:
    path = entry.path if isinstance(entry, InputFile) else None
    return max(os.path.getsize(path), 1) if path and os.path.isfile(path) else 1


def _read(entry: InputFile, options: ReadOptions) -> Iterator[Item]:
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(entry.path.open("rb")) if entry.path else sys.stdin.buffer
            if entry.path is None or not stream.seekable():
                stream = stack.enter_context(seekable_copy(stream, limits.COLLECTION_FILE))
            yield from FileReader(options).read(stream, entry.origin, named=entry.named)
    except (OSError, ValueError) as error:
        yield Failure(entry.origin.place, explain(error))
