# Every target makes the virtual environment first. Set variables on the command line:
#   make run WORKSPACE=names CORPUS=news/ JOBS=0

PYTHON ?= python3
VENV ?= .venv
# The corpus, name lists and labelled sentences that `model`, `sounds` and `bench` read; see docs/model.md.
export SHARED ?= ../shared

WORKSPACE ?= build/names
CONFIG ?= default
JOBS ?= 1
FORMAT ?= jsonl

BIN := $(VENV)/bin
INSTALLED := $(VENV)/installed
KERNEL := $(wildcard pnames/*/kernel/*.py pnames/*/kernel/*.pxd)

.PHONY: install demo test test-web test-search test-lowest lint stress fuzz bench model sounds keys run nightly status export tag
.NOTPARALLEL:

install: $(INSTALLED)

$(INSTALLED): pyproject.toml setup.py $(KERNEL)
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@

demo: install
	$(BIN)/python data/demo.py

test: install
	$(BIN)/pytest --numprocesses auto

# Needs Debian's searx and MediaWiki, which .ci/install-packages installs.
test-web: install
	$(BIN)/pytest -m web

# Needs OpenSearch, which .ci/install-packages installs too.
test-search: install
	$(BIN)/pytest -m search

test-lowest: install
	sh .ci/lowest $(BIN)/python

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

stress: install fuzz
	$(BIN)/pytest -m stress

FUZZ_RUNS ?= 1000000
fuzz: install
	$(BIN)/python -m pip install --quiet --disable-pip-version-check atheris
	sh tests/fuzz/run.sh $(BIN)/python $(FUZZ_RUNS)

# They take about an hour in all; `make bench-tagging` runs one.
BENCHMARKS := accuracy ablation tagging readers senses bootstrap dictionary keys search variants fix report web scale
bench: $(BENCHMARKS:%=bench-%)

bench-%: install
	$(BIN)/python benchmarks/$*.py

bench-web: install
	$(BIN)/python benchmarks/web.py queries
	$(BIN)/python benchmarks/web.py nights

model: install
	PYTHONPATH=data $(BIN)/python -m recipes.model $(SHARED)

# What `variants` and the Latin glosses have learned.
sounds: install
	for recipe in kanji letters words shapes sounds links; do \
		PYTHONPATH=data $(BIN)/python -m recipes.$$recipe $(SHARED) || exit; done

# The table of `lookup` and `tag --link`.
keys: install
	PYTHONPATH=data $(BIN)/python -m recipes.keys $(SHARED)

# Batch runs.
run: install
	$(BIN)/pnames run -w $(WORKSPACE) --config $(CONFIG) --jobs $(JOBS) $(CORPUS:%=--corpus %)

# The steps one by one, for cron or a scheduler. A night with nothing new does nothing.
nightly: install
	test -f $(WORKSPACE)/workspace.json || $(BIN)/pnames seed -w $(WORKSPACE) --config $(CONFIG)
	$(BIN)/pnames query -w $(WORKSPACE) --jobs $(JOBS) $(CORPUS:%=--corpus %)
	$(BIN)/pnames extract -w $(WORKSPACE) --jobs $(JOBS)
	$(BIN)/pnames score -w $(WORKSPACE) --jobs $(JOBS)
	$(BIN)/pnames expand -w $(WORKSPACE) --jobs $(JOBS)

status: install
	@$(BIN)/pnames status -w $(WORKSPACE)

export: install
	@$(BIN)/pnames export -w $(WORKSPACE) --format $(FORMAT) $(OUTPUT:%=-o %)

tag: install
	@$(BIN)/pnames tag -w $(WORKSPACE) --jobs $(JOBS) $(OUTPUT:%=-o %) $(INPUT)
