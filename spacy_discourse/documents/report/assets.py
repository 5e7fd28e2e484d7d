"""The report's templates, and the style and script that every page carries."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...layout.languages import NAMES
from ..outline import FOUND_FROM, NOT_FOUND_BELOW, Role, in_essay_order, role_of
from ..results import UNSURE
from ..signatures import REPORT_SIGNATURE
from ..texts import encodable
from . import marking

# Inlined in this order. A module uses only those before it.
STYLES = ("page", "tables", "texts", "dock", "print")
SCRIPTS = (
    "dom",
    "sheets",
    "words",
    "edits",
    "argument",
    "paragraphs",
    "sidebar",
    "overview",
    "sorting",
    "printing",
    "history",
    "saving",
    "editor",
    "toolbar",
    "input",
)


def fill(template: str, **facts: Any) -> bytes:
    return encodable(_templates().get_template(template).render(facts)).encode()


def _inlined(folder: str, names: tuple[str, ...], ending: str) -> str:
    home = files(__package__).joinpath(folder)
    return "\n".join(home.joinpath(name + ending).read_text("utf-8") for name in names)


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
    script = f'"use strict";\n{_inlined("script", SCRIPTS, ".js")}'
    environment.globals.update(
        style=Markup(_inlined("style", STYLES, ".css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        signature=Markup(REPORT_SIGNATURE),
        marking=marking,
        look_of=marking.look_of,
        in_essay_order=in_essay_order,
        NAMES=NAMES,
        Role=Role,
        UNSURE=UNSURE,
        FOUND_FROM=FOUND_FROM,
        NOT_FOUND_BELOW=NOT_FOUND_BELOW,
    )
    environment.filters.update(number="{:,}".format, percent="{:.0%}".format)
    environment.tests["has_role"] = lambda label, *roles: role_of(label) in roles
    return environment
