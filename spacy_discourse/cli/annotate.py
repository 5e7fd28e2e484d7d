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
            help="Files (.txt .md .docx .odt .rtf .html .pdf .jsonl .csv .xlsx .ods .tok .conllu), "
            "folders, .zip archives, or - for standard input.",
        ),
    ],
    model: Annotated[
        str | None, typer.Option(help="A pipeline's name or path, in place of the bundled ones.")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="ar, en or zh. By default, each text's script decides.")
    ] = None,
    accurate: Annotated[
        bool,
        typer.Option(
            "--accurate",
            help="Use the transformer models. They are slower, and download an encoder once.",
        ),
    ] = False,
    edus: Annotated[
        bool, typer.Option("--edus", help="Give English texts their EDUs, and no essay elements.")
    ] = False,
    prompt: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The assignment. Where an essay repeats it, it is Other."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            readable=False,
            help="A file: .html for a report, .docx to hand back, .csv, .jsonl, .spacy, .tok, "
            ".conllu, .rs3, or .txt for brackets. With --format docx or rs3, a folder or a .zip.",
        ),
    ] = None,
    output_format: Annotated[
        str | None,
        typer.Option(
            "--format",
            help="text, jsonl, csv, essays (a CSV row for each essay), html, docx, spacy, "
            "brackets, tok, conllu or rs3. By default, the output's ending decides.",
        ),
    ] = None,
    chunk: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Cut each text into chunks of at most N units."),
    ] = None,
    chunk_unit: Annotated[
        str | None, typer.Option(help="characters (the default), words, or tokens.")
    ] = None,
    chunk_overlap: Annotated[
        int,
        typer.Option(min=0, metavar="N", help="Repeat whole sentences or EDUs, up to N units."),
    ] = 0,
    tokenizer: Annotated[
        str | None,
        typer.Option(
            help="Count a chunk's tokens with this tokenizer.json, folder, or model in Hugging "
            "Face's cache."
        ),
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
    """Find the elements of English and Chinese essays, and the EDUs of Arabic and English."""
    from ..documents.startup import quick_start

    output = None if output == Path("-") else output
    # Results that scroll past on the terminal are their own sign of progress, unless they crawl.
    shows_bar = sys.stderr.isatty() and (accurate or output is not None or not sys.stdout.isatty())
    with quick_start(needs_plugins=bool(model or accurate)), _errors_as_messages(output):
        from ..documents.job import Job
        from ..documents.progress import Progress
        from ..documents.settings import Settings
        from ..documents.texts import ReadOptions

        reading = ReadOptions(text_column, id_column, encoding, input_format)
        settings = Settings(
            model,
            lang,
            accurate,
            edus,
            chunk_length=chunk,
            chunk_overlap=chunk_overlap,
            chunk_unit=chunk_unit,
            tokenizer=tokenizer,
            gpu_id=gpu_id,
        )
        job = Job(inputs, output, output_format, reading, settings, prompt)
        with (
            _termination_as_interrupt(),
            closing(Progress(shows_bar=shows_bar, is_slow=accurate)) as progress,
        ):
            job.run(progress, n_process, progress.restart_clock)
    progress.sum_up(job.destination.path)
    raise typer.Exit(1 if progress.failed or not progress.done else 0)


@contextmanager
def _errors_as_messages(output: Path | None) -> Iterator[None]:
    from concurrent.futures import BrokenExecutor

    from ..documents.texts import UsageError

    try:
        yield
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
