"""How an essay model's labels change when one essay is laid out in other ways."""

import re
import textwrap
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import typer
from spacy.language import Language
from spacy.training import Example

from scripts.experiments.publishing import publish
from spacy_discourse.annotations import ELEMENTS_KEY, PARAGRAPHS_KEY, element_runs, units_of
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.scoring.element_scores import labels_at
from spacy_discourse.training.corpus import Corpus
from spacy_discourse.training.essay_augmenters import join_lines

_MARGINS = {
    "en": {
        "title": ("What I Think and Why\n\n", ""),
        "header": ("Student Name\nEnglish 9, Period 3\nMarch 4, 2024\n\n", ""),
        "sign-off": ("", "\n\nSincerely,\nStudent Name"),
        "bibliography": ("", '\n\nWorks Cited\n\nAuthor, A. "An Article." A Journal, 2019.'),
    },
    "zh": {
        "header": ("高二（3）班 姓名：某某\n2024年3月4日\n\n", ""),
        "sign-off": ("", "\n\n指导老师：某某"),
        "bibliography": ("", "\n\n参考文献\n\n[1] 某某. 某书. 某出版社, 2019."),
    },
}


def essay_layouts(model: str, data: Path, output: Path, limit: int = 0) -> None:
    """`same label` is the share of the text that keeps the label it has with blank lines."""
    nlp = load_pipeline(model)
    examples = list(Corpus(data, limit=limit)(nlp))
    essays = [
        [" ".join(span.text.split()) for span in example.reference.spans[PARAGRAPHS_KEY]]
        for example in examples
    ]
    plain = ["\n\n".join(paragraphs) for paragraphs in essays]
    before = [_labels(nlp, "", text, "") for text in plain]
    changes = {
        name: [("", arrange(paragraphs), "") for paragraphs in essays]
        for name, arrange in _layouts(nlp.vocab.lang).items()
    }
    for name, (head, tail) in _MARGINS.get(nlp.vocab.lang, {}).items():
        changes[f"with a {name}"] = [(head, text, tail) for text in plain]
    rows = {
        name: {"same label": _agreement(before, [_labels(nlp, *parts) for parts in texts])}
        for name, texts in changes.items()
    }
    if nlp.lang == "zh":
        # The corpus's essays have a title, so it is taken away instead of added.
        untitled = [_labels(nlp, "", "\n\n".join(paragraphs[1:]), "") for paragraphs in essays]
        rows["with a title"] = {"same label": _agreement(before, untitled)}
    for name, scored in {
        "as it is": examples,
        "all line breaks removed": [join_lines(nlp, example) for example in examples],
    }.items():
        rows[name] = {"macro-F1": _macro_f(nlp, scored)}
    publish(rows, output)


def _layouts(lang: str) -> dict[str, Callable[[list[str]], str]]:
    def wrapped(within: str, between: str, indent: str = "") -> Callable[[list[str]], str]:
        width = 36 if lang == "zh" else 72
        wrapper = textwrap.TextWrapper(width, initial_indent=indent, break_on_hyphens=False)
        return lambda paragraphs: between.join(within.join(wrapper.wrap(x)) for x in paragraphs)

    return {
        "single line breaks": "\n".join,
        "CR LF": "\r\n\r\n".join,
        "CR": "\r".join,
        "tabs": lambda paragraphs: "\n".join(f"\t{x}" for x in paragraphs),
        "ideographic spaces": lambda paragraphs: "\n".join(f"\u3000\u3000{x}" for x in paragraphs),
        "hard-wrapped, with blank lines": wrapped("\n", "\n\n"),
        "hard-wrapped, with indents": wrapped("\n", "\n", "    "),
        "double-spaced, with indents": wrapped("\n\n", "\n\n", "    "),
    }


def _labels(nlp: Language, head: str, body: str, tail: str) -> list[str]:
    """One for each visible character of the body, since wrapping can cut a word."""
    doc = nlp(head + body + tail)
    units = units_of(element_runs(doc))
    return labels_at(units, (len(head) + mark.start() for mark in re.finditer(r"\S", body)))


def _agreement(before: list[list[str]], after: list[list[str]]) -> float:
    pairs = zip(before, after, strict=True)
    return fmean(a == b for x, y in pairs for a, b in zip(x[::-1], y[::-1], strict=False))


def _macro_f(nlp: Language, examples: list[Example]) -> float:
    measure = "sentence" if nlp.lang == "zh" else "word"
    return nlp.evaluate(examples)[f"spans_{ELEMENTS_KEY}_{measure}_macro_f"]


if __name__ == "__main__":
    typer.run(essay_layouts)
