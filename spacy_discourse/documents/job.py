"""One run of `spacy discourse annotate`: read, annotate, write."""

import codecs
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from itertools import accumulate, chain
from pathlib import Path

from tqdm import tqdm

from .annotator import Annotator
from .assignments import SharedOpening, read_prompt
from .readers.inputs import Input, InputFile, find_inputs, read_inputs
from .readers.kinds import ENDINGS
from .results import Result
from .settings import Settings
from .texts import DocumentError, Failure, Item, ReadOptions, Skipped, Text, UsageError
from .workers import annotate_items, take_batch
from .writers.base import Writer
from .writers.destination import Destination, is_same_file
from .writers.outputs import WITH_CHUNKS, WITH_EDUS_ONLY, WITH_TOKENS, choose_format

Listener = Callable[[Item, Result | Failure | Skipped], None]

# Enough to see a class as a whole, and little to hold in memory.
_TEXTS_AHEAD, _CHARACTERS_AHEAD = 100, 2_000_000


class _NothingToWrite(Exception):
    """Leaves an older output in place."""


class Job:
    """Raises UsageError for a wrong call, before it writes anything."""

    def __init__(
        self,
        arguments: Sequence[str],
        output: Path | None,
        output_format: str | None,
        reading: ReadOptions,
        settings: Settings,
        prompt: Path | None = None,
    ) -> None:
        name = choose_format(output, output_format)
        if settings.chunk_length and name not in WITH_CHUNKS:
            raise UsageError(f"--chunk goes with these formats only: {', '.join(WITH_CHUNKS)}.")
        self.reading = _checked(reading)
        self.inputs = find_inputs(arguments)
        files = [entry for entry in self.inputs if isinstance(entry, InputFile)]
        if prompt is not None:
            file = _prompt_file(prompt)
            settings = replace(settings, prompt=read_prompt(file, self.reading))
            self.inputs = [_unless_prompt(entry, prompt) for entry in self.inputs]
            files.append(file)
        self.destination = Destination(output, name, files)
        edus = settings.edus or (name in WITH_EDUS_ONLY and not settings.model)
        self.annotator = Annotator(
            replace(settings, edus=edus, keep_tokens=name in WITH_TOKENS, keep_docs=name == "spacy")
        )

    def run(
        self, listener: Listener, processes: int = 1, on_loaded: Callable[[], None] = lambda: None
    ) -> None:
        """Tell `listener` of each outcome as it is written. Without any result, write nothing."""
        with (
            suppress(_NothingToWrite),
            self.destination.open() as writer,
            closing(annotate_items(self._read(), self.annotator, processes, on_loaded)) as outcomes,
        ):
            has_results = False
            for item, outcome in outcomes:
                if isinstance(outcome, Result):
                    try:
                        self._write(writer, outcome)
                        has_results = True
                    except DocumentError as error:
                        outcome = Failure(item.place, str(error), outcome.id)
                if not isinstance(outcome, Result):
                    writer.note(outcome)
                listener(item, outcome)
            if not has_results:
                raise _NothingToWrite
            writer.finish()

    def _write(self, writer: Writer, result: Result) -> None:
        is_on_screen = self.destination.path is None and sys.stdout.isatty()
        # This takes a progress bar out of the way.
        with tqdm.external_write_mode() if is_on_screen else nullcontext():
            writer.write(result)

    def _read(self) -> Iterator[Item]:
        items = read_inputs(self.inputs, self.reading)
        ahead = take_batch(items, _TEXTS_AHEAD, _CHARACTERS_AHEAD)
        texts = [item for item in ahead if isinstance(item, Text)]
        if (following := next(items, None)) is None:
            _measure_progress(texts)
        else:
            ahead.append(following)
        is_essay, shared = self.annotator.is_essay, None
        if not self.annotator.settings.prompt:
            shared = SharedOpening.learn(list(filter(is_essay, texts)))
        for item in chain(ahead, items):
            if shared and isinstance(item, Text) and is_essay(item):
                shared.set_aside(item)
            yield item


def _measure_progress(texts: list[Text]) -> None:
    """The texts' lengths say more than their files' sizes, which pictures swell."""
    done = list(accumulate(len(text.text) + 1 for text in texts))
    for text, characters in zip(texts, done, strict=True):
        text.progress = characters / done[-1]


def _prompt_file(path: Path) -> InputFile:
    (found, *_) = find_inputs([str(path)]) if path.is_file() else [None]
    if not isinstance(found, InputFile):
        raise UsageError(f"There is no file {str(path)!r}. Give --prompt the assignment's file.")
    return found


def _unless_prompt(entry: Input, prompt: Path) -> Input:
    if isinstance(entry, InputFile) and is_same_file(entry, prompt):
        return entry.origin.skip("it is the assignment.")
    return entry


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
