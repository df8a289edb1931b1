PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin

# DVC runs each stage's `jodi` from PATH.
export PATH := $(BIN):$(PATH)
export DVC_NO_ANALYTICS := 1

.PHONY: demo test test-slow lint docs gpu-check setup

demo: setup
	"$(BIN)/jodi" init demo --sample
	cd demo && "$(BIN)/dvc" repro
	"$(BIN)/jodi" show demo

test: setup
	"$(BIN)/pytest" -n 2 --dist loadfile --no-loadscope-reorder -m "not slow"

test-slow: setup
	"$(BIN)/pytest" -n 2 --dist loadfile --no-loadscope-reorder -m slow

lint: setup
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports" --no-cache --no-logo

docs: setup
	"$(BIN)/python" docs/reference/generate.py

# It needs only the trainer's libraries, so it also runs where `make setup` has not.
gpu-check:
	PYTHONPATH=trainer:benchmarks "$(if $(wildcard .venv/installed),$(BIN)/python,$(PYTHON))" \
		-m gpu_check $(if $(EOLE),--eole "$(EOLE)")

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Jodi needs Python 3.11 or newer. Name one, as in: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --constraint constraints.txt --editable '.[dev]'
	touch $@
