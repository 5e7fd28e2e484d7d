"""Which nodes of an Arabic UD tree head EDUs. Rule numbers are docs/arabic-guidelines.md's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from .normalization import INVISIBLES, MARKS, TATWEEL


@dataclass(frozen=True)
class Node:
    """A syntactic word. Those of one multiword token share its `start` and `end`."""

    form: str
    lemma: str
    pos: str
    features: str
    head: int | None
    relation: str
    start: int = 0
    end: int = 0


_FOLDED = str.maketrans("أإآٱى", "ااااي")
_SILENT = re.compile(f"[{MARKS}{INVISIBLES}{TATWEEL}]")


def _fold(word: str) -> str:
    return _SILENT.sub("", word).translate(_FOLDED)


def _lexicon(entries: str) -> frozenset[str]:
    """Entries are compared without spaces, since treebanks split clitics in different ways."""
    return frozenset(_fold(entry).replace("_", "") for entry in entries.split())


_SPEECH = _lexicon(
    "قال قول قائل أكد مؤكد تأكيد تأكد متأكد أضاف مضيف أشار مشير إشارة أعلن معلن إعلان أوضح موضح "
    "ذكر مذكر رأى أفاد اعتبر معتبر كشف كاشف توقع صرح تابع علم عرف معرفة اعتقد اعتقاد ظن شدد مشدد "
    "لفت لافت حذر محذر أبلغ أخبر نفى نافي أظهر اعترف لاحظ ملاحظ رجح أدرك زعم ادعى سأل تساءل "
    "متسائل أجاب شعر بين مبين أثبت أقر نبه نوه روى كتب سمع اقتنع مقتنع قناعة أصر استطرد أردف زاد "
    "تبين اكتشف أحس نقل"
)
_NOT_SPEECH = _lexicon("عنى جعل ضمن تضمن تطلب اقتضى وجب أمكن كان بدا ممكن كمن تمثل")
_LINKING = _lexicon(
    "كان كون ليس أصبح صار بات ظل بقي زال دام بدأ أخذ راح كاد عاد مضى بدا جعل اعتبر عد وجد استمر"
)
_RELATIVES = _lexicon("الذي التي الذين اللذان اللذين اللتان اللتين اللاتي اللواتي")
_FREE_RELATIVES = _RELATIVES | _lexicon("ما من لما بما عما مما فيما لمن ممن")
_LOOSE_CUES = _RELATIVES | _lexicon("و ف حيث مما بما فضلا إضافة خصوصا وذلك")
_THAT = _lexicon("أن ألا بأن أنه أنها أنهم بأنه")
_COMPLEMENT = _THAT | _lexicon("على_أن في_أن من_أن عن_أن إلى_أن")
_SUBORDINATORS = _lexicon(
    "عندما حين حينما بينما بعدما بعد_أن قبل_أن منذ_أن لأن إذ إذا لو لولا مهما كلما طالما كي لكي "
    "رغم_أن مع_أن كأن حيث بحيث دون_أن من_دون_أن في_حين مثلما حسبما ريثما"
)
_COMMENTS = _lexicon("مما ما فيما بما هو_ما الأمر_الذي")
_SOURCES = _lexicon("حسب بحسب وفق وفقا طبقا على_حد استنادا نقلا")
_MOTIVES = _lexicon(
    "طلبا بحثا خوفا خشية ردا احتجاجا تمهيدا استعدادا سعيا حرصا حفاظا تنفيذا تلبية تجنبا تفاديا "
    "تحسبا منعا دعما أملا تضامنا تعبيرا هربا انتقاما استجابة نظرا تحقيقا تقديرا دفاعا"
)
_GOALS = _lexicon("ل من_أجل لأجل بهدف بغرض بغية بقصد بسبب نتيجة جراء في_سبيل")
_SEQUENCES = _lexicon("بعد قبل عقب إثر على_إثر رغم برغم بالرغم على_الرغم على_رغم دون من_دون بدون")
_EXAMPLES = _lexicon("مثل ك لا_سيما بما_في أي خاصة خصوصا بخاصة")
_PARTITIVES = _lexicon("منها منهم بينها بينهم من_بينها من_بينهم")
CONNECTIVES = _lexicon(
    "و ف ثم لكن لكنه لكنها بل أو أن أنه بأنه كما إلا غير بيد أما قد لقد لذلك لذا هكذا أخيرا أيضا "
    "كذلك هذا لهذا بالتالي مع_ذلك رغم_ذلك إلى_ذلك من_جهة من_ناحية من_جهته من_جهتها من_جانبه "
    "من_جانبها من_جانب_آخر بدوره في_المقابل في_رأيي في_الواقع بالطبع"
)
_MASDAR_PATTERN = re.compile(r"ت..ي.|ت.[^ا].ة|ت.ا..|ا..ا.|ا.ا.ة|ا.[تطد].ا.|ان..ا.|است.+|م.ا..ة")
_MASDARS = _lexicon(
    "بحث دعم رفع خفض وقف منع حل بناء شراء بيع نقل جذب فتح وضع ضمان حماية زيادة دراسة زيارة حضور "
    "حصول وصول دخول خروج قيام عقد لقاء سد حد قضاء حفاظ دفاع عمل مقتل قتل وقوع عودة توقف تعرض "
    "توصل تأكد تعرف تخلص تدخل نشر كشف ضرب جمع دفع طرح صدور فشل رفض فوز وفاة هبوط خدمة"
)
DASHES = "-–—" + TATWEEL
_SEPARATORS = frozenset(",،;؛:(" + DASHES)


class Tree:
    """The questions that the rules ask about a node, given by its index."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = nodes
        self.forms = [_fold(node.form) for node in nodes]
        self.lemmas = [_fold(node.lemma) for node in nodes]
        self.relations = [node.relation.partition(":")[0] for node in nodes]
        self.is_word = [any(map(str.isalnum, form)) for form in self.forms]
        self.children: list[list[int]] = [[] for _ in nodes]
        for i, node in enumerate(nodes):
            if node.head is not None:
                self.children[node.head].append(i)
        self.top_down = [i for i, node in enumerate(nodes) if node.head is None]
        for i in self.top_down:
            self.top_down.extend(self.children[i])
        self.words = [[i] if is_word else [] for i, is_word in enumerate(self.is_word)]
        for i in reversed(self.top_down):
            self.words[i].sort()
            if (head := nodes[i].head) is not None:
                self.words[head] += self.words[i]

    def dependents(self, i: int, *relations: str) -> list[int]:
        return [child for child in self.children[i] if self.relations[child] in relations]

    def is_clause(self, i: int) -> bool:
        verbal = self.nodes[i].pos in ("VERB", "AUX")
        return verbal or bool(self.dependents(i, "nsubj", "csubj", "cop", "aux", "ccomp"))

    def opening(self, i: int) -> list[int]:
        """The first words of a node's phrase, after any و or ف."""
        words = self.words[i][:5]
        return words[1:] if words and self.forms[words[0]] in ("و", "ف") else words

    def opens_with(self, i: int, cues: frozenset[str]) -> bool:
        return not cues.isdisjoint(accumulate(self.forms[word] for word in self.opening(i)))

    def marks(self, start: int, step: int) -> set[str]:
        """The punctuation next to a word: after it if `step` is 1, before it if -1."""
        found: set[str] = set()
        while 0 <= (start := start + step) < len(self.nodes) and not self.is_word[start]:
            found.update(self.nodes[start].form)
        return found

    def is_set_off(self, i: int) -> bool:
        return bool(self.marks(self.words[i][0], -1) & _SEPARATORS)

    def is_masdar(self, i: int) -> bool:
        if self.nodes[i].pos not in ("NOUN", "X") or "Number=Plur" in self.nodes[i].features:
            return False
        return self.lemmas[i] in _MASDARS or bool(_MASDAR_PATTERN.fullmatch(self.lemmas[i]))

    def is_that_clause(self, i: int) -> bool:
        """Whether أنّ or إنّ opens it. They are spelt like أنْ, but no verb follows them."""
        for word, following in pairwise(self.opening(i)):
            if self.forms[word] in _THAT:
                verb = self.nodes[following].pos in ("VERB", "AUX") or self.forms[following] == "لا"
                return self.forms[word] != "الا" and not (verb and self.forms[word].endswith("ن"))
            if self.nodes[word].pos != "ADP":
                break
        return False


def _is_reported(tree: Tree, i: int, head: int) -> bool:
    """Rule 9."""
    relation, speech = tree.relations[i], tree.lemmas[head] in _SPEECH
    if relation not in ("ccomp", "csubj", "xcomp", "advcl", "acl", "obj", "obl", "dep"):
        return False
    if tree.is_that_clause(i):
        return speech or (relation == "ccomp" and tree.lemmas[head] not in _NOT_SPEECH)
    if relation != "ccomp" or tree.opens_with(i, _COMPLEMENT):
        return False
    return speech or i < head or bool(tree.marks(tree.words[i][0], -1) & set(':"«“'))


def _is_joined_clause(tree: Tree, i: int, head: int) -> bool:
    """Rules 1, 2, 18 and 19, and the coordinated phrases of 12."""
    if tree.relations[i] == "parataxis":
        return tree.is_clause(i) or tree.is_set_off(i) or tree.nodes[head].pos == "CCONJ"
    if tree.relations[i] != "conj":
        return False
    if tree.is_clause(i) or tree.dependents(i, "orphan"):
        return True
    above = tree.nodes[head].head
    repeats = tree.opens_with(i, _GOALS) and tree.is_masdar(i)
    return repeats and above is not None and _is_event_phrase(tree, head, above)


def _is_adverbial_clause(tree: Tree, i: int, head: int) -> bool:
    """Rules 3 to 5, and the clauses of 14."""
    relation = tree.relations[i]
    if _follows_free_relative(tree, i) or (
        tree.forms[head] in _FREE_RELATIVES and tree.words[i][0] == head + 1
    ):
        return False
    if relation in ("advcl", "obl", "nmod", "dep", "xcomp") and tree.opens_with(i, _SUBORDINATORS):
        return tree.is_clause(i) or bool(tree.dependents(i, "acl", "advcl"))
    if relation != "advcl" or not (tree.is_clause(i) or tree.dependents(i, "mark")):
        return False
    if tree.is_set_off(i) or i < head:
        return True
    if tree.opens_with(i, _COMPLEMENT):
        return False
    return tree.opening(i)[:1] != [i] or (
        tree.lemmas[head] not in _LINKING and len(tree.words[i]) > 1
    )


def _follows_free_relative(tree: Tree, i: int) -> bool:
    """Rule c, where PADT hangs the clause beside its ما rather than from it."""
    previous = tree.words[i][0] - 1
    return previous >= 0 and tree.forms[previous] == "ما"


def _is_relative(tree: Tree, i: int, head: int) -> bool:
    """Rules 6 and 7."""
    if tree.forms[i] in _RELATIVES and tree.relations[i] in ("det", "nmod", "amod", "appos"):
        return head < i and not tree.dependents(i, "case") and len(tree.words[i]) > 1
    if tree.forms[head] in _FREE_RELATIVES or _follows_free_relative(tree, i):
        return False
    if tree.relations[i] != "acl":
        modifies = tree.relations[i] in ("advcl", "nmod", "dep", "xcomp") and head < i
        return modifies and tree.is_clause(i) and tree.opens_with(i, _RELATIVES)
    if tree.opens_with(i, _RELATIVES):
        return not (tree.forms[head] == "الامر" and tree.is_set_off(head))
    participle = tree.nodes[i].pos == "ADJ" and tree.opening(i)[:1] == [i]
    return tree.is_clause(i) and not participle and not tree.opens_with(i, _COMPLEMENT)


def _is_comment_or_source(tree: Tree, i: int, head: int) -> bool:
    """Rules 8 and 10."""
    if i < head or tree.relations[i] in ("case", "mark", "cc", "fixed") or len(tree.words[i]) < 2:
        return False
    if tree.opens_with(i, _SOURCES):
        return tree.is_set_off(i) or tree.lemmas[i] in _SPEECH | {"مصدر", "تقرير", "بيان", "ما"}
    if not tree.opens_with(i, _COMMENTS):
        return False
    return tree.is_set_off(i) or tree.relations[i] in ("appos", "parataxis", "advcl")


def _is_event_phrase(tree: Tree, i: int, head: int) -> bool:
    """Rules 11 to 13."""
    relation = tree.nodes[i].relation
    if relation not in ("obl", "advcl", "nmod", "xcomp", "advmod") or len(tree.words[i]) < 2:
        return False
    if tree.opens_with(i, _MOTIVES):
        return relation != "nmod" or tree.is_clause(head)
    if (relation == "nmod" and tree.nodes[head].pos != "VERB") or not tree.is_masdar(i):
        return False
    if tree.opens_with(i, _GOALS):
        return tree.is_clause(head) and tree.words[i][-1] > i
    arguments = tree.dependents(i, "nmod", "obj", "nsubj")
    return tree.opens_with(i, _SEQUENCES) and any(
        not tree.dependents(argument, "case") for argument in arguments
    )


def _is_circumstance(tree: Tree, i: int, head: int) -> bool:
    """The participles of rule 14."""
    if tree.relations[i] not in ("xcomp", "advcl") or tree.opening(i)[:1] != [i] or i < head:
        return False
    if not tree.dependents(i, "obj", "obl", "ccomp", "nmod", "advcl"):
        return False
    if tree.is_set_off(i) or (tree.lemmas[i] in _SPEECH and tree.nodes[i].pos != "VERB"):
        return True
    features = tree.nodes[i].features
    indefinite_accusative = "Case=Acc" in features and "Definite=Ind" in features
    return (
        indefinite_accusative and tree.nodes[i].pos == "ADJ" and tree.lemmas[head] not in _LINKING
    )


def _is_frame(tree: Tree, i: int, head: int) -> bool:
    """Rule 15."""
    if tree.relations[i] not in ("obl", "advcl") or i > head or tree.opens_with(i, CONNECTIVES):
        return False
    first, last = tree.words[i][0], tree.words[i][-1]
    before = (word for word in tree.words[head] if word < first)
    opens = all(tree.forms[word] in CONNECTIVES for word in before)
    return opens and bool(tree.marks(last, 1) & set(",،"))


def _is_aside(tree: Tree, i: int, head: int) -> bool:
    """Rules 16 and 17."""
    words, relation = tree.words[i], tree.relations[i]
    if i < head or relation in ("case", "mark", "cc", "fixed", "flat"):
        return False
    before = tree.marks(words[0], -1)
    if "(" in before:
        plain = [word for word in words if tree.nodes[word].pos in ("NOUN", "ADJ", "VERB")]
        return len(plain) > 1 and ")" in tree.marks(words[-1], 1)
    if tree.opens_with(i, _PARTITIVES) and relation in ("acl", "appos", "dep", "advcl"):
        return len(words) > 2
    if not before & _SEPARATORS or all(tree.nodes[word].pos == "NUM" for word in words):
        return False
    if tree.opens_with(i, _EXAMPLES) or tree.opens_with(i, _PARTITIVES):
        return len(words) > 1
    bare = relation == "nmod" and tree.nodes[i].pos == "NOUN" and tree.opening(i)[:1] == [i]
    return (relation == "appos" and ":" not in before) or (bare and bool(before & set(",،")))


_RULES = (
    _is_reported,
    _is_joined_clause,
    _is_adverbial_clause,
    _is_relative,
    _is_comment_or_source,
    _is_event_phrase,
    _is_circumstance,
    _is_frame,
    _is_aside,
)


def find_owners(tree: Tree) -> list[int]:
    """For each node, the node that heads its EDU."""
    owners = list(range(len(tree.nodes)))
    for i in tree.top_down:
        head = tree.nodes[i].head
        if head is not None and not (tree.words[i] and any(r(tree, i, head) for r in _RULES)):
            owners[i] = owners[head]
    for i, node in enumerate(tree.nodes):
        if node.head is None or owners[i] != i or not _is_reported(tree, i, node.head):
            continue
        first = tree.words[i][0]
        # Rule 9: a preposition written as its own word stays with the verb.
        if first and tree.forms[first] in ("الي", "علي", "من", "عن", "في") and node.head < first:
            spaced = first + 1 < len(owners) and tree.nodes[first].end < tree.nodes[first + 1].start
            if spaced and tree.is_that_clause(i) and tree.is_word[first - 1]:
                owners[first] = owners[first - 1]
    # A cue opens its EDU, even where the tree hangs it from the noun or the verb before.
    for i in reversed(range(len(owners) - 1)):
        if tree.forms[i] in _LOOSE_CUES and tree.is_word[i + 1]:
            owners[i] = owners[i + 1]
    return owners
