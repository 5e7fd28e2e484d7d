"""Telling a person how a run is going, on standard error."""

import sys
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from .results import Result
from .texts import Failure, Item, Skipped, Text, encodable
from .writers.screen import printable

# An export of 10,000 rows would otherwise say the same thing 10,000 times.
_REPEATS = 3
_BAR = "{percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]"


class Progress:
    def __init__(self, *, shows_bar: bool) -> None:
        self.done = 0
        self.failed = 0
        self._said: Counter[str] = Counter()
        self._bar = tqdm(
            total=1, bar_format=_BAR, file=sys.stderr, leave=False, disable=not shows_bar
        )

    def __call__(self, item: Item, outcome: Result | Failure | Skipped) -> None:
        if isinstance(outcome, Failure):
            self.failed += 1
            self._say(f"Error: {outcome.place}: {outcome.problem}")
        elif isinstance(outcome, Skipped):
            self._say_at_first("Skipped", outcome.place, f"{outcome.reason}.")
        else:
            self.done += 1
            for warning in outcome.warnings:
                self._say_at_first("Warning", item.place, warning)
        if isinstance(item, Text):
            self._bar.set_description_str(_count(self.done, "text"), refresh=False)
            self._bar.update(max(min(item.progress, 1) - self._bar.n, 0))

    def close(self) -> None:
        self._bar.close()

    def sum_up(self, output: Path | None) -> None:
        for message, count in self._said.items():
            if count > _REPEATS:
                self._say(message.replace("{}", f"{count - _REPEATS:,} more", 1))
        failures = f" {_count(self.failed, 'input')} could not be done." if self.failed else ""
        if not self.done:
            self._say(f"Nothing was written.{failures}")
        elif output or failures:
            where = f"Wrote {_count(self.done, 'text')} to {output}." if output else ""
            self._say(where + failures)

    def _say_at_first(self, kind: str, place: str, message: str) -> None:
        key = f"{kind}: {{}}: {message}"
        self._said[key] += 1
        if self._said[key] <= _REPEATS:
            self._say(f"{kind}: {place}: {message}")

    def _say(self, message: str) -> None:
        tqdm.write(printable(encodable(message)), file=sys.stderr)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
