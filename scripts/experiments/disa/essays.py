"""The article's two corpora as examples, with the corpus's own words and sentences."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_discourse.annotations import ELEMENTS_KEY, OTHER, PARAGRAPHS_KEY, Unit, units_of
from spacy_discourse.corpora.brat import COMPONENTS_KEY
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.files.sources import CorpusError, read_json_lines, read_text
from spacy_discourse.layout.essays import set_sentences
from spacy_discourse.layout.tokens import set_spans, text_of

_PREFIXES = {"en": "En", "zh": "Ch"}
_DEV_STEP = 10


@dataclass
class Essays:
    nlp: Language
    train: list[Example]
    dev: list[Example]
    test: list[Example]


def corpus_files(folder: Path, lang: str) -> list[Path]:
    files = [folder / f"{_PREFIXES[lang]}_{split}.json" for split in ("train", "test")]
    for file in files:
        if not file.is_file():
            raise CorpusError(file, None, "no such file. Run `spacy project assets --extra`.")
    return files


def corpus_digest(folder: Path, lang: str) -> str:
    texts = "".join(map(read_text, corpus_files(folder, lang)))
    return hashlib.sha256(texts.encode()).hexdigest()[:16]


def read_essays(folder: Path, lang: str) -> Essays:
    """Every tenth training essay is held out for selection."""
    nlp = spacy.blank(lang)
    files = corpus_files(folder, lang)
    train, test = (_read_examples(file, nlp) for file in files)
    if len(train) < _DEV_STEP:
        problem = f"{len(train)} essays are too few to hold out a tenth. Give {_DEV_STEP} or more."
        raise CorpusError(files[0], None, problem)
    dev = train[_DEV_STEP - 1 :: _DEV_STEP]
    del train[_DEV_STEP - 1 :: _DEV_STEP]
    return Essays(nlp, train, dev, test)


def without_other(examples: list[Example]) -> list[Example]:
    """`Other` units stay in the text. Unlabelled, they count in neither the loss nor a score."""
    masked = []
    for example in examples:
        reference = example.reference.copy()
        set_spans(reference, ELEMENTS_KEY, _components(reference))
        masked.append(Example(example.predicted, reference))
    return masked


def as_plain_text(examples: list[Example], nlp: Language) -> list[Example]:
    """The component has to find paragraphs and sentences itself, and knows no components."""
    return [Example(nlp.make_doc(text_of(eg.reference)), eg.reference) for eg in examples]


def _read_examples(file: Path, nlp: Language) -> list[Example]:
    examples = []
    references = read_corpus(file, "disa", nlp)
    for reference, (_, record) in zip(references, read_json_lines(file), strict=True):
        doc = _in_given_words(reference, record) or nlp.make_doc(text_of(reference))
        set_spans(doc, PARAGRAPHS_KEY, units_of(reference.spans[PARAGRAPHS_KEY]))
        set_sentences(
            doc, [(sentence.start_char, sentence.end_char) for sentence in reference.sents]
        )
        # Only DiSA+Feature reads these, to count them.
        set_spans(doc, COMPONENTS_KEY, [Unit(*unit[:2]) for unit in _components(reference)])
        examples.append(Example(doc, reference))
    return examples


def _components(reference: Doc) -> list[Unit]:
    return [unit for unit in units_of(reference.spans[ELEMENTS_KEY]) if unit.label != OTHER]


def _in_given_words(reference: Doc, record: dict) -> Doc | None:
    """The Chinese files list each sentence's words, where spaCy would give characters."""
    sentences = [record.get("title") or [], *record["sents"]]
    if not all(isinstance(sentence, list) for sentence in sentences):
        return None
    given = [part for sentence in sentences for word in sentence for part in word.split()]
    words, spaces = spacy.util.get_words_and_spaces(given, text_of(reference))
    return Doc(reference.vocab, words, spaces)
