import random
from itertools import combinations

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_discourse.annotations import units_of
from spacy_discourse.corpora.brackets import doc_to_brackets, parse_brackets
from spacy_discourse.corpora.conllu import read_conllu
from spacy_discourse.files.sources import CorpusError


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("ar")


@pytest.fixture
def read(nlp, tmp_path):
    def read_text(text):
        path = tmp_path / "trees.conllu"
        path.write_bytes(text.encode())
        return list(read_conllu(path, nlp))

    return read_text


def words_of(spec):
    """`form POS head relation [lemma [features]]`, apart by `;`. A final + means no space."""
    for word in spec.split(";"):
        form, pos, head, relation, lemma, features = [*word.split(), "", ""][:6]
        bare = form.removesuffix("+")
        yield bare, bare == form, pos, int(head), relation, lemma or bare, features


def tree(spec):
    rows = [
        f"{i}\t{form}\t{lemma}\t{pos}\t_\t{features or '_'}\t{head}\t{relation}\t_\t"
        + ("_" if space else "SpaceAfter=No")
        for i, (form, space, pos, head, relation, lemma, features) in enumerate(words_of(spec), 1)
    ]
    return "\n".join(rows) + "\n\n"


RAIN = tree("نزل VERB 0 root; المطر+ NOUN 1 nsubj; . PUNCT 1 punct")

RULES = {
    "[نام الطفل] [وسكن البيت.]": "نام VERB 0 root; الطفل NOUN 1 nsubj; و+ CCONJ 4 cc;"
    "سكن VERB 1 conj; البيت+ NOUN 4 nsubj; . PUNCT 1 punct",
    "[نام الطفل وأمه]": "نام VERB 0 root; الطفل NOUN 1 nsubj; و+ CCONJ 4 cc; أم+ NOUN 2 conj;"
    "ه PRON 4 nmod",
    "[غسل] [وعصر الثوب]": "غسل VERB 0 root; و+ CCONJ 3 cc; عصر VERB 1 conj; الثوب NOUN 1 obj",
    "[القلم [الذي ضاع] أزرق]": "القلم NOUN 4 nsubj; الذي PRON 3 nsubj; ضاع VERB 1 acl:relcl;"
    "أزرق ADJ 0 root",
    "[القلم [الذي ضاع [حين لعبنا] أمس] أزرق]": "القلم NOUN 7 nsubj; الذي PRON 3 nsubj;"
    "ضاع VERB 1 acl:relcl; حين ADP 5 mark; لعبنا VERB 3 advcl; أمس ADV 3 advmod; أزرق ADJ 0 root",
    "[أكلت ما طبخت]": "أكلت VERB 0 root; ما DET 1 obj; طبخت VERB 2 acl",
    "[لفت إلى] [أن الباب مغلق]": "لفت VERB 0 root; إلى ADP 5 case; أن SCONJ 5 mark;"
    "الباب NOUN 5 nsubj; مغلق ADJ 1 ccomp",
    "[أراد أن ينام]": "أراد VERB 0 root; أن SCONJ 3 mark; ينام VERB 1 ccomp",
    '[قال:] ["نمت".]': 'قال+ VERB 0 root; : PUNCT 1 punct; "+ PUNCT 1 punct; نمت+ VERB 1 ccomp;'
    '"+ PUNCT 1 punct; . PUNCT 1 punct',
    "[قالت »الجريدة«] [إن الحر آت]": "قالت VERB 0 root قال; »+ PUNCT 3 punct;"
    "الجريدة+ NOUN 1 nsubj; « PUNCT 3 punct; إن SCONJ 7 mark; الحر NOUN 7 nsubj; آت ADJ 1 ccomp",
    "[لكن إذا زرعت] [حصدت]": "لكن CCONJ 4 cc; إذا SCONJ 3 mark; زرعت VERB 4 advcl;حصدت VERB 0 root",
    "[جاء] [لتنظيف البئر]": "جاء VERB 0 root; ل+ ADP 3 case; تنظيف NOUN 1 obl; البئر NOUN 3 nmod",
    "[رسم خطة لتنظيف البئر]": "رسم VERB 0 root; خطة NOUN 1 obj; ل+ ADP 4 case; تنظيف NOUN 2 nmod;"
    "البئر NOUN 4 nmod",
    "[ركض] [خوفا من الذئب]": "ركض VERB 0 root; خوفا NOUN 1 obl; من ADP 4 case; الذئب NOUN 2 nmod",
    "[خرج] [حاملا فأسا]": "خرج VERB 0 root; حاملا ADJ 1 xcomp حامل Case=Acc|Definite=Ind;"
    "فأسا NOUN 2 obj",
    "[في الليل،] [نمنا]": "في ADP 2 case; الليل+ NOUN 4 obl; ، PUNCT 2 punct; نمنا VERB 0 root",
    "[مع ذلك، نمنا]": "مع ADP 2 case; ذلك+ DET 4 obl; ، PUNCT 2 punct; نمنا VERB 0 root",
    "[خالي، [حارس الغابة،] شجاع]": "خالي+ NOUN 6 nsubj; ، PUNCT 3 punct; حارس NOUN 1 appos;"
    "الغابة+ NOUN 3 nmod; ، PUNCT 3 punct; شجاع ADJ 0 root",
    "[غلا الزيت] [حسب التقرير]": "غلا VERB 0 root; الزيت NOUN 1 nsubj; حسب ADP 4 case;"
    "التقرير NOUN 1 obl تقرير",
    # PADT hangs all the sentences of a paragraph from its first conjunction.
    "[وهبت الريح.] [وسقط الورق.]": "و+ CCONJ 0 root; هبت VERB 1 parataxis; الريح+ NOUN 2 nsubj;"
    ". PUNCT 1 punct; و+ CCONJ 1 cc; سقط VERB 1 parataxis; الورق+ NOUN 6 nsubj; . PUNCT 1 punct",
    "[...]": "... PUNCT 0 root",
}


@pytest.mark.parametrize("expected", RULES)
def test_rules(read, expected):
    [doc] = read(tree(RULES[expected]) + RAIN)
    assert doc_to_brackets(doc) == f"{expected}\n[نزل المطر.]"


MULTIWORD = """\
# text = جاء للبيت وأغلقه.
1\tجاء\tجاء\tVERB\t_\t_\t0\troot\t_\t_
2-3\tللبيت\t_\t_\t_\t_\t_\t_\t_\t_
2\tل\tل\tADP\t_\t_\t3\tcase\t_\t_
3\tالبيت\tبيت\tNOUN\t_\t_\t1\tobl\t_\t_
3.1\tهو\tهو\tPRON\t_\t_\t_\t_\t1:nsubj\t_
4-6\tوأغلقه\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No|Translit=x
4\tو\tو\tCCONJ\t_\t_\t1\tcc\t_\t_
5\tأغلق\tأغلق\tVERB\t_\t_\t1\tconj\t_\t_
6\tه\tهو\tPRON\t_\t_\t5\tobj\t_\t_
7\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\t_
"""


@pytest.mark.parametrize(
    "text",
    [
        MULTIWORD,
        MULTIWORD.split("\n", 1)[1],
        MULTIWORD.replace("SpaceAfter=No|", ""),
        "\ufeff" + MULTIWORD.replace("\n", "\r\n").rstrip(),
    ],
    ids=["plain", "no text", "spacing from the text", "windows"],
)
def test_multiword_tokens_and_empty_nodes(read, text):
    assert doc_to_brackets(read(text)[0]) == "[جاء للبيت] [وأغلقه.]"


def test_documents_and_paragraphs(read):
    marks = ["# newdoc id = a\n# newpar\n", "", "# newdoc id = a\n# newpar id = 2\n", "# newdoc\n"]
    first, second = read("".join(mark + RAIN for mark in marks))
    assert doc_to_brackets(first) == "[نزل المطر.] [نزل المطر.]\n[نزل المطر.]"
    assert [doc.user_data["id"] for doc in (first, second)] == ["a", "trees-2"]


def test_a_file_without_documents_is_cut_into_short_ones(read):
    assert [len(doc.spans["paragraphs"]) for doc in read(RAIN * 23)] == [10, 10, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RAIN.replace("\t", " "), "line 1: 1 columns"),
        (RAIN.rstrip() + "\n" + RAIN, "line 4: the ID is '1'"),
        (RAIN.replace("\t1\tnsubj", "\t_\t_"), "line 2: the word has no head"),
        (RAIN.replace("\t1\tnsubj", "\t9\tnsubj"), "line 2: the tree has no word 9"),
        (RAIN.replace("\t0\troot", "\t2\troot"), "line 1: the heads form a cycle"),
        ("# text = نزل الثلج.\n" + RAIN, "line 3: .* text on line 1"),
        (MULTIWORD.rsplit("\n", 3)[0], "line 9: the tree stops early"),
        (RAIN + "# text = نزل\n", "line 5: no words follow"),
        (tree("Rain NOUN 0 root"), "no Arabic trees"),
        ("", "no Arabic trees"),
    ],
)
def test_malformed_files(read, text, message):
    with pytest.raises(CorpusError, match=rf"trees\.conllu.*{message}"):
        read(text)


def read_docbin(nlp, tmp_path, spec):
    forms, spaces, pos, heads, deps, lemmas, morphs = map(list, zip(*words_of(spec), strict=True))
    heads = [head - 1 if head else i for i, head in enumerate(heads)]
    doc = Doc(
        nlp.vocab, forms, spaces, pos=pos, heads=heads, deps=deps, lemmas=lemmas, morphs=morphs
    )
    DocBin(docs=[doc]).to_disk(tmp_path / "trees.spacy")
    return next(read_conllu(tmp_path / "trees.spacy", nlp))


@pytest.mark.parametrize(
    ("spec", "text"),
    [
        ("ل+ ADP 2 case; البيت NOUN 0 ROOT", "للبيت"),
        ("ل+ ADP 2 case; اللعبة NOUN 0 ROOT", "للعبة"),
        ("ل+ ADP 2 case; التزام NOUN 0 ROOT اِلتِزَام", "لالتزام"),
        ("غرفة+ NOUN 0 ROOT; ها PRON 1 nmod", "غرفتها"),
        ("رمى+ VERB 0 ROOT; ه PRON 1 obj", "رماه"),
        ("كتبوا+ VERB 0 ROOT; ه PRON 1 obj", "كتبوه"),
        ("بناء+ NOUN 0 ROOT بناء Case=Gen; ه PRON 1 nmod", "بنائه"),
        ("من+ ADP 2 case; ما DET 0 ROOT", "مما"),
        ("و+ CCONJ 2 cc; هٰذا DET 0 ROOT", "وهذا"),
        ("بالقلم ADP 2 case; بالقلم NOUN 0 ROOT", "بالقلم"),
        ("رويدا NOUN 0 ROOT; رويدا NOUN 1 nmod", "رويدا رويدا"),
        ("اكل VERB 0 ROOT أَكَل; و+ CCONJ 3 cc; أخذ VERB 1 conj", "اكل واخذ"),
        ("أكل VERB 0 ROOT أَكَل; و+ CCONJ 3 cc; أخذ VERB 1 conj", "أكل وأخذ"),
    ],
)
def test_docbin_words_are_respelt(nlp, tmp_path, spec, text):
    assert read_docbin(nlp, tmp_path, spec).text == text


def test_each_tree_of_a_docbin_is_a_paragraph(nlp, tmp_path):
    spec = "نام VERB 0 ROOT; و+ CCONJ 3 cc; صحا VERB 1 conj; طلع VERB 0 ROOT; الفجر NOUN 4 nsubj"
    assert doc_to_brackets(read_docbin(nlp, tmp_path, spec)) == "[نام] [وصحا]\n[طلع الفجر]"


def test_docbin_without_trees(nlp, tmp_path):
    DocBin(docs=[nlp("نزل المطر")]).to_disk(tmp_path / "plain.spacy")
    with pytest.raises(CorpusError, match="Doc 1 has no trees"):
        list(read_conllu(tmp_path / "plain.spacy", nlp))


def random_tree(rng):
    forms = 'قال أن إلى الذي ما و ل تنظيف بعد حسب بيت لكن 7 . ، " ( ) - « » ؟ : ـ'.split(" ")
    tags = ["VERB", "VERB", "NOUN", "ADJ", "ADP", "CCONJ", "PUNCT"]
    relations = "conj parataxis ccomp advcl acl obl nmod appos xcomp nsubj mark cc".split(" ")
    order = list(range(1, rng.randint(2, 25)))
    rng.shuffle(order)
    # Any earlier node may be the head, so most of these trees are not projective.
    heads = {word: rng.choice(order[:i]) if i else 0 for i, word in enumerate(order)}
    return tree(
        ";".join(
            f"{rng.choice(forms)}{rng.choice(['', '', '+'])} {rng.choice(tags)} "
            f"{heads[word]} {rng.choice(relations)}"
            for word in sorted(order)
        )
    )


def test_random_trees_give_nested_edus_that_cover_the_text(read):
    rng = random.Random(0)
    embedded = 0
    for doc in read("".join(random_tree(rng) for _ in range(500))):
        text, edus = doc.text, units_of(doc.spans["edus"])
        for line in doc_to_brackets(doc).split("\n"):
            # This refuses text in no EDU, empty EDUs, and an edge shared with a host.
            assert parse_brackets(line)[0] in text
        for a, b in combinations(edus, 2):
            assert a.end <= b.start or (a.start < b.start and b.end < a.end)
        for edge in {edge for edu in edus for edge in edu[:2]} - {0, len(text)}:
            pair = text[edge - 1 : edge + 1]
            assert not pair.isalnum() or "ـ" in pair
        for edu in doc.spans["edus"]:
            if len(parts := edu._.edu_parts) > 1:
                embedded += 1
                assert all(any(map(str.isalnum, part.text)) for part in parts)
    assert embedded > 50
