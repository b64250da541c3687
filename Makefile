# `make demo` and `make test` install all that they need into .venv, without root.

PYTHON ?= python3
VENV := .venv
BIN := $(CURDIR)/$(VENV)/bin
WERROR ?= OFF
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# The tests start the command hundreds of times, so let Python keep its bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n $(JOBS) --dist worksteal
export PATH := $(BIN):$(PATH)

C_DIRS := include core device engines host hardware examples src/winterleaf/native/binding
COMPILED := $(shell find include core engines host src/winterleaf/native/binding cmake -type f ! -name '*.pyc' \
  ! -path 'host/verify/*')
COMPILED += CMakeLists.txt
FORMATTED := $(shell find $(C_DIRS) tests bench ! -name wlf_regs.h -name '*.[ch]' -o -name '*.cpp')

.PHONY: demo test test-all test-c test-python test-long lint format results speed tables registers lock
.PHONY: install compiled clean verifiers

demo: install
	@$(BIN)/python examples/demo.py

# The quick tests, which touch every part. They need only a C and C++ compiler, make and Python.
test: test-c test-python

# Everything: the quick tests, and then the long ones. `.ci/run` lists the programs that those need.
test-all: test test-long

test-c: $(VENV)/tools
	cmake -S . -B build/sanitized -G Ninja -DWLF_TESTS=ON -DWLF_SANITIZE=ON -DWLF_WERROR=$(WERROR) \
	  -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-Og --log-level=WARNING
	cmake --build build/sanitized
	ctest --test-dir build/sanitized --output-on-failure -j $(JOBS)

test-python: install
	$(PYTEST) -m 'not long'

test-long: install
	$(PYTEST) -m long

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	@$(BIN)/clang-format --dry-run --Werror $(FORMATTED)

format: $(VENV)/tools
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	@$(BIN)/clang-format -i $(FORMATTED)

# Measures the figures that are stale or missing, or those of them that ONLY names, and rewrites the
# docs' tables. Each figure is saved as it comes.
results: install
	set -f; $(BIN)/python -m bench.results --jobs $(JOBS) $(ONLY)

# Measures the software's speed, and rewrites docs/performance.md. ONLY names some of its tables.
speed: install
	$(BIN)/python -m bench.software $(ONLY)

# Rewrites the tables of `results` from the data file alone, and marks what is stale.
tables: install
	$(BIN)/python -m bench.results --tables

# winterleaf-verify for each of zig's TARGETS, in VERIFIERS/TARGET/. zig builds a C library for each
# set of flags, so CMake's probes get the same ones as the program.
TARGETS := x86_64-linux-musl aarch64-linux-musl x86_64-windows-gnu aarch64-macos x86_64-macos
VERIFIERS := build/verifiers
verifiers: $(VENV)/tools
	set -e; for target in $(TARGETS); do \
	  cmake -S . -B $(VERIFIERS)/$$target -G Ninja --log-level=WARNING --toolchain cmake/zig.cmake \
	    -DZIG_TARGET=$$target -DWLF_WERROR=$(WERROR) -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='-O2 -s'; \
	  cmake --build $(VERIFIERS)/$$target -j $(JOBS) --target winterleaf-verify; \
	done

registers: $(VENV)/tools
	$(BIN)/python hardware/rtl/registers/compile.py .

# Needs uv. The lock holds names and versions only, so it works with any package index.
lock:
	uv pip compile pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
	  --no-header --no-annotate --quiet -o requirements.lock

install: $(VENV)/winterleaf

# What the extension is made from. pytest refuses to run on one that is older than any of these.
compiled:
	@echo $(COMPILED)

$(VENV)/tools: requirements.lock
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.lock
	touch $@

$(VENV)/winterleaf: $(VENV)/tools $(COMPILED) pyproject.toml
	$(BIN)/pip install --quiet --disable-pip-version-check --no-build-isolation --no-deps \
	  --config-settings=build-dir=build/python --config-settings=cmake.define.WLF_WERROR=$(WERROR) \
	  --editable .
	touch $@

clean:
	rm -rf build $(VENV)
