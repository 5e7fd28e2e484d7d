"""`spacy discourse`. Every `spacy` command imports this, so commands import their work late."""

import typer
from spacy.cli import app

from .annotate import annotate
from .convert import convert
from .evaluate import evaluate

discourse = typer.Typer(
    help="Discourse units and essay elements: annotate texts, convert corpora, score models.",
    no_args_is_help=True,
)
for command in (annotate, convert, evaluate):
    discourse.command()(command)
app.add_typer(discourse, name="discourse")
