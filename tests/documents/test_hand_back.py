import io
import shutil
import subprocess
from dataclasses import replace

import pytest
import spacy
from document_samples import essay_doc, result_of, written
from support import edu_doc

from spacy_discourse.documents.writers.hand_back import HandBackWriter

docx = pytest.importorskip("docx")


def opened(result):
    return docx.Document(io.BytesIO(written(HandBackWriter, result)))


def fill(run):
    return next(iter(run._r.xpath("w:rPr/w:shd/@w:fill")), None)


def commented(document):
    """Each comment, with the text that it is on."""
    for comment in document.comments:
        edge = f"w:commentRange{{}}[@w:id={comment.comment_id}]"
        inside = (
            f"preceding-sibling::{edge.format('Start')} and following-sibling::{edge.format('End')}"
        )
        yield "".join(document.element.xpath(f"//w:r[{inside}]/w:t/text()")), comment.text


def test_elements_are_highlighted_named_and_explained():
    result = result_of(essay_doc(), "amy.txt")
    document = opened(result)
    title, *rest = document.paragraphs
    assert title.text == "amy.txt" and document.core_properties.comments == "spacy_discourse"
    assert [paragraph.text for paragraph in rest[:5]] == result.text.split("\n\n")
    marked = [run for run in result.runs if run.label != "Other"]
    comments = dict(commented(document))
    assert [(text, said.partition(":")[0]) for text, said in comments.items()] == [
        (result.text_of(run), run.label) for run in marked
    ]
    assert [text for text, said in comments.items() if "unsure" in said] == ["Paint is cheap."]
    fills = {run.text: fill(run) for paragraph in rest for run in paragraph.runs}
    assert all(fills[result.text_of(run)] == fills[run.label] for run in marked)
    assert len({fills[run.label] for run in marked}) == 7 and fills["Bikes"] is None


def test_arabic_runs_right_to_left_and_its_latin_words_do_not():
    doc = edu_doc(spacy.blank("ar"), "[عاد الطبيب [الذي زار New York] إلينا.]\n[It rained.]")
    document = opened(result_of(doc))
    arabic, latin = document.paragraphs[1:3]
    assert [bool(x._p.xpath("w:pPr/w:bidi")) for x in (arabic, latin)] == [True, False]
    assert [run.text for run in arabic.runs if run.text and not run.font.rtl] == ["New York"]
    assert list(commented(document))[:3] == [
        ("عاد الطبيب", "EDU 1."),
        ("الذي زار New York", "EDU 2, embedded."),
        ("إلينا.", "EDU 1, continued."),
    ]


def test_what_xml_forbids_breaks_nothing():
    doc = essay_doc([[("My <label>\x01", "A <b> & \x1b\uffff 🚶 z.")]])
    document = opened(result_of(doc, "\x02" + "x" * 300))
    assert list(commented(document)) == [("A <b> & \ufffd\ufffd 🚶 z.", "My <label>\ufffd.")]


def test_a_foreign_text_comes_back_whole_and_unmarked():
    document = opened(replace(result_of(essay_doc()), unfit="foreign"))
    texts = [paragraph.text for paragraph in document.paragraphs]
    assert "another language" in texts[1] and texts[-1] == "Build them."
    assert not len(document.comments)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_reads_the_comments_and_the_colours(tmp_path):
    (tmp_path / "a.docx").write_bytes(written(HandBackWriter, result_of(essay_doc())))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", "a.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=200)
    saved = (tmp_path / "a.fodt").read_text("utf-8")
    assert saved.count("<office:annotation-end") == 7 and 'background-color="#e2ccf7"' in saved
