"""The report from Python, and inline in a notebook."""

import html
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from spacy.tokens import Doc

from ...annotations import EDUS_KEY, ELEMENTS_KEY
from ..results import SpanKeys, read_result
from ..texts import encodable
from ..writers.destination import open_destination
from .page import ReportWriter

_FIT = "this.style.height = Math.min(this.contentDocument.body.scrollHeight + 40, 900) + 'px'"


@dataclass(frozen=True)
class Report:
    """One self-contained page. As the last value of a notebook's cell, it shows itself."""

    html: str = field(repr=False)

    def save(self, path: str | Path) -> None:
        with open_destination(Path(path)) as file:
            file.write(self.html.encode())

    def _repr_html_(self) -> str:
        # A frame keeps its styles and the notebook's apart. Without a base of its own, a link
        # inside it would load the notebook.
        page = self.html.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            f'<iframe title="Discourse report" srcdoc="{html.escape(page)}" onload="{_FIT}" '
            'style="width: 100%; height: 600px; border: 0"></iframe>'
        )


def render(
    docs: Doc | Iterable[Doc],
    ids: Sequence[str] | None = None,
    *,
    title: str | None = None,
    elements_key: str = ELEMENTS_KEY,
    edus_key: str = EDUS_KEY,
) -> Report:
    """The report on annotated Docs, named by `ids`, else by `user_data["id"]`, else by number."""
    docs = [docs] if isinstance(docs, Doc | str) else list(docs)
    ids = [ids] if isinstance(ids, str) else ids
    if not docs or (ids is not None and len(ids) != len(docs)):
        raise ValueError("Give at least one Doc, and as many `ids` as Docs, or none.")
    results = []
    for index, doc in enumerate(docs):
        if not isinstance(doc, Doc):
            raise TypeError(f"Expected a Doc, not {type(doc).__name__}. Give `nlp(text)`.")
        if elements_key not in doc.spans and edus_key not in doc.spans:
            raise ValueError(
                f"Doc {index + 1} has neither doc.spans[{elements_key!r}] nor "
                f"doc.spans[{edus_key!r}]. Run a pipeline with a discourse component on it."
            )
        name = doc.user_data.get("id", f"Text {index + 1}") if ids is None else ids[index]
        result = read_result(doc, encodable(str(name)), SpanKeys(elements_key, edus_key))
        result.warnings = list(map(encodable, doc.user_data.get("warnings", result.warnings)))
        results.append(result)
    # A Doc that a person labelled knows only the labels that it uses.
    labels: dict[str, dict[str, None]] = {}
    for result in results:
        labels.setdefault(result.lang, {}).update(dict.fromkeys(result.labels))
    file = io.BytesIO()
    writer = ReportWriter(file, title)
    for result in results:
        writer.write(replace(result, labels=tuple(labels[result.lang])))
    writer.finish()
    return Report(file.getvalue().decode())
