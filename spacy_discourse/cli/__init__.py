"""`spacy discourse`. Every `spacy` command imports this, so commands import their work late."""

import typer
from spacy.cli import app

from .annotate import annotate
from .compare import compare
from .convert import convert
from .evaluate import evaluate
from .train import train

discourse = typer.Typer(
    help="Discourse units and essay elements: annotate, convert, train, score and compare.",
    no_args_is_help=True,
)
for command in (annotate, convert, train, evaluate, compare):
    discourse.command()(command)
app.add_typer(discourse, name="discourse")
