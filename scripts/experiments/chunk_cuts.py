"""How often `chunk` and other splitters cut inside a clause that people labelled."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any

import numpy
import spacy
import typer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from scripts.experiments.result_files import Results, fill_tables
from spacy_discourse.annotations import EDUS_KEY, units_of
from spacy_discourse.corpora.same_unit import flatten_edus
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.layout.chunks import chunk
from spacy_discourse.pipeline.bundled import load_pipeline

# In characters: a line of subtitles, a sentence or so, and a passage for retrieval.
BUDGETS = (42, 150, 500)
_RESAMPLES, _SEED = 1000, 0

# The pieces of the document with a number, at a budget.
Splitter = Callable[[int, int], Sequence[str]]


def count_cuts(gold: Doc, pieces: Sequence[str]) -> tuple[int, int]:
    """How many cuts fall inside a clause, and how many there are.

    A place is told by the letters and digits before it, so it does not matter which side gets
    the punctuation, or that other splitters drop white space.
    """
    text = gold.text
    letters = [0, *accumulate(map(str.isalnum, text))]
    edges = {letters[start] for (start, _), _ in flatten_edus(text, units_of(gold.spans[EDUS_KEY]))}
    ends = list(accumulate(sum(map(str.isalnum, piece)) for piece in pieces))
    if ends[-1] != letters[-1]:
        raise ValueError(f"The pieces of {gold.user_data.get('id')} lose or repeat text.")
    cuts = set(ends) - {0, letters[-1]}
    return len(cuts - edges), len(cuts)


def measure(golds: Sequence[Doc], split: Splitter) -> dict[str, Any]:
    """For each budget, the share of cuts inside a clause, with a 95% interval over documents."""
    draws = numpy.random.default_rng(_SEED).integers(len(golds), size=(_RESAMPLES, len(golds)))
    found = {}
    for budget in BUDGETS:
        counts = numpy.array([count_cuts(gold, split(n, budget)) for n, gold in enumerate(golds)])
        inside, cuts = counts.sum(axis=0).tolist()
        drawn = counts[draws].sum(axis=1)
        interval = numpy.quantile(drawn[:, 0] / numpy.maximum(drawn[:, 1], 1), [0.025, 0.975])
        found[str(budget)] = {
            "cuts": cuts,
            "inside": round(inside / max(cuts, 1), 4),
            "interval": interval.round(4).tolist(),
        }
    return found


def other_splitters(texts: Sequence[str]) -> dict[str, Splitter]:
    import semchunk
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    def recursive(number: int, budget: int, **options: Any) -> list[str]:
        splitter = RecursiveCharacterTextSplitter(chunk_size=budget, chunk_overlap=0, **options)
        return splitter.split_text(texts[number])

    def semantic(number: int, budget: int) -> Any:
        return semchunk.chunkerify(len, budget)(texts[number])

    stops = ["\n\n", "\n", ". ", "? ", "! ", "; ", ", ", " ", ""]
    return {
        "LangChain's recursive splitter": recursive,
        "The same, given stops and commas": partial(
            recursive, separators=stops, keep_separator="end"
        ),
        "semchunk": semantic,
    }


def chunker(docs: Sequence[Doc]) -> Splitter:
    return lambda number, budget: chunk(docs[number], budget)


def chunk_cuts(
    data: Annotated[Path, typer.Argument(help="A DocBin with English EDUs that people labelled.")],
    output: Path,
    page: Path,
    model: Annotated[list[str], typer.Option(help="A segmenter; give one for each row.")],
) -> None:
    golds = load_docs(data, Vocab())
    texts = [gold.text for gold in golds]
    splitters = other_splitters(texts)
    splitters["`chunk` with no model"] = chunker(list(spacy.blank("en").pipe(texts)))
    for name in model:
        splitters[f"`chunk` after `{name}`"] = chunker(list(load_pipeline(name).pipe(texts)))
    splitters["`chunk` with people's EDUs"] = chunker(golds)
    results = Results(output, documents=len(texts), characters=sum(map(len, texts)), models=model)
    table = {}
    for name, split in splitters.items():
        results.store(name, found := measure(golds, split))
        table[name] = {f"{budget} characters": _cell(**one) for budget, one in found.items()}
    fill_tables(page, {"cuts": table})


def _cell(cuts: int, inside: float, interval: list[float]) -> str:
    return f"{inside:.1%} ({interval[0]:.1%}–{interval[1]:.1%}) of {cuts:,}"


if __name__ == "__main__":
    typer.run(chunk_cuts)
