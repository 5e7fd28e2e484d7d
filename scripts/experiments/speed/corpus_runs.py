"""Whole corpora: two processes against one, and memory over many essays."""

import hashlib
import random
import string
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import srsly

from spacy_discourse.annotations import ELEMENTS_KEY, units_of
from spacy_discourse.documents.annotator import Settings
from spacy_discourse.documents.job import Job
from spacy_discourse.documents.texts import ReadOptions
from spacy_discourse.pipeline.bundled import load_pipeline

from .isolation import in_new_process, peak_megabytes
from .systems import BATCH_SIZE

# A cycled corpus would stop bringing new words, which are what makes a vocabulary grow.
_NEW_WORDS_IN_AN_ESSAY = 20
_CHECKPOINTS = 10


def measure_processes(essays: list[str]) -> dict[str, dict[str, Any]]:
    """By the clock on the wall, so both cores must be free."""
    rows = {}
    for name, run in (("annotate", _annotate), ("nlp.pipe", _pipe)):
        one, two = (in_new_process(_timed, run, essays, processes) for processes in (1, 2))
        same_output = one.pop("digest") == two.pop("digest")
        rows[name] = {"essays": len(essays), "one": one, "two": two, "same_output": same_output}
    return rows


def measure_memory(essays: list[str], count: int) -> dict[str, Any]:
    """The peak so far, after each tenth of `count` essays."""
    peaks, done = {}, 0

    def note() -> None:
        nonlocal done
        done += 1
        if done % max(1, count // _CHECKPOINTS) == 0:
            peaks[str(done)] = peak_megabytes()
            print(f"{done:,} essays: {peaks[str(done)]} MB", flush=True)

    started = time.process_time()
    _annotate(islice(_with_new_words(essays), count), 1, note)
    return {"peak_mb": peaks, "seconds": time.process_time() - started}


def _with_new_words(essays: list[str]) -> Iterator[str]:
    letters = partial(random.Random(0).choices, string.ascii_lowercase, k=8)
    for essay in cycle(essays):
        yield f"{essay} {' '.join(''.join(letters()) for _ in range(_NEW_WORDS_IN_AN_ESSAY))}."


def _timed(run: Callable[..., str], essays: list[str], processes: int) -> dict[str, Any]:
    """The steady rate leaves out the first fifth, during which workers are still starting."""
    started, times = time.monotonic(), []
    digest = run(essays, processes, lambda: times.append(time.monotonic()))
    steady = times[len(times) // 5 :]
    return {
        "essays_a_second": (len(steady) - 1) / (steady[-1] - steady[0]),
        "seconds": times[-1] - started,
        "digest": digest,
    }


def _annotate(essays: Iterable[str], processes: int, on_result: Callable[[], None]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "essays.jsonl"), Path(folder, "out.jsonl")
        srsly.write_jsonl(source, ({"id": n, "text": text} for n, text in enumerate(essays)))
        job = Job([str(source)], output, None, ReadOptions(), Settings())
        job.run(lambda *_: on_result(), processes)
        with output.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def _pipe(essays: list[str], processes: int, on_result: Callable[[], None]) -> str:
    digest = hashlib.sha256()
    for doc in load_pipeline("en").pipe(essays, batch_size=BATCH_SIZE, n_process=processes):
        digest.update(repr(units_of(doc.spans[ELEMENTS_KEY])).encode())
        on_result()
    return digest.hexdigest()
