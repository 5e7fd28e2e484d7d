"""`spacy discourse train`."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .evaluate import format_table

if TYPE_CHECKING:
    from ..training.tuning import Check, Tuning


def train(
    data: Annotated[
        list[Path],
        typer.Argument(
            help="Labelled essays or EDUs, as files or folders: corrected JSONL or CSV, brackets, "
            "DocBins, or exports of doccano, Prodigy or Label Studio.",
            exists=True,
        ),
    ],
    lang: Annotated[str, typer.Option(help="The language's code, such as ar, en or zh.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The pipeline's folder.")],
    accurate: Annotated[
        bool, typer.Option("--accurate", help="Train a transformer's adapter, which is slower.")
    ] = False,
    dev: Annotated[
        list[Path] | None,
        typer.Option(help="Texts to score on. Without it, a fifth of DATA.", exists=True),
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(help="How many updates. Without it, the data's size decides.", min=1),
    ] = None,
    gpu_id: Annotated[int, typer.Option("--gpu-id", "-g", help="A GPU, or -1 for the CPU.")] = -1,
    seed: Annotated[
        int, typer.Option(help="Fixes the dev set and the training.", min=0, max=2**32 - 1)
    ] = 0,
) -> None:
    """Fine-tune a bundled model on your own texts and labels."""
    import spacy

    from ..documents.startup import quick_start
    from ..pipeline.devices import use_gpu
    from ..training.own_data import read_own_data
    from ..training.tuned_folder import check_output, save_tuned
    from ..training.tuning import Tuning

    with quick_start(needs_plugins=accurate), warnings.catch_warnings():
        warnings.showwarning = _warn
        try:
            check_output(output)
            use_gpu(gpu_id)
            nlp = spacy.blank(lang)
        except ImportError as error:
            raise typer.BadParameter(f"spaCy cannot load {lang!r}. Try xx. {error}") from None
        except (OSError, ValueError) as error:
            raise typer.BadParameter(str(error)) from None
        try:
            texts = read_own_data(nlp, data, dev or (), seed)
            tuning = Tuning(texts, accurate=accurate, steps=steps, seed=seed, gpu_id=gpu_id)
            _show_start(tuning, has_own_dev=bool(dev))
            for check in tuning.train():
                typer.echo(f"Step {check.step:,} of {tuning.steps:,}: score {check.mean:.3f}")
            after = tuning.finish()
            save_tuned(tuning, after, output)
        except (ImportError, OSError, ValueError) as error:
            typer.echo(f"Error: {error}", err=True)
            raise typer.Exit(1) from None
    _show_end(tuning, after, output)


def _warn(message: Any, *unused: Any, **also_unused: Any) -> None:
    typer.echo(f"Warning: {message}", err=True)


def _show_start(tuning: "Tuning", has_own_dev: bool) -> None:
    from ..training.own_data import FEWEST_TEXTS

    data = tuning.data
    kind = "EDUs" if data.key == "edus" else "essay elements"
    typer.echo(f"Learning {kind}. Texts: {len(data.train):,} to train, {len(data.dev):,} held out.")
    if not data.dev:
        cause = "Every --dev text is in DATA too" if has_own_dev else "Too few texts for a dev set"
        _warn(
            f"{cause}, so the scores are of the training texts and say nothing of new ones. "
            f"Label {FEWEST_TEXTS} texts or more, or give other texts as --dev."
        )
    if not tuning.is_bundled:
        _warn(
            f"No weights are bundled for {kind} in {data.lang!r}, so training starts afresh. "
            "That takes hundreds of labelled texts."
        )
        return
    typer.echo("Starting from the bundled weights.")
    for label, sources in tuning.label_sources.items():
        if sources != [label]:
            typer.echo(f"  {label} starts from {', '.join(sources)}")
    used = {*tuning.pipe.labels, *(x for own in tuning.label_sources.values() for x in own)}
    if dropped := [label for label in tuning.bundled_labels if label not in used]:
        typer.echo(f"  Dropped, as your data lacks them: {', '.join(dropped)}")


def _show_end(tuning: "Tuning", after: "Check", output: Path) -> None:
    before = tuning.checks[0]
    rows = {
        name: {"Before": before.scores[key], "After": after.scores[key]}
        for key, (name, _) in tuning.measures.items()
    }
    texts = "held-out" if tuning.data.dev else "training"
    typer.echo(f"\nScores on the {texts} texts\n{format_table(rows)}\n")
    if tuning.is_worse(after):
        fallen = min(after.mean, tuning.checks[-1].mean)
        kept = f"step {after.step:,}" if after.step else "its starting weights"
        _warn(
            f"Training made things worse on the {texts} texts: the score fell from "
            f"{before.mean:.3f} to {fallen:.3f}. The pipeline keeps {kept}. "
            "If the fall is large, check that your labels agree with each other."
        )
    elif tuning.data.dev and after.mean <= before.mean:
        _warn("Training did not raise the score on the held-out texts.")
    licence = tuning.nlp.meta.get("license") or "that of your data"
    typer.echo(f"Saved step {after.step:,} to {output}. Licence: {licence}")
