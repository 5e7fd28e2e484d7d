"""Chunks from gold dependency trees, for C3 (section 4.4)."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from spacy_discourse.arabic.tree_rules import Node, Tree
from spacy_discourse.corpora.treebanks import read_trees
from spacy_discourse.files.sources import CorpusError

from .documents import Document

_WITHIN_CHUNK = frozenset("case cc mark aux cop det amod nummod fixed flat compound".split())


def chunk_heads(nodes: Sequence[Node]) -> list[int]:
    """For each node, the head of its base phrase.

    That takes in function words, adjectives and annexed nouns, but no clause and no
    prepositional phrase.
    """
    tree = Tree(nodes)
    heads = list(range(len(nodes)))
    for i in tree.top_down:
        annexed = tree.relations[i] == "nmod" and not tree.dependents(i, "case")
        if (head := nodes[i].head) is not None and (annexed or tree.relations[i] in _WITHIN_CHUNK):
            heads[i] = heads[head]
    return heads


def chunk_places(nodes: Sequence[Node], starts: Sequence[int], ends: Sequence[int]) -> list[str]:
    """Where each written token stands in its chunk. One with clitics goes by its longest part."""
    heads = chunk_heads(nodes)
    node_starts, node_ends = [node.start for node in nodes], [node.end for node in nodes]
    owners = []
    for start, end in zip(starts, ends, strict=True):
        parts = range(bisect_right(node_ends, start), bisect_left(node_starts, end))
        owners.append(heads[max(parts, key=lambda i: len(nodes[i].form))])
    places = []
    for _, chunk in groupby(owners):
        length = len(list(chunk))
        places += ["alone"] if length == 1 else ["begin", *["middle"] * (length - 2), "end"]
    return places


def add_chunks(documents: Sequence[Document], treebank: Path) -> None:
    """Give the documents, in the order in which `treebank` has them, their `chunk_places`."""
    trees = iter(read_trees(treebank))
    for document in documents:
        offset = 0
        places: list[str] = []
        for tree in trees:
            if not document.text.startswith(tree.text, offset):
                # The trees so far belong to a document that only begins like this one.
                offset, places = 0, []
                if not document.text.startswith(tree.text):
                    continue
            end = offset + len(tree.text)
            own = slice(bisect_left(document.starts, offset), bisect_left(document.starts, end))
            starts, ends = (
                [x - offset for x in xs[own]] for xs in (document.starts, document.ends)
            )
            places += chunk_places(tree.nodes, starts, ends)
            offset = end + 1
            if end == len(document.text):
                break
        if len(places) != len(document):
            raise CorpusError(
                treebank,
                None,
                f"no trees for the text that begins {document.text[:30]!r}. "
                "Run `spacy project run convert-evidence` on this treebank.",
            )
        document.chunk_places = places
