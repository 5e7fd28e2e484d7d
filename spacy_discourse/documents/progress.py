"""Telling a person how a run is going, on standard error."""

import sys
from collections import Counter
from pathlib import Path
from time import monotonic

from tqdm import tqdm

from .results import Result
from .texts import Failure, Item, Skipped, Text, encodable
from .writers.screen import printable

# An export of 10,000 rows would otherwise say the same thing 10,000 times.
_REPEATS = 3
_BAR = "{percentage:3.0f}%|{bar}| {desc}"
_SECONDS_BETWEEN_LINES = 30


class Progress:
    """A run that `is_slow` and has no bar, as in a log, gets a line now and then."""

    def __init__(self, *, shows_bar: bool, is_slow: bool = False) -> None:
        self.done = 0
        self.failed = 0
        self._said: Counter[str] = Counter()
        self._is_slow, self._shows_bar = is_slow, shows_bar
        self._bar = tqdm(
            total=1,
            bar_format=_BAR,
            file=sys.stderr,
            leave=False,
            miniters=0,
            disable=not shows_bar,
        )
        self._share = 0.0
        self._next_line = 0.0
        self.restart_clock()

    def restart_clock(self) -> None:
        """Estimate from what happens after now."""
        self._since = monotonic(), self._share

    def __call__(self, item: Item, outcome: Result | Failure | Skipped) -> None:
        if isinstance(outcome, Failure):
            self.failed += 1
            self._say(f"Error: {outcome.place}: {outcome.problem}")
        elif isinstance(outcome, Skipped):
            self._say_at_first("Skipped", outcome.place, outcome.reason.rstrip(".") + ".")
        else:
            self.done += 1
            for warning in outcome.warnings:
                self._say_at_first("Warning", item.place, warning)
        if isinstance(item, Text):
            self._advance(min(item.progress, 1))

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
            place = f"the folder {output}" if output and output.is_dir() else output
            where = f"Wrote {_count(self.done, 'text')} to {place}." if output else ""
            self._say(where + failures)

    def _advance(self, share: float) -> None:
        if share <= self._share:
            return
        now, (started, before) = monotonic(), self._since
        left = tqdm.format_interval((now - started) * (1 - share) / (share - before) + 0.5)
        self._bar.set_description_str(f"about {left} left", refresh=False)
        self._bar.update(share - self._share)
        self._share = share
        if self._is_slow and not self._shows_bar and now >= self._next_line and share < 1:
            self._say(f"{share:.0%} done, about {left} left.")
            self._next_line = now + _SECONDS_BETWEEN_LINES

    def _say_at_first(self, kind: str, place: str, message: str) -> None:
        key = f"{kind}: {{}}: {message}"
        self._said[key] += 1
        if self._said[key] <= _REPEATS:
            self._say(f"{kind}: {place}: {message}")

    def _say(self, message: str) -> None:
        tqdm.write(printable(encodable(message)), file=sys.stderr)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
