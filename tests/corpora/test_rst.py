from xml.etree import ElementTree

import pytest
import spacy
from hypothesis import given, settings
from nested_texts import lay_out, marked_paragraphs

from spacy_discourse.annotations import Unit, units_of
from spacy_discourse.corpora.brackets import doc_to_brackets
from spacy_discourse.corpora.formats import read_corpus
from spacy_discourse.corpora.rst import format_rs3
from spacy_discourse.files.sources import CorpusError

NLP = spacy.blank("en")
TREE = """<rst>
<header><relations><rel name="same-unit" type="multinuc"/><rel name="list" type="multinuc"/>
</relations></header>
<body>
<segment id="7" parent="20" relname="span">Café owners ,</segment>
<segment id="2" parent="21" relname="list">who bake</segment>
<segment id="3" parent="21" relname="list">&amp; brew ,</segment>
<segment id="4" parent="22" relname="span">rise early</segment>
<segment id="5" parent="4" relname="purpose">to open .</segment>
<segment id="6"/>
<group id="20" type="span" parent="23" relname="same-unit"/>
<group id="21" type="multinuc" parent="7" relname="elaboration"/>
<group id="22" type="span" parent="23" relname="same-unit"/>
<group id="23" type="multinuc"/>
<secedges><secedge id="5-7" source="5" target="7" relname="cause"/></secedges>
<signals><signal source="5" type="dm" subtype="dm" tokens="11"/></signals>
</body></rst>"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("rst") / "tree.rs4"

    def read_one(content, nlp=NLP):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        (doc,) = read_corpus(path.parent, "rs3", nlp)
        return doc

    return read_one


@pytest.mark.parametrize(
    "content",
    [
        TREE,
        TREE.replace("\n", "\r\n").encode("utf-8-sig"),
        TREE.encode("utf-16"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>' + TREE).encode("latin-1"),
        TREE.replace("same-unit", "Same-Unit").replace("rise early", "\n  rise <b>early</b>\n"),
    ],
    ids=["plain", "windows", "utf-16", "latin-1", "indented"],
)
def test_nesting_comes_from_the_nuclei_of_same_unit(read, content):
    doc = read(content)
    assert doc_to_brackets(doc) == "[Café owners , [who bake] [& brew ,] rise early] [to open .]"
    assert doc.user_data["id"] == "tree"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TREE.replace("&amp;", "&"), "line 7: not well-formed"),
        (TREE.encode("latin-1"), "line 5: .*UTF-8"),
        (TREE.replace('id="3"', 'id="2"'), "line 7: this segment has no id"),
        (TREE.replace('parent="4"', 'parent="99"'), "line 9: nothing has the id '99'"),
        ('<!DOCTYPE rst [<!ENTITY a "b">]>' + TREE, "line 1: it declares an entity"),
        ('<!DOCTYPE rst [<!ENTITY a SYSTEM "x.txt">]>' + TREE, "line 1: it declares an entity"),
        ("<html/>", "no <segment>"),
    ],
)
def test_malformed_files(read, content, message):
    with pytest.raises(CorpusError, match=f"tree.rs4.*{message}"):
        read(content)


def test_a_cycle_ends(read):
    cycle = TREE.replace('id="23" type="multinuc"', 'id="23" parent="20" relname="span"')
    assert len(read(cycle).spans["edus"]) == 5


@settings(derandomize=True, deadline=None, max_examples=30)
@given(marked_paragraphs())
def test_round_trip_through_a_well_formed_tree(read, marked):
    # Without full stops, the lines could be one paragraph that was wrapped.
    text, paragraphs, edus = lay_out([f"{line[:-1]}.]" for line in marked])
    written = format_rs3(text, edus)
    doc = read(written)
    assert (doc.text, units_of(doc.spans["edus"])) == (text, edus)
    assert [unit[:2] for unit in units_of(doc.spans["paragraphs"])] == paragraphs

    root = ElementTree.fromstring(written)
    declared = {relation.get("name") for relation in root.iter("rel")} | {"span", None}
    nodes = {node.get("id"): node for node in root.find("body")}
    covered = {name: [] for name in nodes}
    for number, node in enumerate(root.iter("segment")):
        while node is not None:
            assert node.get("relname") in declared
            covered[node.get("id")].append(number)
            node = nodes[node.get("parent")] if "parent" in node.attrib else None
    assert all(found == list(range(found[0], found[-1] + 1)) for found in covered.values())
    # rstWeb tells whether a group has a parent by counting its attributes.
    assert all(len(group.attrib) in (2, 4) for group in root.iter("group"))


def test_characters_that_xml_lacks_and_chinese(read):
    assert read(format_rs3("a\x00b\x0cc", [Unit(0, 5)])).text == "a\ufffdb c"
    text, _, edus = lay_out(["[天黑了，][我们回家。]"])
    assert read(format_rs3(text, edus), spacy.blank("zh")).text == text
