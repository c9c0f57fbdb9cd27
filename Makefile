PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-install test-pocket lint bench bench-pocket texts openapi

run: .venv/.run
	$(BIN)/referee serve $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

test-install: .venv/.test
	$(BIN)/pytest -m install

test-pocket: .venv/.test
	$(BIN)/pytest -m pocket $(ARGS)

bench: .venv/.run
	$(BIN)/python -m bench

bench-pocket: .venv/.test
	$(BIN)/python -m bench.pocket

texts: .venv/.run
	$(BIN)/pybabel -q extract -F babel.cfg -k lazy_gettext -k lazy_pgettext:1c,2 --no-location --sort-output \
		--project=Referee --no-wrap -o .venv/texts.pot .
	for file in referee/translations/*.po; do \
		$(BIN)/pybabel -q update -i .venv/texts.pot -o $$file -l $$(basename $$file .po) \
			--no-wrap --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date; \
	done

openapi: .venv/.run
	$(BIN)/python -m referee.web.openapi > docs/openapi.json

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
