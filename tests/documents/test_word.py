import pytest
from document_samples import asides, problem, prose, read, saved, texts, zipped

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)
ANN = prose("Ann")


def word_file(body, footnote=""):
    note = f'<w:footnote w:id="2"><w:p>{footnote}</w:p></w:footnote>'
    return zipped(
        {
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f"<w:footnotes {NAMESPACES}>{note}</w:footnotes>",
        }
    )


def run(text, tag="t"):
    return f"<w:r><w:{tag}>{text}</w:{tag}></w:r>"


def test_headings_and_tables_are_asides_and_comments_are_left_out():
    document = pytest.importorskip("docx").Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading("Trees", 0)
    document.add_heading("Shade")
    document.add_comment(document.add_paragraph(ANN).runs, text="Say more")
    document.add_table(1, 1).cell(0, 0).text = "The thesis is clear."
    (item,) = read("a.DOCX", saved(document))
    assert item.text == f"Trees\n\nShade\n\n{ANN}\n\nThe thesis is clear."
    assert [item.text[a:b] for a, b in item.asides] == ["Trees", "Shade", "The thesis is clear."]


def test_a_footnote_follows_the_body_as_an_aside():
    content = word_file(
        f'<w:p>{run(ANN)}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>', run("Atlas.")
    )
    assert texts("a.docx", content)[0][1] == f"{ANN}\n\nAtlas."
    assert asides("a.docx", content) == ["Atlas."]


def test_tracked_changes_are_read_as_accepted():
    joined = "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>"
    body = (
        f"<w:p>{joined}{run('It is ')}"
        f"<w:del>{run('bad', 'delText')}</w:del><w:ins>{run('good')}</w:ins></w:p>"
        f"<w:p><w:moveFrom>{run('Moved.')}</w:moveFrom>{run(' now.')}</w:p>"
        f"<w:p>{joined}<w:moveTo>{run('Moved.')}</w:moveTo></w:p>"
    )
    assert texts("a.docx", word_file(body))[0][1] == "It is good now.\n\nMoved."


BOX = f"<w:txbxContent><w:p>{run('Box')}</w:p></w:txbxContent>"
CHOICE = f"<mc:Choice><w:drawing>{BOX}</w:drawing></mc:Choice>"
FIELD = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'
INLINE = {
    "A°Z": '<w:r><w:sym w:font="Symbol" w:char="F0B0"/></w:r>',
    "A😊Z": "<w:r><mc:AlternateContent><mc:Choice/><mc:Fallback><w:t>😊</w:t></mc:Fallback>"
    "</mc:AlternateContent></w:r>",
    "A(Lee)Z": f"<w:fldSimple>{run('(Lee)')}</w:fldSimple>",
    "A3Z": FIELD.format("begin") + run("PAGE", "instrText") + FIELD.format("separate") + run("3"),
    "AنعمZ": f"<w:dir><w:hyperlink>{run('نعم')}</w:hyperlink></w:dir>",
    "A慢Z": f"<w:r><w:ruby><w:rt>{run('man')}</w:rt><w:rubyBase>{run('慢')}</w:rubyBase>"
    "</w:ruby></w:r>",
    "A\n\t<b>Z": '<w:r><w:br w:type="page"/><w:tab/><w:t>&lt;b&gt;</w:t></w:r>',
    "AZ": "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
    f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Type')}</w:sdtContent></w:sdt>",
    "AZ\n\nBox": f"<w:r><mc:AlternateContent>{CHOICE}</mc:AlternateContent></w:r>",
    "A.Z\n\nBox": f"<w:r><w:t>.</w:t><mc:AlternateContent>{CHOICE}<mc:Fallback>"
    f"<w:pict><v:oval>{BOX}</v:oval></w:pict></mc:Fallback></mc:AlternateContent></w:r>",
}


@pytest.mark.parametrize("shown", INLINE, ids=ascii)
def test_what_word_shows_is_kept_once(shown):
    body = f"<w:p>{run('A')}{INLINE[shown]}{run('Z')}</w:p>"
    assert texts("a.docx", word_file(body))[0][1] == shown


def test_an_equation_gets_a_warning():
    parts = "<m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>3</m:t></m:r></m:den>"
    (item,) = read("a.docx", word_file(f"<w:p><m:oMath><m:f>{parts}</m:f></m:oMath></w:p>"))
    assert item.text == "1/3" and "equation" in item.warnings[0]


@pytest.mark.parametrize(
    "content, reason",
    [
        (b"", "empty"),
        (b"PK\x03\x04 cut short", "corrupt"),
        (word_file("<w:p>"), "corrupt"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        (word_file("<w:p><w:r><w:drawing/></w:r></w:p>"), "OCR"),
    ],
    ids=["empty", "cut", "broken", "locked", "scanned"],
)
def test_a_word_file_that_cannot_be_read(content, reason):
    assert reason in problem("a.docx", content)


def test_opendocument_text():
    body = (
        "<tracked-changes><p>Deleted</p></tracked-changes><h>Trees</h>"
        "<p>A<s/>b<note><note-citation>1</note-citation><note-body><p>Atlas</p></note-body></note>"
        "<annotation><p>Say more</p></annotation> c<frame><text-box><p>Box</p></text-box></frame>"
        f"<line-break/>{ANN}</p><table><table-cell><p>4</p></table-cell></table>"
    )
    content = zipped({"mimetype": "", "content.xml": f'<d xmlns="urn:a"><body>{body}</body></d>'})
    assert texts("essay", content)[0][1] == f"Trees\n\nA b c\n{ANN}\n\n4\n\nAtlas\n\nBox"
    assert asides("a.odt", content) == ["Trees", "4", "Atlas"]


@pytest.mark.parametrize("name", ["a.rtf", "a.doc", "a.txt"])
def test_rtf_under_any_ending(name):
    pytest.importorskip("striprtf")
    (item,) = read(
        name,
        r"{\rtf1\ansi\ansicpg1256 It is {\b\deleted bad }good \u-10179?\u-8694?.\par "
        r"\'e4\'da\'e3{\footnote Atlas}\cell 4\cell}",
    )
    assert item.text == "It is good 😊.\n\nنعم\n\n4" and "Notes" in item.warnings[0]
