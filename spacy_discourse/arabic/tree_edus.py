"""Nested EDUs from an Arabic UD tree: the nodes that tree_rules.py chooses, as spans of text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from ..annotations import Unit, label_by_nesting
from .tree_rules import CONNECTIVES, DASHES, Node, Tree, find_owners

_OPENERS = "([{“‹<"
_SENTENCE_END = re.compile(r"[؟?!]|(?<!\.)\.(?!\.)")
_NUMBER_JOINT = re.compile(r"\d[-.,/:٫]\d")


@dataclass
class _Word:
    """A written word, clitics included."""

    start: int
    end: int
    owner: int
    connective: bool


def _written_words(tree: Tree, text: str) -> list[_Word]:
    groups: list[list[int]] = []
    for i, node in enumerate(tree.nodes):
        if not tree.is_word[i]:
            continue
        end = tree.nodes[groups[-1][-1]].end if groups else -2
        joint = text[max(end - 1, 0) : node.start + 1]
        if node.start <= end or (groups and _NUMBER_JOINT.fullmatch(joint)):
            groups[-1].append(i)
        else:
            groups.append([i])
    owners = find_owners(tree)
    words = []
    for group in groups:
        stem = [i for i in group if tree.forms[i] not in ("و", "ف")] or group
        connective = "".join(tree.forms[i] for i in stem) in CONNECTIVES or all(
            tree.nodes[i].pos in ("CCONJ", "SCONJ") or tree.relations[i] in ("cc", "mark", "fixed")
            for i in group
        )
        start, end = tree.nodes[group[0]].start, tree.nodes[group[-1]].end
        words.append(_Word(start, end, owners[stem[0]], connective))
    return words


def _sentences(words: list[_Word], text: str) -> Iterator[list[_Word]]:
    """A PADT tree may hold several sentences."""
    first = 0
    for index, (word, following) in enumerate(pairwise(words), start=1):
        gap = text[word.end : following.start]
        initial = word.end - word.start == 1 and text[word.start].isalpha()
        if _SENTENCE_END.search(gap) and " " in gap and not initial:
            yield words[first:index]
            first = index
    yield words[first:]


def _find_runs(tree: Tree, words: list[_Word]) -> list[list[_Word]]:
    """Stretches of one EDU each, whose first word names the owner."""
    runs: list[list[_Word]] = []
    waiting: list[_Word] = []
    for owner, group in groupby(words, key=lambda word: word.owner):
        run = list(group)
        # Rules i and k: a connective alone joins what follows.
        if all(word.connective for word in run):
            waiting += run
            continue
        run, waiting = waiting + run, []
        run[0].owner = owner
        previous = runs[-1][0].owner if runs else None
        # What two conjuncts share hangs from the first, but is no reason to embed the second.
        shared = (
            previous is not None
            and tree.relations[previous] == "conj"
            and tree.nodes[previous].head == owner
        )
        if previous == owner or shared:
            runs[-1] += run
        else:
            runs.append(run)
    if not runs:
        return [waiting]
    runs[-1] += waiting
    return runs


def _split_gap(text: str, start: int, end: int, resuming: bool) -> tuple[int, int]:
    """Share out the punctuation between two words: where one EDU ends and the next starts."""
    cut = end
    for offset in range(start, end):
        char, before, after = text[offset], text[offset - 1], text[offset + 1]
        # Spacing comes first: Arabic newspapers print guillemets either way round.
        if char in "\"'/«»“”" + DASHES and (before == " ") != (after == " "):
            opens = before == " "
        elif char in "«»":
            opens = char == next(mark for mark in text if mark in "«»")
        elif char == '"':
            opens = text.count('"', 0, offset) % 2 == 0
        else:
            opens = char in _OPENERS or (char in DASHES and not resuming)
        if opens and not _SENTENCE_END.search(text[offset:end]):
            cut = offset
            break
    return start + len(text[start:cut].rstrip()), cut


def derive_edus(text: str, nodes: Sequence[Node]) -> list[Unit]:
    """The EDUs of a tree without cycles. `text` must have no white space at its edges."""
    tree = Tree(nodes)
    words = _written_words(tree, text)
    if not words:
        return label_by_nesting([(0, len(text))])
    edus: list[list[int]] = []
    last: list[int] = []
    for sentence in _sentences(words, text):
        # The EDUs that may still resume. When one does, it closes those after it, so none cross.
        resumable: dict[int, list[int]] = {}
        for run in _find_runs(tree, sentence):
            owner, start = run[0].owner, 0
            if last:
                last[1], start = _split_gap(text, last[1], run[0].start, owner in resumable)
            if owner in resumable:
                while next(reversed(resumable)) != owner:
                    resumable.popitem()
            else:
                resumable[owner] = [start, start]
                edus.append(resumable[owner])
            last = resumable[owner]
            last[1] = run[-1].end
    last[1] = len(text)
    return label_by_nesting((start, end) for start, end in edus)
