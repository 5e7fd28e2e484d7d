"""The report as a stream: each text's section is set aside until the overview above it is known."""

import base64
import hashlib
import shutil
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...layout.languages import NAMES
from ..limits import MEGABYTE
from ..outline import MEANINGS, Outline, Role, in_essay_order, role_of
from ..results import UNSURE, Result
from ..signatures import REPORT_SIGNATURE
from ..texts import Failure, encodable
from ..writers.base import Writer
from .marking import edu_paragraphs, element_paragraphs, is_right_to_left, look_of, shorten
from .summaries import EssayRow, SegmentedRow, summarise_essay, summarise_segmented


@dataclass
class _Group:
    """Essays that one model labelled, which can therefore be compared."""

    lang: str
    labels: dict[str, None] = field(default_factory=dict)
    rows: list[EssayRow] = field(default_factory=list)

    def essays_with(self, label: str) -> int:
        return sum(bool(row.counts[label]) for row in self.rows)


class ReportWriter(Writer):
    def __init__(self, file: IO[bytes], title: str | None = None) -> None:
        super().__init__(file)
        self._title = title
        self._sections = SpooledTemporaryFile(32 * MEGABYTE)  # noqa: SIM115
        self._names: list[str] = []
        self._groups: dict[str, _Group] = {}
        self._segmented: list[SegmentedRow] = []
        self._failures: list[Failure] = []

    def write(self, result: Result) -> None:
        self._names.append(result.id)
        number, essay = len(self._names), None
        if result.elements is not None:
            essay = Outline(result)
            group = self._groups.setdefault(result.lang, _Group(result.lang))
            group.labels.update(dict.fromkeys(result.labels))
            group.rows.append(summarise_essay(number, result, essay))
        if result.edus is not None:
            self._segmented.append(summarise_segmented(number, result))
        self._sections.write(_render("section.html", number=number, result=result, essay=essay))

    def note(self, failure: Failure) -> None:
        self._failures.append(failure)

    def finish(self) -> None:
        script = _asset("report.js")
        facts = {
            "title": self._title or self._default_title(),
            "count": len(self._names),
            "groups": list(self._groups.values()),
            "segmented": self._segmented,
            "failures": self._failures,
            "signature": Markup(REPORT_SIGNATURE),
            "style": _asset("report.css"),
            "script": script,
            "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        }
        self.file.write(_render("top.html", **facts))
        with self._sections:
            self._sections.seek(0)
            shutil.copyfileobj(self._sections, self.file)
        self.file.write(_render("bottom.html", **facts))

    def _default_title(self) -> str:
        if len(self._names) == 1:
            return self._names[0]
        return f"The structure of {len(self._names):,} {'texts' if self._segmented else 'essays'}"


def _render(template: str, **facts: Any) -> bytes:
    return encodable(_templates().get_template(template).render(facts)).encode()


def _asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath(name).read_text("utf-8"))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        undefined=StrictUndefined,
    )
    helpers = (edu_paragraphs, element_paragraphs, in_essay_order, is_right_to_left, look_of)
    environment.globals.update({helper.__name__: helper for helper in helpers})
    environment.globals.update(MEANINGS=MEANINGS, NAMES=NAMES, Role=Role, UNSURE=UNSURE)
    environment.filters.update(shorten=shorten, number="{:,}".format, percent="{:.0%}".format)
    environment.tests["has_role"] = lambda label, *roles: role_of(label) in roles
    return environment
