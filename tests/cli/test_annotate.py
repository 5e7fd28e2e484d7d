import csv
import json
import os
import re
import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
import spacy
import srsly
from annotate_calls import EXAMPLES, annotate, loaded  # noqa: F401
from spacy.cli import app
from spacy.tokens import DocBin
from support import KEYS, TEXTS, bundled, result
from typer.testing import CliRunner

from spacy_discourse.annotations import units_of
from spacy_discourse.corpora.formats import read_corpus

ARABIC = EXAMPLES / "prose_ar.txt"
COMMAND = [sys.executable, "-m", "spacy", "discourse", "annotate"]

pytestmark = pytest.mark.usefixtures("loaded")


def expected(lang):
    return result(bundled(lang)(TEXTS[lang]), KEYS[lang])[0]


def test_it_prints_for_a_person():
    run = annotate(EXAMPLES)
    assert "== essay_zh.txt (Chinese)" in run.stdout and "   1  مكتبة" in run.stdout
    assert f"{expected('en')[0].label} " in run.stdout and run.stderr == ""


def test_json_lines_hold_what_python_finds():
    assert "Wrote 3 texts" in annotate(EXAMPLES, "-o", "new/out.JSONL").stderr
    records = list(srsly.read_jsonl("new/out.JSONL"))
    assert [record["id"] for record in records] == ["essay_en.txt", "essay_zh.txt", "prose_ar.txt"]
    for record in records:
        spans = record["spans"][KEYS[record["lang"]]]
        assert record["text"] == TEXTS[record["lang"]]
        assert [(x["start"], x["end"], x["label"]) for x in spans] == expected(record["lang"])
        assert all(0 < span["score"] <= 1 for span in spans)


def test_a_doc_bin_keeps_ids_labels_and_scores():
    annotate(EXAMPLES, "-o", "out.spacy")
    english, _, arabic = DocBin().from_disk("out.spacy").get_docs(spacy.blank("xx").vocab)
    assert arabic.user_data["id"] == "prose_ar.txt"
    assert units_of(arabic.spans["edus"]) == expected("ar")
    assert sum(list(english.sents)[2]._.element_scores.values()) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(
    "ending, name",
    [("csv", "csv"), ("txt", "brackets"), ("tok", "disrpt"), ("rs3", "rs3"), ("conllu", "conllu")],
)
def test_edus_convert_back(ending, name):
    annotate(ARABIC, "-o", f"out.{ending}")
    (doc,) = read_corpus(Path(f"out.{ending}"), name, spacy.blank("ar"))
    found = ["".join(edu.text.split()) for edu in doc.spans["edus"] if edu.label_ == "EDU"]
    wanted = ["".join(TEXTS["ar"][a:b].split()) for a, b, label in expected("ar") if label == "EDU"]
    # Without a .rels file, a host's parts are segments of their own.
    assert "".join(found) == "".join(wanted) and (name == "disrpt" or found == wanted)
    assert len(doc.spans["edus"]) >= len(expected("ar"))


def test_standard_input():
    def piped(content, *arguments):
        arguments = ["discourse", "annotate", "-", "--format", "jsonl", *arguments]
        record = json.loads(CliRunner().invoke(app, arguments, input=content).stdout)
        return record["id"], record["text"]

    assert piped(TEXTS["ar"].encode("cp1256")) == ("stdin", TEXTS["ar"])
    assert piped('{"id": "007", "text": "Hi."}') == ("007", "Hi.")
    assert piped("id;text\n007;Hi.", "--input-format", "CSV") == ("007", "Hi.")


def test_chunks_rejoin_in_json_lines_and_in_csv():
    annotate(EXAMPLES, "--chunk", 80, "-o", "out.jsonl")
    annotate(EXAMPLES, "--chunk", 80, "-o", "out.csv")
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for record in srsly.read_jsonl("out.jsonl"):
        pieces = [chunk["text"] for chunk in record["chunks"]]
        assert "".join(pieces) == record["text"] and max(map(len, pieces)) <= 80
        assert pieces == [row["text"] for row in rows if row["id"] == record["id"]]


def chunks_of(*arguments):
    record = json.loads(annotate(EXAMPLES / "essay_en.txt", "--format", "jsonl", *arguments).stdout)
    return record["chunks"]


def test_chunks_in_words_that_overlap():
    chunks = chunks_of("--chunk", 60, "--chunk-unit", "words", "--chunk-overlap", 30)
    assert 30 < max(len(chunk["text"].split()) for chunk in chunks) <= 60
    assert any(later["start"] < chunk["end"] for chunk, later in pairwise(chunks))
    assert all(later["start"] <= chunk["end"] for chunk, later in pairwise(chunks))


@pytest.mark.parametrize("name", ["mine/tokenizer.json", "mine", "some/model"])
def test_chunks_in_the_tokens_of_a_file_a_folder_or_a_cached_model(name, monkeypatch):
    tokenizers = pytest.importorskip("tokenizers")
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel({"?": 0}, "?"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Split(tokenizers.Regex("..?"), "isolated")
    tokenizer.enable_truncation(10)
    cached = Path("cache/models--some--model")
    for folder in (Path("mine"), cached / "snapshots" / "main"):
        folder.mkdir(parents=True)
        tokenizer.save(str(folder / "tokenizer.json"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", "cache")
    tokenizer.no_truncation()
    pieces = [chunk["text"] for chunk in chunks_of("--chunk", 100, "--tokenizer", name)]
    assert "".join(pieces) == TEXTS["en"] and max(map(len, pieces)) > 100
    assert max(len(tokenizer.encode(piece)) for piece in pieces) <= 100


def test_the_report_hears_of_skipped_files():
    Path("photo.jpg").touch()
    annotate(".", ARABIC, "-o", "report.html", status=1)
    assert "photo.jpg" in Path("report.html").read_text("utf-8")


def test_a_bad_file_is_named_and_the_rest_are_written():
    Path("bad.docx").write_text("no")
    run = annotate("bad.docx", ARABIC, "-o", "report.html", status=1)
    assert "Error: bad.docx: it is corrupt" in run.stderr and "1 input could not" in run.stderr
    assert all(x in Path("report.html").read_text("utf-8") for x in ("bad.docx", "prose_ar.txt"))


def test_with_no_result_an_older_output_stays():
    Path("out.txt").write_text("old")
    run = annotate(EXAMPLES / "essay_zh.txt", "-o", "out.txt", status=1)
    assert "no model finds EDUs in Chinese" in run.stderr and "Nothing was written" in run.stderr
    assert os.listdir() == ["out.txt"] and Path("out.txt").read_text() == "old"


def test_a_repeated_warning_is_summed_up():
    Path("a.csv").write_text("text\n" + "Too short.\n" * 10)
    lines = annotate("a.csv", "-o", "out.csv", "--format", "essays").stderr.splitlines()
    assert len(lines) == 5 and "a.csv, line 2" in lines[0] and "7 more" in lines[3]


def test_an_input_is_never_overwritten():
    Path("class").mkdir()
    Path("class/a.txt").write_text(TEXTS["ar"], "utf-8")
    os.link("class/a.txt", "alias.txt")
    for source, output in [("class/a.txt",) * 2, ("class", "class/a.txt"), ("class", "alias.txt")]:
        assert "also an input" in annotate(source, "-o", output, status=2).stderr
    assert Path("class/a.txt").read_text("utf-8") == TEXTS["ar"]


def test_earlier_results_in_a_folder_are_not_read_as_texts():
    Path("a.txt").write_text(TEXTS["ar"], "utf-8")
    for output in ("units.csv", "report.html", "report.html"):
        assert "Wrote 1 text to" in annotate(".", "-o", output).stderr
    # Someone may have corrected it.
    annotate(".", "-o", "units.csv", status=2)


@pytest.mark.parametrize(
    "arguments, remedy",
    [
        ("missing.txt", "Check the path"),
        ("-o out.xlsx", "Excel opens .csv"),
        ("--format pdf", "Use one of"),
        ("--format spacy", "Give -o"),
        ("--lang fr", "--model"),
        ("--lang en --model ar", "Leave --lang out"),
        ("--model no_such_model", "cannot be used"),
        ("--encoding base64", "cp1256"),
        ("--input-format exe", "docx"),
        ("--chunk 9 -o out.html", "jsonl"),
        ("--chunk-overlap 5", "Give --chunk"),
        ("--chunk 5 --chunk-overlap 5", "less than"),
        ("--chunk 5 --chunk-unit lines", "characters, words or tokens"),
        ("--chunk 5 --chunk-unit tokens", "--tokenizer"),
        ("--chunk 5 --tokenizer no/such", "--tokenizer|Give a tokenizer.json"),
        ("--accurate --model ar", "Leave it out"),
        ("--edus --lang zh", "leave out --edus"),
        ("--prompt missing.txt", "no file"),
        ("--format docx", "Give -o"),
        ("-o out.zip", "docx or rs3"),
        ("-o . --format csv", "one file"),
        ("--n-process 0", "n-process"),
        ("- -", "only once"),
    ],
)
def test_a_wrong_call_exits_2(arguments, remedy):
    assert re.search(remedy, annotate(ARABIC, *arguments.split(), status=2).stderr)
    assert not os.listdir()


def test_an_output_that_cannot_be_written():
    Path("file").touch()
    assert "could not be written" in annotate(ARABIC, "-o", "file/out.csv", status=1).stderr


def test_two_processes_give_the_same_records_in_order():
    texts = [*TEXTS.values(), "Это русский текст."] * 18
    srsly.write_jsonl("in.jsonl", [{"id": n, "text": x[:150]} for n, x in enumerate(texts)])
    runs = [annotate("in.jsonl", "--format", "csv", "--n-process", n, status=1) for n in (1, 2)]
    one, two = ([row[:5] for row in csv.reader(run.stdout.splitlines(True))] for run in runs)
    assert one == two and len(one) > 100 and runs[0].stderr == runs[1].stderr


def test_the_compact_models_start_without_other_plugins():
    pytest.importorskip("spacy_transformers")
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], str(EXAMPLES)]
    run = subprocess.run(command, capture_output=True, check=True)
    assert b"prose_ar.txt" in run.stdout and b"spacy_discourse.documents" in run.stderr
    assert b"spacy_transformers" not in run.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal and signals")
def test_a_terminal_gets_a_progress_bar_and_a_killed_run_leaves_the_older_file():
    import termios

    Path("out.jsonl").write_text("old")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    # It cannot finish, since its standard input stays open.
    command = [*COMMAND, "-", "-o", "out.jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"0%|" not in shown:
            shown += os.read(screen, 1024)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 130
    os.close(screen)
    assert os.listdir() == ["out.jsonl"] and Path("out.jsonl").read_text() == "old"
