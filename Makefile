# On Windows this needs a Unix shell, such as Git Bash.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
PIP := $(BIN)/pip.exe
else
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip
endif

# Fails with a sentence if the Python $(1) is too old. $(2) is the remedy.
require_python = $(1) -c 'import sys; v = sys.version_info[:2]; sys.exit(0 if v >= (3, 11) else \
	"elo-ledger needs Python 3.11 or later, not %d.%d. $(2)" % v)'

.PHONY: demo test lint bench docs

demo: .venv/product
	rm -f demo.db demo.db-journal
	$(BIN)/ledger --db demo.db player import examples/members.csv
	$(BIN)/ledger --db demo.db import examples/season.csv
	$(BIN)/ledger --db demo.db standings

test: .venv/dev
	$(BIN)/pytest -q -n auto --dist worksteal $(TESTS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/bench
	$(BIN)/python -m benchmarks.run $(SIZES)

docs: .venv/dev
	$(BIN)/python -m tests.manual.reference

$(PIP):
	@$(call require_python,$(PYTHON),Name a newer one: make demo PYTHON=python3.12)
	$(PYTHON) -m venv .venv $(if $(wildcard .venv),,|| { rm -rf .venv; exit 1; })

# Each of these files records that a set of dependencies is installed.
.venv/product .venv/dev .venv/bench: .venv/%: pyproject.toml | $(PIP)
	@$(call require_python,$(BIN)/python,Delete .venv and run make again.)
	$(PIP) install --quiet --editable '.$(if $(filter product,$*),,[$*])'
	touch $@
