import srsly
from support import STARTER, cli

from spacy_discourse.pipeline.bundled import load_pipeline


def convert(source, output, source_format="brackets", lang="ar"):
    return cli("discourse", "convert", source, output, "--from", source_format, "--lang", lang)


def test_convert_then_evaluate(tmp_path):
    data, scores = tmp_path / "dev.spacy", tmp_path / "scores.json"
    assert "Wrote 4 documents" in convert(STARTER / "ar" / "dev.txt", data).output
    run = cli("discourse", "evaluate", "ar", data, "-o", scores)
    boundary = srsly.read_json(scores)["EDUs"]["boundary"]
    assert run.exit_code == 0 and f"{boundary['F1']:.3f}" in run.output
    assert 0.6 < boundary["95% interval"][0] <= boundary["F1"] <= boundary["95% interval"][1]
    wrong = cli("discourse", "evaluate", "en", data)
    assert wrong.exit_code == 1 and "no span group" in wrong.output


def test_scores_show_in_spacys_own_evaluate(tmp_path):
    convert(STARTER / "en" / "dev.jsonl", tmp_path / "dev.spacy", "disa", "en")
    load_pipeline("en").to_disk(tmp_path / "model")
    output = cli("evaluate", tmp_path / "model", tmp_path / "dev.spacy", "-sk", "elements").output
    assert "word macro" in output and "Position" in output


def test_a_bad_corpus_exits_1_and_keeps_the_old_output(tmp_path):
    (tmp_path / "bad.txt").write_text("[a]\n[b")
    (tmp_path / "old.spacy").write_text("old")
    run = convert(tmp_path / "bad.txt", tmp_path / "old.spacy")
    assert run.exit_code == 1 and "bad.txt, line 2" in run.output
    assert (tmp_path / "old.spacy").read_text() == "old"


def test_a_wrong_call_exits_2(tmp_path):
    source, output = STARTER / "ar" / "dev.txt", tmp_path / "x.spacy"
    assert convert(source, output, "yaml").exit_code == 2
    assert convert(source, output, lang="nonsense").exit_code == 2
    assert convert(source, tmp_path / "x.txt").exit_code == 2
