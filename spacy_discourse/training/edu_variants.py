"""Examples for the EDU segmenter that are quick to make: a text and its labels by offset."""

import random
import re
from collections.abc import Callable, Iterator

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..annotations import EDUS_KEY
from ..layout.languages import detect_language
from ..layout.tokens import text_of
from ..pipeline.edu_targets import EduLabels, read_labels
from .arabic_spellings import RESPELLINGS, remove_punctuation
from .rewriting import Edit, Rewrite

_CHARACTERS_A_WORD = 6
# Longer texts show the model joints enough.
_LONGEST_JOINED = 600
_TEXTS_IN_A_VOCAB = 2000
_STOP = re.compile(r"(?<=\w\w)\.(?= \w)")
_FINAL_STOP = re.compile(r"(?<=\w)\.\Z")
# Normalisation undoes the other respellings, so a model need not learn them.
_SEEN_RESPELLINGS = ("vowel marks removed", "hamza dropped", "final ya without dots", "ta as ha")


def labelled_text(vocab: Vocab, text: str, labels: EduLabels, spans_key: str = EDUS_KEY) -> Doc:
    """A reference of one token, since a segmenter reads its words anew.

    The labels are in `cats`, which a DocBin reads fifty times as fast as a span group.
    """
    doc = Doc(vocab, [text], [False])
    doc.cats = {spans_key: labels}  # type: ignore[dict-item]
    return doc


@registry.misc("spacy_discourse.TextLength.v1")
def make_text_length() -> Callable[[Example], int]:
    """A batcher's `get_length`: about an example's number of words, whatever its tokens."""
    return _text_length


def _text_length(example: Example) -> int:
    last = example.predicted[-1]
    return 1 + (last.idx + len(last)) // _CHARACTERS_A_WORD


@registry.augmenters("spacy_discourse.EduVariants.v1")
def make_edu_variants(
    punctuation: float = 0.0,
    case: float = 0.0,
    spelling: float = 0.0,
    joining: float = 0.0,
    commas: float = 0.0,
    tokenize: bool = True,
    spans_key: str = EDUS_KEY,
    first: Callable | None = None,
) -> Callable[[Language, Example], Iterator[Example]]:
    """Each number is the share of examples that get one change.

    punctuation, case: dropped. spelling: Arabic as it is typed in haste. joining: the paragraph
    before it is run into it. commas: they stand for full stops.
    The Arabic segmenters read no tokens, and save time with `tokenize` off.
    `first` is another augmenter, whose results are varied.
    """
    shares = {"punctuation": punctuation, "case": case, "spelling": spelling, "commas": commas}
    return _Variants(shares, joining, tokenize, spans_key, first)


class _Variants:
    def __init__(
        self,
        shares: dict[str, float],
        joining: float,
        tokenize: bool,
        spans_key: str,
        first: Callable | None,
    ) -> None:
        self.shares, self.joining, self.tokenize = shares, joining, tokenize
        self.spans_key, self.first = spans_key, first
        self.previous: Doc | None = None
        self.vocab, self.made = Vocab(), 0

    def __call__(self, nlp: Language, example: Example) -> Iterator[Example]:
        for varied in self.first(nlp, example) if self.first else [example]:
            yield self._vary(nlp, varied)

    def _vary(self, nlp: Language, example: Example) -> Example:
        previous, self.previous = self.previous, example.reference
        changes = [name for name in _CHANGES if random.random() < self.shares[name]]
        joins = previous is not None and random.random() < self.joining
        if not changes and not joins:
            return example
        text, labels = self._read(example.reference)
        if joins and previous is not None:
            text, labels = _join(*self._read(previous), text, labels)
        for name in changes:
            rewrite = Rewrite(text, _CHANGES[name](text))
            text = rewrite.text
            labels = {
                kind: [(*map(rewrite.start, row[:-1]), row[-1]) for row in rows]
                for kind, rows in labels.items()
            }
        if not text.strip() or not labels:
            return example
        # A vocabulary never forgets a token, and each of these is a whole text.
        self.made += 1
        if self.made % _TEXTS_IN_A_VOCAB == 0:
            self.vocab = Vocab()
        predicted = nlp.make_doc(text) if self.tokenize else Doc(self.vocab, [text], [False])
        return Example(predicted, labelled_text(self.vocab, text, labels, self.spans_key))

    def _read(self, reference: Doc) -> tuple[str, EduLabels]:
        text = text_of(reference)
        return text, read_labels(reference, self.spans_key, text)


def _join(before: str, earlier: EduLabels, text: str, labels: EduLabels) -> tuple[str, EduLabels]:
    if len(before) + len(text) > _LONGEST_JOINED:
        return text, labels
    joint, kinds = " ", labels.keys() & earlier.keys()
    # Corpora have few nominal clauses that only a waw joins. Whether it opens a sentence is moot.
    if text.startswith("ال") and random.random() < 0.6:
        before, joint, kinds = before.removesuffix("."), " و", kinds - {"sentences"}
    shift, joined = len(before) + len(joint), {}
    for kind in kinds:
        moved = [(*(offset + shift for offset in row[:-1]), row[-1]) for row in labels[kind]]
        opening = [] if kind == "resumptions" else [(shift, 1.0)]
        joined[kind] = [*earlier[kind], *opening, *moved]
    return before + joint + text, joined


def _drop_punctuation(text: str) -> list[Edit]:
    if random.random() < 0.15:
        return [Edit(*match.span(), "") for match in _FINAL_STOP.finditer(text)]
    return remove_punctuation(text, random, random.choice([1.0, 1.0, 0.5]))  # type: ignore[arg-type]


def _drop_case(text: str) -> list[Edit]:
    capitals = re.finditer("[A-Z]+", text)
    return [Edit(*match.span(), match[0].lower()) for match in capitals]


def _respell(text: str) -> list[Edit]:
    names = random.sample(_SEEN_RESPELLINGS, random.choice([1, 2, 4]))
    return sorted(edit for name in names for edit in RESPELLINGS[name](text, random))  # type: ignore[arg-type]


def _run_on(text: str) -> list[Edit]:
    comma = "،" if detect_language(text) == "ar" else ","
    return [Edit(*match.span(), comma) for match in _STOP.finditer(text)]


_CHANGES: dict[str, Callable[[str], list[Edit]]] = {
    "commas": _run_on,
    "spelling": _respell,
    "punctuation": _drop_punctuation,
    "case": _drop_case,
}
