PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint install lock workflow

demo: install
	rm -rf demo
	mkdir demo
	cp -R examples/inbox examples/digest.toml demo/
	$(BIN)/digest run --home demo

test: install
	$(BIN)/pytest -n auto

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

.venv/installed: requirements-dev.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements-dev.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

lock:
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements-dev.lock

workflow: install
	$(BIN)/python -c "from digest.operate.init import workflow; print(workflow(None), end='')" > .github/workflows/digest.yml
