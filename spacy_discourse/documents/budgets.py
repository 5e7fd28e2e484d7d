"""What the length of a chunk is counted in: characters, words, or a tokenizer's tokens."""

from collections.abc import Callable
from pathlib import Path

from ..layout.languages import count_words
from .texts import UsageError

_FILE = "tokenizer.json"


def choose_measure(unit: str | None, tokenizer: str | None) -> Callable[[str], int]:
    unit = (unit or ("tokens" if tokenizer else "characters")).lower()
    if unit not in ("characters", "words", "tokens"):
        raise UsageError(f"There is no --chunk-unit {unit}. Use characters, words or tokens.")
    if (unit == "tokens") != bool(tokenizer):
        raise UsageError("--chunk-unit tokens and --tokenizer go together. Give both, or neither.")
    if tokenizer:
        return _token_counter(tokenizer)
    return _count_words if unit == "words" else len


def _count_words(text: str) -> int:
    """A lone dash counts too, so the budget also holds for a program that splits at spaces."""
    return sum(max(count_words(word), 1) if not word.isascii() else 1 for word in text.split())


def _token_counter(name: str) -> Callable[[str], int]:
    try:
        from huggingface_hub import try_to_load_from_cache
        from tokenizers import Tokenizer
    except ImportError:
        raise UsageError("--tokenizer needs a library. Run `pip install tokenizers`.") from None
    path = Path(name, _FILE) if Path(name).is_dir() else Path(name)
    try:
        found = str(path) if path.is_file() else try_to_load_from_cache(name, _FILE)
        if not isinstance(found, str):
            raise FileNotFoundError("it is not here, and nothing is downloaded")
        tokenizer = Tokenizer.from_file(found)
    # The library raises plain Exception.
    except Exception as error:
        raise UsageError(
            f"The tokenizer {name!r} cannot be read: {error}. Give a {_FILE}, a folder with one, "
            f"or a model in Hugging Face's cache, as after `hf download NAME {_FILE}`."
        ) from None
    # A file may set both, and every long text would then seem to fit.
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return lambda text: len(tokenizer.encode(text))
