"""`spacy discourse train`, in a folder outside the checkout that has no configs."""

import re
from functools import cache

import pytest
import spacy
import srsly
from spacy.cli.package import package
from support import (
    NESTED,
    STARTER,
    TEXTS,
    adapter_on,
    assert_well_nested,
    bundled,
    cli,
    fit,
    references,
)

from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.models.transformer.layer import drop_encoders
from spacy_discourse.pipeline import weighted_pipe
from spacy_discourse.training.finishing import trained_pipe


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def train(*arguments, lang="en", steps=2):
    run = cli("discourse", "train", *arguments, "--lang", lang, "-o", "model", "--steps", steps)
    assert run.exit_code == 0, f"{run.output}\n{run.exception!r}"
    return run.output, spacy.load("model")


def export(name, docs, relabel=str):
    """As doccano would."""
    spans = [
        [(x.start_char, x.end_char, relabel(x.label_)) for x in d.spans["elements"]] for d in docs
    ]
    records = [{"text": doc.text, "label": own} for doc, own in zip(docs, spans, strict=True)]
    srsly.write_jsonl(name, records)
    return name


@cache
def starter(lang="en"):
    return read_corpus(STARTER / lang, "disa", spacy.blank(lang))


def test_correct_train_use_and_package(tmp_path):
    (tmp_path / "pupil.txt").write_text(TEXTS["en"], "utf-8")
    assert cli("discourse", "annotate", "pupil.txt", "-o", "labels.jsonl").exit_code == 0
    (record,) = srsly.read_jsonl("labels.jsonl")
    run = [run for run in record["spans"]["element_runs"] if run["label"] == "Evidence"][0]
    run.update(label="Rebuttal", score=None, corrected=True)
    del record["spans"]["elements"]
    srsly.write_jsonl("corrections.jsonl", [{**record, "corrected": True}])

    done = cli("discourse", "train", "corrections.jsonl", "--lang", "en", "-o", "model")
    assert done.exit_code == 0 and "Too few texts for a dev set" in done.output
    before, after = map(
        float, re.search(r"Word macro-F1 +\| (\S+) +\| (\S+)", done.output).groups()
    )
    assert before < after
    nlp = spacy.load("model")
    assert trained_pipe(nlp).labels == trained_pipe(bundled("en")).labels
    middle = (run["start"] + run["end"]) // 2
    found = [x for x in nlp(TEXTS["en"])._.element_runs if x.start_char <= middle]
    assert found[-1].label_ == "Rebuttal"
    assert cli("discourse", "annotate", "pupil.txt", "--model", "model").exit_code == 0

    (tmp_path / "packages").mkdir()
    package(tmp_path / "model", tmp_path / "packages", name="own", version="1", create_sdist=False)
    packaged, licence = tmp_path / "packages" / "en_own-1", bundled("en").meta["license"]
    assert srsly.read_json(packaged / "meta.json")["license"] == licence != ""
    card = (packaged / "README.md").read_text("utf-8")
    assert f"**Licence:** {licence}, as the weights" in card and "PERSUADE" in card
    saved = b"".join(x.read_bytes() for x in (tmp_path / "model").rglob("*") if x.is_file())
    for private in ("pupil.txt", "corrections.jsonl", str(tmp_path.parent), TEXTS["en"][100:130]):
        assert private.encode() not in saved
    assert srsly.read_json("model/vocab/strings.json") == []


@pytest.mark.parametrize(("lang", "thesis"), [("en", "Position"), ("zh", "Thesis")])
def test_new_labels(lang, thesis):
    docs = starter(lang)
    output, nlp = train(export("own.jsonl", docs, lambda x: x.replace(thesis, "Point")), lang=lang)
    assert f"Point starts from {thesis}" in output and thesis not in trained_pipe(nlp).labels
    assert ("2 held out" in output) == (len(docs) >= 10)
    assert any(x.label_ == "Point" for doc in docs for x in nlp(doc.text)._.element_runs)


def test_harmful_labels_are_reported_and_the_best_step_is_kept():
    docs, swap = starter(), {"Evidence": "Claim", "Claim": "Evidence"}
    wrong = export("wrong.jsonl", docs[:2], lambda label: swap.get(label, label))
    right = export("right.jsonl", list(bundled("en").pipe(f"{doc.text} Yes." for doc in docs[:2])))
    output, nlp = train(wrong, "--dev", right, steps=40)
    assert "Training made things worse" in output and "Saved step 40" not in output
    last = float(re.search(r"Step 40 of 40: score (\S+)", output)[1])
    assert last < 0.95 < nlp.meta["performance"]["spans_elements_word_macro_f"]


def test_edus_are_learnt_from_brackets_and_csv(tmp_path):
    (tmp_path / "text.txt").write_text("نزل المطر فخرج الأطفال ليلعبوا.", "utf-8")
    assert cli("discourse", "annotate", "text.txt", "-o", "units.csv").exit_code == 0
    (tmp_path / "units.txt").write_text("[عاد الطبيب] [إلى القرية] [مسرعا.]", "utf-8")
    text = "عاد الطبيب إلى القرية مسرعا."
    _, nlp = train("units.txt", "units.csv", lang="ar", steps=40)
    assert len(bundled("ar")(text).spans["edus"]) < len(nlp(text).spans["edus"]) == 3
    assert nlp.meta["license"] == bundled("ar").meta["license"] != ""


def test_a_seed_fixes_the_result(tmp_path):
    (tmp_path / "units.txt").write_text("\n".join(NESTED), "utf-8")
    weights = []
    for seed in (1, 1, 2):
        _, nlp = train("units.txt", "--seed", seed, lang="ar")
        weights.append(trained_pipe(nlp).model.to_bytes())
    assert weights[0] == weights[1] != weights[2]


def test_another_language_starts_afresh(tmp_path):
    (tmp_path / "units.txt").write_text("[Il pleut,] [donc je reste.]", "utf-8")
    output, nlp = train("units.txt", lang="fr", steps=30)
    assert "starts afresh" in output and nlp.meta["license"] == ""
    assert len(nlp("Il pleut, donc je reste.").spans["edus"]) == 2
    output, nlp = train(export("own.jsonl", starter()[:1], lambda x: x[:5]), lang="xx")
    assert "starts afresh" in output and "Evide" in trained_pipe(nlp).labels
    assert "PERSUADE" not in (tmp_path / "model" / "README.md").read_text("utf-8")
    assert len(list(tmp_path.glob("model/*/model"))) == 1


@pytest.mark.parametrize(
    ("lang", "factory"), [("ar", "arabic_edu_segmenter_trf"), ("en", "discourse_elements_trf")]
)
def test_accurate_tunes_the_adapter(lang, factory, encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(weighted_pipe, "PRETRAINED", tmp_path / "pretrained")
    stand_in = spacy.blank(lang)
    pipe = stand_in.add_pipe(factory, config={"model": {"tok2vec": adapter_on(encoder)}})
    docs = references(stand_in)[:1]
    fit(stand_in, docs, 1)
    drop_encoders(pipe.model)
    pipe.cfg["licence"] = "A licence"
    pipe.to_disk(tmp_path / "pretrained" / pipe.bundle, exclude=["vocab"])
    (tmp_path / "units.txt").write_text("\n".join(NESTED), "utf-8")
    data = "units.txt" if lang == "ar" else export("own.jsonl", docs, lambda x: x[:5])

    output, nlp = train(data, "--accurate", lang=lang)
    assert "Starting from the bundled" in output and nlp.meta["license"] == "A licence"
    assert nlp.get_pipe_meta(nlp.pipe_names[0]).factory == factory
    doc = nlp(docs[0].text)
    if lang == "ar":
        assert_well_nested(doc)
    else:
        assert "Evide" in doc.spans["elements"][-1]._.element_scores


@pytest.mark.parametrize("output", ["own.jsonl", "own.jsonl/model", ".", "theirs"])
def test_it_writes_over_nothing_of_anothers(output, tmp_path):
    export("own.jsonl", starter()[:1])
    spacy.blank("en").to_disk("theirs")
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    run = cli("discourse", "train", "own.jsonl", "--lang", "en", "-o", output)
    assert run.exit_code == 2 and "OUTPUT" in run.output
    assert files == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


def test_training_again_keeps_what_was_put_in_the_folder(tmp_path):
    train(export("own.jsonl", starter()[:1]))
    _, nlp = train(export("model/more.jsonl", starter()[:2]))
    assert nlp.meta["discourse_training"]["train"] == 2
    assert len(list(srsly.read_jsonl("model/more.jsonl"))) == 2


def test_bad_data_and_bad_calls_write_nothing(tmp_path):
    srsly.write_jsonl("bad.jsonl", [{"text": "We need parks.", "label": [[0, 99, "Thesis"]]}])
    run = cli("discourse", "train", "bad.jsonl", "--lang", "en", "-o", "model")
    assert run.exit_code == 1 and "bad.jsonl, line 1: Thesis 0-99" in run.output
    for call in (["--lang", "klingon"], ["--lang", "en", "--steps", 0]):
        assert cli("discourse", "train", "bad.jsonl", "-o", "model", *call).exit_code == 2
    assert not (tmp_path / "model").exists()
