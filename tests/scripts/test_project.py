"""The project file, and the running of recipes on the starter corpus."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
import spacy
import srsly
from spacy.training.loop import clean_output_dir
from spacy.util import load_config
from support import ROOT, TEXTS, examples_of, references, result
from weasel.util import load_project_config

from scripts.data import prepare_essays
from scripts.data.raw_texts import held_out_by
from scripts.train import recipe
from scripts.train.average import average
from scripts.train.bundle import bundle
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.models.torch_layer import module_of
from spacy_discourse.pipeline.bundled import load_pipeline


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "project.yml", folder)
    return load_project_config(folder, overrides={"vars.corpora": "my corpora"})


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    prepare_essays.main(folder / "absent", folder)
    return folder / "zh"


def run(corpus, output, *overrides):
    recipe.run_recipe("zh", output, [f"paths.corpus={corpus}", "vars.steps=4", *overrides])


def test_the_project_names_real_commands_and_files(project):
    commands = {command["name"]: command["script"] for command in project["commands"]}
    assert {step for steps in project["workflows"].values() for step in steps} <= set(commands)
    files = [f"{x.replace('.', '/')}.py" for x in re.findall(r"-m (scripts[\w.]+)", str(commands))]
    files += re.findall(r"configs/[\w/]+\.cfg", str(commands))
    assert len(files) > 40 and all((ROOT / file).is_file() for file in files)


def test_a_step_runs_again_when_its_recipe_changes(project):
    for command in project["commands"]:
        recipes = set(re.findall(r"configs/[\w/]+\.cfg", str(command["script"])))
        assert command.get("no_skip") or recipes <= set(command["deps"]), command["name"]


@pytest.mark.parametrize("posix", [True, False], ids=["Unix", "Windows"])
def test_a_quoted_path_reaches_a_script_bare(posix, project):
    arguments = shlex.split(project["commands"][0]["script"][0], posix=posix)[3:]
    program = [sys.executable, "-c", "import scripts, sys; print(sys.argv[1:])", *arguments]
    printed = subprocess.run(program, cwd=ROOT, capture_output=True, text=True).stdout
    assert printed.strip() == "['arabic', 'my corpora', 'corpus']"


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/**/*.cfg")), ids=lambda x: x.name)
def test_spacy_package_can_read_the_configs(path):
    # It looks factories up without filling in variables.
    components = load_config(path)["components"].values()
    assert all(spacy.blank("xx").has_factory(component["factory"]) for component in components)


def test_a_recipe_says_starter_and_keeps_the_folders_other_files(corpus, tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    run(corpus, tmp_path)
    assert "STARTER" in capsys.readouterr().out
    assert (tmp_path / "notes.txt").read_text() == "mine"
    nlp = spacy.load(tmp_path / "final")
    assert len(result(nlp(TEXTS["zh"]), "elements")[0]) > 10
    losses = nlp.update(examples_of(nlp, references(nlp)), sgd=nlp.resume_training())
    assert losses["discourse_elements"] > 0


def test_a_model_with_no_teacher_does_not_replace_a_student(tmp_path):
    nlp = load_pipeline("ar")
    nlp.config["vars"] = {"licence": "MIT"}
    nlp.to_disk(tmp_path)
    with pytest.raises(SystemExit, match="no teacher"):
        bundle(tmp_path, "ar")


def test_the_average_of_two_pipelines_is_halfway(corpus, tmp_path):
    def weights(nlp):
        nlp(TEXTS["zh"])
        network = nlp.get_pipe("discourse_elements").model.get_ref("network")
        return module_of(network).classifier.bias.data

    later = load_pipeline("zh")
    expected = weights(later).add_(2) - 1
    later.to_disk(tmp_path / "later")
    average(tmp_path / "later", "zh", corpus / "dev.spacy", tmp_path / "mean")
    assert weights(spacy.load(tmp_path / "mean")).allclose(expected, atol=0.01)


def test_a_run_that_is_killed_between_evaluations_resumes(corpus, tmp_path, capsys, monkeypatch):
    real_save = spacy.Language.to_disk

    def save_and_keep_step_two(nlp, path, **options):
        real_save(nlp, path, **options)
        if nlp.meta.get("progress", {}).get("steps") == 2:
            shutil.copytree(path, tmp_path / "killed" / "model-last")

    with monkeypatch.context() as patch:
        patch.setattr(recipe, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
        patch.setattr(spacy.Language, "to_disk", save_and_keep_step_two)
        run(corpus, tmp_path / "whole")
    capsys.readouterr()
    run(corpus, tmp_path / "killed")
    printed = capsys.readouterr().out
    assert "from step 2 of 4" in printed
    scored_steps = re.findall(r"^ +\d+ +(\d+) ", printed, re.MULTILINE)
    assert scored_steps == ["0", "2"]
    assert spacy.load(tmp_path / "killed" / "final")(TEXTS["zh"]).spans["elements"]


def test_a_resumed_run_that_is_stopped_at_once_loses_nothing(corpus, tmp_path, capsys, monkeypatch):
    def clean_and_stop(path):
        clean_output_dir(path)
        raise KeyboardInterrupt

    run(corpus, tmp_path)
    meta = srsly.read_json(tmp_path / "model-last" / "meta.json")
    meta["progress"]["steps"] = 2
    srsly.write_json(tmp_path / "model-last" / "meta.json", meta)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("spacy.training.loop.clean_output_dir", clean_and_stop)
        run(corpus, tmp_path)
    capsys.readouterr()
    run(corpus, tmp_path)
    assert "from step 2 of 4" in capsys.readouterr().out


def test_a_stopped_run_resumes_and_other_data_starts_anew(corpus, tmp_path, capsys):
    corpus = shutil.copytree(corpus, tmp_path / "corpus")
    run(corpus, tmp_path)
    meta = srsly.read_json(tmp_path / "model-last" / "meta.json")
    meta["progress"]["steps"] = 2
    srsly.write_json(tmp_path / "model-last" / "meta.json", meta)
    run(corpus, tmp_path)
    assert "from step 2 of 4" in capsys.readouterr().out
    assert srsly.read_json(tmp_path / "model-last" / "meta.json")["progress"]["steps"] == 4
    (corpus / "silver").mkdir()
    shutil.copy(corpus / "train.spacy", corpus / "silver")
    run(corpus, tmp_path)
    assert "Resuming" not in capsys.readouterr().out


def test_a_corpus_holds_out_its_dev_split(corpus):
    held_out = held_out_by(corpus)
    assert load_docs(corpus / "dev.spacy", spacy.Vocab())[0].text in held_out
    assert TEXTS["zh"] not in held_out
