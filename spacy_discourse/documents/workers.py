"""Annotating a stream of texts in batches, in one process or several, keeping its order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache

import torch

from .annotator import Annotator, Settings
from .results import Result
from .texts import Failure, Item, Skipped, Text

_BATCH_TEXTS = 32
_BATCH_CHARACTERS = 60_000

# What was read, and what came of it.
Outcome = tuple[Item, Result | Failure | Skipped]


def annotate_items(
    items: Iterable[Item], annotator: Annotator, processes: int = 1
) -> Generator[Outcome, None, None]:
    if processes == 1:
        for batch in _batches(items):
            yield from _pair(batch, annotator.annotate(_texts(batch)))
        return
    # A forked process can hang on the locks of torch's threads.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(processes, context, initializer=_start_worker)
    # Only a few batches are under way, so that a large export is never all in memory.
    pending: deque[tuple[list[Item], Future]] = deque()
    try:
        for batch in _batches(items):
            pending.append((batch, pool.submit(_annotate, annotator.settings, _texts(batch))))
            while pending and (len(pending) > 2 * processes or pending[0][1].done()):
                oldest, future = pending.popleft()
                yield from _pair(oldest, future.result())
        for batch, future in pending:
            yield from _pair(batch, future.result())
    finally:
        pool.shutdown(cancel_futures=True)


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += len(item.text) if isinstance(item, Text) else 0
        if len(batch) >= _BATCH_TEXTS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _texts(batch: list[Item]) -> list[Text]:
    return [item for item in batch if isinstance(item, Text)]


def _pair(batch: list[Item], outcomes: list[Result | Failure]) -> list[Outcome]:
    remaining = iter(outcomes)
    return [(item, next(remaining) if isinstance(item, Text) else item) for item in batch]


def _start_worker() -> None:
    torch.set_num_threads(1)
    # The parent answers Ctrl-C for all of them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


_annotator_for = cache(Annotator)


def _annotate(settings: Settings, texts: list[Text]) -> list[Result | Failure]:
    return _annotator_for(settings).annotate(texts)
