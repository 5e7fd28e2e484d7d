"""From the paths that a user names to their texts, in order."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..texts import Failure, Item, Origin, ReadOptions, Skipped, UsageError
from .dispatch import FileReader, explain, natural_order, with_progress
from .kinds import LITTER, NO_DOCUMENTS, pass_over

STANDARD_INPUT = "-"


class InputFile(NamedTuple):
    # None for standard input.
    path: Path | None
    origin: Origin

    @property
    def named(self) -> bool:
        return self.origin.named


Input = InputFile | Failure | Skipped


def find_inputs(arguments: Sequence[str]) -> list[Input]:
    """Every file to read, listed before anything is written."""
    if list(arguments).count(STANDARD_INPUT) > 1:
        raise UsageError("Standard input can be read only once. Give one -.")
    found: list[Input] = []
    for argument, name in zip(arguments, _short_names(arguments), strict=True):
        path, origin = Path(argument), Origin(name, argument, named=True)
        if argument == STANDARD_INPUT:
            found.append(InputFile(None, Origin("stdin", "standard input", named=True)))
        elif not argument or not os.path.lexists(path):
            raise UsageError(f"There is no file or folder {argument!r}. Check the path.")
        elif os.path.isdir(path):
            inside = list(_walk(origin, f"{name}/" if len(arguments) > 1 else "", set()))
            if all(isinstance(entry, Skipped) for entry in inside):
                inside.append(origin.fail(NO_DOCUMENTS))
            found += inside
        elif LITTER.fullmatch(path.name):
            # A shell's *.docx names these too.
            found.append(origin.skip("it is a lock or system file."))
        else:
            found.append(InputFile(path, origin))
    return found


def read_inputs(inputs: Sequence[Input], options: ReadOptions) -> Iterator[Item]:
    sizes = list(map(_size, inputs))
    done, total = 0, sum(sizes)
    for entry, size in zip(inputs, sizes, strict=True):
        if isinstance(entry, InputFile):
            path = entry.path
            opener = partial(open, path, "rb") if path else partial(nullcontext, sys.stdin.buffer)
            for item in FileReader(options).read(opener, entry.origin, limits.COLLECTION_FILE):
                yield with_progress(item, done / total, size / total)
        else:
            yield entry
        done += size


def _short_names(arguments: Sequence[str]) -> Iterator[str]:
    """Only as much of each path as tells it from the others, since ids are shown to students."""
    paths = [Path(os.path.abspath(argument)).parts for argument in arguments]
    tails = Counter(parts[start:] for parts in set(paths) for start in range(len(parts)))
    for parts in paths:
        yield "/".join(parts[max(i for i in range(len(parts)) if tails[parts[i:]] == 1) :])


def _walk(source: Origin, prefix: str, ancestors: set[Path]) -> Iterator[Input]:
    folder = Path(source.place)
    # A link may lead back to a folder that holds it.
    if (real := folder.resolve()) in ancestors:
        return
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (natural_order(path.name), path.name))
    except OSError as error:
        yield source.fail(explain(error))
        return
    for path in paths:
        origin = Origin(prefix + path.name, str(path))
        if LITTER.fullmatch(path.name):
            continue
        if path.name.startswith("."):
            yield origin.skip("it is hidden. Take the dot off its name if it holds texts.")
        # Pages and Numbers save a document as a folder.
        elif os.path.isdir(path) and path.suffix.lower() not in (".pages", ".numbers"):
            yield from _walk(origin, f"{origin.name}/", {*ancestors, real})
        elif passed := pass_over(origin):
            yield passed
        elif os.path.exists(path) and not os.path.isfile(path):
            yield origin.skip("it is not an ordinary file.")
        else:
            yield InputFile(path, origin)


def _size(entry: Input) -> int:
    path = entry.path if isinstance(entry, InputFile) else None
    return max(os.path.getsize(path), 1) if path and os.path.isfile(path) else 1
