"""Results with exact spans, built by hand for the tests of the report and the outline."""

import io
import re
from collections import Counter

from document_samples import LABELS

from spacy_discourse.annotations import Unit, find_hosts
from spacy_discourse.corpora.brackets import parse_brackets
from spacy_discourse.documents.report.page import ReportWriter
from spacy_discourse.documents.results import Found, Result

CODES = dict(zip("LPCXRESO", LABELS, strict=True))
# `{C ...}` is a Claim, `{C? ...}` an unsure one, and `{C! ...}` one that a person set.
BIKES = """{O Bikes}
{L Roads are full.} {P We need bike lanes because} {C they are safe} {C and cheap.}
{C They are safe.} {E Crashes fell. So did fines.}
{X Some fear the cost.} {R? Paint is cheap.}
{S Build them.}"""
PETS = "{O Pets}\n{L I have two.}\n{C Dogs help.}\n{C? Cats purr.} {E Mine does.}"


def essay(marked=BIKES, name="essay", lang="en", **fields):
    """A paragraph on each line. A sentence ends at a full stop."""
    text, paragraphs, runs = "", [], []
    for number, line in enumerate(marked.split("\n"), start=1):
        text += "\r\n\r\n" if text else ""
        start = len(text)
        for code, mark, words, gap in re.findall(r"\{(\w)([?!]?) (.*?)\}([^{]*)", line):
            score = {"": 0.9, "?": 0.4, "!": None}[mark]
            end = len(text) + len(words)
            runs.append(Found(len(text), end, CODES[code], score, number, corrected=mark == "!"))
            text += words + gap
        paragraphs.append((start, len(text)))
    result = Result(name, lang, text, paragraphs, [], runs=runs, labels=tuple(LABELS), **fields)
    for match in re.finditer(r"[^\s.。][^.。\r]*[.。]?", text):
        start, end = match.span()
        shares = Counter({run: min(end, run.end) - max(start, run.start) for run in runs})
        result.elements.append(shares.most_common(1)[0][0]._replace(start=start, end=end))
    return result


def segmented(marked, name="prose", lang="ar"):
    """From the bracket format."""
    text, paragraphs, edus = "", [], []
    for number, line in enumerate(marked.split("\n"), start=1):
        text += "\n\n" if text else ""
        plain, units = parse_brackets(line)
        units = [Unit(start + len(text), end + len(text), label) for start, end, label in units]
        found = []
        for unit, host in zip(units, find_hosts(units), strict=True):
            found.append(Found(*unit, 0.9, number, 0 if host is None else found[host].depth + 1))
        paragraphs.append((len(text), len(text) + len(plain)))
        text, edus = text + plain, edus + found
    return Result(name, lang, text, paragraphs, edus=edus)


def report(*outcomes):
    file = io.BytesIO()
    writer = ReportWriter(file)
    for outcome in outcomes:
        (writer.write if isinstance(outcome, Result) else writer.note)(outcome)
    writer.finish()
    return file.getvalue().decode()
