"""The benchmark's parts. Nothing here is timed against a limit."""

import shutil

import pytest
import srsly
from support import ROOT, TEXTS

from scripts.experiments.speed import benchmark, corpus_runs
from scripts.experiments.speed.page import write_page
from scripts.experiments.speed.systems import ACCURATE, COMPACT, ENCODER, TAGGER, TOKENIZER
from scripts.experiments.speed.throughput import measure_round
from spacy_discourse.files.sources import CorpusError


def test_the_page_shows_the_committed_measurements(tmp_path):
    page = shutil.copy(ROOT / "docs" / "speed.md", tmp_path / "speed.md")
    write_page(ROOT / "results", page)
    assert page.read_text("utf-8") == (ROOT / "docs" / "speed.md").read_text("utf-8")
    page.write_text("No places for tables.")
    with pytest.raises(CorpusError, match="Add the lines"):
        write_page(ROOT / "results", page)


def test_the_page_needs_no_scores(tmp_path):
    page = shutil.copy(ROOT / "docs" / "speed.md", tmp_path / "speed.md")
    run = {"words": 777, "seconds": 1.0, "first_result": 0.1, "peak_mb": None}
    (tmp_path / "speed").mkdir()
    runs = dict.fromkeys([COMPACT, TAGGER, TOKENIZER, ACCURATE, ENCODER], run)
    srsly.write_json(tmp_path / "speed" / "throughput.json", {"ar": runs})
    write_page(tmp_path, page)
    assert "| Arabic EDUs | 777 " in page.read_text("utf-8")


def test_measuring_one_task_keeps_the_other_rows(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "results" / "speed", tmp_path / "speed")
    file, run = tmp_path / "speed" / "precision.json", {"texts": 3, "F1": 0.5}
    before = srsly.read_json(file)
    monkeypatch.setattr(benchmark, "RESULTS", tmp_path)
    monkeypatch.setattr(benchmark, "PAGE", shutil.copy(ROOT / "docs/speed.md", tmp_path / "a.md"))
    monkeypatch.setattr(benchmark, "in_new_process", lambda *arguments: run)
    benchmark.precision(tmp_path, only="zh")
    assert srsly.read_json(file) == before | {"zh": {"float32": run, "int8": run}}
    srsly.write_json(tmp_path / "speed" / "machine.json", {"Processor": "another"})
    with pytest.raises(SystemExit, match="another machine"):
        benchmark.speed(tmp_path, only="zh")


@pytest.mark.parametrize("system", [COMPACT, TAGGER, ENCODER])
def test_a_round_counts_its_words(system, request):
    encoder = str(request.getfixturevalue("encoder")) if system == ENCODER else ""
    run = measure_round("en", system, ["We agree.", "So do they."], encoder)
    assert run["words"] == 5 and run["seconds"] > 0


def test_the_memory_run_reaches_every_checkpoint():
    run = corpus_runs.measure_memory([TEXTS["en"]], 20)
    assert list(run["peak_mb"]) == [str(done) for done in range(2, 21, 2)]
