import json
import runpy
from pathlib import Path

import pytest

from spacy_discourse.files.sources import CorpusError

SCRIPT = runpy.run_path(
    str(Path(__file__).parents[2] / "scripts" / "data" / "rebuild_arabic_edus.py")
)
rebuild = SCRIPT["rebuild"]

ROWS = {
    "split": "train",
    "doc": "a",
    "genre": "school",
    "source": "barec/dev.csv",
    "rows": ["1", "2"],
    "edus": [[0, 20], [6, 14], [21, 29]],
    "length": 29,
}
LINES = {
    "split": "test",
    "doc": "b",
    "genre": "news",
    "source": "words.tsv",
    "lines": [2, 4],
    "edus": [[0, 9], [10, 14]],
    "edus_second": [[0, 14]],
    "length": 14,
}


@pytest.fixture
def prepare(tmp_path):
    (tmp_path / "barec").mkdir()
    sentences = 'ID,Sentence\n1," الولد الذي جاء نائم. "\n2,هدوء [1]\n'
    (tmp_path / "barec" / "dev.csv").write_text(sentences, encoding="utf-8-sig")
    (tmp_path / "words.tsv").write_text("a\tb\nنزل\t-\nالمطر\t-\nوطاب\t-", encoding="utf-8")

    def write(*records):
        standoff = tmp_path / "standoff.jsonl"
        standoff.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        return standoff, tmp_path, tmp_path / "out"

    return write


def test_writes_each_split_and_the_second_labelling(prepare):
    written = rebuild(*prepare(ROWS, ROWS, {**ROWS, "doc": "c"}, LINES))
    paragraph = "[الولد [الذي جاء] نائم.] [هدوء \\[1\\]]\n"
    assert {path.name: path.read_text(encoding="utf-8") for path in written} == {
        "train.txt": f"# doc = a\n# genre = school\n{paragraph * 2}\n"
        f"# doc = c\n# genre = school\n{paragraph}",
        "test.txt": "# doc = b\n# genre = news\n[نزل المطر] [وطاب]\n",
        "test.second.txt": "# doc = b\n# genre = news\n[نزل المطر وطاب]\n",
    }


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({**ROWS, "source": "barec/test.csv"}, r"test\.csv: no such file"),
        ({**ROWS, "source": "words.tsv"}, r"words\.tsv, line 1: the header"),
        ({**ROWS, "rows": ["1", "9"]}, r"dev\.csv: row 9 is missing"),
        ({**ROWS, "length": 30}, r"dev\.csv: rows 1 to 2 hold 29 characters.*README"),
        ({**LINES, "lines": [3, 5]}, r"words\.tsv: line 5 is missing"),
        ({**LINES, "lines": [3]}, r"standoff\.jsonl, line 2: it needs"),
        ({**LINES, "split": "all"}, r"line 2: `split`"),
        ({**LINES, "length": None}, r"line 2: `length`"),
        ({**LINES, "edus": [[0, 9], [4, 14]]}, r"line 2: the EDUs cross"),
        ({**LINES, "edus": [[0, 9]]}, r"line 2: .* in no EDU"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(prepare, record, message):
    standoff, texts, output = prepare(ROWS, record)
    with pytest.raises(CorpusError, match=message):
        rebuild(standoff, texts, output)
    assert not output.exists()


def test_command_exits_with_the_message(prepare, monkeypatch):
    monkeypatch.setattr("sys.argv", ["rebuild", *map(str, prepare())])
    with pytest.raises(SystemExit, match="holds no labels"):
        SCRIPT["main"]()
