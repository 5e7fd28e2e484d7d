import json

import pytest
import spacy
from support import edu_doc

from scripts.experiments.chunk_cuts import chunk_cuts, count_cuts
from spacy_discourse.files.docbins import save_docs

NLP = spacy.blank("en")
GOLD = edu_doc(NLP, "[The boat leaked] [until the whole crew had to swim home.]")


def test_a_cut_is_inside_a_clause_only_between_its_words():
    gold = edu_doc(NLP, '[She said,] ["the man [who rows] won."]')
    assert count_cuts(gold, ['She said, "', "the man", " ", "who rows", 'won."']) == (0, 3)
    assert count_cuts(gold, ["She", 'said, "the man who rows won."']) == (1, 1)
    with pytest.raises(ValueError, match="lose or repeat"):
        count_cuts(gold, ["She said"])


def test_the_figures_reach_the_page(tmp_path):
    pytest.importorskip("semchunk")
    pytest.importorskip("langchain_text_splitters")
    save_docs([GOLD], tmp_path / "gold.spacy")
    page = tmp_path / "page.md"
    page.write_text("<!-- cuts -->\n<!-- /cuts -->\n")
    chunk_cuts(tmp_path / "gold.spacy", tmp_path / "cuts.json", page, ["blank:en"])
    found = json.loads((tmp_path / "cuts.json").read_text("utf-8"))
    assert found["`chunk` with people's EDUs"]["42"]["inside"] == 0
    assert found["`chunk` after `blank:en`"]["42"]["inside"] == 1
    assert "100.0% (100.0%–100.0%) of 1" in page.read_text("utf-8")
