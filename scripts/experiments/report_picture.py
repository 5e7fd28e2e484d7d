"""Renew docs/report.png from the bundled models. Needs Chromium and Playwright."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from spacy_discourse import render
from spacy_discourse.pipeline.bundled import load_pipeline

EXAMPLES = {"essay_en.txt": "en", "prose_ar.txt": "ar"}


def main() -> None:
    docs = [
        load_pipeline(lang)(Path("assets/examples", name).read_text("utf-8"))
        for name, lang in EXAMPLES.items()
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1180, "height": 1380}, offline=True)
        page.set_content(render(docs, list(EXAMPLES)).html)
        page.locator(".run").nth(-2).press("Enter")
        page.locator("#text-1").evaluate("article => article.scrollIntoView()")
        page.screenshot(path="docs/report.png")


if __name__ == "__main__":
    main()
