# Each target sets up what it needs in .venv. Options go in ARGS: make run ARGS="--host 0.0.0.0"

PYTHON ?= python3
BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test lint bench bundles screenshots messages

run: .venv/has-runtime
	@$(BIN)/python -m manita $(ARGS)

# Each process starts a browser and a PostgreSQL of its own, so more than four gain little. The
# servers that the tests start should not each compile the code again.
test: .venv/has-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n logical --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/has-dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npm run --silent lint

bench: .venv/has-dev
	$(BIN)/python -m tests.bench $(ARGS)

bundles: node_modules
	node bundle.js

screenshots: .venv/has-dev
	$(BIN)/python -m tests.screenshots

messages: .venv/has-runtime
	$(BIN)/python manage.py makemessages -l es --no-obsolete --add-location file -i tests -i docs -i node_modules
	cd manita && ../$(BIN)/django-admin compilemessages

.venv/has-runtime: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing what Manita needs..."
	@$(INSTALL) --editable .
	@touch $@

.venv/has-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing what Manita and its tests need..."
	@$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/has-runtime

node_modules: package.json
	npm install --silent --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Manita needs Python 3.11 or later. Try: make run PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv
