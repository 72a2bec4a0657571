PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench docs

demo: .venv/product
	rm -f demo.db
	$(BIN)/ledger --db demo.db player import examples/members.csv
	$(BIN)/ledger --db demo.db import examples/season.csv
	$(BIN)/ledger --db demo.db standings

test: .venv/dev
	$(BIN)/pytest -q $(TESTS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/bench
	$(BIN)/python -m benchmarks.run $(SIZES)

docs: .venv/dev
	$(BIN)/python -m tests.manual.reference

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# Each of these files records that a set of dependencies is installed.
.venv/product: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
