PYTHON ?= python3
VENV ?= .venv
# On Linux, PyPI's torch brings gigabytes of CUDA. The README gives the flags for the CPU build.
TORCH ?= torch==2.13.0
BIN = $(VENV)/bin

.PHONY: demo test lint

demo: $(VENV)/base-installed
	$(BIN)/spacy discourse annotate assets/examples

test: $(VENV)/dev-installed
	$(BIN)/pytest

lint: $(VENV)/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(VENV)/base-installed: setup.cfg
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet $(TORCH)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

# Installing CAMeL Tools whole needs a C++ compiler, for a part that the tests do not use.
$(VENV)/dev-installed: $(VENV)/base-installed
	$(BIN)/python -m pip install --quiet --editable ".[dev,transformers,documents,buckwalter,alkhalil]"
	$(BIN)/python -m pip install --quiet --no-deps "camel-tools>=1.6,<2"
	touch $@
