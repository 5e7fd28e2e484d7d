import gzip
import json
import os

import pytest
from document_samples import essay_doc, problem, read, read_paths, result_of, texts, written, zipped

from spacy_discourse.documents import limits
from spacy_discourse.documents.texts import Failure, Skipped, Text, UsageError
from spacy_discourse.documents.writers.outputs import WRITERS

CLASS = {
    "essay10.txt": "Ten.",
    "essay2.TXT": "Two.",
    "late/essay1.md": "One.",
    "broken.docx": "not a zip",
    "old.doc": "x",
    "photo.jpg": "x",
    "~$essay.docx": "x",
    ".~lock.essay.docx#": "x",
    ".DS_Store": "x",
    "__MACOSX/._essay2.TXT": "x",
}


def fill(folder, members):
    for name, content in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
def test_a_class_in_natural_order_without_litter(packed, tmp_path):
    items = read("c.ZIP", zipped(CLASS)) if packed else read_paths(fill(tmp_path, CLASS))
    assert list(map(type, items)) == [Failure, Text, Text, Text, Failure, Skipped]
    names = [item.id.removeprefix("c.ZIP/") for item in items[1:4]]
    assert names == ["essay2.TXT", "essay10.txt", "late/essay1.md"]
    assert items[0].place.endswith("broken.docx") and "Save it as .docx" in items[4].problem
    assert items[1].progress < items[2].progress < items[3].progress <= 1


def test_whatever_is_not_read_is_named_without_the_users_folders(tmp_path):
    unread = {
        ".draft.txt": "A.",
        "a/Ann": "A.",
        "a/b.docx": "x",
        "a/c.csv": "id,text\n1,a,b",
        "d.png": "",
    }
    (fill(tmp_path / "class", unread) / "e.zip").write_bytes(zipped({"f.key": "x"}))
    items = read_paths(tmp_path / "class")
    names = [".draft.txt", "a/Ann", "a/b.docx", "a/c.csv, line 2", "d.png", "e.zip/f.key", "e.zip"]
    assert [item.name for item in items] == names
    assert not any(tmp_path.name in item[1] for item in items)
    fill(tmp_path, {"a/x.txt": "A.", "b/x.txt": "B."})
    assert [x.id for x in read_paths(*sorted(tmp_path.glob("?/x.txt")))] == ["a/x.txt", "b/x.txt"]


@pytest.mark.parametrize(
    "kind, name",
    [
        ("jsonl", "a.jsonl"),
        ("csv", "a.csv"),
        ("essays", "a.csv"),
        ("html", "a.html"),
        ("text", "a.txt"),
    ],
)
def test_an_earlier_result_is_read_only_if_it_is_named(kind, name, tmp_path):
    (tmp_path / name).write_bytes(written(WRITERS[kind], *[result_of(essay_doc())] * 2))
    (skipped,) = read_paths(tmp_path)
    assert isinstance(skipped, Skipped) and "earlier result" in skipped.reason
    assert not isinstance(read_paths(tmp_path / name)[0], Skipped)


def test_earlier_segments_and_hand_backs_are_not_essays():
    row = "1\tGo\t_\t_\t_\t_\t_\t_\t_\tSeg=B-seg\n"
    results = {
        "a.tok": row,
        "b.conllu": row,
        "c.rs3": "<rst/>",
        "d.txt": "# doc = a\n[Go.]\n",
        "e.docx": zipped({"docProps/core.xml": "<dc:description>spacy_discourse</dc:description>"}),
        "f.csv": '"id";"lang";"words";"sentences";"paragraphs";"thesis_sentence"\n',
    }
    assert list(map(type, read("a.zip", zipped(results)))) == [Skipped] * len(results)


def test_a_corrected_record_is_passed_on_whole_from_a_folder(tmp_path):
    spans = {"element_runs": [{"start": 0, "end": 3, "label": "Claim", "score": 0.5}]}
    result = {"id": "007", "lang": "en", "text": "<p>a</p>\r\n", "warnings": [], "spans": spans}
    record = {**result, "corrected": True}
    fill(tmp_path, {"a.jsonl": "\n".join(map(json.dumps, [result, record]))})
    skipped, kept = read_paths(tmp_path)
    assert isinstance(skipped, Skipped)
    assert (kept.id, kept.text, kept.corrected) == ("007", record["text"], record)


def test_files_of_one_name_get_different_ids(tmp_path, monkeypatch):
    monkeypatch.chdir(fill(tmp_path, {"a/x.txt": "A.", "b/x.txt": "B.", "b/y.txt": "C."}))
    ids = [item.id for item in read_paths("a/x.txt", "b/x.txt", "b/y.txt")]
    assert ids == ["a/x.txt", "b/x.txt", "y.txt"]
    assert [item.id for item in read_paths("b", "a")] == ["b/x.txt", "b/y.txt", "a/x.txt"]


@pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")
def test_loops_dead_links_and_pipes_in_a_folder(tmp_path):
    fill(tmp_path, {"a.txt": "A."})
    (tmp_path / "again").symlink_to(tmp_path)
    (tmp_path / "dead.txt").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "pipe.txt")
    assert list(map(type, read_paths(tmp_path))) == [Text, Failure, Skipped]


def test_nothing_to_read(tmp_path):
    assert "no documents" in read_paths(tmp_path)[0].problem
    assert "no documents" in problem("a.zip", zipped({}))
    assert "--input-format" in problem("a.dat", "Text.")
    assert texts("a.dat", "Text.", input_format=".txt") == [("a.dat", "Text.")]
    with pytest.raises(UsageError, match="no file or folder"):
        read_paths(tmp_path / "missing.txt")


def test_files_with_no_ending_and_packed_ones():
    records = b'{"id": "a", "text": "One."}\n'
    assert (
        texts("export", records) == texts("a.jsonl.gz", gzip.compress(records)) == [("a", "One.")]
    )
    nested = zipped({"in.zip": zipped({"a.txt": "A."})})
    assert texts("out", nested) == [("out/in.zip/a.txt", "A.")]
    assert "incomplete" in problem("a.jsonl.gz", gzip.compress(records)[:-9])


def test_chinese_names_from_an_older_zip_program():
    archive = zipped({"NNNN.txt": "A."}).replace(b"NNNN", "作文".encode("gb18030"))
    assert texts("a.zip", archive) == [("a.zip/作文.txt", "A.")]


def test_a_locked_member_fails_alone():
    archive = bytearray(zipped({"a.txt": "A.", "b.txt": "B."}))
    archive[archive.index(b"PK\x01\x02") + 8] |= 1
    locked, readable = read("c.zip", bytes(archive))
    assert "password" in locked.problem and readable.text == "B."


def test_limits(tmp_path, monkeypatch):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.TEXT_FILE + limits.MEGABYTE)
    assert "51 MB, and the limit is 50 MB" in read_paths(tmp_path / "huge.txt")[0].problem
    archive = zipped({"a.txt": "A."})
    for _ in range(limits.ARCHIVE_DEPTH):
        archive = zipped({"a.zip": archive})
    assert "too deep" in problem("a.zip", archive)
    monkeypatch.setattr(limits, "UNPACKED_ARCHIVE", limits.MEGABYTE)
    text = b"a" * 2 * limits.MEGABYTE
    assert "unpacked, it is too large" in problem("a.zip", zipped({"a.txt": text}))
    assert "too large" in problem("a.txt.gz", gzip.compress(text))
