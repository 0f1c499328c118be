# The short way in. CMake does the building; scripts/need installs what a job lacks.
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PYTHON ?= $(firstword $(if $(wildcard /etc/apt),$(wildcard /usr/bin/python3)) python3)
export PYTHON
WERROR ?= OFF
FUZZ_SECONDS ?= 600
SEEDS ?= 1 2 3
MAKEFLAGS += --no-print-directory

# $(call build,DIRECTORY,CMAKE OPTIONS)
build = cmake -S . -B $(1) -DDUNGEON_WERROR=$(WERROR) $(2) --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
	-DCMAKE_TARGET_MESSAGES=OFF >/dev/null && cmake --build $(1) --parallel $(JOBS)
# $(call check,DIRECTORY,CMAKE OPTIONS,CTEST OPTIONS)
check = $(call build,$(1),-DDUNGEON_TESTS=ON $(2)) && tests/support/ctest.sh $(1) --parallel $(JOBS) $(3)
sanitized = -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 -DCMAKE_C_COMPILER=$(1) -DDUNGEON_SANITIZE=$(2)
comma := ,

.PHONY: all run install python web package bench lint format clean
.PHONY: test test-solutions test-sanitize test-arm test-windows test-macos test-python test-web test-package
.PHONY: fuzz mutants

all:
	@scripts/need build
	@$(call build,build,-DDUNGEON_TESTS=OFF -DDUNGEON_BENCH=OFF)

run: all
	build/dungeon '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --route

test:
	@scripts/need build test
	@$(call check,build,,-E check/solutions)

test-solutions:
	@scripts/need build test languages
	@$(call check,build,,-R check/solutions)

test-sanitize:
	@scripts/need build test clang languages
	@$(call check,build/asan-gcc,$(call sanitized,gcc,address$(comma)undefined),-E check/)
	@$(call check,build/asan-clang,$(call sanitized,clang,address$(comma)undefined$(comma)float-cast-overflow))
	@$(call check,build/tsan,$(call sanitized,clang,thread),-R 'solve/|read/fast_path')

test-arm:
	@scripts/need build arm
	@$(call check,build/arm,-DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/cmake/aarch64.cmake -DDUNGEON_COMMAND=OFF)

test-windows:
	@scripts/need cmake windows wine
	@CONDA_SUBDIR=win-64 scripts/conda-env windows python=3.11 pip setuptools wheel numpy pytest nodejs
	@trap '$(CURDIR)/tests/windows/wine --stop' EXIT; \
		($(call check,build/windows,-DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/cmake/windows.cmake,--timeout 600)) && \
		tests/windows/run.sh

test-macos: export ZIG_GLOBAL_CACHE_DIR := $(CURDIR)/build/macos/cache
test-macos: export ZIG_LOCAL_CACHE_DIR := $(CURDIR)/build/macos/cache
test-macos: override WERROR = ON
test-macos:
	@scripts/need cmake macos
	@scripts/conda-env zig zig=0.15
	@for cpu in aarch64 x86_64; do \
		$(call build,build/macos/$$cpu,-DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/cmake/macos.cmake \
			-DMACOS_CPU=$$cpu -DZIG=$(CURDIR)/build/envs/zig/bin/zig) || exit; \
	done
	@tests/macos.sh

fuzz: all
	@scripts/need clang
	@$(call build,build/fuzz,$(call sanitized,clang,fuzzer-no-link$(comma)address$(comma)undefined) \
		-DDUNGEON_FUZZ=ON -DDUNGEON_COMMAND=OFF -DDUNGEON_INSTALL=OFF)
	@tests/fuzz/run.sh build/fuzz $(FUZZ_SECONDS) "$(CURDIR)/build/dungeon"

python:
	@scripts/need build python
	@rm -f build/dist/*.whl
	@$(PYTHON) -m pip wheel -q --no-index --no-build-isolation --wheel-dir build/dist .
	@ls build/dist/*.whl

test-python: python
	@scripts/need test-python
	@tests/python/run.sh $(PYTHON)

mutants: python
	@rm -rf build/site && $(PYTHON) -m zipfile -e build/dist/*.whl build/site
	@JOBS=$(JOBS) PYTHONPATH=build/site $(PYTHON) -B tests/check/mutants.py $(SEEDS)

# Debian's emscripten keeps a module where only Debian's own Node.js looks.
web: export NODE_PATH := /usr/share/nodejs
web:
	@scripts/need web
	@emcmake $(call build,build/wasm,-DCMAKE_BUILD_TYPE=MinSizeRel -DDUNGEON_COMMAND=OFF \
		-DDUNGEON_INSTALL=OFF)
	@wc -c build/web/index.html

test-web: web node_modules
	@scripts/need test-web
	@node --test --test-concurrency=1 tests/web/*.test.js

node_modules: package-lock.json
	@scripts/need node
	@npm ci --silent --no-audit --no-fund && touch $@

package: all
	@scripts/need package
	@cd build && cpack >/dev/null && cpack --config CPackSourceConfig.cmake >/dev/null
	@rm -rf build/dist/_CPack_Packages && ls build/dist/*.deb build/dist/*.tar.gz

test-package: package
	@scripts/need test-package
	@tests/packages.sh

lint: node_modules
	@scripts/lint

format: node_modules
	@scripts/lint --fix

bench:
	@scripts/need build
	@$(call build,build,-DDUNGEON_BENCH=ON)
	@bench/run.sh $(ONLY)

install: all
	@cmake --install build --prefix "$(PREFIX)"

clean:
	rm -rf build node_modules
