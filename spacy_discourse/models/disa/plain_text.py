"""An essay as an encoder reads it: the body alone, in one spacing whatever its layout was."""

from typing import Any

import numpy
from spacy.attrs import IDX, LENGTH, ORTH
from spacy.tokens import Doc

from ...layout.paragraph_words import Words

_PLAIN_MARKS = str.maketrans("‘’´“”", "'''\"\"")


def plain_words(doc: Doc, tokens: numpy.ndarray, paragraphs: numpy.ndarray) -> Words:
    """`tokens`, each in one of `paragraphs`, and line breaks that are not marked `is_word`."""
    table = doc.to_array([ORTH, IDX, LENGTH])[tokens]
    starts, lengths = table[:, 1:].astype("int64").T
    spelt: Any = map(doc.vocab.strings.__getitem__, table[:, 0].tolist())
    forms = [form if form.isascii() else form.translate(_PLAIN_MARKS) for form in spelt]
    spaces = numpy.append(starts[1:] > (starts + lengths)[:-1], False)
    breaks = numpy.flatnonzero(numpy.diff(paragraphs)) + 1
    spaces[breaks - 1] = False
    for place in breaks[::-1].tolist():
        forms.insert(place, "\n")
    spaces = numpy.insert(spaces, breaks, False)
    is_word = numpy.insert(numpy.ones(len(tokens), dtype=bool), breaks, False)
    sizes = numpy.insert(lengths, breaks, 1)
    ends = (sizes + spaces).cumsum() - spaces
    return Words((0, int(ends[-1])), forms, spaces.tolist(), ends - sizes, ends, is_word, is_word)
