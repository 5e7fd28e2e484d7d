"""One headless Chromium for a module's tests, which opens reports from files."""

import io
import shutil

import pytest

QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
QUIET += "--disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def tab():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        pytest.skip("chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET.split())
        permissions = ["clipboard-read", "clipboard-write"]
        yield browser.new_page(offline=True, has_touch=True, permissions=permissions)
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page from a file. It must ask for nothing else and raise no error."""
    complaints = []

    def open_page(html, width=1200, scheme="light"):
        (tmp_path / "page.html").write_bytes(html.encode())
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(media="null", color_scheme=scheme)
        tab.goto((tmp_path / "page.html").as_uri())
        return tab

    def note(event):
        if not getattr(event, "url", "").endswith("page.html"):
            complaints.append(event)

    for name in ("request", "pageerror", "console"):
        tab.on(name, note)
    yield open_page
    for name in ("request", "pageerror", "console"):
        tab.remove_listener(name, note)
    assert not complaints


def contents(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def verdicts(page, article="article"):
    names, labels = contents(page, f"{article} .verdicts dt"), contents(page, f"{article} dd")
    return dict(zip(names, labels, strict=True))


def printed(page):
    """The text of each printed page."""
    pages = pytest.importorskip("pypdfium2").PdfDocument(io.BytesIO(page.pdf()))
    return [" ".join(x.get_textpage().get_text_range().split()) for x in pages]


def is_in_sight(locator):
    """Whether nothing, such as a sticky heading or the dock, lies over its first line."""
    return locator.evaluate(
        """element => {
            const { x, y, height } = element.getClientRects()[0];
            return element.contains(document.elementFromPoint(x + 3, y + height / 2));
        }"""
    )
