"""Getting a public encoder: from a folder, from Hugging Face's cache, or once from its hub."""

import hashlib
import sys
from pathlib import Path
from typing import Any

import numpy
import torch
from torch import nn

# Safetensors hold no code.
_WEIGHTS = "model.safetensors"


def require_extra() -> None:
    try:
        import onnx  # noqa: F401
        import onnxruntime  # noqa: F401
        import spacy_transformers  # noqa: F401
    except ImportError as error:
        raise ImportError(
            f"Transformer models need the `transformers` extra, and {error.name} is missing. "
            'Run `pip install ".[transformers]"` in a clone of spacy_discourse.'
        ) from None


def find_encoder(name: str) -> Path:
    """The folder with the encoder's files. The network is used only if none has them."""
    from huggingface_hub import try_to_load_from_cache

    if Path(name).is_dir():
        return Path(name)
    try:
        cached = [try_to_load_from_cache(name, x) for x in ("config.json", _WEIGHTS)]
        if all(isinstance(file, str) for file in cached):
            folder = Path(str(cached[0])).parent
            if any(folder.glob("tokenizer.json")) or any(folder.glob("vocab.*")):
                return folder
        return _download(name)
    # The client's errors, and those of its HTTP library, have no common base.
    except Exception as error:
        reason = (str(error).splitlines() or [type(error).__name__])[0]
        raise OSError(
            f"The encoder {name!r} is no folder, is not in Hugging Face's cache, and could not be "
            f"downloaded ({reason}). Connect to the network once, with HF_HUB_OFFLINE unset. Or "
            "copy its files to a folder, and give that as the setting `model.tok2vec.name`."
        ) from error


def _download(name: str) -> Path:
    """File by file, since a mirror may not list a model's files."""
    from huggingface_hub import hf_hub_download
    from transformers import AutoTokenizer

    # A snapshot's folder is named after its commit, which the other files must share.
    folder = Path(hf_hub_download(name, "config.json")).parent
    AutoTokenizer.from_pretrained(name, revision=folder.name, trust_remote_code=False)
    weights: Any = hf_hub_download(name, _WEIGHTS, revision=folder.name, dry_run=True)
    if weights.will_download:
        size = f"{weights.file_size / 1e6:,.0f} MB"
        print(f"Downloading the encoder {name}, once: {size}.", file=sys.stderr)
        hf_hub_download(name, _WEIGHTS, revision=folder.name)
    return folder


def load_encoder(name: str, layers: int | None) -> Any:
    """spacy-transformers' `HFObjects` for the encoder's lowest `layers`."""
    from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
    from transformers.utils import logging

    folder, no_code = find_encoder(name), {"trust_remote_code": False}
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    # It would report the language-model head as unused, and make a pooler from random numbers.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        with torch.random.fork_rng(devices=[]):
            found = huggingface_from_pretrained(folder, dict(no_code), dict(no_code))
    except Exception as error:
        raise OSError(
            f"{folder}: no encoder can be read here ({error}). It needs config.json, "
            "model.safetensors and the tokenizer's files, all whole. Download them again."
        ) from error
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
    config, stack = found.transformer.config, layer_stack(found.transformer)
    if layers and layers < len(stack):
        del stack[layers:]
        config.num_hidden_layers = layers
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[:layers]
    return found


def layer_stack(encoder: Any) -> nn.ModuleList:
    count = encoder.config.num_hidden_layers
    for module in encoder.modules():
        if isinstance(module, nn.ModuleList) and len(module) == count:
            return module
    raise ValueError(
        f"A {encoder.config.model_type!r} model has no plain stack of layers to adapt."
    )


def fingerprint(encoder: nn.Module) -> str:
    """Changes with any weight. Hashing the rows' sums is ten times faster than hashing the rows."""
    digest = hashlib.sha256()
    for name, weight in sorted(encoder.named_parameters()):
        if not name.startswith("pooler"):
            bits = weight.detach().float().cpu().numpy().view("uint32")
            digest.update(numpy.atleast_1d(bits.sum(axis=-1, dtype="uint32")).tobytes())
    return digest.hexdigest()[:32]
