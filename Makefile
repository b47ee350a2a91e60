PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-all lint install lock workflow

demo: .venv/runnable
	rm -rf demo
	mkdir demo
	cp -R examples/inbox examples/digest.toml demo/
	$(BIN)/digest run --home demo

test: install
	$(BIN)/pytest -n auto -m "not slow and not downloads"

test-all: install
	$(BIN)/pytest -n auto

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

.venv/runnable: requirements-dev.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements-dev.lock --editable .
	touch $@

.venv/installed: .venv/runnable
	$(BIN)/pip install --quiet --requirement requirements-dev.lock
	touch $@

lock:
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements-dev.lock

workflow: install
	$(BIN)/python -c "from digest.operate.init import workflow; print(workflow(None), end='')" > .github/workflows/digest.yml
