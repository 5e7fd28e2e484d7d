PYTHON ?= python3
VENV ?= .venv
# On Linux, PyPI's torch brings gigabytes of CUDA. The README gives the flags for the CPU build.
TORCH ?= torch==2.13.0
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --no-compile
OLDEST = $(VENV)-oldest/bin
MINIMUMS = $(shell sed -n '/^install_requires/,/^$$/{/torch/d;s/,.*//;s/>=/==/p;}' setup.cfg)

.PHONY: demo setup test test-oldest lint

demo: $(VENV)/base-installed
	$(BIN)/spacy discourse annotate assets/examples

setup: $(VENV)/dev-installed

test: setup
	$(BIN)/pytest -n 2 --dist loadfile

# The README's examples, with the oldest spaCy and other libraries that setup.cfg allows.
test-oldest:
	test -x $(OLDEST)/python || $(PYTHON) -m venv $(VENV)-oldest
	$(OLDEST)/python -m pip install --quiet --no-compile $(TORCH) pytest hypothesis $(MINIMUMS)
	$(OLDEST)/python -m pip install --quiet --no-deps --editable .
	$(OLDEST)/pytest -p no:cacheprovider tests/test_docs.py -k README

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(VENV)/base-installed: setup.cfg
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(INSTALL) $(TORCH)
	$(INSTALL) --editable .
	touch $@

# Installing CAMeL Tools whole needs a C++ compiler, for a part that the tests do not use.
$(VENV)/dev-installed: $(VENV)/base-installed
	$(INSTALL) --editable ".[dev,transformers,documents,ray,buckwalter,alkhalil,reproduce]"
	$(INSTALL) cachetools editdistance emoji muddler pyrsistent six tabulate
	$(INSTALL) --no-deps "camel-tools>=1.6,<2"
	touch $@
