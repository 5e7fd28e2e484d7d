import pytest
import spacy
import srsly
from support import cli, edu_doc

from spacy_discourse.annotations import Unit
from spacy_discourse.files.docbins import save_docs
from spacy_discourse.layout.tokens import make_reference

NLP = spacy.blank("xx")
GOLD = ["[a b [c d] e] [f g]\n[h] [i j]", "[k l] [m]"]
FLAT = ["[a b] [c d e] [f g]\n[h i j]", "[k l] [m]"]
ESSAY = "Aa bb. Cc dd ee. Ff."


def edus(texts):
    return [edu_doc(NLP, marked) for marked in texts]


def essay(*units, text=ESSAY, key="elements", **metadata):
    return make_reference(NLP, text, {key: [Unit(*unit) for unit in units]}, **metadata)


@pytest.fixture
def compare(tmp_path, monkeypatch):
    """Compare lists of Docs, as a.spacy, b.spacy and gold.spacy. Gives the run and its tables."""
    monkeypatch.chdir(tmp_path)

    def run(a, b, gold=None, options=()):
        for name, docs in (("a", a), ("b", b), ("gold", gold or [])):
            save_docs(docs, tmp_path / f"{name}.spacy")
        options = [*options, *(["--gold", "gold.spacy"] if gold else [])]
        result = cli("discourse", "compare", "a.spacy", "b.spacy", "-o", "out/t.json", *options)
        return result, srsly.read_json("out/t.json") if result.exit_code == 0 else None

    return run


def test_kappa_on_edus_leaves_out_each_paragraphs_start(compare):
    run, tables = compare(edus(GOLD), edus(reversed(FLAT)))
    # Of ten places, both cut at c, f and m, and only A at i.
    assert tables == {
        "Agreement on edus": {
            "boundary": pytest.approx({"items": 10, "agreement": 0.9, "kappa": 0.36 / 0.46}),
            "word is embedded": pytest.approx({"items": 13, "agreement": 11 / 13, "kappa": 0}),
        }
    }
    assert "0.783" in run.output


def test_mcnemar_on_edus_counts_missed_and_spurious_spans(compare):
    run, tables = compare(edus(GOLD), edus(FLAT), edus(GOLD))
    rows = {name: list(row.values()) for name, row in tables["McNemar's test on edus"].items()}
    # B misses four of the seven EDUs, and invents three.
    assert rows["edu"] == pytest.approx([1, 6 / 13, 7, 0, 2 / 2**7])
    assert rows["boundary"] == pytest.approx([1, 6 / 7, 1, 0, 1])
    assert rows["embedded"] == pytest.approx([1, 0, 1, 0, 1])
    assert "0.016" in run.output


def test_elements_with_other_sentences_and_unlabelled_text(compare):
    gold = essay((0, 6, "Lead"), (7, 16, "Claim"), (17, 20, "Other"))
    merged, gaps = (
        essay((0, 16, "Claim"), (17, 20, "Lead")),
        essay((0, 6, "Lead"), (7, 16, "Claim")),
    )
    _, tables = compare([merged], [gaps], [gold])
    agreement = tables["Agreement on elements"]
    assert agreement["sentence"] == pytest.approx({"items": 3, "agreement": 1 / 3, "kappa": 0})
    assert agreement["word"] == pytest.approx({"items": 6, "agreement": 0.5, "kappa": 1 / 19})
    row = tables["McNemar's test on elements"]["sentence"]
    assert list(row.values()) == pytest.approx([1 / 3, 1, 0, 2, 0.5])


def test_each_chinese_character_is_a_word_under_any_key(compare):
    a, b = ([essay((0, 3, "Thesis"), (3, 7, x), text="我来。他也来。", key="k")] for x in "AB")
    _, tables = compare(a, b, options=["--spans-key", "k"])
    assert tables["Agreement on k"]["word"]["agreement"] == pytest.approx(3 / 7)


def test_white_space_does_not_count(compare):
    plain = essay((0, 6, "Lead"), (7, 16, "Claim"), (17, 20, "Other"))
    spaced = essay((1, 10, "Lead"), (12, 21, "Claim"), text=" Aa  bb.\r\n\r\nCc dd ee.\xa0Ff.\n")
    for a, b in ((plain, spaced), (spaced, plain)):
        _, tables = compare([a], [b], [plain])
        rows = tables["Agreement on elements"].values()
        assert [(row["items"], row["kappa"]) for row in rows] == [(3, 1), (6, 1)]


def test_a_file_may_mix_edus_and_essays(compare):
    docs = [*edus(GOLD), essay((0, 20, "Lead"))]
    _, tables = compare(docs, docs)
    assert tables["Agreement on edus"]["boundary"]["kappa"] == 1
    assert tables["Agreement on elements"]["word"] == {"items": 6, "agreement": 1, "kappa": None}


@pytest.mark.parametrize(
    "other, message",
    [
        (edus(GOLD[:1]), "a.spacy: Doc 2 is not in b.spacy. Give files with the same texts"),
        (edus([*GOLD, GOLD[1]]), "b.spacy: Doc 3 is not in a.spacy"),
        (edus([GOLD[0], "[k x] [m]"]), "Doc 2, differs at character 3: 'l m' here, 'x m' there"),
        ([*edus(GOLD[:1]), NLP("k l m")], "b.spacy: Doc 2 has no 'edus'. Label it"),
        ([NLP(doc.text) for doc in edus(GOLD)], "b.spacy: no Doc has spans under 'edus'"),
        ([], "b.spacy: no Doc with text"),
    ],
)
def test_files_that_do_not_match_say_where(compare, other, message):
    run, _ = compare(edus(GOLD), other)
    assert run.exit_code == 1 and message in run.output


def test_texts_that_only_look_alike_are_explained(compare):
    run, _ = compare(edus(["[caf\xe9]"]), edus(["[cafe\u0301]"]))
    assert run.exit_code == 1 and "character 4" in run.output and "NFC" in run.output


def test_wrong_files_are_refused_and_inputs_are_never_overwritten(tmp_path):
    good, bad = tmp_path / "a.spacy", tmp_path / "b.jsonl"
    save_docs(edus(GOLD), good)
    bad.write_text('{"text": "a"}')
    run = cli("discourse", "compare", good, bad)
    assert run.exit_code == 1 and "b.jsonl: not a DocBin" in run.output
    assert cli("discourse", "compare", good, tmp_path / "absent.spacy").exit_code == 2
    before = good.read_bytes()
    assert cli("discourse", "compare", good, good, "-o", good).exit_code == 2
    assert good.read_bytes() == before
