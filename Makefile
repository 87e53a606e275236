# Needs Python 3.10 or later, a C compiler and make. docs/building.md describes the targets.

PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
PIP := "$(BIN)/python" -m pip install --quiet --no-compile --disable-pip-version-check
EDITABLE := --no-build-isolation --editable

.PHONY: demo build compile tools test test-vectors test-wheel build-checked test-checked annotate bench lint wheel clean

define DEMO
import numpy as np
import fastsweep as fs

layout = np.random.default_rng(1).permutation(16 * 30).reshape(16, 30) < 50
blanks = np.argwhere(~layout & (fs.neighbour_counts(layout) == 0)).tolist()
click = blanks[len(blanks) // 2]
board = fs.to_lists(fs.to_board(layout))
before = ["".join(row) for row in board]
fs.updateBoard(board, click)

fs.show_config()
print(f"\n{'board':34}updateBoard(board, {click})")
for old, new in zip(before, board):
    print(f"{old:34}{''.join(new)}")
endef
export DEMO

demo: build
	@"$(BIN)/python" -c "$$DEMO"

# setup.py knows what each module is made from, and compiles only those that are out of date.
build: compile $(VENV)/.has-fastsweep

# This comes before the install, which would compile too but show no progress.
compile: $(VENV)/.has-build
	"$(BIN)/python" setup.py --quiet build_ext --inplace

TESTING := $(VENV)/.has-extras $(VENV)/.has-test $(VENV)/.has-oracle
# These say nothing more on another vector path, or under the sanitizers.
ONLY_KERNELS := $(patsubst %,--ignore=tests/%,cli draw files formats review core/test_threads.py \
	simulation/test_schedule.py dropin/test_recipe.py env/test_example.py env/test_render.py \
	$(patsubst %,test_%.py,against docs docstrings import layers public)) \
	$(patsubst %,--deselect=tests/simulation/test_simulate.py::test_%,dask best_beats memory) \
	--deselect=tests/test_pickles.py::test_a_pickle_opens_before
# These reach the vector kernels only by ways that other tests take too.
ONLY_VECTORS := $(ONLY_KERNELS) $(patsubst %,--ignore=tests/%,player simulation test_cython_api.py \
	deal/test_no_guess.py core/test_call_lock.py solver/test_forced.py proof/test_proof.py) --deselect=tests/core/test_simd.py::test_the_kernels_of_every_path

tools: $(TESTING) $(VENV)/.has-lint

test: build $(TESTING)
	"$(BIN)/python" -m pytest $(ARGS)

test-vectors: build $(TESTING)
	"$(BIN)/python" -m pytest $(ONLY_VECTORS) $(ARGS)

test-vectors-%: build $(TESTING)
	FASTSWEEP_SIMD=$* "$(BIN)/python" -m pytest $(ONLY_VECTORS) $(ARGS)

# A wheel of what has been compiled already, installed elsewhere, and a user's module built on that.
test-wheel: build $(TESTING)
	site=$$(mktemp -d) && trap 'rm -rf "$$site"' EXIT && export PYTHONPATH="$$site" && \
	$(PIP) --no-build-isolation --no-deps --target "$$site" . && \
	"$(BIN)/python" -c "import fastsweep; assert fastsweep.__file__.startswith('$$site')" && \
	"$(BIN)/python" -m pytest tests/test_cython_api.py

# Python itself has no sanitizers, so their run time is loaded first, with the C++ library whose
# exceptions it wraps. Python frees little at exit, so the tests count the leaks themselves.
SANITIZED = PYTHONPATH="$(CURDIR)/build/checked/lib" PYTHONMALLOC=malloc \
	LD_PRELOAD="$(shell gcc -print-file-name=libasan.so) $(shell gcc -print-file-name=libstdc++.so.6)" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=2:quarantine_size_mb=16 \
	UBSAN_OPTIONS=print_stacktrace=1

build-checked: $(VENV)/.has-build
	CC=gcc FASTSWEEP_CHECKED=1 "$(BIN)/python" setup.py --quiet build --build-lib build/checked/lib

test-checked: build-checked $(TESTING)
	$(SANITIZED) "$(BIN)/python" -c "import fastsweep; assert 'checked' in fastsweep.__file__"
	$(SANITIZED) "$(BIN)/python" -m pytest --capture=sys $(ONLY_KERNELS) $(ARGS)

annotate: $(VENV)/.has-build
	"$(BIN)/python" -c "import setup; setup.translate(setup.extensions(), 'build/annotated', annotate=True)"
	@echo "open the .html files under build/annotated"

ifneq ($(findstring --against,$(ARGS)),)
bench: build
	@"$(BIN)/python" bench/against.py $(ARGS)
else
bench: build $(VENV)/.has-extras $(VENV)/.has-bench
	"$(BIN)/python" -m pytest bench --ratios=build/ratios.json $(ARGS)
endif

lint: build $(VENV)/.has-extras $(VENV)/.has-lint
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	PATH="$(BIN):$$PATH" cython-lint $$(find src bench -name '*.pyx' -o -name '*.px[di]')
	"$(BIN)/mypy" --strict
	"$(BIN)/mypy" --strict src/fastsweep/__init__.py  # for which the line above reads the stub
	"$(BIN)/stubtest" --allowlist .ci/stubtest-allowlist \
		$$(cd src && find fastsweep -mindepth 2 -name '*.pyi' | sed 's/\.pyi$$//; s|/|.|g')

# The wheel is built from the sdist, which shows that the sdist is complete.
wheel: $(VENV)/.has-wheel
	rm -rf dist
	"$(BIN)/python" -m build
ifeq ($(shell uname),Linux)
	PATH="$(BIN):$$PATH" auditwheel repair --strip --wheel-dir dist dist/*-linux_*.whl
	rm dist/*-linux_*.whl
endif

clean:
	rm -rf build dist src/*.egg-info $(VENV)/.has-*
	find src -name '*.so' -delete

# An empty file in the environment marks each thing that is installed there.
$(VENV)/.has-pip:
	$(PYTHON) -m venv $(VENV)
	$(PIP) "pip>=25.1"
	@touch $@

$(VENV)/.has-fastsweep: $(VENV)/.has-build | compile
	$(PIP) $(EDITABLE) .
	@touch $@

$(VENV)/.has-extras: $(VENV)/.has-fastsweep
	$(PIP) $(EDITABLE) ".[dask,gym,image,play,plot]"
	@touch $@

$(VENV)/.has-%: pyproject.toml $(VENV)/.has-pip
	$(PIP) --group $*
	@touch $@
