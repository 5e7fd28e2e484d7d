"""Cut a BERT-style model's embedding table down by PCA, for `spacy_discourse.PieceEmbed.v1`."""

import re
from pathlib import Path

import torch
import typer
from safetensors import safe_open
from safetensors.torch import save_file

_PLACEHOLDER = re.compile(r"\[\w+\]")


def cut_embeddings(model: str, output: Path, width: int = 96) -> None:
    """MODEL is a name on Hugging Face, or a folder with model.safetensors and vocab.txt."""
    pieces = _fetch(model, "vocab.txt").read_text("utf-8").removesuffix("\n").split("\n")
    with safe_open(_fetch(model, "model.safetensors"), framework="pt") as weights:
        name = next(key for key in list(weights.keys()) if key.endswith("word_embeddings.weight"))
        table = weights.get_tensor(name).float()
    kept = [row for row, piece in enumerate(pieces) if not _PLACEHOLDER.fullmatch(piece)]
    # Length says more about a piece's frequency than about its meaning.
    table = torch.nn.functional.normalize(table[kept] - table[kept].mean(dim=0), dim=1)
    directions = torch.linalg.eigh(table.T @ table).eigenvectors.flip(1)[:, :width]
    vectors = torch.nn.functional.normalize(table @ directions, dim=1) * width**0.5 * 0.3
    output.parent.mkdir(parents=True, exist_ok=True)
    metadata = {"pieces": "\n".join(pieces[row] for row in kept), "source": model}
    save_file({"vectors": vectors.contiguous()}, output, metadata)


def _fetch(model: str, name: str) -> Path:
    if Path(model).is_dir():
        return Path(model) / name
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise OSError("downloading needs `pip install huggingface_hub`") from None
    return Path(hf_hub_download(model, name))


if __name__ == "__main__":
    typer.run(cut_embeddings)
