import pytest
from document_samples import asides, problem, prose, read, texts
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


@pytest.mark.parametrize("lang, encoding", [("ar", "cp1256"), ("zh", "gb18030")])
def test_the_only_letters_beyond_ascii_may_come_late(lang, encoding):
    text = "Plain words.\n" * 20_000 + TEXTS[lang]
    assert texts("a.txt", text.encode(encoding))[0][1] == text


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff")))
def test_utf8_is_never_taken_for_something_else(text):
    assert texts("a.txt", f"A{text}") == [("a.txt", f"A{text}")]


def test_a_page_may_declare_any_encoding():
    page = '<meta charset="koi8-r"><p>Это страница о школе.</p>'
    assert texts("a.html", page.encode("koi8-r"))[0][1] == "Это страница о школе."


def test_markdown_loses_its_marks():
    source = "---\ntitle: x\n---\n# Bikes\n\n    They are **safe**, [see](a.html).\n\n- one\n- two"
    assert texts("a.md", source) == [("a.md", "Bikes\n\nThey are safe, see.\n\none\n\ntwo")]


def test_html_is_read_as_a_browser_shows_it():
    page = """<head><meta charset="windows-1256"><title>Tab</title><style>p{}</style></head>
    <nav>Home</nav><h1>عنوان</h1><p>One &amp;
       <b>two</b><del>no</del>.<br>Three<p hidden>no<p>Four<script>no()</script>"""
    assert texts("a.HTM", page.encode("cp1256"))[0][1] == "عنوان\n\nOne & two.\nThree\n\nFour"


@pytest.mark.parametrize(
    "typed",
    [
        "<title> is",
        "if a<b and c=1 or e>d",
        "[^a-z]",
        "<NAME> ran",
        "a <script>b</script>",
        "<!-- a",
        "<p> tag",
    ],
)
def test_angle_brackets_in_markdown_stay(typed):
    source = f"{typed}\n\nSee {typed} <b>now</b>.\n\nEnd."
    assert texts("a.md", source)[0][1] == f"{typed}\n\nSee {typed} now.\n\nEnd."


def test_sloppy_html_loses_nothing():
    page = (
        "<?xml version=1?><p>One\x0b<font><p>Two</b></body></html><div>Three<hr>Four<pre>a\nb</pre>"
    )
    assert texts("a.html", page)[0][1] == "One\n\nTwo\n\nThree\n\nFour\n\na\nb"
    (item,) = read("a.html", "<font>a " * 3000 + "end")
    assert "too deep" in item.problem if isinstance(item, Failure) else item.text.endswith("end")


def test_headings_tables_and_footnotes_are_asides():
    body = prose("Ann")
    source = f"# Trees\n\n{body}[^1]\n\n| Thesis | 4 |\n|-|-|\n\n[^1]: Atlas"
    assert texts("a.md", source)[0][1] == f"Trees\n\n{body}\n\nThesis\n\n4\n\nAtlas"
    page = f"""<h1>Trees</h1><p>{body}<a href="#_ftn1">[1]</a><table><tr><td>Thesis<td>4</table>
    <div id="ftn1"><p><a href="#_ftnref1">[1]</a> Atlas</div>"""
    assert asides("a.md", source) == asides("a.html", page) == ["Trees", "Thesis", "4", "Atlas"]


@pytest.mark.parametrize(
    "page",
    [
        f"<p>{prose('The task', 4)}<table><td>Name<td><p>{prose('Ann')}<p>The end.</table>",
        f"<table><tr><td>Name<tr><td>{prose('Ann', 3)}<tr><td>{prose('Bo', 3)}</table>",
        f"<h1>Name</h1><h2>{prose('Ann', 3)}</h2><p>{prose('Bo')}",
        "<h1>Name</h1><h1>We all need trees.</h1>",
    ],
    ids=["worksheet", "rows", "opening", "short"],
)
def test_an_essay_in_a_cell_or_a_heading_is_still_the_essay(page):
    assert asides("a.html", page) == ["Name"]


def test_token_files_keep_their_tokens_and_sentences():
    row = "{}\t{}" + "\t_" * 8 + "\n"
    content = f"# newdoc id = d1\n{row.format(1, 'Go')}{row.format(2, '.')}\n{row.format(1, 'Now')}"
    (item,) = read("a.conllu", content)
    assert (item.id, item.text, item.sentences) == ("d1", "Go . Now", [(0, 4), (5, 8)])
    (item,) = read("a.tok", row.format(1, "Go") + row.format(2, "."))
    assert (item.id, item.tokens, item.sentences) == ("a.tok", [(0, 2), (3, 4)], None)
    assert "line 2" in problem("a.conllu", row.format(1, "Go") + "broken")


@given(
    st.binary(max_size=200),
    st.sampled_from("txt md html jsonl csv docx odt rtf tok xlsx pdf zip gz".split()),
)
def test_any_bytes_give_texts_or_failures(content, ending):
    items = read(f"a.{ending}", content)
    assert items and all(isinstance(item, Text | Failure) for item in items)
    known = ("(BadZipFile)", "(BadGzipFile)", "(EOFError)")
    problems = [item.problem for item in items if isinstance(item, Failure)]
    assert all(any(name in x for name in known) for x in problems if "or incomplete (" in x)


def test_languages_are_told_by_script():
    for lang, text in TEXTS.items():
        assert detect_language(text + " https://example.org/a WHO 2020") == lang
        assert not is_foreign(text, lang)
    assert detect_language("Это русский текст.") == detect_language("これは日本語です。") == "und"
    assert is_foreign("Los niños duermen poco porque las clases empiezan temprano. " * 6, "en")
    assert count_words("It's two — 慢下来。") == 5
