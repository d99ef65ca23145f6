PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Many tests start Python, which is several times quicker with the package compiled.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help test lint unit coverage diff format bench uml picture clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  %-8s %s\n", $$1, $$2 }' Makefile

test: $(VENV)/ready ## Set up .venv, then run lint, unit and diff side by side
	@$(MAKE) --no-print-directory --jobs=3 lint unit diff

lint: $(VENV)/ready ## Run ruff, strict mypy and the import check
	$(BIN)/ruff check --quiet .
	$(BIN)/ruff format --quiet --check .
	$(BIN)/mypy --no-error-summary
	$(BIN)/lint-imports >/dev/null || $(BIN)/lint-imports

unit: $(VENV)/ready ## Run the unit and property tests on all cores
	$(BIN)/pytest -q -n auto --dist worksteal -m 'not slow'

coverage: $(VENV)/ready ## Run every test, the slow ones too, under coverage
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest -q -n auto --dist worksteal
	$(BIN)/coverage combine -q
	$(BIN)/coverage report

diff: ## Compare the solver's output with RunLife.out
	$(PYTHON) -m life < RunLife.in | diff - RunLife.out

format: $(VENV)/ready ## Format the code
	$(BIN)/ruff format .

bench: $(VENV)/ready ## Time Life beside bgolly and NumPy
	$(BIN)/python -m benchmarks

uml: ## Draw the diagrams in uml/ (needs PlantUML and Graphviz)
	plantuml -tsvg -nometadata uml/*.puml

picture: $(VENV)/ready ## Draw the pictures in the docs (needs chromium)
	$(BIN)/life run fredkin-mutant --generations 24 --view 55x115 --scale 7 -o docs/mutant.png
	$(BIN)/life run r-pentomino --generations 1103 -o docs/r-pentomino.gif
	$(BIN)/python -m tests.pages.screenshots

clean: ## Remove .venv, caches and build products
	rm -rf $(VENV) build dist *.egg-info .coverage* .hypothesis .*_cache

$(VENV)/ready: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --no-compile --disable-pip-version-check --editable '.[dev]'
	touch $@
