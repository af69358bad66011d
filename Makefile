# Every target makes what it needs. `make run` and `make test` need only Python 3.11 or newer.
ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
LOCALE := src/tromino/locale

.PHONY: run test test-long lint site bench figures messages

run: .venv/.has-run
	@$(BIN)/tromino

test: .venv/.has-test
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not long"

# The page in a browser, whole classes of programs, and exhaustive comparisons.
test-long: .venv/.has-test
	$(BIN)/python -m pytest -n auto --dist worksteal -m long

# The page's checks need Node.js.
lint: .venv/.has-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

# The page as a folder for any file host, in dist/site. It needs Node.js too.
# `make site OPTIONS=--no-source` shows the proof in place of the code.
site: .venv/.has-run node_modules
	$(BIN)/python website/build.py $(OPTIONS)

# `make bench ONLY=count` runs one group.
bench: .venv/.has-bench $(if $(filter page,$(or $(ONLY),page)),site)
	$(BIN)/python -m benchmarks $(ONLY)

figures: .venv/.has-test
	$(BIN)/python docs/figures.py

# Brings the Korean catalogue up to date with the source, and compiles it.
messages: .venv/.has-test
	$(BIN)/pybabel -q extract -F babel.cfg -k N_ --no-location --project tromino -o .venv/tromino.pot src
	$(BIN)/pybabel -q update -D tromino -i .venv/tromino.pot -d $(LOCALE) --no-wrap \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date
	$(BIN)/pybabel -q compile -D tromino -d $(LOCALE)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.has-%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet -e ".$(if $(filter run,$*),,[$*])"
	@echo installed > $@

node_modules: package.json
	npm install --silent --no-package-lock
	@touch $@
