import pickle
from itertools import pairwise

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.training import Example

import spacy_discourse.pipeline.edu_ruler  # noqa: F401
from spacy_discourse.annotations import find_hosts, units_of
from spacy_discourse.arabic.morphology.analysis import Analyser, Analysis
from spacy_discourse.corpora.brackets import doc_to_brackets, join_paragraphs, parse_brackets


def make(**config):
    nlp = spacy.blank("ar")
    nlp.add_pipe("arabic_edu_ruler", config=config)
    return nlp


def ruler(nlp):
    return nlp.get_pipe("arabic_edu_ruler")


def check(nlp, marked):
    assert doc_to_brackets(nlp(parse_brackets(marked)[0])) == marked


BOTH, MARKS, CUES = make(), make(cues=False), make(punctuation=False)


@pytest.mark.parametrize(
    "marked",
    [
        "[غرسنا نخلةً.][سقاها جدي.]",
        "[بقينا في الخيمة] [لأن الريح عاتية.]",
        "[أصلحت الساعة] [التي ورثتها.]",
        "[أكدت الممرضة] [أن الجرح نظيف.]",
        "[أشار البستاني إلى] [أن الورد عطشان.]",
        "[حرك العجين] [إلى أن يتماسك.]",
        "[يجب أن نسرع.]",
        "[فتحت النافذة] [ونظرت إلى الشارع.]",
        "[حضر النجار والحداد.]",
        "[في السلة تين، وعنب، ورمان.]",
        "[ومع ذلك، بقي الباب مغلقا.]",
        "[ولكن إذا نمت باكرا]",
        "[نادى البائع:] [«التمر طازج.»]",
        "[عاد عمي [(وهو بحار قديم)] من السفر.]",
        "[عاد عمي [- وهو بحار قديم -] من السفر.]",
        "[عاد عمي [(صاحب المركب [(وهو مركب صغير)] الأزرق)] من السفر.]",
        "[عاد عمي] [(وهو بحار قديم).]",
        "[افتتح المعهد (IRA) أمس.]",
        "[طريق الرباط-فاس الجديد السريع-الواسع]",
        "[1. اغسل الأرز]",
        "[عنوان]\n[نص قصير]",
    ],
)
def test_rules(marked):
    check(BOTH, marked)


def test_each_mode_ignores_the_other_evidence():
    check(BOTH, "[هدأ البحر.] [الصياد سعيد] [لأن الشبكة ثقيلة]")
    check(MARKS, "[هدأ البحر.] [الصياد سعيد لأن الشبكة ثقيلة]")
    check(CUES, "[هدأ البحر. الصياد سعيد] [لأن الشبكة ثقيلة]")
    with pytest.raises(ValueError, match="Turn on `punctuation` or `cues`"):
        make(punctuation=False, cues=False)


PIECES = [
    *["قال", "أن", "إلى", "الذي", "و", "وكتبت", "بيت", "غير", "ثم", "وفقا", "لـ", "x", "3", "ﷺ"],
    *'()[]-«»"،.:؟ـً\u200f',
    *[" ", " ", " ", "\n", "\t", " - ", " بيت كبير ", " (بيت كبير) "],
]


@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text(max_size=20))
def test_promises_hold_for_any_text(text):
    for nlp in (BOTH, MARKS, CUES):
        doc = nlp(text)
        assert doc.text == text
        units = units_of(doc.spans["edus"])
        top = [edu for edu in doc.spans["edus"] if edu.label_ == "EDU"]
        covered = [token.i for edu in top for token in edu if not token.text.isspace()]
        assert covered == [token.i for token in doc if not token.text.isspace()]
        assert all(edu.text.strip() for edu in doc.spans["edus"])
        assert all(a.end <= b.start or b.end < a.end for a, b in pairwise(units))
        for unit, host in zip(units, find_hosts(units), strict=True):
            assert (host is None) == (unit.label == "EDU")
            assert host is None or units[host].start < unit.start < unit.end < units[host].end
        paragraphs = doc.spans["paragraphs"]
        assert all(any(p.start <= e.start and e.end <= p.end for p in paragraphs) for e in top)


def test_blank_text_gives_an_empty_group():
    assert [len(doc.spans["edus"]) for doc in BOTH.pipe(["", " \n "])] == [0, 0]


EDITED = "[خرج الطفل] [بركي يلعب ثم عاد]"


def test_cues_can_be_changed_in_the_config_or_by_methods():
    check(make(add_cues=["بركي"], remove_cues=["ثم"]), EDITED)
    nlp = make()
    ruler(nlp).add_cues([{"form": "بركي", "strength": "weak", "pos": "sconj"}])
    ruler(nlp).remove_cues("ثم")
    check(nlp, EDITED)
    check(nlp, "[خرج الطفل بركي الكرة]")
    check(make(), "[خرج الطفل بركي يلعب] [ثم عاد]")


def test_a_mark_can_be_added():
    nlp = make(add_cues=[{"form": "|", "kind": "punctuation"}])
    check(nlp, "[أخبار اليوم |] [حالة الطقس]")


def test_changes_survive_saving(tmp_path):
    nlp = make(add_cues=["بركي"])
    ruler(nlp).remove_cues(["ثم"])
    nlp.to_disk(tmp_path)
    check(spacy.load(tmp_path), EDITED)
    check(make().from_bytes(nlp.to_bytes()), EDITED)
    check(pickle.loads(pickle.dumps(nlp)), EDITED)


def test_a_removal_beats_the_saved_config_and_a_new_setting_beats_both(tmp_path):
    nlp = make(add_cues=["بركي"])
    ruler(nlp).remove_cues(["بركي", "ثم"])
    nlp.to_disk(tmp_path)
    check(spacy.load(tmp_path), "[خرج الطفل بركي يلعب ثم عاد]")
    loaded = spacy.load(tmp_path, config={"components.arabic_edu_ruler.add_cues": ["ثم"]})
    check(loaded, "[خرج الطفل بركي يلعب] [ثم عاد]")


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"format_version": 99}', "format 99.*Upgrade"), ("[", "Save the pipeline again")],
)
def test_unreadable_saved_cues(tmp_path, content, message):
    (tmp_path / "cues.json").write_text(content)
    with pytest.raises(ValueError, match=f"cues.json: .*{message}"):
        ruler(make()).from_disk(tmp_path)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"remove_cues": ["مدرسة"]}, "no entry 'مدرسة'"),
        ({"add_cues": [" "]}, "one or more words"),
        ({"add_cues": [{"word": "بركي"}]}, "Give it a `form`"),
        ({"add_cues": [{"form": "بركي", "kind": "verb"}]}, "punctuation, cue, indicator"),
    ],
)
def test_bad_cues(config, message):
    with pytest.raises(ValueError, match=message):
        make(**config)


class OneVerb(Analyser):
    def analyse(self, word):
        return [Analysis("قَال", "verb", "verb", word)] if word == "يقلن" else []


def test_an_analyser_finds_indicators_by_lemma():
    check(BOTH, "[البنات يقلن ان الماء بارد]")
    nlp = make()
    ruler(nlp).analyser = OneVerb()
    check(nlp, "[البنات يقلن] [ان الماء بارد]")


def test_an_analyser_from_the_config(tmp_path):
    pytest.importorskip("farahidi", reason="needs the alkhalil extra")
    import spacy_discourse.arabic.morphology.alkhalil  # noqa: F401

    make(analyser={"@misc": "spacy_discourse.AlkhalilAnalyser.v1"}).to_disk(tmp_path)
    check(spacy.load(tmp_path), "[البنات يقلن] [ان الماء بارد]")


def test_scores_use_the_spans_key():
    nlp = make(spans_key="rules")
    gold = join_paragraphs(nlp, [parse_brackets("[نام] [ثم قام] [سريعا]")])
    gold.spans["rules"] = list(gold.spans["edus"])
    scores = nlp.evaluate([Example(nlp.make_doc(gold.text), gold)])
    assert (scores["spans_rules_boundary_p"], scores["spans_rules_boundary_r"]) == (1.0, 0.5)
