import json
import os
import pickle
import socket
import sys
from importlib.util import find_spec

import pytest

from spacy_discourse.arabic.morphology.analysis import MissingBackEndError
from spacy_discourse.arabic.morphology.camel import CamelAnalyser, make_camel_analyser
from spacy_discourse.arabic.morphology.camel_files import find_database, import_camel

needs_camel = pytest.mark.skipif(not find_spec("camel_tools"), reason="needs the camel extra")

FEATURES = "diac lex bw gloss pos root pos_lex_logprob"
DATABASE = "\n".join(
    [
        "###DEFINES###",
        *(f"DEFINE {name} {name}:*open*" for name in FEATURES.split()),
        "###DEFAULTS###",
        "DEFAULT pos:noun",
        "###ORDER###",
        f"ORDER {FEATURES}",
        "###TOKENIZATIONS###",
        "###STEMBACKOFF###",
        "###PREFIXES###",
        "\tP\tdiac: bw:",
        "و\tP\tdiac:وَ bw:وَ/CONJ gloss:and",
        "###SUFFIXES###",
        "\tS\tdiac: bw:",
        "ها\tS\tdiac:ها bw:ها/POSS_PRON_3FS gloss:her",
        "###STEMS###",
        "ذهب\tV\tdiac:ذَهَب lex:ذَهَب-a_1 bw:ذَهَب/PV gloss:go pos:verb root:ذ.ه.ب pos_lex_logprob:-2",
        "ذهب\tN\tdiac:ذَهَب lex:ذَهَب_1 bw:ذَهَب/NOUN gloss:gold pos:noun pos_lex_logprob:-3",
        "###TABLE AB###",
        "P V",
        "P N",
        "###TABLE BC###",
        "V S",
        "N S",
        "###TABLE AC###",
        "P S",
    ]
)
MLE = {"ذهب": {"diac": "ذَهَب", "lex": "ذَهَب_1", "bw": "ذَهَب/NOUN", "pos": "noun"}}


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """An empty data folder and home, with the network replaced by a failure."""

    def refuse(*args, **kwargs):
        pytest.fail("CAMeL Tools tried to use the network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("CAMELTOOLS_DATA", str(tmp_path / "camel"))
    return tmp_path / "camel"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def write_catalogue(data):
    components = {
        name: {"default": "calima-msa-r13", "datasets": {"calima-msa-r13": {"path": folder}}}
        for name, folder in (("MorphologyDB", "db"), ("DisambigMLE", "mle"))
    }
    write(data / "catalogue.json", json.dumps({"components": components}))


@needs_camel
def test_importing_downloads_nothing_and_leaves_no_trace(data):
    assert import_camel.__wrapped__().Analyzer
    assert "camel_tools.data" not in sys.modules
    assert os.environ["CAMELTOOLS_DATA"] == str(data) and not data.exists()


@needs_camel
def test_a_database_by_path(tmp_path):
    analyser = pickle.loads(pickle.dumps(CamelAnalyser(write(tmp_path / "tiny.db", DATABASE))))
    verb, noun = analyser("وذهبها")
    assert (verb.category, verb.lemma, verb.root, verb.gloss) == ("verb", "ذَهَب", "ذهب", "go")
    assert (noun.prefix, noun.stem, noun.suffix) == ("وَ", "ذَهَب", "ها")
    assert (noun.prefix_info, noun.stem_info, noun.suffix_info) == ("CONJ", "NOUN", "POSS_PRON_3FS")
    assert analyser("فضة") == ()


@needs_camel
def test_installed_data_by_name_and_the_disambiguator(data):
    write_catalogue(data)
    write(data / "data/db/morphology.db", DATABASE)
    with pytest.raises(MissingBackEndError, match="camel_data -i disambig-mle-calima-msa-r13"):
        make_camel_analyser(mle="calima-msa-r13")
    write(data / "data/mle/model.json", json.dumps(MLE))
    assert [one.pos for one in make_camel_analyser()("ذهب")] == ["verb", "noun"]
    ranked = make_camel_analyser(mle="calima-msa-r13")
    assert [one.pos for one in ranked("ذهب")] == ["noun", "verb"]
    assert [one.pos for one in ranked("وذهب")] == ["verb", "noun"]


def test_missing_data_gets_its_remedy(data):
    with pytest.raises(MissingBackEndError, match="camel_data -i morphology-db-msa-r13"):
        find_database("calima-msa-r13")
    with pytest.raises(MissingBackEndError, match="no file .*absent.db"):
        find_database("absent.db")
    write_catalogue(data)
    with pytest.raises(MissingBackEndError, match="one of: calima-msa-r13"):
        find_database("calima")
    write(data / "catalogue.json", "{")
    with pytest.raises(MissingBackEndError, match="catalogue.json.*camel_data -u"):
        find_database("calima-msa-r13")


@needs_camel
@pytest.mark.parametrize("content", ["", "some notes"])
def test_files_of_another_kind_are_named(tmp_path, content):
    other = write(tmp_path / "other.txt", content)
    with pytest.raises(ValueError, match="other.txt is not a CAMeL Tools database"):
        CamelAnalyser(other)
    with pytest.raises(ValueError, match="other.txt is not a CAMeL Tools MLE model"):
        CamelAnalyser(write(tmp_path / "tiny.db", DATABASE), other)
