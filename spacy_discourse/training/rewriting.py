"""Editing a reference Doc's text while its annotations follow."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..annotations import Unit, store_scores, stored_scores, units_of
from ..layout.essays import has_sentences, set_sentences
from ..layout.paragraphs import strip_range
from ..layout.tokens import make_reference, text_of


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


class Rewrite:
    """A text after edits that are sorted and do not overlap, and where its offsets went."""

    def __init__(self, text: str, edits: Sequence[Edit]) -> None:
        pieces, position, shift = [], 0, 0
        self._edits = edits
        self._starts = [edit.start for edit in edits]
        self._shifts = []
        for start, end, replacement in edits:
            pieces += [text[position:start], replacement]
            self._shifts.append(shift)
            position, shift = end, shift + len(replacement) - (end - start)
        self.text = "".join([*pieces, text[position:]])

    def offset(self, old: int) -> int:
        """Text inserted at an offset comes before it."""
        index = bisect_right(self._starts, old) - 1
        if index < 0:
            return old
        start, end, replacement = self._edits[index]
        moved = start + self._shifts[index]
        return moved + len(replacement) + old - end if old >= end else moved

    def start(self, old: int) -> int:
        new = self.offset(old)
        while new < len(self.text) and self.text[new].isspace():
            new += 1
        return new

    def unit(self, unit: Unit) -> Unit:
        start, end = strip_range(self.text, self.offset(unit.start), self.offset(unit.end))
        return Unit(start, end, unit.label)


def rewrite_reference(nlp: Language, doc: Doc, edits: Sequence[Edit]) -> Doc:
    """A reference for the edited text. Spans whose text is all deleted are dropped."""
    rewrite = Rewrite(text_of(doc), edits)
    moved = {key: list(map(rewrite.unit, units_of(group))) for key, group in doc.spans.items()}
    groups = {
        key: [unit for unit in units if unit.start < unit.end] for key, units in moved.items()
    }
    result = make_reference(nlp, rewrite.text, groups)
    result.user_data.update({k: v for k, v in doc.user_data.items() if isinstance(k, str)})
    if has_sentences(doc):
        starts = sorted({rewrite.start(sentence.start_char) for sentence in doc.sents})
        set_sentences(result, [(start, start) for start in starts])
    for key, group in doc.spans.items():
        attrs = result.spans[key].attrs
        if "probabilities" in group.attrs:
            attrs["probabilities"] = {
                name: [(*map(rewrite.start, row[:-1]), row[-1]) for row in rows]
                for name, rows in group.attrs["probabilities"].items()
            }
            if "labels" in group.attrs:
                attrs["labels"] = group.attrs["labels"]
        elif group.attrs.get("teacher"):
            kept = [s for s, unit in zip(group, moved[key], strict=True) if unit.start < unit.end]
            rows = [list(stored_scores(group, span).values()) for span in kept]
            store_scores(result.spans[key], rows, group.attrs["scores"]["labels"])
            attrs["teacher"] = True
    return result


def as_example(reference: Doc, nlp: Language) -> Example:
    return Example(nlp.make_doc(text_of(reference)), reference)
