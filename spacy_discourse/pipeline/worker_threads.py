"""Keeping torch to one thread in the worker processes that inherit a component."""

import os
from collections.abc import Callable
from functools import cache, partial
from multiprocessing.context import get_spawning_popen

import torch


class WorkerThreads:
    """A component holds one of these, which acts when the component reaches a child process.

    A forked child would wait for ever for the threads of its parent's pool, which it does not
    have. Spawned children would each take every core, and slow one another.
    """

    def __init__(self, in_worker: bool = False) -> None:
        _limit_forked_children()
        if in_worker:
            torch.set_num_threads(1)

    def __reduce__(self) -> tuple[Callable, tuple[bool]]:
        return type(self), (get_spawning_popen() is not None,)


@cache
def _limit_forked_children() -> None:
    """Not done on import, because spaCy imports this package into programs that never use it."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=partial(torch.set_num_threads, 1))
