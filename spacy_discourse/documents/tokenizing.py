"""Making a Doc of any text, with what its file knew, in time that grows only with its length."""

import re

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import get_words_and_spaces

from ..annotations import ASIDES_KEY, Range, Unit
from ..layout.essays import set_sentences
from ..layout.paragraphs import strip_range
from ..layout.tokens import set_spans
from .texts import Text

# spaCy's tokenizer peels marks off a word one at a time, and reads the rest again for each.
_SLOW = re.compile(r"((?<!\S)\S{500,}|(?:[^\w\s]|_){50,})( ?)")


def doc_of(nlp: Language, text: Text) -> Doc:
    """A Doc with the file's own tokens, sentences and asides, where it has them."""
    if text.tokens:
        words = [text.text[start:end] for start, end in text.tokens]
        doc = Doc(nlp.vocab, *get_words_and_spaces(words, text.text))
    else:
        doc = make_doc(nlp, text.text)
    if text.sentences:
        set_sentences(doc, text.sentences)
    set_asides(doc, text)
    return doc


def set_asides(doc: Doc, text: Text) -> None:
    asides: list[Range] = []
    for start, end in sorted(strip_range(text.text, *aside) for aside in text.asides):
        if asides and start < asides[-1][1]:
            start, end = asides[-1][0], max(end, asides.pop()[1])
        if start < end:
            asides.append((start, end))
    if asides:
        set_spans(doc, ASIDES_KEY, [Unit(*aside) for aside in asides])


def make_doc(nlp: Language, text: str) -> Doc:
    """`nlp.make_doc`, but a long run of marks, or a stretch with no spaces, is one token."""
    if not isinstance(nlp.tokenizer, Tokenizer):
        return nlp.tokenizer(text)
    first, *rest = _SLOW.split(text)
    docs = [nlp.tokenizer(first)]
    for run, space, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        docs += [Doc(nlp.vocab, [run], [bool(space)]), nlp.tokenizer(after)]
    if not rest:
        return docs[0]
    parts = [doc for doc in docs if len(doc)]
    return Doc.from_docs(parts, ensure_whitespace=False, attrs=["ORTH", "NORM", "SPACY"])
