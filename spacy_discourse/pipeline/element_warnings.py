"""Reasons not to trust an essay's labels."""

import re

from ..layout.essays import EssayLayout
from ..layout.languages import NAMES, is_foreign
from .element_screens import Screen, log_odds

_SCRIPTS = {
    "Latin": re.compile("[A-Za-z\u00c0-\u024f]+"),
    "Chinese": re.compile("[\u3400-\u9fff]+"),
    "Arabic": re.compile("[\u0620-\u06d3\ufb50-\ufefc]+"),
}
_SCRIPT_OF_LANGUAGE = {"en": "Latin", "zh": "Chinese", "ar": "Arabic"}
_FEWEST_UNITS = 4
_MOST_UNITS_IN_ONE_PARAGRAPH = 7
_SAMPLE = 1000


def essay_warnings(
    layout: EssayLayout, lang: str, sentences: int, screen: Screen | None = None
) -> list[str]:
    """`sentences` counts the body's, and `screen` knows writing that is no argument."""
    if not layout.body:
        return []
    warnings = []
    if sentences < _FEWEST_UNITS:
        warnings.append("The text is too short to be an essay, so its labels mean little.")
    elif sentences > _MOST_UNITS_IN_ONE_PARAGRAPH and len(set(layout.body_paragraphs)) == 1:
        warnings.append("No paragraph breaks were found, so the labels are less sure.")
    body = _body_text(layout)
    if (script := _SCRIPT_OF_LANGUAGE.get(lang)) and not _is_mainly_in(script, body[:_SAMPLE]):
        warnings.append(
            f"The text is not mainly in {script} script, which this model was trained on."
        )
    elif is_foreign(body[:_SAMPLE], lang):
        warnings.append(
            f"The text does not seem to be in {NAMES[lang]}, the language of this model."
        )
    elif screen and sentences >= _FEWEST_UNITS and log_odds(screen, body) > 0:
        warnings.append("The text does not read as an argument, so its labels may mean little.")
    return warnings


def _body_text(layout: EssayLayout) -> str:
    return " ".join([layout.text[start:end] for start, end in layout.body_units])


def _is_mainly_in(script: str, text: str) -> bool:
    if text.isascii():
        return bool(_SCRIPTS[script].search(text))
    return 2 * sum(map(len, _SCRIPTS[script].findall(text))) > sum(map(str.isalpha, text))
