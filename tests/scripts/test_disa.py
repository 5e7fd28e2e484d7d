"""The DiSA experiments, on a tiny corpus and for a few steps."""

import json
import shutil
from dataclasses import replace
from functools import partial

import numpy
import pytest
import spacy
import torch
import typer
from safetensors.numpy import save_file
from spacy.tokens import Span
from spacy.training import Example
from support import ROOT, result
from thinc.api import Model

from scripts.experiments.disa import crf, study, systems
from scripts.experiments.disa import reproduce as script
from scripts.experiments.disa.ablation_layers import PaddedEncoder
from scripts.experiments.disa.argument_features import build_argument_features
from scripts.experiments.disa.essays import as_plain_text, read_essays, without_other
from scripts.experiments.disa.measures import measure
from scripts.experiments.disa.readings import title_first, with_reading
from scripts.experiments.disa.song_tables import make_tables
from scripts.experiments.disa.training import count_confusions, train
from scripts.experiments.disa.vectors import (
    average_pieces,
    copy_character_rows,
    corpus_words,
    give_vectors,
    read_package,
    read_word2vec,
)
from scripts.experiments.result_files import fill_tables, read_results
from spacy_discourse.files.sources import CorpusError
from spacy_discourse.models.disa.model import Essay
from spacy_discourse.models.torch_layer import module_of

CHINESE = {
    "title": ["读书"],
    "sents": [["我", "认为", "读书", "好", "。"], ["比如", "他", "。"], ["总之", "读书", "。"]],
    "labels": ["Thesis", "Other", "Conclusion"],
    "pid": [1, 1, 1],
}
WORDS = sorted({word for sentence in CHINESE["sents"] for word in sentence})
MODEL = "components.discourse_elements.model"
PAGE = ROOT / "docs" / "experiments" / "reproduce-disa.md"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("disa")
    (folder / "Ch_train.json").write_text(f"{json.dumps(CHINESE)}\n" * 10)
    (folder / "Ch_test.json").write_text(json.dumps(CHINESE))
    rows = [" ".join([x, *map(str, row)]) for x, row in zip(WORDS, numpy.eye(8), strict=True)]
    (folder / "vectors.txt").write_text("\n".join(["8 8", *rows]), "utf-8")
    table = numpy.random.default_rng(0).normal(size=(len(WORDS), 200)).astype("float32")
    save_file({"vectors": table}, folder / "table_zh.safetensors", {"pieces": "\n".join(WORDS)})
    return folder


@pytest.fixture
def run(corpus, tmp_path, monkeypatch):
    """The command, with one step for each run."""

    def shortened(*arguments):
        made, short = systems.make_systems(*arguments), {"vars.steps": 1, "vars.bfloat16": False}
        return {k: replace(x, overrides=x.overrides | short) for k, x in made.items()}

    monkeypatch.setitem(systems._WIDTHS, "zh", 4)
    monkeypatch.setattr(study, "make_systems", shortened)
    page = shutil.copy(PAGE, tmp_path / "page.md")
    folders = {"results": tmp_path, "cache": corpus, "runs": tmp_path / "runs"}
    return partial(script.reproduce_disa, corpus, "zh", page=page, **folders)


@pytest.fixture(scope="module")
def essays(corpus):
    essays = read_essays(corpus, "zh")
    give_vectors(essays, read_word2vec(corpus / "vectors.txt", corpus_words(essays)))
    return essays


def test_essays_keep_their_words_and_hold_out_a_tenth(essays):
    assert (len(essays.train), len(essays.dev), len(essays.test)) == (9, 1, 1)
    doc = essays.test[0].predicted
    assert [[x.text for x in sentence] for sentence in doc.sents][1:] == CHINESE["sents"]
    assert "elements" not in doc.spans and not any(x.label_ for x in doc.spans["components"])
    (plain,) = as_plain_text(essays.test, essays.nlp)
    assert not plain.predicted.spans and not plain.predicted.has_annotation("SENT_START")


def test_a_masked_unit_is_read_but_neither_learned_nor_scored(essays, monkeypatch):
    monkeypatch.setitem(systems._WIDTHS, "zh", 8)
    overrides = systems.make_systems("zh", "", "")["DiSA"].overrides | {"vars.bfloat16": False}
    overrides |= {"vars.steps": 12, "training.optimizer": {"@optimizers": "Adam.v1"}}
    overrides["training.optimizer"]["learn_rate"] = 0.05
    nlp, _ = train(overrides, essays.nlp.vocab, without_other(essays.train), lambda _: 0.0)
    found = count_confusions(nlp, without_other(essays.test))
    assert found == {("Thesis", "Thesis"): 1, ("Conclusion", "Conclusion"): 1}
    assert ("Other", "Other") not in count_confusions(nlp, essays.test)


def test_training_returns_the_step_that_was_best_on_dev(essays):
    overrides = {"nlp.lang": "zh", "vars.width": 4, "vars.steps": 3, "training.eval_frequency": 1}
    overrides[f"{MODEL}.tok2vec"] = {"@architectures": "spacy_discourse.StaticEmbed.v1"}
    seen = []

    def scores(nlp):
        return result(nlp(essays.test[0].predicted.copy()), "elements")[1]

    def score_on_dev(nlp):
        seen.append(scores(nlp))
        return [0.1, 0.3, 0.2][len(seen) - 1]

    nlp, curve = train(overrides, essays.nlp.vocab, essays.train, score_on_dev)
    assert curve == {1: 0.1, 2: 0.3, 3: 0.2} and scores(nlp) == seen[1] != seen[2]


def test_bert_reads_each_sentence_alone(essays, tmp_path):
    pytest.importorskip("spacy_transformers")
    from transformers import BertConfig, BertModel

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set("".join(WORDS)))]
    (tmp_path / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    sizes = {"hidden_size": 8, "num_attention_heads": 1, "intermediate_size": 8}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(tmp_path)
    bert = systems.make_systems("zh", "", str(tmp_path))["BERT"]
    overrides = bert.overrides | {"vars.steps": 2, "training.eval_frequency": 1}
    dev_scores = [0.1, 0.2]
    nlp, _ = train(
        overrides, essays.nlp.vocab, essays.train, lambda _: dev_scores.pop(), bert.reading
    )
    senter = nlp.create_pipe("discourse_senter")
    first, second = (nlp(senter(nlp.make_doc(x))) for x in ("读书好。比如他。", "总之好。读书好。"))
    scores = [[span._.element_scores for span in x.spans["elements"]] for x in (first, second)]
    assert scores[0][0] == pytest.approx(scores[1][1], abs=1e-3)
    assert scores[0][0] != pytest.approx(scores[0][1], abs=1e-3)


def test_the_title_is_read_first_and_gets_no_row():
    gradients = []

    def first_tokens(model, read, is_train):
        assert [x.paragraphs for x in read] == [[1], [-1, 1, 2]]
        firsts = [x.tokens[numpy.cumsum([0, *x.lengths[:-1]])] for x in read]
        return numpy.concatenate(firsts)[:, None].astype("float32"), gradients.append

    untitled = Essay(None, numpy.arange(7, 9), [2], [1])
    titled = Essay(None, numpy.arange(3, 6), [2, 1], [1, 2], range(2))
    model = with_reading(Model("first_tokens", first_tokens, dims={"nO": 1}), title_first)
    rows, backprop = model.begin_update([untitled, titled])
    backprop(rows + 1)
    assert rows.ravel().tolist() == [7, 3, 5] and gradients[0].ravel().tolist() == [8, 0, 4, 6]


def test_padding_is_read_as_words_of_zeros():
    padded, words = PaddedEncoder(2, 4, 3), torch.cat([torch.randn(5, 2), torch.zeros(1, 2)])
    expected = padded.encoder(words, torch.tensor([0, 5, 5, 1, 2, 3]), [3, 3])
    assert torch.equal(padded(words[:5], torch.arange(5), [1, 4]), expected)


def test_the_articles_config_labels_the_given_sentences_with_no_additions():
    nlp = spacy.blank("en")
    sentences = ["Towns need parks, because children must play.", "They cost little."]
    doc, gold = (nlp.create_pipe("sentencizer")(nlp(" ".join(sentences))) for _ in range(2))
    # Spans inside a sentence would make the default model read clauses.
    gold.spans["elements"] = [Span(gold, x.start, x.end, "Claim") for x in gold.sents]
    gold.spans["elements_exact"] = [Span(gold, 0, 4, "Claim"), Span(gold, 4, 9, "Premise")]
    overrides = {"vars.width": 4, "vars.steps": 1}
    nlp, _ = train(overrides, nlp.vocab, [Example(doc, gold)], lambda _: 0.0)
    network = module_of(nlp.get_pipe("discourse_elements").model.get_ref("network"))
    parts = "sentence_encoder positions element_encoder element_attention content_attention"
    assert set(dict(network.named_children())) == {*parts.split(), "dropout", "classifier"}
    assert network.classifier.weight.shape == (3, 4 + 15 + 15)
    assert [span.text for span in nlp(doc).spans["elements"]] == sentences
    assert "elements_exact" not in doc.spans


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_system_differs_from_the_others(lang):
    made = [repr(replace(x, also_plain=False)) for x in systems.make_systems(lang, "", "").values()]
    assert len(set(made)) == len(made)


def test_counts_come_from_gold_components_if_there_are_any(essays):
    doc, layer = essays.test[0].predicted.copy(), build_argument_features("zh")
    essay = Essay(doc, numpy.arange(2, len(doc)), [5, 3, 3], [1, 1, 1])
    rows = layer.predict([essay])
    assert numpy.expm1(rows[:, -4:-2]).round().tolist() == [[0, 1], [1, 1], [1, 0]]
    assert [numpy.flatnonzero(row[:-4]).tolist() for row in rows] == [[2, 4], [5], [7]]
    del doc.spans["components"]
    assert numpy.expm1(layer.predict([essay])[:, -4]).round().tolist() == [0, 1, 2]


def test_the_crf_sees_all_four_kinds_of_feature(essays):
    first, _, last = map(set, crf.essay_features(essays.test[0]))
    assert {"local=1", "local from end=2", "cue=thesis", "word=认为", "from title=1"} <= first
    assert {"local=3", "cue=summary", "first=总之"} <= last and "cue=thesis" not in last


def test_other_counts_in_the_english_mean_only():
    matrix = {"A": {"A": 3, "Other": 1}, "Other": {"A": 1, "Other": 1}}
    assert measure(matrix, "en") == pytest.approx(
        {"Accuracy": 4 / 6, "Macro-F1": 0.625, "A": 0.75, "Other": 0.5}
    )
    assert measure(matrix, "zh")["Macro-F1"] == 0.75


def test_a_chinese_word_is_the_mean_of_its_characters(tmp_path):
    table = numpy.array([[2, 0], [0, 4], [9, 9]], dtype="float32")
    save_file({"vectors": table}, tmp_path / "table", {"pieces": "读\n书\n##书"})
    copy_character_rows(tmp_path / "table")
    vectors = average_pieces(tmp_path / "table", ["读书", "他"])
    assert {word: row.tolist() for word, row in vectors.items()} == {"读书": [1, 2]}


def test_word_vectors_come_from_an_installed_pipeline(tmp_path, monkeypatch):
    nlp = spacy.blank("zh")
    nlp.vocab.set_vector("读书", numpy.array([1, 2], dtype="float32"))
    (tmp_path / "tiny_vectors").mkdir()
    (tmp_path / "tiny_vectors" / "__init__.py").touch()
    nlp.to_disk(tmp_path / "tiny_vectors" / "tiny_vectors-1.0")
    monkeypatch.syspath_prepend(tmp_path)
    vectors = read_package("tiny_vectors", ["读书", "他"])
    assert {word: row.tolist() for word, row in vectors.items()} == {"读书": [1, 2]}


@pytest.mark.parametrize(
    ("content", "message"),
    [("a 1 2\nb 1", "line 2: not a word and 2"), ("a 1 x", "line 1"), ("c 1 2", "no word of")],
)
def test_bad_vectors_are_refused(tmp_path, content, message):
    (tmp_path / "v.txt").write_text(content)
    with pytest.raises(CorpusError, match=message):
        read_word2vec(tmp_path / "v.txt", ["a", "b"])


def test_the_command_runs_every_ablation_and_resumes(run, corpus, tmp_path, capsys):
    run(seed=0, vectors=corpus / "vectors.txt")
    tables = make_tables(tmp_path)
    assert tables["table-4"]["Feature-based"]["Accuracy"] == "1.000"
    assert tables["table-4"]["BERT"]["Accuracy"] == "not run"
    assert "not run" not in str([tables[f"table-{number}"] for number in (5, 6, 7)])
    assert {"Title and padding", "Trained vectors", "Fast SGD"} <= set(tables["gap"])
    assert "step 1" in capsys.readouterr().out
    run(seed=0, vectors=corpus / "vectors.txt")
    assert "step 1" not in capsys.readouterr().out


def test_single_runs_are_merged_among_the_published_ones(run, corpus, tmp_path, capsys):
    run(system="DiSA", seed=0)
    assert not (tmp_path / "zh.json").exists()
    run(merge=True)
    shutil.rmtree(tmp_path / "runs")
    with pytest.raises(CorpusError, match="no finished run"):
        run(merge=True)
    run(system="DiSA", seed=1)
    run(system="Title", seed=0, vectors=corpus / "vectors.txt")
    run(merge=True)
    assert list(read_results(tmp_path / "zh.json")) == ["inputs", "DiSA, seed 0", "DiSA, seed 1"]
    assert "zh-title-seed-0.json, which was measured on" in capsys.readouterr().out
    figure = make_tables(tmp_path)["table-4"]["DiSA"]["Macro-F1"]
    assert "±" in figure and figure in (tmp_path / "page.md").read_text("utf-8")


def test_an_unknown_system_is_refused_with_the_known_ones(run):
    with pytest.raises(typer.BadParameter, match="no system 'Disa'. Give one of .*'No ISA'"):
        run(system="Disa")


def test_a_missing_corpus_says_how_to_get_it(tmp_path):
    with pytest.raises(CorpusError, match="En_train.json: no such file. Run `spacy project"):
        script.reproduce_disa(tmp_path)


def test_the_page_shows_the_committed_results(tmp_path):
    page = shutil.copy(PAGE, tmp_path / "page.md")
    tables = make_tables(ROOT / "results" / "disa")
    fill_tables(page, tables)
    assert page.read_text("utf-8") == PAGE.read_text("utf-8")
    cells = [
        (row, *cell) for x in tables.values() for row, own in x.items() for cell in own.items()
    ]
    assert all("BERT" in cell for cell in cells if "not run" in cell)
