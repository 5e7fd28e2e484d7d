"""A text for Word, with its units highlighted and named in comments."""

import io
import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import cycle, groupby
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from ...annotations import OTHER
from ...layout.paragraphs import LINE_BREAK
from ..outline import Outline, Role, in_essay_order, role_of
from ..report.marking import direction_of, look_of, text_direction
from ..results import Found, Result, own_stretches
from ..texts import UsageError
from .base import OneTextWriter

_MAKER = "spacy_discourse"
_SAVED_BY_MAKER = re.compile(rf":lastModifiedBy[^>]*>{_MAKER}<".encode())
# Word's highlighter has too few colours under which black text can be read, so runs are shaded.
_FILLS = {
    Role.OPENING: "DDE1E8",
    Role.THESIS: "E2CCF7",
    Role.CLAIM: "C6DCFB",
    Role.COUNTERCLAIM: "FBCBBF",
    Role.REBUTTAL: "F9CCE8",
    Role.EVIDENCE: "CBEED5",
    Role.ELABORATION: "C4ECF2",
    Role.CLOSING: "FBE8A9",
}
_EDU_FILLS, _EMBEDDED_FILLS = ("C6DCFB", "CBEED5"), ("FBE8A9", "E2CCF7")
# Word, and python-docx too, crawl through a book with a comment on every clause.
_MOST_COMMENTS = 2000
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_WAYS = {"L": "l", "R": "r", "AL": "r"}
_AGAINST = {"ltr": re.compile("r(?:[r-]*r)?"), "rtl": re.compile("l(?:[l-]*l)?")}
_LANGUAGE_TAGS = {"ar": ("bidi", "ar-SA"), "zh": ("eastAsia", "zh-CN")}
_UNFIT = {
    "empty": "This text is empty.",
    "foreign": "This text seems to be in another language than the model's, so it is not marked.",
}


class _Mark(NamedTuple):
    start: int
    end: int
    paragraph: int
    fill: str | None
    comment: str


class _Marking(NamedTuple):
    marks: list[_Mark]
    # Each entry's name, fill and meaning.
    legend: list[tuple[str, str | None, str]]


class HandBackWriter(OneTextWriter):
    ending = ".docx"

    @staticmethod
    def require_libraries() -> None:
        try:
            import docx.comments  # noqa: F401
        except ImportError:
            raise UsageError(
                'Writing .docx needs python-docx 1.2. Run `pip install "python-docx>=1.2"`, '
                'or `pip install ".[documents]"` in a clone of spacy_discourse.'
            ) from None

    @staticmethod
    def may_replace(path: Path, content: bytes) -> bool:
        return is_untouched(path)

    @staticmethod
    def content(result: Result) -> bytes:
        document = _new_document(result)
        if result.unfit or not result.paragraphs:
            document.add_paragraph(_UNFIT[result.unfit or "empty"])
            _add_text(document, result, [])
        else:
            marking = _mark_edus(result) if result.elements is None else _mark_elements(result)
            _add_text(document, result, marking.marks)
            _add_legend(document, marking)
        file = io.BytesIO()
        document.save(file)
        return file.getvalue()


def is_untouched(path: Path) -> bool:
    """Whether it is a file of this writer's that nobody has saved since."""
    try:
        with ZipFile(path) as package, package.open("docProps/core.xml") as properties:
            return bool(_SAVED_BY_MAKER.search(properties.read(1 << 14)))
    except (OSError, BadZipFile, KeyError, RuntimeError):
        return False


def _mark_elements(result: Result) -> _Marking:
    runs = Outline(result).runs
    labels = in_essay_order([*result.labels, *(run.label for run in runs)])
    known = {label: _FILLS.get(role) for label in labels if (role := role_of(label))}
    spare = cycle([x for x in _FILLS.values() if x not in known.values()] or _FILLS.values())
    fills = {label: known[label] if label in known else next(spare) for label in labels}
    looks = {label: look_of(label, result.lang) for label in labels}
    marks = []
    for run in (run for run in runs if run.label != OTHER):
        meaning = f": {looks[run.label].meaning}" if run.label in known else "."
        comment = f"{looks[run.label].name}{meaning}{_source(run)}"
        marks.append(_Mark(run.start, run.end, run.paragraph, fills[run.label], comment))
    return _Marking(marks, [(looks[x].name, fills[x], looks[x].meaning) for x in labels])


def _mark_edus(result: Result) -> _Marking:
    edus, fills, marks = result.edus or [], cycle(_EDU_FILLS), []
    own = [_EMBEDDED_FILLS[(edu.depth - 1) % 2] if edu.depth else next(fills) for edu in edus]
    for index, (start, end) in own_stretches(result.text, edus):
        edu = edus[index]
        state = ", continued" if start > edu.start else ", embedded" if edu.depth else ""
        comment = f"EDU {index + 1}{state}.{_source(edu)}"
        marks.append(_Mark(start, end, edu.paragraph, own[index], comment))
    legend: list[tuple[str, str | None, str]] = [
        ("EDU", _EDU_FILLS[0], "An elementary discourse unit: about one clause."),
        ("EDU", _EDU_FILLS[1], "The next one. The two colours take turns."),
        ("Embedded EDU", _EMBEDDED_FILLS[0], "It interrupts another, which resumes after it."),
        ("Embedded twice", _EMBEDDED_FILLS[1], "It interrupts an embedded EDU."),
    ]
    return _Marking(marks, [entry for entry in legend if entry[1] in own])


def _source(unit: Found) -> str:
    if unit.corrected:
        return " Set by a reader."
    return " The model is unsure of this one." if unit.is_unsure else ""


def _new_document(result: Result) -> Any:
    import docx
    from docx.shared import Pt

    document = docx.Document()
    about = document.core_properties
    about.title = _xml_text(result.id)[:255]
    about.author = about.last_modified_by = about.comments = _MAKER
    about.created = about.modified = datetime.now(UTC)
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size, normal.paragraph_format.line_spacing = "Arial", Pt(11), 1.3
    if result.lang in _LANGUAGE_TAGS:
        script, tag = _LANGUAGE_TAGS[result.lang]
        normal.element.rPr.append(_element("lang", **{script: tag}))
    _add_runs(_add_paragraph(document, result.id, "ltr", "Heading 1"), result.id, None)
    return document


def _add_text(document: Any, result: Result, marks: list[_Mark]) -> None:
    grouped = {key: list(group) for key, group in groupby(marks, lambda mark: mark.paragraph)}
    default = text_direction(result)
    for number, (position, end) in enumerate(result.paragraphs, start=1):
        paragraph = _add_paragraph(document, result.text[position:end], default)
        for mark in grouped.get(number, ()):
            _add_runs(paragraph, result.text[position : mark.start], None)
            runs = _add_runs(paragraph, result.text[mark.start : mark.end], mark.fill)
            if len(marks) <= _MOST_COMMENTS:
                document.add_comment(runs, _xml_text(mark.comment), author=_MAKER)
            position = mark.end
        _add_runs(paragraph, result.text[position:end], None)


def _add_legend(document: Any, marking: _Marking) -> None:
    document.add_heading("Legend", 2)
    for name, fill, meaning in marking.legend:
        paragraph = document.add_paragraph()
        paragraph.paragraph_format.space_after = 0
        paragraph.paragraph_format.keep_with_next = True
        _add_runs(paragraph, name, fill)
        paragraph.add_run(f": {meaning}")
    note = "A model suggested these marks, and some may be wrong. They are not a grade."
    if len(marking.marks) > _MOST_COMMENTS:
        note += " The text is too long for a comment on each."
    document.add_paragraph().add_run(f"\n{note}").italic = True


def _add_paragraph(document: Any, text: str, default: str, style: str | None = None) -> Any:
    paragraph = document.add_paragraph(style=style)
    if direction_of(text, default) == "rtl":
        paragraph._p.get_or_add_pPr().append(_element("bidi"))
    return paragraph


def _add_runs(paragraph: Any, text: str, fill: str | None) -> list[Any]:
    """Word takes the way in which text runs from the mark on its run, and not from its letters."""
    is_rtl = bool(paragraph._p.xpath("w:pPr/w:bidi"))
    runs = []
    for piece, is_against in _by_direction(_xml_text(text), "rtl" if is_rtl else "ltr"):
        runs.append(run := paragraph.add_run(piece))
        if fill:
            run._r.get_or_add_rPr().append(_element("shd", val="clear", color="auto", fill=fill))
        if is_rtl != is_against:
            run.font.rtl = True
    return runs


def _by_direction(text: str, direction: str) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it runs against its paragraph."""
    ways = "".join(_WAYS.get(unicodedata.bidirectional(char), "-") for char in text)
    edges = [0, *(edge for x in _AGAINST[direction].finditer(ways) for edge in x.span()), len(text)]
    for number in range(len(edges) - 1):
        if piece := text[edges[number] : edges[number + 1]]:
            yield piece, number % 2 == 1


def _xml_text(text: str) -> str:
    """Word wraps a paragraph's lines itself."""
    return _NOT_XML.sub("\ufffd", LINE_BREAK.sub(" ", text))


def _element(name: str, **attributes: str) -> Any:
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})
