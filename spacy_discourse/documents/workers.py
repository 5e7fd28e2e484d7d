"""Annotating a stream of texts in batches, in one process or several, keeping its order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache

import torch

from .annotator import Annotator
from .results import Result
from .settings import Settings
from .startup import quick_start
from .texts import Failure, Item, Skipped, Text

_BATCH_TEXTS = 32
_BATCH_CHARACTERS = 60_000
# About two windows of an encoder: every thread has work, and the first estimate comes soon.
_ACCURATE_CHARACTERS_A_THREAD = 4_000

# Never closed: it ends with the worker.
_WHILE_WORKING = ExitStack()

# What was read, and what came of it.
Outcome = tuple[Item, Result | Failure | Skipped]


def annotate_items(
    items: Iterable[Item], annotator: Annotator, processes: int, on_loaded: Callable[[], None]
) -> Generator[Outcome, None, None]:
    """`on_loaded` is called after a wait that says nothing of the time that is left."""
    accurate = annotator.settings.accurate
    # An encoder keeps several threads busy, and a compact model does not.
    threads = max(torch.get_num_threads() // processes, 1) if accurate else 1

    def batches() -> Iterator[list[Item]]:
        remaining, most = iter(items), _BATCH_TEXTS * threads
        characters = _ACCURATE_CHARACTERS_A_THREAD * threads if accurate else _BATCH_CHARACTERS
        while batch := take_batch(remaining, most, characters):
            # Workers would each download the encoder, or each fail to.
            if accurate and annotator.fetch(_texts(batch), keep=processes == 1):
                on_loaded()
            yield batch

    if processes == 1:
        for batch in batches():
            yield from _pair(batch, annotator.annotate(_texts(batch)))
        return
    # A forked process can hang on the locks of torch's threads.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(processes, context, _start_worker, (annotator.settings, threads))
    # Only a few batches are under way, so that a large export is never all in memory.
    pending: deque[tuple[list[Item], Future]] = deque()
    try:
        for batch in batches():
            pending.append((batch, pool.submit(_annotate, annotator.settings, _texts(batch))))
            while pending and (len(pending) > 2 * processes or pending[0][1].done()):
                oldest, future = pending.popleft()
                yield from _pair(oldest, future.result())
        for batch, future in pending:
            yield from _pair(batch, future.result())
    finally:
        pool.shutdown(cancel_futures=True)


def take_batch(items: Iterator[Item], most: int, characters: int) -> list[Item]:
    """The next items, until there are `most` or their texts reach that many characters."""
    batch: list[Item] = []
    for item in items:
        batch.append(item)
        characters -= len(item.text) if isinstance(item, Text) else 0
        if len(batch) >= most or characters <= 0:
            break
    return batch


def _texts(batch: list[Item]) -> list[Text]:
    return [item for item in batch if isinstance(item, Text)]


def _pair(batch: list[Item], outcomes: list[Result | Failure]) -> list[Outcome]:
    texts, remaining = _texts(batch), iter(outcomes)
    # They were all done at once.
    for text in texts:
        text.progress = texts[-1].progress
    return [(item, next(remaining) if isinstance(item, Text) else item) for item in batch]


def _start_worker(settings: Settings, threads: int) -> None:
    _WHILE_WORKING.enter_context(
        quick_start(needs_plugins=bool(settings.model or settings.accurate))
    )
    torch.set_num_threads(threads)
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
