"""Building reference Docs from a text and character offsets."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..annotations import Unit
from ..layout.tokens import set_spans, split_tokens
from .atomic import open_atomically


def make_reference(
    nlp: Language, text: str, groups: Mapping[str, Sequence[Unit]], **metadata: Any
) -> Doc:
    """A Doc with a span group for each key. Metadata, such as `id`, goes into `user_data`."""
    doc = nlp.tokenizer(text)
    split_tokens(doc, [edge for units in groups.values() for unit in units for edge in unit[:2]])
    for key, units in groups.items():
        set_spans(doc, key, units)
    doc.user_data.update(metadata)
    return doc


def save_docs(docs: Sequence[Doc], path: Path) -> None:
    """Write a DocBin. An interruption leaves no half file."""
    with open_atomically(path) as file:
        file.write(DocBin(docs=docs, store_user_data=True).to_bytes())
