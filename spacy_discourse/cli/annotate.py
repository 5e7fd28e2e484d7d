"""`spacy discourse annotate`."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

_INTERRUPTED = 130


def annotate(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT...",
            help="Files (.txt .md .docx .html .pdf .jsonl .csv .tsv .xlsx), folders, .zip "
            "archives, or - for standard input.",
        ),
    ],
    model: Annotated[
        str | None, typer.Option(help="A pipeline's name or path, in place of the bundled ones.")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="ar, en or zh. By default, each text's script decides.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            dir_okay=False,
            readable=False,
            help="A file: .html for a report, .csv, .jsonl, .spacy, .tok, or .txt for brackets.",
        ),
    ] = None,
    output_format: Annotated[
        str | None,
        typer.Option(
            "--format",
            help="text, jsonl, csv, essays (a CSV row for each essay), html, spacy, brackets or "
            "tok. By default, the output's ending decides.",
        ),
    ] = None,
    chunk: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Cut each text into chunks of at most N characters."),
    ] = None,
    text_column: Annotated[
        str | None, typer.Option(help="The name or number of the column or field with the texts.")
    ] = None,
    id_column: Annotated[
        str | None, typer.Option(help="The name or number of the column or field with the ids.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="Such as cp1256 or gb18030. By default it is detected.")
    ] = None,
    input_format: Annotated[
        str | None,
        typer.Option(help="An ending, such as csv, for standard input and the files you name."),
    ] = None,
    n_process: Annotated[int, typer.Option(min=1, help="How many processes annotate.")] = 1,
    gpu_id: Annotated[int, typer.Option("--gpu-id", "-g", help="A GPU, or -1 for the CPU.")] = -1,
) -> None:
    """Find the elements of English and Chinese essays, and the EDUs of Arabic texts."""
    from concurrent.futures import BrokenExecutor

    from ..documents.annotator import Settings
    from ..documents.job import Job
    from ..documents.progress import Progress
    from ..documents.texts import ReadOptions, UsageError

    output = None if output == Path("-") else output
    reading = ReadOptions(text_column, id_column, encoding, input_format)
    # Results that scroll past on the terminal are their own sign of progress.
    shows_bar = sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())
    try:
        settings = Settings(model, lang, chunk, gpu_id=gpu_id)
        job = Job(inputs, output, output_format, reading, settings)
        with _termination_as_interrupt(), closing(Progress(shows_bar=shows_bar)) as progress:
            job.run(progress, n_process)
    except UsageError as error:
        _stop(f"Error: {error}", 2)
    except KeyboardInterrupt:
        _stop(
            "Interrupted." + (f" Nothing was written to {output}." if output else ""), _INTERRUPTED
        )
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(1) from None
    except BrokenExecutor:
        _stop("Error: a process died, perhaps for want of memory. Lower --n-process.", 1)
    except OSError as error:
        _stop(
            f"Error: {output or 'the output'} could not be written: {error.strerror or error}. "
            "Close it in other programs, and check the folder and the free space.",
            1,
        )
    progress.sum_up(output)
    raise typer.Exit(1 if progress.failed or not progress.done else 0)


def _stop(message: str, status: int) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """So that `kill` also removes the unfinished file."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
