"""The project's commands, on the starter corpus and for a few steps."""

import re
import shlex
import shutil

import pytest
import spacy
import srsly
from spacy.training.initialize import init_nlp
from spacy.util import load_config
from support import KEYS, ROOT, TEXTS, examples_of, fit, references, result, tiny_pipeline
from weasel.util import load_project_config

from scripts.data.prepare import main as prepare
from scripts.data.raw_texts import read_raw_text
from scripts.train import train_compact
from scripts.train.choose_hard import choose_hard
from scripts.train.distil import distil
from scripts.train.pretrain_words import pretrain_words
from scripts.train.train_student import train_student
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.pipeline.bundled import load_pipeline


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    prepare(folder / "absent", folder)
    return folder


def test_project_file_names_real_commands_and_files(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    project = load_project_config(tmp_path, overrides={"vars.corpora": "my corpora"})
    commands = {command["name"]: command["script"] for command in project["commands"]}
    assert {step for steps in project["workflows"].values() for step in steps} <= set(commands)
    assert "my corpora" in shlex.split(commands["convert"][0])
    files = re.findall(r"(?:scripts|configs)/\w+\.\w+", str(commands))
    assert files and all((ROOT / file).is_file() for file in files)


@pytest.mark.parametrize("name", ["edus", "elements", "elements_article"])
def test_spacy_package_can_read_the_configs(name):
    # It looks factories up without filling in variables.
    config = load_config(ROOT / "configs" / f"{name}.cfg")
    assert all(spacy.Language.has_factory(x["factory"]) for x in config["components"].values())


def test_the_starter_stands_in_and_says_so(corpus, tmp_path, monkeypatch, capsys):
    assert all(srsly.read_json(corpus / lang / "source.json")["starter"] for lang in KEYS)
    monkeypatch.setattr(train_compact, "_STARTER_STEPS", 2)
    train_compact.train_compact("zh", corpus / "zh", tmp_path)
    output = capsys.readouterr().out
    assert "STARTER" in output and "SPANS_ELEM" in output
    nlp = spacy.load(tmp_path / "final")
    assert len(result(nlp(TEXTS["zh"]), "elements")[0]) > 10
    losses = nlp.update(examples_of(nlp, references(nlp)), sgd=nlp.resume_training())
    assert losses["discourse_elements"] > 0


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_a_student_learns_its_teachers_probabilities(lang, corpus, tmp_path):
    load_pipeline(lang).to_disk(tmp_path / "teacher")
    text = TEXTS[lang] if lang == "en" else TEXTS[lang].split("\n\n")[1]
    (tmp_path / "raw.txt").write_text(text, "utf-8")
    silver = corpus / lang / "silver"
    arguments = (str(tmp_path / "teacher"), corpus / lang, [tmp_path / "raw.txt"], 0, False)
    distil(*arguments)
    (shard,) = silver.iterdir()
    written = shard.stat().st_mtime_ns
    distil(*arguments)
    assert shard.stat().st_mtime_ns == written

    student = tiny_pipeline(lang)
    docs = load_docs(silver, student.vocab)
    scores = fit(student, docs, 60).evaluate(examples_of(student, docs))
    assert scores["spans_edus_boundary_f" if lang == "ar" else "spans_elements_accuracy"] > 0.8
    train_student(lang, corpus / lang, tmp_path / "student", steps=1)
    assert result(spacy.load(tmp_path / "student" / "final")(text), KEYS[lang])[0]


def test_the_hardest_sentences_are_chosen(tmp_path):
    load_pipeline("ar").to_disk(tmp_path / "student")
    hard = "الكتب التي تبرع بها السكان ملأت الرفوف."
    (tmp_path / "raw.txt").write_text(f"نزل المطر. {hard} ثم طلعت الشمس.", "utf-8")
    choose_hard(str(tmp_path / "student"), tmp_path / "hard", [tmp_path / "raw.txt"], keep=5)
    assert read_raw_text([tmp_path / "hard"]) == [[hard]]


def test_held_out_text_is_dropped_in_any_spelling(corpus, tmp_path):
    dev = corpus / "ar" / "dev.spacy"
    copied = load_docs(dev, spacy.Vocab())[0].text.replace("أ", "ا").replace("،", "")
    srsly.write_jsonl(tmp_path / "raw.jsonl", [{"text": copied}, {"text": TEXTS["ar"]}])
    assert read_raw_text([tmp_path], dev.parent) == [[TEXTS["ar"]]]


def test_pretraining_words_lowers_its_loss(corpus, tmp_path, capsys):
    nlp = init_nlp(load_config(*train_compact.compact_recipe("ar", corpus / "ar", None, 0)))
    pretrain_words(nlp, read_raw_text([corpus / "ar" / "train.spacy"]), tmp_path, epochs=4)
    losses = [float(x) for x in re.findall(r"loss ([\d.]+)", capsys.readouterr().out)]
    assert len(losses) == 4 and losses[-1] < losses[0]
    assert spacy.load(tmp_path).pipe_names == ["segmenter"]
