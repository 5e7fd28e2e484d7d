"""How a report or a table of results is known when it turns up in a folder of inputs."""

import codecs

from ..corpora.csv_labels import COLUMNS

REPORT_SIGNATURE = '<meta name="generator" content="spacy_discourse">'
ESSAY_COLUMNS = ("id", "lang", "words", "sentences", "paragraphs", "thesis_sentence")

_HEADERS = tuple(",".join(columns).encode() for columns in (COLUMNS, ESSAY_COLUMNS))


def is_report(head: bytes) -> bool:
    return REPORT_SIGNATURE.encode() in head


def is_earlier_result(head: bytes) -> bool:
    return is_report(head) or head.removeprefix(codecs.BOM_UTF8).startswith(_HEADERS)
