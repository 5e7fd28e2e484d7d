"""The one score that stands for each task, out of what `spacy discourse evaluate` reports."""

from typing import Any

_MACRO = "macro, without Other"
# The score's name, and its table and row.
HEADLINES = {
    "ar": ("Boundary F1", "EDUs", "boundary"),
    "en-edus": ("DISRPT F1", "EDUs", "segment"),
    "en": ("Word macro-F1", "Elements by word", _MACRO),
    "zh": ("Sentence macro-F1", "Elements by sentence", _MACRO),
}
TASK_NAMES = {
    "ar": "Arabic EDUs",
    "en-edus": "English EDUs",
    "en": "English essays",
    "zh": "Chinese essays",
}


def headline(task: str, report: dict[str, Any]) -> dict[str, Any]:
    _, table, row = HEADLINES[task]
    return report[table][row]
