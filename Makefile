# Every target sets up what it needs, from Python 3.11+ alone.
PYTHON ?= python3
VENV ?= .venv
SCRIPTS = $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN = $(VENV)/$(SCRIPTS)

.PHONY: demo test test-external lint docs bench

demo: $(VENV)/.runtime
	$(BIN)/memos-mcp demo

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto $(ARGS)

# Needs Chromium, nginx and Node 22 on PATH, and downloads a model: see docs/testing.md.
# The model's libraries take gigabytes, so they get an environment of their own.
test-external: | build/external/pyvenv.cfg
	build/external/$(SCRIPTS)/python -m pip install -q -c constraints.txt -e ".[dev,embeddings]"
	build/external/$(SCRIPTS)/pytest -q -m external $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.dev
	$(BIN)/python -m tests.docs.reference

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(ARGS)

%/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv $*

$(VENV)/.runtime: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install -q -e .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[dev]"
	@touch $@ $(VENV)/.runtime
