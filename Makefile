PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-install lint bench

run: .venv/.run
	$(BIN)/referee serve $(ARGS)

test: .venv/.test
	$(BIN)/pytest $(ARGS)

test-install: .venv/.test
	$(BIN)/pytest -m install

bench: .venv/.run
	$(BIN)/python -m bench

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
