"""The segmenters' data, distillation and measurements, on small data."""

import re

import pytest
import spacy
import srsly
from spacy.util import load_config, load_model_from_config
from support import ROOT, TEXTS, edu_doc, examples_of, fit, tiny_pipeline

from scripts.data.barec_sentences import read_barec, sentence_passages
from scripts.data.english_texts import english_files, read_english_documents
from scripts.data.everyday_labels import read_labelled, read_written
from scripts.data.prepare_edus import arabic
from scripts.data.raw_texts import HeldOut
from scripts.experiments.edus.genres import score_by_genre
from scripts.experiments.edus.variants import CONFIGS, GROUPS
from scripts.train.distil import distil
from scripts.train.pretrain_words import pretrain_words
from scripts.train.recipe import run_recipe
from spacy_discourse.files.docbins import load_docs, save_docs
from spacy_discourse.files.sources import CorpusError
from spacy_discourse.models.torch_layer import module_of
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.scoring.edu_scores import edu_items

ARABIC = spacy.blank("ar")


def test_the_recipe_runs_on_the_starter_and_fits_the_default_model(tmp_path):
    arabic(tmp_path / "absent", tmp_path)
    assert srsly.read_json(tmp_path / "ar" / "source.json")["starter"]
    settings = [f"paths.corpus={tmp_path / 'ar'}", "vars.steps=1", "vars.batch_words=100"]
    run_recipe(ROOT / "configs" / "bundled" / "edus_ar.cfg", tmp_path / "run", settings)
    default = load_pipeline("ar").pipeline[0][1]
    default.from_disk(tmp_path / "run" / "final" / "segmenter")
    assert default.cfg["trained"] and "licence" not in default.cfg


def test_a_student_learns_from_a_teacher_whose_run_resumes(tmp_path):
    text, silver = TEXTS["ar"].split("\n\n")[1], tmp_path / "silver"
    srsly.write_jsonl(tmp_path / "raw.jsonl", [{"text": text}])
    distil("ar", silver, [tmp_path / "raw.jsonl"], worker=1, workers=2)
    assert not silver.exists()
    distil("ar", silver, [tmp_path / "raw.jsonl"])
    (shard,) = silver.iterdir()
    written = shard.stat().st_mtime_ns
    distil("ar", silver, [tmp_path / "raw.jsonl"])
    assert shard.stat().st_mtime_ns == written

    student, taught = tiny_pipeline("ar"), load_pipeline("ar")(text)
    fit(student, load_docs(silver, student.vocab), 60)
    assert student.evaluate(examples_of(student, [taught]))["spans_edus_boundary_f"] > 0.8


def test_held_out_text_is_found_in_any_spelling_and_however_short():
    held_out = HeldOut([TEXTS["ar"], "وصلنا أمس إلى البيت متأخرين", "صباح الخير"])
    assert TEXTS["ar"][40:200].replace("أ", "ا").replace("،", "") in held_out
    assert "@sara وصلنا امس الى البيت متأخرين!! 😅 تعب" in held_out
    assert "صباح الخير!" in held_out
    assert "صباح الخير يا جيران" not in held_out


def test_pretraining_words_lowers_its_loss(capsys):
    nlp = tiny_pipeline("ar")
    fit(nlp, [edu_doc(nlp, "[نزل المطر]")], 0)
    pretrain_words(nlp, [TEXTS["ar"]] * 2, None, 4)
    losses = [float(x) for x in re.findall(r"loss ([\d.]+)", capsys.readouterr().out)]
    assert len(losses) == 4 and losses[-1] < losses[0]


def test_barec_documents_that_judge_anything_are_not_trained_on(tmp_path):
    rows = "Document,Sentence\n{0}1,نزل المطر\n{0}1,وصل القطار.\n{0}2,نمنا\n{0}_wikinews,خبر\n"
    for part in ("dev", "test"):
        (tmp_path / f"{part}.csv").write_text(rows.format(part), "utf-8")
    srsly.write_jsonl(tmp_path / "standoff.jsonl", [{"doc": "dev2", "split": "test"}])
    srsly.write_jsonl(tmp_path / "extra.jsonl", [{"doc": "test2", "split": "extra"}])
    splits = read_barec(tmp_path, tmp_path)
    assert set(splits["train"]) == {"dev1", "test2"}
    assert set(splits["dev"] | splits["test"]) == {"test1"}
    doc = sentence_passages(splits["train"], ARABIC)[0]
    assert [x.text for x in doc.sents] == ["نزل المطر", "وصل القطار."]


def test_everyday_labels_need_the_text_that_was_labelled(tmp_path):
    file = tmp_path / "levantine" / "posts.txt"
    file.parent.mkdir()
    file.write_text("no Arabic\nنزل المطر ثم نمنا\n", "utf-8")
    about = {"split": "dev", "kind": "levantine", "source": "levantine/posts.txt", "paragraph": 1}
    srsly.write_jsonl(tmp_path / "x.jsonl", [about | {"length": 17, "edus": [[0, 9], [10, 17]]}])
    (doc,) = read_labelled(tmp_path / "x.jsonl", tmp_path, ARABIC)["dev", "levantine"]
    assert edu_items(doc, doc)["boundary"] == {10}
    file.write_text("نص آخر\n", "utf-8")
    with pytest.raises(CorpusError, match="paragraph 1"):
        read_labelled(tmp_path / "x.jsonl", tmp_path, ARABIC)


def test_written_texts_are_split_by_document(tmp_path):
    documents = (f"# doc = {number}\n[نزل المطر]\n[نمنا]\n" for number in range(7))
    (tmp_path / "chat.txt").write_text("".join(documents), "utf-8")
    found = read_written(tmp_path, ARABIC)
    ids = {split: [doc.user_data["id"] for doc in docs] for (split, _), docs in found.items()}
    assert (ids["dev"], ids["test"], len(ids["train"])) == (["2", "2"], ["5", "5"], 10)


def test_english_files_give_their_prose_alone(tmp_path):
    page = "---\ntitle: x\n---\nSee [the\nlist](a.html).\n\n```\ncode\n```\n\n- One\n- Two"
    (tmp_path / "a.md").write_text(page)
    (tmp_path / "mts-dialog-a.csv").write_text('dialogue\n"Doctor: Hello.\nPatient: Hi."\n')
    found = [read_english_documents(file) for file in english_files(tmp_path)]
    assert found == [[["See the list.", "One", "Two"]], [["Hello.", "Hi."]]]


def test_the_english_rule_is_scored_by_genre(tmp_path):
    doc = edu_doc(spacy.blank("en"), "[We went home] [because it was late.] [I ate] [and slept.]")
    doc.user_data["genre"] = "chat"
    save_docs([doc], tmp_path / "test.spacy")
    score_by_genre(tmp_path / "test.spacy", tmp_path / "scores.json", ["en-rule"])
    scores = srsly.read_json(tmp_path / "scores.json")
    assert scores["en-rule: chat: boundary"]["F1"] == pytest.approx(0.8)


def test_the_transformer_config_adapts_the_layers_that_are_not_frozen(encoder):
    settings = {"vars.encoder": str(encoder), "vars.layers": 2, "vars.frozen": 1}
    config = load_config(ROOT / "configs" / "edus_transformer.cfg", settings)
    nlp = fit(load_model_from_config(config, auto_fill=True), [edu_doc(ARABIC, "[نزل] [المطر]")], 1)
    adapter = module_of(nlp.get_pipe("segmenter").model.get_ref("tok2vec").layers[0])
    assert adapter.adapted == 1


@pytest.mark.parametrize("group", GROUPS)
def test_each_experiment_overrides_settings_that_exist(group):
    for experiment in GROUPS[group].values():
        known = load_config(CONFIGS / experiment.config)["vars"]
        names = [key[5:] for key in experiment.overrides if key.startswith("vars.")]
        assert set(names) <= set(known)
