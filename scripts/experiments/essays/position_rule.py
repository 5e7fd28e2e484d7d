"""A baseline that labels an English essay by position alone."""

from spacy.tokens import Doc

from spacy_discourse.annotations import ELEMENTS_KEY, OTHER, Unit
from spacy_discourse.layout.essays import read_layout
from spacy_discourse.layout.tokens import set_spans


def label_by_position(doc: Doc) -> Doc:
    """The first paragraph is Lead and ends in the Position, the last is the Concluding
    Statement, and each other one is a Claim followed by Evidence.
    """
    layout = read_layout(doc)
    numbers, labels = layout.body_paragraphs, [OTHER] * len(layout.units)
    for index, unit in enumerate(layout.body):
        labels[unit] = _label(numbers, index)
    units = [Unit(*unit, label) for unit, label in zip(layout.units, labels, strict=True)]
    set_spans(doc, ELEMENTS_KEY, units)
    return doc


def _label(paragraphs: list[int], index: int) -> str:
    own = paragraphs[index]
    if own == paragraphs[0]:
        return "Lead" if own in paragraphs[index + 1 : index + 2] else "Position"
    if own == paragraphs[-1]:
        return "Concluding Statement"
    return "Evidence" if own == paragraphs[index - 1] else "Claim"
