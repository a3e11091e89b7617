# Each target first installs what it needs and the machine lacks (see .ci/setup).

JOBS ?= $(shell nproc)
VENV := $(CURDIR)/.venv
# The benchmark's peers take 7 GB, so all checkouts share them.
export PEERS_VENV ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/accy-bench/venv
BENCH ?= --chart docs/images/speed.svg
# Last, so that a CUDA toolkit's ptxas comes before the one from PyPI.
export PATH := $(PATH):$(VENV)/bin

files = $(wildcard $(shell git ls-files --cached --others --exclude-standard $(1)))
C_SOURCES = $(call files,'*.c' '*.cpp')
C_FILES = $(C_SOURCES) $(call files,'*.h' '*.hpp')
PYTHON_SOURCES = $(filter-out tests/%,$(call files,'*.py' '*.pyi'))

.PHONY: run package abi test test-full fuzz test-asan test-tsan bench bench-publication bench-sph gpu-bundle lint format clean configure-all build-all
.NOTPARALLEL:

run:
	@.ci/setup build
	cmake --preset release --log-level=NOTICE -DACCY_BUILD_TESTS=OFF -DACCY_BUILD_PYTHON=OFF
	cmake --build --preset release --parallel $(JOBS)
	build/bin/accy-host run sdk/examples/softmax.mlir --random-inputs --no-cache

package:
	@.ci/setup build
	cmake --preset release --log-level=NOTICE -DACCY_BUILD_TESTS=OFF -DACCY_BUILD_PYTHON=OFF
	cmake --build --preset release --parallel $(JOBS) --target package

abi:
	@.ci/setup build
	python3 tools/describe_abi.py --update

configure-all:
	@.ci/setup build test
	cmake --preset release --log-level=NOTICE -DACCY_BUILD_TESTS=ON -DACCY_BUILD_PYTHON=ON \
	  -DPython_EXECUTABLE=$(VENV)/bin/python

build-all: configure-all
	cmake --build --preset release --parallel $(JOBS)

test: build-all
	ctest --preset release --parallel $(JOBS)

test-full: export ACCY_TEST_FULL := 1
test-full: test

# The C++ tests, with everything but LLVM and TBB instrumented.
test-asan test-tsan: test-%:
	@.ci/setup build test
	cmake --preset $* --log-level=NOTICE -DACCY_BUILD_TESTS=ON -DACCY_BUILD_PYTHON=OFF
	cmake --build --preset $* --parallel $(JOBS)
	ctest --preset $* --parallel $(JOBS)

bench: configure-all
	@.ci/setup bench
	cmake --build --preset release --parallel $(JOBS) --target accy-host accy_python
	PYTHONPATH=build/python $(PEERS_VENV)/bin/python bench/versus_peers.py $(BENCH)

bench-publication: configure-all
	cmake --build --preset release --parallel $(JOBS) --target accy-bench-publication accy_plugins
	build/bin/accy-bench-publication

bench-sph: configure-all
	@.ci/setup bench-sph
	cmake --build --preset release --parallel $(JOBS) --target accy-sph accy_plugins
	$(VENV)/bin/python bench/sph/compare.py build/bin/accy-sph

gpu-bundle: build-all
	bench/gpu/make_bundle.sh build

FUZZ_TARGETS ?= stablehlo ir npy accy cache
FUZZ_SECONDS ?= 600

fuzz:
	@.ci/setup build test
	cmake --preset asan --log-level=NOTICE
	cmake --build --preset asan --parallel $(JOBS) --target accy-fuzz accy_plugins
	mkdir -p build-asan/fuzz
	cd build-asan/fuzz && printf '%s\n' $(FUZZ_TARGETS) | xargs -P $(JOBS) -I TARGET \
	  ../bin/accy-fuzz TARGET -max_total_time=$(FUZZ_SECONDS) -timeout=30 -artifact_prefix=TARGET- -print_final_stats=1

lint: configure-all
	@.ci/setup lint
	@echo clang-format; clang-format-22 --dry-run --Werror $(C_FILES)
	$(VENV)/bin/ruff format --check --quiet
	$(VENV)/bin/ruff check --quiet
	$(VENV)/bin/mypy $(PYTHON_SOURCES)
	@echo clang-tidy; printf '%s\n' $(C_SOURCES) | xargs -P $(JOBS) -n 1 clang-tidy-22 -p build --quiet

format:
	@.ci/setup lint
	@echo clang-format; clang-format-22 -i $(C_FILES)
	$(VENV)/bin/ruff check --quiet --select I --fix
	$(VENV)/bin/ruff format --quiet

clean:
	rm -rf build build-asan build-tsan .mypy_cache .ruff_cache
