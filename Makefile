# The short way in. CMake does the building; scripts/need installs what a job lacks.
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
WERROR ?= OFF
FUZZ_SECONDS ?= 600
MAKEFLAGS += --no-print-directory

# $(call build,DIRECTORY,CMAKE OPTIONS)
build = cmake -S . -B $(1) -DDUNGEON_WERROR=$(WERROR) $(2) --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
	-DCMAKE_TARGET_MESSAGES=OFF >/dev/null && cmake --build $(1) --parallel $(JOBS)
check = $(call build,$(1),-DDUNGEON_TESTS=ON $(2)) && \
	cd $(1) && : >skipped && ctest --output-on-failure --parallel $(JOBS) $(3) && sort -u skipped
sanitized = -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 -DCMAKE_C_COMPILER=$(1) -DDUNGEON_SANITIZE=$(2)
comma := ,

.PHONY: all run test test-sanitize test-arm fuzz lint format bench install clean

all:
	@scripts/need build
	@$(call build,build,-DDUNGEON_TESTS=OFF -DDUNGEON_BENCH=OFF)

run: all
	build/dungeon '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --route

test:
	@scripts/need build test
	@$(call check,build)

test-sanitize:
	@scripts/need build test clang
	@$(call check,build/asan-gcc,$(call sanitized,gcc,address$(comma)undefined))
	@$(call check,build/asan-clang,$(call sanitized,clang,address$(comma)undefined$(comma)float-cast-overflow))
	@$(call check,build/tsan,$(call sanitized,clang,thread),-R 'solve/|read/clean')

test-arm:
	@scripts/need build arm
	@$(call check,build/arm,-DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/cmake/aarch64.cmake -DDUNGEON_COMMAND=OFF)

fuzz: all
	@scripts/need clang
	@$(call build,build/fuzz,$(call sanitized,clang,fuzzer-no-link$(comma)address$(comma)undefined) \
		-DDUNGEON_FUZZ=ON -DDUNGEON_COMMAND=OFF -DDUNGEON_INSTALL=OFF)
	@tests/fuzz/run.sh build/fuzz $(FUZZ_SECONDS) "$(CURDIR)/build/dungeon"

lint:
	@scripts/lint

format:
	@scripts/lint --fix

bench:
	@scripts/need build
	@$(call build,build,-DDUNGEON_BENCH=ON)
	@bench/run.sh $(ONLY)

install: all
	@cmake --install build --prefix "$(PREFIX)"

clean:
	rm -rf build
