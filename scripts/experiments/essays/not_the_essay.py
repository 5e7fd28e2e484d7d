"""How an essay model treats what is not the essay, unpunctuated essays, and other writing."""

from collections.abc import Callable, Iterable, Sequence
from itertools import cycle
from pathlib import Path
from statistics import fmean
from typing import Any

import typer
from spacy.language import Language
from spacy.tokens import Doc

from scripts.data.screen_texts import read_assignments, read_not_arguments, take_split
from scripts.experiments.publishing import publish
from spacy_discourse.annotations import OTHER, PARAGRAPHS_KEY, element_runs, units_of
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.pipeline.devices import use_gpu
from spacy_discourse.scoring.element_scores import labels_at
from spacy_discourse.training.corpus import Corpus
from spacy_discourse.training.essay_augmenters import drop_punctuation
from spacy_discourse.training.finishing import trained_pipe

# A text's paragraphs, each with whether it was added to the essay.
Parts = list[tuple[str, bool]]

# Each goes before the paragraph of that number; None is the end.
_ADDITIONS: dict[str, dict[str, tuple[int | None, str]]] = {
    "en": {
        "a heading": (-1, "What Follows From This"),
        "keywords": (0, "Keywords: schools, choice, fairness"),
        "a word count": (None, "(512 words)"),
        "a pledge": (None, "I certify that this essay is my own work."),
        "a footnote": (None, "1 A. Author, A Book on the Subject (A City, 2019), 14."),
    },
    "zh": {"keywords": (0, "关键词：学校；选择；公平"), "a word count": (None, "（共812字）")},
}


def not_the_essay(
    model: str,
    corpus: Path,
    output: Path,
    split: str = "test",
    limit: int = 400,
    texts: Path | None = None,
    gpu_id: int = -1,
) -> None:
    """Uses --limit essays of CORPUS's --split. --texts is the folder of public English text."""
    use_gpu(gpu_id)
    nlp = load_pipeline(model)
    lang, examples = nlp.vocab.lang, list(Corpus(corpus / f"{split}.spacy", limit=limit)(nlp))
    essays = [[span.text for span in eg.reference.spans[PARAGRAPHS_KEY]] for eg in examples]
    plain = list(nlp.pipe(map("\n\n".join, essays)))
    before = [
        _labels(doc, [(x, False) for x in own])[0] for doc, own in zip(plain, essays, strict=True)
    ]

    assignments = read_assignments(lang, split)
    on_top = [_add(own, 0, text) for own, text in zip(essays, cycle(assignments))]
    rows = {"with an assignment": _additions(nlp.pipe(map(_join, on_top)), on_top, before)}
    named = (_with_prompt(nlp, parts) for parts in on_top[: len(assignments)])
    rows["with an assignment given as `prompt`"] = _additions(named, on_top, before)
    for name, addition in _ADDITIONS[lang].items():
        changed = [_add(own, *addition) for own in essays[: limit // 4 or None]]
        rows[f"with {name}"] = _additions(nlp.pipe(map(_join, changed)), changed, before)

    rows["essays"] = _findings(plain, lang)
    if lang == "en":
        stripped = [drop_punctuation(nlp, example).predicted for example in examples]
        rows["essays without punctuation or capitals"] = _findings(nlp.pipe(stripped), lang)
    others = read_not_arguments(lang, split, texts)
    if (written := corpus / "written.spacy").exists():
        held_out = take_split(load_docs(written, nlp.vocab), split)
        others = {"model-written essays": [doc.text for doc in held_out], **others}
    rows |= {
        kind: _findings(nlp.pipe(found[: limit or None]), "") for kind, found in others.items()
    }
    publish(rows, output)


def _add(paragraphs: list[str], place: int | None, text: str) -> Parts:
    parts = [(paragraph, False) for paragraph in paragraphs]
    parts.insert(len(parts) if place is None else place, (text, True))
    return parts


def _join(parts: Parts) -> str:
    return "\n\n".join(text for text, _ in parts)


def _with_prompt(nlp: Language, parts: Parts) -> Doc:
    pipe: Any = trained_pipe(nlp)
    pipe.prompt = parts[0][0]
    try:
        return nlp(_join(parts))
    finally:
        pipe.prompt = None


def _labels(doc: Doc, parts: Parts) -> tuple[list[str], list[str]]:
    """Those of the essay's visible characters, and those of the added ones."""
    runs, start = units_of(element_runs(doc)), 0
    found: tuple[list[str], list[str]] = ([], [])
    for text, is_added in parts:
        offsets = (start + i for i, character in enumerate(text) if not character.isspace())
        found[is_added].extend(labels_at(runs, offsets))
        start += len(text) + 2
    return found


def _additions(docs: Iterable[Doc], texts: Sequence[Parts], before: Sequence[list[str]]) -> dict:
    same, other, count = [], [], 0
    for doc, parts, plain in zip(docs, texts, before, strict=False):
        essay, added = _labels(doc, parts)
        same += [a == b for a, b in zip(essay, plain, strict=True)]
        other += [label == OTHER for label in added]
        count += 1
    return {"texts": count, "added text is Other": fmean(other), "same label": fmean(same)}


def _findings(docs: Iterable[Doc], lang: str) -> dict[str, Any]:
    checks: dict[str, Callable[[Doc], bool]] = {
        "warned: no argument": lambda doc: any(
            "argument" in warning for warning in doc.spans["elements"].attrs["warnings"]
        )
    }
    if lang == "en":
        checks["has a position and a claim"] = lambda doc: (
            {"Position", "Claim"} <= {run.label_ for run in element_runs(doc)}
        )
    docs = list(docs)
    shares = {name: fmean(map(check, docs)) if docs else None for name, check in checks.items()}
    return {"texts": len(docs), **shares}


if __name__ == "__main__":
    typer.run(not_the_essay)
