"""Making a Doc of any text in time that grows no faster than the text."""

import re

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

# spaCy's tokenizer peels marks off a word one at a time, and reads the rest again for each.
_SLOW = re.compile(r"((?<!\S)\S{500,}|(?:[^\w\s]|_){50,})( ?)")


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
