"""Random texts with nested EDUs, for round trips."""

from hypothesis import strategies as st

from spacy_discourse.annotations import Unit
from spacy_discourse.corpora.brackets import parse_brackets

WORDS = ["a", "ب", "慢", "#", "_", "&", "<b>", "|", "1-2", "😀", "don't", "x=y", r"\\s"]


def marked_paragraphs(spaces=(" ",)):
    space = st.sampled_from(spaces)

    def joined(items, most):
        pairs = st.lists(st.tuples(items, space), min_size=1, max_size=most)
        return pairs.map(lambda found: "".join(x for pair in found for x in pair).rstrip())

    words = joined(st.sampled_from(WORDS), 3)
    units = st.recursive(
        words.map("[{}]".format),
        lambda inner: st.builds(
            "[{} {}]".format, joined(st.builds("{} {}".format, words, joined(inner, 2)), 2), words
        ),
        max_leaves=4,
    )
    return st.lists(joined(units, 3), min_size=1, max_size=3)


def lay_out(marked, separator="\n", margin=""):
    """The text, its paragraphs and its EDUs."""
    text, paragraphs, edus = margin, [], []
    for line in marked:
        words, units = parse_brackets(line)
        text += separator if paragraphs else ""
        paragraphs.append((len(text), len(text) + len(words)))
        edus += [Unit(start + len(text), end + len(text), label) for start, end, label in units]
        text += words
    return text + margin, paragraphs, edus
