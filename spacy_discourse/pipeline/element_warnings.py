"""Reasons not to trust an essay's labels."""

import re

from ..layout.essays import EssayLayout

_SCRIPTS = {
    "Latin": re.compile("[A-Za-z\u00c0-\u024f]"),
    "Chinese": re.compile("[\u3400-\u9fff]"),
    "Arabic": re.compile("[\u0620-\u06d3\ufb50-\ufefc]"),
}
_SCRIPT_OF_LANGUAGE = {"en": "Latin", "zh": "Chinese", "ar": "Arabic"}
_FEWEST_UNITS = 4
_MOST_UNITS_IN_ONE_PARAGRAPH = 7
_SAMPLE = 1000


def essay_warnings(layout: EssayLayout, lang: str) -> list[str]:
    units = layout.body_units
    if not units:
        return []
    warnings = []
    if len(units) < _FEWEST_UNITS:
        warnings.append("The text is too short to be an essay, so its labels mean little.")
    elif len(units) > _MOST_UNITS_IN_ONE_PARAGRAPH and len(set(layout.body_paragraphs)) == 1:
        warnings.append("No paragraph breaks were found, so the labels are less sure.")
    if script := _SCRIPT_OF_LANGUAGE.get(lang):
        sample = layout.text[units[0][0] : units[-1][1]][:_SAMPLE]
        if not _is_mainly_in(script, sample):
            warnings.append(
                f"The text is not mainly in {script} script, which this model was trained on."
            )
    return warnings


def _is_mainly_in(script: str, text: str) -> bool:
    if text.isascii():
        return bool(_SCRIPTS[script].search(text))
    return 2 * len(_SCRIPTS[script].findall(text)) > sum(map(str.isalpha, text))
