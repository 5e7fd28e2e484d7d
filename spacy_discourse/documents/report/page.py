"""The report as a stream: each text's section is set aside until the overview above it is known."""

import io
import shutil
from pathlib import PureWindowsPath
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from markupsafe import Markup

from ..limits import MEGABYTE
from ..outline import FOUND_FROM, NOT_FOUND_BELOW, Outline, in_essay_order, role_of
from ..results import UNSURE, Result
from ..texts import Failure, Skipped
from ..writers.base import Writer
from ..writers.records import JsonLinesWriter
from .assets import fill
from .marking import look_of
from .summaries import EssayGroup, SegmentedRow, summarise_segmented

_UNFIT = {"empty": "the text is empty.", "foreign": "the text seems to be in another language."}


class _LeftOut(NamedTuple):
    name: str
    reason: str
    # Of its section, if it has one.
    number: int | None = None


class ReportWriter(Writer):
    def __init__(self, file: IO[bytes], title: str | None = None) -> None:
        super().__init__(file)
        self._title = title
        self._sections = SpooledTemporaryFile(32 * MEGABYTE)  # noqa: SIM115
        self._names: list[str] = []
        self._groups: dict[str, EssayGroup] = {}
        self._segmented: list[SegmentedRow] = []
        self._unread: list[_LeftOut] = []
        self._unfit: list[_LeftOut] = []

    def write(self, result: Result) -> None:
        self._names.append(result.id)
        number, essay = len(self._names), None
        unfit = _UNFIT.get(result.unfit if result.paragraphs else "empty")
        if unfit:
            self._unfit.append(_LeftOut(result.id, unfit, number))
        if not unfit and result.elements is not None:
            essay = Outline(result)
            self._groups.setdefault(result.lang, EssayGroup(result.lang)).add(number, result, essay)
        if not unfit and result.edus is not None:
            self._segmented.append(summarise_segmented(number, result))
        facts = {"number": number, "result": result, "essay": essay, "unfit": unfit}
        self._sections.write(fill("section.html", record=_record(result), **facts))

    def note(self, outcome: Failure | Skipped) -> None:
        # A Windows path takes both kinds of slash.
        name = outcome.name or PureWindowsPath(outcome.place).name
        reason = outcome.problem if isinstance(outcome, Failure) else outcome.reason
        self._unread.append(_LeftOut(name, reason.replace(outcome.place or name, name)))

    def finish(self) -> None:
        top = fill(
            "top.html",
            title=self._title or self._default_title(),
            names=self._names,
            groups=list(self._groups.values()),
            segmented=self._segmented,
            unread=self._unread,
            unfit=self._unfit,
        )
        self.file.write(top)
        with self._sections:
            self._sections.seek(0)
            shutil.copyfileobj(self._sections, self.file)
        self.file.write(fill("bottom.html", settings=self._script_settings()))

    def _default_title(self) -> str:
        if len(self._names) == 1:
            return self._names[0]
        count, noun = len(self._names) - len(self._unfit), "text" if self._segmented else "essay"
        return f"The structure of {count:,} {noun}{'s' * (count != 1)}"

    def _script_settings(self) -> dict[str, Any]:
        looks = [
            {"lang": lang, "label": label, "role": role_of(label), **look_of(label, lang)._asdict()}
            for lang, group in self._groups.items()
            for label in in_essay_order(group.labels)
        ]
        limits = {"unsure": UNSURE, "foundFrom": FOUND_FROM, "notFoundBelow": NOT_FOUND_BELOW}
        return {"looks": looks, **limits}


def _record(result: Result) -> Markup:
    """The text's line of JSONL, which the script edits and saves, made safe inside <script>."""
    line = io.BytesIO()
    JsonLinesWriter(line).write(result)
    return Markup(line.getvalue().decode().replace("<", "\\u003c"))
