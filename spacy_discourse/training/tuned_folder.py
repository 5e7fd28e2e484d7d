"""The folder that `spacy discourse train` writes: a pipeline, with its licence and its card."""

import os
from contextlib import suppress
from pathlib import Path

import srsly

from ..annotations import ELEMENTS_KEY
from .finishing import save_pipeline
from .tuning import Check, Tuning

# In the pipeline's meta, where it also shows that this command made the folder.
_RECORD = "discourse_training"


def check_output(output: Path) -> None:
    """Raise unless the folder is new, is empty, or holds an earlier result."""
    nearest = next(path for path in (output, *output.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise ValueError(f"{nearest} is no folder that can be written to. Give another OUTPUT.")
    if nearest == output and any(output.iterdir()) and not _earlier_components(output):
        raise ValueError(f"{output} holds other files. Give a new or an empty folder as OUTPUT.")


def _earlier_components(folder: Path) -> list[Path]:
    """The folders of the components that this command has saved there."""
    with suppress(ValueError, OSError):
        meta = srsly.read_json(folder / "meta.json")
        if isinstance(meta, dict) and _RECORD in meta:
            return [path for path in folder.iterdir() if path.name in meta["components"]]
    return []


def save_tuned(tuning: Tuning, after: Check, output: Path) -> None:
    """`spacy package` takes the licence from the meta, and the card from README.md."""
    check_output(output)
    meta, data = tuning.nlp.meta, tuning.data
    finds = "Labels the elements of essays" if data.key == ELEMENTS_KEY else "Finds nested EDUs"
    origin = "fine-tuned from the bundled weights" if tuning.is_bundled else "trained afresh"
    meta["description"] = f"{finds}. A spacy_discourse pipeline, {origin}."
    meta["performance"] = after.scores if data.dev else {}
    meta[_RECORD] = {"train": len(data.train), "dev": len(data.dev), "step": after.step}
    if tuning.accurate:
        meta["requirements"] = ["spacy-transformers"]
    tuning.pipe.cfg["card"] = card = _card(tuning, after)
    stale = [path for path in _earlier_components(output) if path.name != tuning.pipe.name]
    save_pipeline(tuning.nlp, output)
    (output / "README.md").write_text(card, "utf-8")
    # Or else weights under another licence would be packaged with these.
    for folder in stale:
        for name in ("model", "cfg.json", "README.md"):
            (folder / name).unlink(missing_ok=True)


def _card(tuning: Tuning, after: Check) -> str:
    """It names no file and quotes no text, so that it can be handed on."""
    meta, data = tuning.nlp.meta, tuning.data
    if licence := meta.get("license"):
        licence += ", as the weights that it started from. Its training data may add terms."
    else:
        licence = "none is set. It follows the training data; put it in `license` in meta.json."
    scores = ", ".join(f"{tuning.measures[key][0]} {x:.3f}" for key, x in after.scores.items())
    paragraphs = [
        f"# A `{data.lang}` pipeline from `spacy discourse train`",
        meta["description"],
        f"**Licence:** {licence}",
        f"**Labels:** {', '.join(tuning.pipe.labels)}.",
        f"**Training:** {after.step:,} steps. Texts to learn from: {len(data.train):,}.",
        f"**Scores:** {scores}. Held-out texts, which also chose the step: {len(data.dev):,}."
        if data.dev
        else "**Scores:** none, since no text was held out.",
    ]
    if inherited := tuning.pipe.cfg.get("card"):
        paragraphs += ["The card of the weights that it started from follows.", inherited.strip()]
    return "\n\n".join(paragraphs) + "\n"
