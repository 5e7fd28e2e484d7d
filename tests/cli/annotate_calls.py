"""Calling `annotate` in an empty folder, with small stand-ins for the larger pipelines."""

from functools import cache

import pytest
import spacy
from support import ROOT, TINY_SEGMENTER, bundled, cli, edu_doc, fit

from spacy_discourse.documents import annotator

EXAMPLES = ROOT / "assets" / "examples"
NESTED_ENGLISH = "[The bus, [which was late,] left at six] [because it rained.] [We walked.]"


@cache
def english_segmenter():
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter", config=TINY_SEGMENTER)
    return fit(nlp, [edu_doc(nlp, NESTED_ENGLISH)], 40)


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    """The names of the pipelines that were asked for."""

    def load(name):
        names.append(name)
        name = name.removesuffix("-trf")
        return english_segmenter() if name == "en-edus" else bundled(name)

    names = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(annotator, "load_pipeline", load)
    return names


def annotate(*arguments, status=0):
    run = cli("discourse", "annotate", *arguments)
    assert run.exit_code == status, (run.output, run.exception)
    assert not run.exception or isinstance(run.exception, SystemExit), repr(run.exception)
    return run
