import json

import pytest
from document_samples import problem, read, texts
from hypothesis import given
from hypothesis import strategies as st
from support import TEXTS

from spacy_discourse.documents.texts import Failure, Text
from spacy_discourse.layout.languages import count_words, detect_language, is_foreign

WESTERN = "It’s a “naïve” café – isn’t it?\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_marked_and_utf8_files_need_no_guess(encoding):
    text = "".join(TEXTS.values()) + WESTERN
    (item,) = read("a.TXT", text.encode(encoding))
    assert (item.text, item.warnings) == (text, [])


@pytest.mark.parametrize(
    "text, encoding",
    [
        (WESTERN, "cp1252"),
        (TEXTS["en"].replace("'", "’"), "cp1252"),
        (TEXTS["ar"], "cp1256"),
        (TEXTS["ar"][:20], "cp1256"),
        (TEXTS["zh"], "gb18030"),
        (TEXTS["zh"][:9], "gb18030"),
        (TEXTS["en"], "utf-16-le"),
        (TEXTS["ar"], "utf-16-be"),
        (TEXTS["zh"], "utf-16-le"),
    ],
    ids=lambda value: ascii(value[:9]),
)
def test_a_guessed_encoding_is_reported(text, encoding):
    (item,) = read("a.txt", text.encode(encoding))
    assert item.text == text and f"guessed to be {encoding}" in item.warnings[0]


def test_the_encoding_option_overrides_the_guess():
    (item,) = read("a.txt", "Привет, мир".encode("cp1251"), encoding="cp1251")
    assert (item.text, item.warnings) == ("Привет, мир", [])
    assert "line 2 is not utf-8" in problem("a.txt", b"a\n\xff", encoding="utf-8")


def test_a_stray_byte_in_utf8_is_reported():
    (item,) = read("a.txt", TEXTS["ar"].encode() + b"\xff")
    assert item.text == TEXTS["ar"] + "\ufffd" and "line 8" in item.warnings[0]


def test_what_is_not_text_is_refused():
    assert "not text" in problem("a.txt", bytes(range(256)) * 20)
    assert "RTF" in problem("a.txt", r"{\rtf1 Hello}")


def test_markdown_loses_its_marks():
    source = "---\ntitle: x\n---\n# Bikes\n\n    They are **safe**, [see](a.html).\n\n- one\n- two"
    assert texts("a.md", source) == [("a.md", "Bikes\n\nThey are safe, see.\n\none\n\ntwo")]


def test_html_is_read_as_a_browser_shows_it():
    page = """<head><meta charset="windows-1256"><title>Tab</title><style>p{}</style></head>
    <nav>Home</nav><h1>عنوان</h1><p>One &amp;
       <b>two</b><del>no</del>.<br>Three<p hidden>no<p>Four<script>no()</script>"""
    assert texts("a.HTM", page.encode("cp1256"))[0][1] == "عنوان\n\nOne & two.\nThree\n\nFour"


def test_json_lines_keep_ids_and_survive_a_bad_line():
    lines = (
        '{"ID": "007", "Text": "One."}\n\n{"ID": 1.10, "Text": "Two."}\n{"ID": 3, "Te\n{"ID": 4}'
    )
    first, second, broken, empty = read("a.jsonl", lines)
    assert [(first.id, first.text), (second.id, second.text)] == [("007", "One."), ("1.10", "Two.")]
    assert broken.place.endswith("line 4") and "JSON" in broken.problem
    assert empty.place.endswith("line 5") and "no text" in empty.problem


def test_a_json_array_and_nested_fields():
    content = json.dumps([{"meta": {"key": "a"}, "essay": ["One.", "Two."]}], indent=2)
    assert texts("a.json", content, id_column="meta.key") == [("a", "One.\n\nTwo.")]


def test_half_a_character_is_replaced():
    (item,) = read("a.jsonl", '{"text": "cut \\ud83d"}')
    assert item.text == "cut \ufffd" and item.warnings


@given(
    st.binary(max_size=200), st.sampled_from("txt md html jsonl csv docx xlsx pdf zip gz".split())
)
def test_any_bytes_give_texts_or_failures(content, ending):
    items = read(f"a.{ending}", content)
    assert items and all(isinstance(item, Text | Failure) for item in items)
    assert not [item for item in items if "seems to be corrupt (" in getattr(item, "problem", "")]


def test_languages_are_told_by_script():
    for lang, text in TEXTS.items():
        assert detect_language(text + " https://example.org/a WHO 2020") == lang
        assert not is_foreign(text, lang)
    assert detect_language("Это русский текст.") == detect_language("これは日本語です。") == "und"
    assert is_foreign("Los niños duermen poco porque las clases empiezan temprano. " * 6, "en")
    assert count_words("It's two — 慢下来。") == 5
