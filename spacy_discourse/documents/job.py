"""One run of `spacy discourse annotate`: read, annotate, write."""

import codecs
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from .annotator import Annotator, Settings
from .readers.inputs import find_inputs, read_inputs
from .readers.kinds import ENDINGS
from .results import Result
from .texts import DocumentError, Failure, Item, ReadOptions, Skipped, UsageError
from .workers import annotate_items
from .writers.destination import check_not_input, open_destination
from .writers.outputs import WITH_CHUNKS, WRITERS, choose_format

Listener = Callable[[Item, Result | Failure | Skipped], None]


class _NothingToWrite(Exception):
    """Leaves an older output in place."""


class Job:
    """Raises UsageError for a wrong call, before it reads or writes anything."""

    def __init__(
        self,
        arguments: Sequence[str],
        output: Path | None,
        output_format: str | None,
        reading: ReadOptions,
        settings: Settings,
    ) -> None:
        self.output = output
        self.format = choose_format(output, output_format)
        if settings.chunk_length and self.format not in WITH_CHUNKS:
            raise UsageError(f"--chunk goes with these formats only: {', '.join(WITH_CHUNKS)}.")
        if output is None and self.format == "spacy":
            raise UsageError("A DocBin is not text. Give -o a file that ends in .spacy.")
        self.reading = _checked(reading)
        self.inputs = find_inputs(arguments)
        if output is not None:
            check_not_input(output, self.inputs)
        self.annotator = Annotator(
            replace(settings, keep_tokens=self.format == "tok", keep_docs=self.format == "spacy")
        )

    def run(self, listener: Listener, processes: int = 1) -> None:
        """Tell `listener` of each outcome as it is written. Without any result, write nothing."""
        items = read_inputs(self.inputs, self.reading)
        with (
            suppress(_NothingToWrite),
            open_destination(self.output) as file,
            closing(annotate_items(items, self.annotator, processes)) as outcomes,
        ):
            writer, has_results = WRITERS[self.format](file), False
            for item, outcome in outcomes:
                if isinstance(outcome, Result):
                    try:
                        writer.write(outcome)
                        has_results = True
                    except DocumentError as error:
                        outcome = Failure(item.place, str(error), outcome.id)
                if not isinstance(outcome, Result):
                    writer.note(outcome)
                listener(item, outcome)
            if not has_results:
                raise _NothingToWrite
            writer.finish()


def _checked(reading: ReadOptions) -> ReadOptions:
    if reading.encoding:
        try:
            "a".encode(reading.encoding)
            codecs.getincrementaldecoder(reading.encoding)
        except (LookupError, UnicodeError):
            raise UsageError(
                f"There is no --encoding {reading.encoding}. "
                "Usual ones are utf-8, utf-16, cp1252, cp1256 and gb18030."
            ) from None
    if reading.input_format is None:
        return reading
    ending = "." + reading.input_format.lower().lstrip(".")
    if ending not in ENDINGS:
        names = ", ".join(known[1:] for known in ENDINGS)
        raise UsageError(f"There is no --input-format {reading.input_format}. Use one of: {names}.")
    return replace(reading, input_format=ending)
