"""Sparing a process that only annotates the work that would come before its first word."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from spacy.util import registry


@contextmanager
def quick_start(*, needs_plugins: bool) -> Iterator[None]:
    """For the command and its workers, and not for a program of someone else's.

    Making any pipeline imports every installed spaCy plugin, and spacy-transformers takes
    seconds. The compact pipelines need none but this one.
    """
    # The collector would walk all of torch and spaCy again and again, and once more at exit.
    gc.freeze()
    # spaCy has no public switch. If this name goes, only time is lost.
    plugins: Any = getattr(registry, "_entry_point_factories", None)
    if needs_plugins or not getattr(plugins, "entry_points", False):
        yield
        return
    for module in ("discourse_elements", "edu_segmenter"):
        import_module(f"..pipeline.{module}", __package__)
    plugins.entry_points = False
    try:
        yield
    finally:
        plugins.entry_points = True
