"""The examples in the README and the docs, run in a folder that holds the project's assets.

`pycon` blocks are doctests. In `sh` blocks, the lines that start with a command of `RUN`
must succeed. A block after `<!-- needs: module -->` is left out where that is missing.
"""

import doctest
import re
import shlex
import shutil
from importlib.util import find_spec

import pytest
from support import ROOT, cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- needs: (\w+) -->\n)?^```(\w+)\n(.*?)^```", re.M | re.S)
RUN = ("spacy discourse", "spacy train configs/")


def runnable_blocks(page):
    for needs, kind, code in BLOCK.findall(page.read_text("utf-8")):
        runs = kind == "pycon" or kind == "sh" and any(f"\n{x}" in f"\n{code}" for x in RUN)
        if runs and (not needs or find_spec(needs)):
            yield kind, code


@pytest.mark.parametrize(
    "page", [x for x in PAGES if any(runnable_blocks(x))], ids=lambda x: x.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    for folder in ("assets/examples", "assets/starter", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    names = {}
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    for kind, code in runnable_blocks(page):
        if kind == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs
            continue
        for line in code.replace("\\\n", " ").splitlines():
            if line.startswith(RUN):
                run = cli(*shlex.split(line, comments=True)[1:])
                assert run.exit_code == 0, f"{line}\n{run.output}\n{run.exception!r}"


def test_links_lead_somewhere():
    cards = [*ROOT.glob("assets/[aes]*/README.md"), *ROOT.glob("spacy_discourse/pretrained/*/*.md")]
    for page in [*PAGES, *cards]:
        for target in re.findall(r"\]\((?!https?:|#)([\w./-]+)[^)]*\)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
