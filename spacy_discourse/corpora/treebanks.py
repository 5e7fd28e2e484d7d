"""Arabic UD treebanks, from CoNLL-U or a DocBin, as Docs with EDUs derived by rule."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..annotations import Unit
from ..arabic.tree_edus import derive_edus
from ..arabic.tree_rules import Node
from ..arabic.tree_spelling import respell
from ..files.docbins import load_docs
from ..files.sources import CorpusError, read_lines
from .brackets import join_paragraphs
from .conllu_rows import RowError, Sentence, parse_sentences

_ARABIC = re.compile("[\u0621-\u064a]")
# Where a file marks no documents, one Doc of all its trees would be too long to train on.
_PARAGRAPHS_PER_DOC = 10


class ParsedSentence(NamedTuple):
    text: str
    nodes: list[Node]
    # The comments that stand before it, such as `newdoc` and `newpar`, with their values.
    marks: dict[str, str]


def read_treebank(path: Path, nlp: Language) -> Iterator[Doc]:
    """A Doc for each document of a treebank."""
    trees = read_trees(path)
    has_paragraphs = any("newpar" in tree.marks for tree in trees)
    has_documents = any("newdoc" in tree.marks for tree in trees)
    documents: list[tuple[str, list[list[ParsedSentence]]]] = []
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


def _segment(trees: Sequence[ParsedSentence]) -> tuple[str, list[Unit]]:
    edus, offset = [], 0
    for tree in trees:
        for start, end, label in derive_edus(tree.text, tree.nodes):
            edus.append(Unit(start + offset, end + offset, label))
        offset += len(tree.text) + 1
    return " ".join(tree.text for tree in trees), edus


def read_trees(path: Path) -> list[ParsedSentence]:
    """The trees of a CoNLL-U file, or of a DocBin if the path ends in `.spacy`."""
    if path.suffix.lower() == ".spacy":
        trees = list(_read_docbin(path))
        _require_arabic(path, [tree.text for tree in trees])
        return trees
    try:
        sentences = list(parse_sentences(read_lines(path), check_text=True))
    except RowError as error:
        raise CorpusError(path, error.line, error.problem) from None
    _require_arabic(path, [sentence.text for sentence in sentences])
    return [ParsedSentence(one.text, _nodes(path, one), one.marks) for one in sentences]


def _require_arabic(path: Path, texts: Sequence[str]) -> None:
    if not any(map(_ARABIC.search, texts)):
        raise CorpusError(
            path,
            None,
            "no Arabic trees, and no segments. Mark each segment's first word with Seg=B-seg "
            "or Discourse= in column 10, or give an Arabic UD treebank.",
        )


def _nodes(path: Path, sentence: Sentence) -> list[Node]:
    nodes, lines, start = [], [], 0
    for token in sentence.tokens:
        end = start + len(token.form)
        for word in token.words:
            if not word.head.isdecimal() or word.relation in ("", "_"):
                raise CorpusError(
                    path,
                    word.line,
                    "the word has no head or no relation. Give parsed trees, with columns 7 and 8.",
                )
            above = int(word.head) - 1 if int(word.head) else None
            lemma = word.form if word.lemma == "_" else word.lemma
            nodes.append(
                Node(word.form, lemma, word.pos, word.features, above, word.relation, start, end)
            )
            lines.append(word.line)
        start = end + token.spaced
    _check_heads(path, nodes, lines)
    return nodes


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


def _read_docbin(path: Path) -> Iterator[ParsedSentence]:
    for number, doc in enumerate(load_docs(path, Vocab()), start=1):
        if len(doc) and not doc.has_annotation("DEP"):
            raise CorpusError(path, None, f"Doc {number} has no trees. Give a parsed treebank.")
        for count, sentence in enumerate(doc.sents if len(doc) else ()):
            text, nodes = respell(sentence)
            if text:
                yield ParsedSentence(text, nodes, {} if count else {"newdoc": ""})
