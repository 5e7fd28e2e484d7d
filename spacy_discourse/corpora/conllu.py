"""Reading Arabic UD treebanks, from CoNLL-U or a DocBin, as Docs with EDUs derived by rule."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from ..annotations import Unit
from ..arabic.tree_edus import Node, derive_edus
from ..files.docbins import load_docs
from ..files.sources import CorpusError, read_lines
from .brackets import join_paragraphs

_COMMENT = re.compile(r"#\s*(newdoc|newpar|text)(?:\s+id)?\s*(?:=\s*(.*))?")
_ID = re.compile(r"(\d{1,6})(?:([-.])(\d{1,6}))?")
_ARABIC = re.compile("[\u0621-\u064a]")
# Where a file marks no documents, one Doc of all its trees would be too long to train on.
_PARAGRAPHS_PER_DOC = 10

_CONTRACTIONS = {
    ("من", "ما"): "م",
    ("من", "من"): "م",
    ("عن", "ما"): "ع",
    ("عن", "من"): "ع",
    ("أن", "لا"): "أ",
    ("في", "ي"): "ف",
    ("علي", "ي"): "عل",
    ("إلي", "ي"): "إل",
    ("لدي", "ي"): "لد",
}
_HAMZA_SEATS = {"Case=Nom": "ؤ", "Case=Gen": "ئ"}
_INITIAL_HAMZA = re.compile("^(ال|ل)?[أإ]")


@dataclass
class _Tree:
    text: str
    nodes: list[Node]
    # Those of `newdoc` and `newpar` that stand before it, with their ids.
    marks: dict[str, str] = field(default_factory=dict)


def read_conllu(path: Path, nlp: Language) -> Iterator[Doc]:
    """A Doc for each document of a treebank. A path that ends in `.spacy` is a DocBin of trees."""
    trees = list(_read_docbin(path) if path.suffix.lower() == ".spacy" else _read_trees(path))
    if not any(_ARABIC.search(tree.text) for tree in trees):
        raise CorpusError(path, None, "no Arabic trees. Give an Arabic UD treebank.")
    has_paragraphs = any("newpar" in tree.marks for tree in trees)
    has_documents = any("newdoc" in tree.marks for tree in trees)
    documents: list[tuple[str, list[list[_Tree]]]] = []
    for tree in trees:
        name = tree.marks.get("newdoc")
        opens_paragraph = not has_paragraphs or "newpar" in tree.marks
        if not documents:
            opens_document = True
        elif has_documents:
            # PUD repeats a document's id before each of its trees.
            opens_document = name is not None and name != documents[-1][0]
        else:
            opens_document = opens_paragraph and len(documents[-1][1]) == _PARAGRAPHS_PER_DOC
        if opens_document:
            documents.append((name or f"{path.stem}-{len(documents) + 1}", []))
        if opens_document or opens_paragraph:
            documents[-1][1].append([])
        documents[-1][1][-1].append(tree)
    for name, paragraphs in documents:
        yield join_paragraphs(nlp, [_segment(paragraph) for paragraph in paragraphs], id=name)


def _segment(trees: Sequence[_Tree]) -> tuple[str, list[Unit]]:
    edus, offset = [], 0
    for tree in trees:
        for start, end, label in derive_edus(tree.text, tree.nodes):
            edus.append(Unit(start + offset, end + offset, label))
        offset += len(tree.text) + 1
    return " ".join(tree.text for tree in trees), edus


def _read_trees(path: Path) -> Iterator[_Tree]:
    marks: dict[str, str] = {}
    text: tuple[int, str] | None = None
    rows: list[tuple[int, list[str]]] = []
    for number, line in [*read_lines(path), (0, "")]:
        line = line.strip()
        if line and not line.startswith("#"):
            columns = [column.strip() for column in line.split("\t")]
            if len(columns) != 10:
                problem = f"{len(columns)} columns, not 10. Separate CoNLL-U's columns with tabs."
                raise CorpusError(path, number, problem)
            rows.append((number, columns))
        elif not line and rows:
            yield _Tree(*_parse_tree(path, rows, text), marks)
            marks, text, rows = {}, None, []
        elif comment := _COMMENT.fullmatch(line):
            if comment[1] != "text":
                marks[comment[1]] = comment[2] or ""
            elif comment[2] and not rows:
                text = number, " ".join(comment[2].split())
    if text:
        raise CorpusError(path, text[0], "no words follow this text. Restore the file's end.")


def _parse_tree(
    path: Path, rows: list[tuple[int, list[str]]], given: tuple[int, str] | None
) -> tuple[str, list[Node]]:
    nodes: list[Node] = []
    lines: list[int] = []
    text, start, end, covered = "", 0, 0, 0
    for number, (index, form, lemma, pos, _, features, head, relation, _, misc) in rows:
        match = _ID.fullmatch(index)
        if match and match[2] == ".":
            continue
        if not match or int(match[1]) != len(nodes) + 1 or (match[2] and len(nodes) < covered):
            raise CorpusError(
                path,
                number,
                f"the ID is {index!r}, where word {len(nodes) + 1} should be. "
                "Number the words from 1, and end each tree with an empty line.",
            )
        if not form:
            raise CorpusError(path, number, "the word is empty. Fill in column 2.")
        if len(nodes) >= covered:
            covered = int(match[3] or match[1])
            form = " ".join(form.split())
            start = len(text) if given is None else _locate(path, number, form, given, end)
            end = start + len(form)
            text += form if "SpaceAfter=No" in misc.split("|") else f"{form} "
        if match[2]:
            continue
        if not head.isdecimal() or relation in ("", "_"):
            problem = (
                "the word has no head or no relation. Give parsed trees, with columns 7 and 8."
            )
            raise CorpusError(path, number, problem)
        above = int(head) - 1 if int(head) else None
        lemma = form if lemma == "_" else lemma
        nodes.append(Node(form, lemma, pos, features, above, relation, start, end))
        lines.append(number)
    if not nodes or len(nodes) < covered or (given and end < len(given[1])):
        raise CorpusError(path, rows[-1][0], "the tree stops early. Restore its last words.")
    _check_heads(path, nodes, lines)
    return given[1] if given else text.rstrip(), nodes


def _locate(path: Path, line: int, form: str, given: tuple[int, str], position: int) -> int:
    text_line, text = given
    position += text.startswith(" ", position)
    if not text.startswith(form, position):
        raise CorpusError(
            path,
            line,
            f"{form!r} is not the next word of the text on line {text_line}. "
            "Make them agree, or delete that line.",
        )
    return position


def _check_heads(path: Path, nodes: Sequence[Node], lines: Sequence[int]) -> None:
    for node, line in zip(nodes, lines, strict=True):
        if node.head is not None and node.head >= len(nodes):
            raise CorpusError(path, line, f"the tree has no word {node.head + 1}. Mend column 7.")
    rooted: set[int | None] = {None}
    for index, line in enumerate(lines):
        chain: set[int] = set()
        above: int | None = index
        while above is not None and above not in rooted:
            if above in chain:
                raise CorpusError(path, line, "the heads form a cycle. Mend column 7.")
            chain.add(above)
            above = nodes[above].head
        rooted |= chain


def _read_docbin(path: Path) -> Iterator[_Tree]:
    for number, doc in enumerate(load_docs(path, Vocab()), start=1):
        if len(doc) and not doc.has_annotation("DEP"):
            raise CorpusError(path, None, f"Doc {number} has no trees. Give a parsed treebank.")
        for count, sentence in enumerate(doc.sents if len(doc) else ()):
            tree = _respell(sentence)
            if count == 0:
                tree.marks["newdoc"] = ""
            if tree.text:
                yield tree


def _respell(sentence: Span) -> _Tree:
    """A tree whose clitics are rejoined and spelt as in writing."""
    written = [token for token in sentence if not token.is_space and not _is_echo(token)]
    # PADT restores the hamza only in the words that it splits, which would mark them out.
    bare = _omits_hamza(written)
    forms = {token.i: _spelling(token, bare) for token in written}
    text, nodes = "", []
    for token in sentence:
        form = forms.get(token.i, "")
        inside = token.head != token and sentence.start <= token.head.i < sentence.end
        head = token.head.i - sentence.start if inside else None
        # The rules match the treebank's own forms; a token that is left out has none.
        analysis = (token.text if form else "", token.lemma_ or form, token.pos_, str(token.morph))
        nodes.append(Node(*analysis, head, token.dep_, len(text), len(text) + len(form)))
        text += form
        if (token.whitespace_ or token.is_space) and text[-1:].strip():
            text += " "
    return _Tree(text.rstrip(), nodes)


def _is_echo(token: Token) -> bool:
    """Whether a word that PADT failed to split stands again, in the place of one of its parts."""
    if token.i == 0 or len(token) < 3:
        return False
    previous = token.nbor(-1)
    clitic = token.pos_ == "PRON" or previous.pos_ in ("ADP", "CCONJ")
    return clitic and previous.text == token.text and bool(previous.whitespace_)


def _joined(left: Token, right: Token) -> bool:
    return not left.whitespace_ and left.text[-1].isalpha() and right.text[0].isalpha()


def _neighbours(token: Token) -> tuple[Token | None, Token | None]:
    """The tokens before and after, where they belong to the same written word."""
    doc, i = token.doc, token.i
    before = doc[i - 1] if i and _joined(doc[i - 1], token) else None
    after = doc[i + 1] if i + 1 < len(doc) and _joined(token, doc[i + 1]) else None
    return before, after


def _omits_hamza(tokens: Sequence[Token]) -> bool:
    initials = [
        token.text[0]
        for token in tokens
        if token.lemma_.startswith(("أ", "إ"))
        and token.text[1:2] == token.lemma_[2:3]
        and _neighbours(token) == (None, None)
    ]
    return 2 * initials.count("ا") > len(initials)


def _spelling(token: Token, bare: bool) -> str:
    form = token.text.replace("\u0670", "")
    before, after = _neighbours(token)
    if before is not None and before.text == "ل" and _has_article(token):
        form = form[2:] if form.startswith("الل") else form[1:]
    if after is not None:
        form = _CONTRACTIONS.get((form, after.text)) or (
            _before_suffix(form, token, after.text) if after.pos_ == "PRON" else form
        )
    if bare and (before is not None or after is not None):
        form = _INITIAL_HAMZA.sub(r"\1ا", form)
    return form


def _has_article(token: Token) -> bool:
    """Not so in التزام or الغاء, whose first letters are the stem's."""
    in_stem = token.lemma_.startswith(("اِل", "أَل", "إِل")) and token.text[2:3] not in "اأإ"
    return token.text.startswith("ال") and len(token) > 3 and not in_stem


def _before_suffix(form: str, token: Token, suffix: str) -> str:
    if form.endswith("ة"):
        return f"{form[:-1]}ت"
    if form.endswith("ى"):
        return form[:-1] + ("ي" if form in ("على", "إلى", "الى", "لدى") else "ا")
    if form.endswith("وا") and token.pos_ == "VERB":
        return form[:-1]
    if form.endswith("اء"):
        seats = [seat for case, seat in _HAMZA_SEATS.items() if case in token.morph]
        return form[:-1] + ("ئ" if suffix == "ي" else "".join(seats) or "ء")
    return form
