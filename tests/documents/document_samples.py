"""Files and labelled Docs for the tests of `documents`."""

import io
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy

from spacy_discourse.annotations import Unit, store_scores
from spacy_discourse.documents.readers.inputs import find_inputs, read_inputs
from spacy_discourse.documents.results import SpanKeys, read_result
from spacy_discourse.documents.texts import Failure, ReadOptions, Text
from spacy_discourse.layout.tokens import make_reference

LABELS = "Lead|Position|Claim|Counterclaim|Rebuttal|Evidence|Concluding Statement|Other".split("|")
ENGLISH = spacy.blank("en")
ESSAY = [
    [("Other", "Bikes")],
    [("Lead", "Roads are full."), ("Position", "We need bike lanes.")],
    [("Claim", "They are safe."), ("Evidence", "Crashes fell."), ("Evidence", "So did fines.")],
    [("Counterclaim", "Some fear the cost."), ("Rebuttal", "Paint is cheap.", 0.4)],
    [("Concluding Statement", "Build them.")],
]


def prose(name, sentences=8):
    """An essay of 12 words for each sentence, which no other name gives."""
    line = f"{name} thinks that towns need trees, because shade keeps the streets cool."
    return " ".join([line] * sentences)


def essay_doc(paragraphs=ESSAY):
    """From paragraphs of (label, sentence), with a score where it is not to be 0.9."""
    text, units, scores = "", [], []
    for paragraph in paragraphs:
        for number, (label, sentence, *score) in enumerate(paragraph):
            text += " " if number else "\n\n" if text else ""
            units.append(Unit(len(text), len(text) + len(sentence), label))
            scores.append((label, score[0] if score else 0.9))
            text += sentence
    doc = make_reference(ENGLISH, text, {"elements": units})
    labels = list(dict.fromkeys([*LABELS, *(unit.label for unit in units)]))
    rows = [[score * (label == own) for label in labels] for own, score in scores]
    store_scores(doc.spans["elements"], rows, labels)
    return doc


def result_of(doc, name="essay"):
    return read_result(doc, name, SpanKeys())


def written(writer_class, *results):
    file = io.BytesIO()
    writer = writer_class(file)
    for result in results:
        writer.write(result)
    writer.finish()
    return file.getvalue()


def read_paths(*paths, **options):
    return list(read_inputs(find_inputs(list(map(str, paths))), ReadOptions(**options)))


def read(name, content, **options):
    """Save some content under a name, and read it as the command does."""
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_paths(path, **options)


def texts(name, content, **options):
    items = read(name, content, **options)
    assert all(isinstance(item, Text) for item in items), items
    return [(item.id, item.text) for item in items]


def asides(name, content):
    (item,) = read(name, content)
    return [item.text[start:end] for start, end in item.asides]


def problem(name, content, **options):
    (failure,) = read(name, content, **options)
    assert isinstance(failure, Failure) and name in failure.place
    return failure.problem


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
