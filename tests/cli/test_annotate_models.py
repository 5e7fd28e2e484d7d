"""`--accurate`, `--edus`, and the assignment."""

# ruff: noqa: F811

import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
import srsly
import torch
from annotate_calls import EXAMPLES, NESTED_ENGLISH, annotate, loaded  # noqa: F401
from support import TEXTS, bundled

from spacy_discourse.corpora.brackets import doc_to_brackets, parse_brackets
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.documents import annotator, progress, workers
from spacy_discourse.documents.assignments import SharedOpening
from spacy_discourse.documents.results import Result
from spacy_discourse.documents.texts import Text
from spacy_discourse.models.transformer.fetching import require_extra

pytestmark = pytest.mark.usefixtures("loaded")

PROMPT = "Our town may close the square to cars. Say what the council should do, and give reasons."
ANSWERS = [
    "The square should be closed. Children could play there, and the air would be cleaner.",
    "I think that cars must stay, because old people cannot walk far with heavy bags.",
    "Shops do better where people stroll. So the council ought to try it for a summer.",
    "Nobody asked the drivers. A vote would be fairer than a sudden ban on all traffic.",
    "Buses need that road every day. Without it my trip to school takes an hour more.",
]


def records(*arguments, status=0):
    run = annotate(*arguments, "--format", "jsonl", status=status)
    return list(map(json.loads, run.stdout.splitlines()))


def test_the_options_choose_each_languages_pipeline(loaded):
    Path("empty.txt").touch()
    records(EXAMPLES, "--accurate")
    assert sorted(loaded) == ["ar-trf", "en-trf", "zh-trf"]
    loaded.clear()
    records("empty.txt", "--accurate")
    assert loaded == ["en"]
    loaded.clear()
    english, arabic = records(EXAMPLES, "--accurate", "--edus", status=1)
    assert sorted(loaded) == ["ar-trf", "en-edus-trf"]
    assert list(english["spans"]) == list(arabic["spans"]) == ["edus"]


@pytest.mark.parametrize(
    "ending, name", [("txt", "brackets"), ("rs3", "rs3"), ("conllu", "conllu")]
)
def test_a_format_for_edus_gives_english_its_edus(ending, name):
    Path("a.md").write_text(parse_brackets(NESTED_ENGLISH)[0])
    annotate("a.md", "-o", f"out.{ending}")
    (doc,) = read_corpus(Path(f"out.{ending}"), name, spacy.blank("en"))
    assert doc_to_brackets(doc) == NESTED_ENGLISH


@pytest.mark.parametrize(
    "words", ["I ca n't , but U.S.-based e.g. (they) can .", "نزل المطر،فخرجنا.وعدنا ليلا."]
)
@pytest.mark.parametrize("ending", ["tok", "conllu"])
def test_a_files_own_tokens_and_sentences_come_out_again(words, ending):
    def sentences(path):
        blocks = Path(path).read_text("utf-8").strip().split("\n\n")
        return [re.findall(r"^(\d+)\t(.*?)\t", block, re.M) for block in blocks]

    rows = "".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(words.split(), 1))
    between = "\n" if ending == "conllu" else "\n# newdoc id = b\n"
    Path(f"in.{ending}").write_text(f"# newdoc id = a\n{rows}{between}{rows}\n", "utf-8")
    annotate(f"in.{ending}", "-o", f"out.{ending}")
    assert sentences(f"out.{ending}") == sentences(f"in.{ending}")


def no_network(_):
    raise OSError("The encoder could not be downloaded. Connect to the network once.")


@pytest.mark.parametrize("processes", [1, 2])
@pytest.mark.parametrize(
    "load, remedy", [(no_network, "Connect"), (lambda _: require_extra(), "pip install")]
)
def test_a_missing_extra_or_network_is_one_error(load, remedy, processes, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    monkeypatch.setattr(annotator, "load_pipeline", load)
    run = annotate(EXAMPLES, "--accurate", "-o", "out.csv", "--n-process", processes, status=2)
    (line,) = run.stderr.splitlines()
    assert remedy in line and "--accurate" in line and not os.listdir()


def test_workers_share_the_cores_and_start_after_the_encoder_is_fetched(loaded, monkeypatch):
    class Pool(ThreadPoolExecutor):
        def __init__(self, size, context, start, arguments):
            super().__init__(1)
            self.threads = arguments[-1]

        def submit(self, *arguments):
            seen.append((self.threads, list(loaded)))
            return super().submit(*arguments)

    seen = []
    monkeypatch.setattr(workers, "ProcessPoolExecutor", Pool)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 8)
    annotate(EXAMPLES / "prose_ar.txt", "--accurate", "--n-process", 2)
    assert seen == [(4, ["ar-trf"])]


def test_an_accurate_run_gives_an_estimate_after_a_few_texts():
    srsly.write_jsonl("in.jsonl", [{"text": TEXTS["en"]}] * 12)
    first = annotate("in.jsonl", "--accurate", "--edus", "-o", "out.csv").stderr.splitlines()[0]
    assert 0 < int(re.fullmatch(r"(\d+)% done, about \d\d:\d\d left\.", first)[1]) <= 34


def test_the_estimate_leaves_out_the_time_of_loading(monkeypatch, capsys):
    monkeypatch.setattr(progress, "monotonic", iter([0, 600, 610, 615, 650]).__next__)
    told = progress.Progress(shows_bar=False, is_slow=True)
    told.restart_clock()
    for share in (0.1, 0.1, 0.2, 0.5):
        told(Text("", "", "", progress=share), Result("", "en", "", []))
    lines = capsys.readouterr().err.splitlines()
    assert lines == ["10% done, about 01:30 left.", "50% done, about 00:50 left."]


def test_a_prompt_is_read_like_any_document_and_is_no_essay(monkeypatch):
    labeller = bundled("en").get_pipe("discourse_elements")
    monkeypatch.setattr(labeller, "prompt", None)
    Path("task.html").write_text(f"<p>{PROMPT}</p>")
    Path("amy.txt").write_text(f"{PROMPT}\n\n{TEXTS['en']}", "utf-8")
    (record,) = records(".", "--prompt", "task.html")
    first = record["spans"]["element_runs"][0]
    assert (record["id"], first["end"], first["label"]) == ("amy.txt", len(PROMPT), "Other")
    assert labeller.prompt == PROMPT
    refused = annotate("amy.txt", "--prompt", "task.html", "-o", "task.html", status=2)
    assert "also an input" in refused.stderr
    Path("bad.docx").write_text("no")
    assert "--prompt bad.docx" in annotate("amy.txt", "--prompt", "bad.docx", status=2).stderr


def test_an_opening_that_a_class_shares_is_set_aside_with_a_warning():
    wrapped = PROMPT.upper().replace(". ", ".  ")
    texts = [f"Pupil {n}\n\n{PROMPT}\n\n{answer}" for n, answer in enumerate(ANSWERS)]
    texts += [f"{wrapped}\n\n{TEXTS['en']}", TEXTS["en"], TEXTS["ar"]]
    srsly.write_jsonl("in.jsonl", [{"text": text} for text in texts])
    assert "taken for the assignment" in annotate("in.jsonl", "-o", "out.spacy").stderr
    docs = list(spacy.tokens.DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab))
    assert {x._.element for doc in docs for x in doc.sents if x.text.strip() in PROMPT} == {"Other"}
    asides = [[span.text for span in doc.spans.get("asides", ())] for doc in docs]
    assert asides == [[PROMPT]] * 5 + [[wrapped], [], []]
    assert "assignment" not in annotate("in.jsonl", "--edus").stderr


@pytest.mark.parametrize(
    "texts",
    [
        [f"{PROMPT}\n\n{answer}" for answer in ANSWERS[:3]],
        [f"{PROMPT}\n\n{ANSWERS[0]} {ANSWERS[1]} Draft {n}." for n in range(6)],
        [f"{PROMPT} {answer}" for answer in ANSWERS],
        [f"The square should be closed to cars.\n\n{answer}" for answer in ANSWERS],
        [f"{answer}\n\n{PROMPT}\n\n{answer}" for answer in ANSWERS],
        [*(f"{PROMPT}\n\n{answer}" for answer in ANSWERS), *ANSWERS],
    ],
    ids=["too few", "drafts", "a starter", "a short thesis", "a quotation", "only half"],
)
def test_what_may_be_the_writers_own_is_no_assignment(texts):
    assert SharedOpening.learn([Text("", text, "") for text in texts]) is None
