"""A user's labelled files, checked and parted into texts to learn from and texts to score on."""

import random
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import EDUS_KEY, ELEMENTS_KEY, OTHER, exact_key, find_hosts, units_of
from ..corpora.formats import guess_format, read_corpus, warn_of_rare_labels
from ..files.sources import CorpusError
from ..layout.languages import NAMES, detect_language
from .corpus import split_into_paragraphs

# With fewer texts, a dev set would choose by chance, and cost labels that training needs.
FEWEST_TEXTS = 10
_DEV_SHARE, _LARGEST_DEV = 0.2, 300
_MOST_NAMED = 5


class OwnData(NamedTuple):
    lang: str
    # The span group that the texts are labelled in: `elements` or `edus`.
    key: str
    train: list[Doc]
    # Empty where there are too few texts.
    dev: list[Doc]


def read_own_data(
    nlp: Language, paths: Sequence[Path], dev_paths: Sequence[Path] = (), seed: int = 0
) -> OwnData:
    """Without `dev_paths`, a fifth of the texts is held out."""
    train, dev = _read(nlp, paths), _read(nlp, dev_paths)
    key = _kind([*train, *dev])
    for doc in [*train, *dev]:
        _check_spans(doc, key)
    warn_of_rare_labels([*train, *dev])
    if not dev:
        return hold_out(OwnData(nlp.vocab.lang, key, train, []), seed)
    seen, learnt = set(map(_wording, train)), labels_in(train) | {OTHER}
    _warn([doc for doc in dev if _wording(doc) in seen], "left out of dev, being in DATA too")
    dev = [doc for doc in dev if _wording(doc) not in seen]
    for label in sorted(labels_in(dev) - learnt):
        places = [doc for doc in dev if label in labels_in([doc])]
        _warn(places, f"the label {label!r} is only in dev, so it cannot be learnt")
    return OwnData(nlp.vocab.lang, key, train, dev)


def labels_in(docs: Iterable[Doc]) -> set[str]:
    """The labels of the essays' elements."""
    keys = (ELEMENTS_KEY, exact_key(ELEMENTS_KEY))
    return {span.label_ for doc in docs for key in keys for span in doc.spans.get(key, ())}


def hold_out(data: OwnData, seed: int = 0) -> OwnData:
    """Copies of one text stay together, and each label stays among the texts to learn from."""
    docs = data.train
    if data.key == EDUS_KEY and len(set(map(_wording, docs))) < FEWEST_TEXTS:
        docs = [part for doc in docs for part in split_into_paragraphs(doc)]
    copies: dict[str, list[Doc]] = {}
    for doc in docs:
        copies.setdefault(_wording(doc), []).append(doc)
    if len(copies) < FEWEST_TEXTS:
        return data
    labels = {text: labels_in(own) for text, own in copies.items()}
    left = Counter(label for own in labels.values() for label in own)
    wanted, held = min(round(_DEV_SHARE * len(copies)), _LARGEST_DEV), list[Doc]()
    for text in random.Random(seed).sample(sorted(copies), len(copies)):
        if wanted and all(left[label] > 1 for label in labels[text]):
            left.subtract(labels[text])
            held += copies.pop(text)
            wanted -= 1
    return data._replace(train=[doc for own in copies.values() for doc in own], dev=held)


def _read(nlp: Language, paths: Sequence[Path]) -> list[Doc]:
    """An error names what is wrong in every file."""
    docs, problems = [], []
    for path in {path.resolve(): path for path in paths}.values():
        try:
            docs += _usable(read_corpus(path, guess_format(path), nlp), path, nlp.vocab.lang)
        except CorpusError as error:
            problems.append(str(error))
    if problems:
        raise ValueError("\n".join(problems))
    return docs


def _usable(docs: list[Doc], path: Path, lang: str) -> list[Doc]:
    unlabelled, foreign, kept = list[Doc](), list[Doc](), list[Doc]()
    for doc in docs:
        if not doc.spans.get(ELEMENTS_KEY) and not doc.spans.get(EDUS_KEY):
            unlabelled.append(doc)
        else:
            (foreign if lang in NAMES and detect_language(doc.text) != lang else kept).append(doc)
    if foreign and not kept:
        raise CorpusError(path, None, f"its texts are not in {NAMES[lang]}. Mend --lang.")
    if not kept:
        groups = f"doc.spans[{ELEMENTS_KEY!r}] or doc.spans[{EDUS_KEY!r}]"
        raise CorpusError(path, None, f"no text has labels. A DocBin needs them in {groups}.")
    _warn(unlabelled, "left out, having no labels")
    _warn(foreign, f"left out, not being in {NAMES.get(lang)}")
    return kept


def _kind(docs: Sequence[Doc]) -> str:
    lacking = {
        key: next((doc for doc in docs if not doc.spans.get(key)), None)
        for key in (ELEMENTS_KEY, EDUS_KEY)
    }
    for key, doc in lacking.items():
        if doc is None:
            return key
    edus, essay = (doc.user_data["place"] for doc in lacking.values() if doc is not None)
    problem = f"it has EDUs, and {essay} has an essay's elements. Train on one kind at a time."
    raise CorpusError(edus, None, problem)


def _check_spans(doc: Doc, key: str) -> None:
    """The other readers have done this, but a DocBin may hold anything."""
    place = doc.user_data["place"]
    for name in (key, exact_key(key)):
        units = units_of(doc.spans.get(name, ()))
        if key == EDUS_KEY:
            # Among the spans that share a host, any overlap is a crossing.
            inside: dict[int | None, list] = {}
            for unit, host in zip(units, find_hosts(units), strict=True):
                inside.setdefault(host, []).append(unit)
            rows, remedy = list(inside.values()), "Put one wholly inside the other"
        elif not all(unit.label for unit in units):
            raise CorpusError(place, None, f"a span in {name!r} has no label. Give it one.")
        else:
            rows, remedy = [units], "Give each word one label"
        for earlier, later in (pair for row in rows for pair in pairwise(row)):
            if later.start < earlier.end:
                one, other = (f"{x.label} {x.start}-{x.end}" for x in (later, earlier))
                raise CorpusError(place, None, f"{one} overlaps {other}. {remedy}.")


def _wording(doc: Doc) -> str:
    return "".join(doc.text.split())


def _warn(docs: Sequence[Doc], problem: str) -> None:
    if places := [doc.user_data["place"] for doc in docs]:
        more = f"; and {len(places) - _MOST_NAMED:,} more" * (len(places) > _MOST_NAMED)
        warnings.warn(f"{'; '.join(places[:_MOST_NAMED])}{more}: {problem}.", stacklevel=3)
