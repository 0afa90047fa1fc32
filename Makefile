PYTHON ?= python3
VENV ?= .venv
EMPLOYEE ?= E002
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test lint test-semantic test-odoo bench docs

demo: $(VENV)/.base
	@HRBOT_HOME=demo-home $(BIN)/hrbot chat --user $(EMPLOYEE)

test: $(VENV)/.dev
	@$(BIN)/python -m compileall -q bot tools data tests/support  # Or each process that a test starts may compile them again.
	$(BIN)/pytest -q -n 4

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-semantic: $(VENV)/.semantic
	$(BIN)/pytest -q -m semantic

# Needs a throwaway Odoo on this machine, in ODOO_URL and ODOO_KEY: see docs/sync.md.
test-odoo: $(VENV)/.dev
	HRBOT_TEST_ODOO=1 $(BIN)/pytest -q tests/data/sync/test_both_ways.py

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.closure
	$(BIN)/python -m benchmarks.locks
	$(BIN)/python -m benchmarks.imports
	$(BIN)/python -m benchmarks.sync
	$(BIN)/python -m benchmarks.people
	$(BIN)/python -m benchmarks.balances

docs: $(VENV)/.dev
	$(BIN)/python -m docs.make_reference
	$(BIN)/python -m docs.make_pictures

$(VENV)/.base: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "hrbot needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12 demo")'
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -e .
	@touch $@

$(VENV)/.dev: $(VENV)/.base
	$(INSTALL) -e '.[dev]'
	@touch $@

$(VENV)/.semantic: $(VENV)/.dev
	$(INSTALL) -e '.[dev,semantic]'
	@touch $@
