PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint requirements.lock
MESSAGES := $(wildcard hatred_nb/i18n/*/*.po)
TEMPLATE := $(wildcard hatred_nb/server/jupyter/voila/templates/hatred/*)

# The tests start hundreds of processes, and each would compile the package's sources again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play voila site docs test quick kernels frontend webassembly test-installs lint notebooks lock

play: $(VENV)/.play
	$(BIN)/hatred play $(ARGS)

voila: $(VENV)/.play
	$(BIN)/hatred voila $(ARGS)

site: SPHINX_ARGS = --html-define in_site=1
site: docs
	$(BIN)/python tools/ensure_programs.py npm
	$(BIN)/hatred export site --notebooks --manual build/manual --show $(ARGS)

docs: $(VENV)/.dev hatred_nb/i18n/ru.mo
	$(BIN)/sphinx-build --conf-dir docs --fail-on-warning --quiet --doctree-dir build/doctrees $(SPHINX_ARGS) . build/manual

# Three workers keep two cores busy, since many tests wait for a timer or another process. numpy's own threads would only compete.
test: export OPENBLAS_NUM_THREADS = 1
test: $(VENV)/.dev
	$(MAKE) --no-print-directory --jobs 2 kernels lint docs
	$(BIN)/python tools/ensure_programs.py chromium firefox nginx
	$(BIN)/pytest --nbval --nbval-current-env --nbval-sanitize-with tests/nbval.cfg -n 3 --dist loadscope --no-loadscope-reorder $(ARGS)

quick: lint
	$(BIN)/pytest tests --ignore tests/browser -m "not slow" -n 2 --dist loadscope --quiet $(ARGS)

kernels: $(VENV)/.dev
	$(BIN)/python -m tools.compile_kernels

test-installs: $(VENV)/.dev
	$(BIN)/python tools/ensure_programs.py chromium npm caddy wine micromamba
	PYTHONS="$(or $(PYTHONS),$(PYTHON))" $(BIN)/pytest tests/installs $(ARGS)

lint: $(VENV)/.dev hatred_nb/i18n/ru.mo node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.frontend --check
	$(BIN)/python -m tools.webassembly --check

frontend: $(VENV)/.dev node_modules/.installed
	npx biome format --write
	$(BIN)/python -m tools.frontend

webassembly: $(VENV)/.dev
	$(BIN)/python tools/ensure_programs.py lld
	$(BIN)/python -m tools.webassembly

notebooks: $(VENV)/.dev hatred_nb/i18n/ru.mo
	$(BIN)/python tools/refresh_notebooks.py

# Needs uv. One file of pins serves every platform and Python version.
lock:
	uv pip compile --quiet --all-extras --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.lock

$(BIN)/python:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed: make PYTHON=python3.12 ...')"
	$(PYTHON) -m venv $(VENV)

# Installing also compiles the message catalogue, and copies Voilà's template.
$(VENV)/.play: pyproject.toml requirements.lock $(MESSAGES) $(TEMPLATE) | $(BIN)/python
	@echo "Installing into $(VENV); the first time takes a minute or two."
	$(PIP) --editable .
	touch $@

$(VENV)/.dev: pyproject.toml requirements.lock $(TEMPLATE) | $(BIN)/python
	$(PIP) --editable ".[dev]"
	touch $@ $(VENV)/.play

node_modules/.installed: package-lock.json | $(VENV)/.dev
	$(BIN)/python tools/ensure_programs.py npm
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

hatred_nb/i18n/ru.mo: $(MESSAGES) | $(VENV)/.dev
	$(BIN)/python tools/catalogue_hook.py
