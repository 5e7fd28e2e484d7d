"""How many words of an Arabic PDF file each library gives back whole and in order.

Chromium and LibreOffice print the project's own sentences. The reader was developed on the
dev fonts and sentences alone.
"""

import io
import json
import random
import shutil
import subprocess
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from html import escape
from importlib.metadata import version
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import typer

from spacy_discourse.documents.readers.pdf import read_pdf
from spacy_discourse.documents.texts import DocumentError, Origin, ReadOptions, Text

from .result_files import Results, fill_tables

FONTS = {
    "dev": ["Amiri", "DejaVu Sans", "Noto Naskh Arabic", "KacstBook"],
    "test": ["Noto Sans Arabic", "Noto Kufi Arabic", "KacstOffice", "DejaVu Sans Mono"],
}
OFFICE_DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document {spaces} office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles><style:style style:name="P" style:family="paragraph">
<style:paragraph-properties style:writing-mode="rl-tb" fo:text-align="{align}"
 fo:margin-bottom="12pt"/>
<style:text-properties style:font-family-complex="{font}" style:font-size-complex="16pt"
 fo:font-size="16pt"/>
</style:style></office:automatic-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""
NAMESPACES = {"office": "office", "style": "style", "text": "text", "fo": "xsl-fo-compatible"}


class Sample(NamedTuple):
    printer: str
    font: str
    kind: str
    length: str
    paragraphs: list[str]
    path: Path


def samples(texts: dict[str, list[str]], fonts: list[str], folder: Path) -> Iterator[Sample]:
    for group in product(("Chromium", "LibreOffice"), fonts, texts, ("short", "long")):
        name = "-".join(group).replace(" ", "_")
        sentences, choose = texts[group[2]], random.Random(name).sample
        sizes = [2] if group[3] == "short" else [5, 3, 6, 4, 5, 6, 4, 5]
        paragraphs = [" ".join(choose(sentences, size)) for size in sizes]
        yield Sample(*group, paragraphs, folder / f"{name}.pdf")


def print_with_chromium(wanted: list[Sample]) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for sample in wanted:
            body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in sample.paragraphs)
            page.set_content(f"<body dir=rtl style='font: 16pt \"{sample.font}\"'>{body}")
            page.pdf(
                path=sample.path,
                margin={"top": "2cm", "bottom": "2cm", "left": "2cm", "right": "2cm"},
            )


def print_with_libreoffice(wanted: list[Sample]) -> None:
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in NAMESPACES.items()
    )
    with TemporaryDirectory() as folder:
        sources = [Path(folder, f"{sample.path.stem}.fodt") for sample in wanted]
        for sample, source in zip(wanted, sources, strict=True):
            body = "".join(
                f'<text:p text:style-name="P">{escape(text)}</text:p>' for text in sample.paragraphs
            )
            # Justified Arabic is stretched with extra strokes between its letters.
            align = "justify" if sample.length == "long" else "end"
            content = OFFICE_DOCUMENT.format(
                spaces=spaces, font=sample.font, body=body, align=align
            )
            source.write_text(content, "utf-8")
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        options = ["--headless", "--convert-to", "pdf", "--outdir", str(wanted[0].path.parent)]
        subprocess.run(["soffice", profile, *options, *sources], check=True, capture_output=True)


def with_ours(path: Path) -> str:
    try:
        items = read_pdf(io.BytesIO(path.read_bytes()), Origin(path.name, str(path)), ReadOptions())
        return "\n\n".join(item.text for item in items if isinstance(item, Text))
    except DocumentError:
        return ""


def with_pypdfium2(path: Path) -> str:
    from pypdfium2 import PdfDocument

    return "\n".join(page.get_textpage().get_text_range() for page in PdfDocument(path))


def with_pypdf(path: Path) -> str:
    from pypdf import PdfReader

    return "\n".join(page.extract_text() for page in PdfReader(path).pages)


def with_pdfminer(path: Path) -> str:
    from pdfminer.high_level import extract_text

    # It gives each line from left to right, and leaves the rest to its caller.
    return "\n".join(line[::-1] for line in extract_text(path).splitlines())


READERS: dict[str, Callable[[Path], str]] = {
    "spacy_discourse": with_ours,
    "pypdfium2": with_pypdfium2,
    "pypdf": with_pypdf,
    "pdfminer.six": with_pdfminer,
}


def words_in_order(expected: str, found: str) -> float:
    """A word counts if its letters, vowel marks and punctuation are all right."""
    wanted, got = (unicodedata.normalize("NFKC", text).split() for text in (expected, found))
    blocks = SequenceMatcher(None, wanted, got, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) / max(len(wanted), len(got))


def measure(reader: Callable[[Path], str], printed: list[Sample]) -> dict[str, Any]:
    groups, empty = defaultdict(list), 0
    for sample in printed:
        text = reader(sample.path)
        empty += not text
        score = words_in_order(" ".join(sample.paragraphs), text)
        for group in ("all", *sample[:4]):
            groups[group].append(score)
    means = {group: round(sum(scores) / len(scores), 3) for group, scores in groups.items()}
    return {"groups": means, "worst file": round(min(groups["all"]), 3), "refused": empty}


def main(texts: Path, folder: Path, output: Path, page: Path, split: str = "test") -> None:
    """Print the PDF files that FOLDER lacks, read them all, and fill the table in PAGE."""
    folder.mkdir(parents=True, exist_ok=True)
    printed = list(samples(json.loads(texts.read_text("utf-8"))[split], FONTS[split], folder))
    for name, printer in ("Chromium", print_with_chromium), ("LibreOffice", print_with_libreoffice):
        if wanted := [one for one in printed if one.printer == name and not one.path.exists()]:
            printer(wanted)
    versions = {name: version(name) for name in list(READERS)[1:]}
    results = Results(output, split=split, files=len(printed), versions=versions)
    table: dict[str, dict[str, Any]] = defaultdict(dict)
    for name, reader in READERS.items():
        scores = measure(reader, printed)
        results.store(name, scores)
        groups = ["all", *dict.fromkeys(str(one[field]) for field in range(4) for one in printed)]
        for group in groups:
            table[group][name] = scores["groups"][group]
        table["worst file"][name] = scores["worst file"]
    fill_tables(page, {"words in order": table})


if __name__ == "__main__":
    typer.run(main)
