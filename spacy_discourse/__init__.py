"""Discourse structure for spaCy. The components are found through entry points."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .documents.report.rendering import render
    from .layout.chunks import chunk, chunk_offsets

__version__ = "0.2.0"
__all__ = ["chunk", "chunk_offsets", "render"]

# Every `spacy` command imports this package, so these are imported on first use.
_HOMES = {
    "chunk": ".layout.chunks",
    "chunk_offsets": ".layout.chunks",
    "render": ".documents.report.rendering",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
