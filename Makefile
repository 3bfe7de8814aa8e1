# Builds build/mcidx. `make help` lists the targets. It keeps to GNU make 3.81, which macOS has.

# With a plain -O2, indexing takes 5% longer, and compiling a third less.
ifeq ($(origin CFLAGS),undefined)
CFLAGS := -g $(shell CC='$(CC)' AR='$(AR)' packaging/tuning.sh)
endif
PREFIX ?= /usr/local
PKG_CONFIG ?= pkg-config
PYTHON ?= python3
# Debian's name, so that the tests find what `deps` installed whichever Python is first on PATH.
PYTEST ?= pytest-3
MYPY ?= mypy
ZIG ?= zig
CLI_TESTS ?= tests/cli

# Each configuration has its own folder: make BUILD=build/asan SANITIZE=address,undefined
BUILD ?= build
SANITIZE ?=
# 1 links the libraries in, as the wheel has them.
STATIC ?= 0

VERSION := $(shell cat VERSION)
LIBRARIES = CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' PKG_CONFIG='$(PKG_CONFIG)' STATIC=$(STATIC) \
	packaging/libraries.sh

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wno-overlength-strings -Wno-missing-field-initializers
OWN_CPPFLAGS = -Isrc -I$(BUILD)/gen -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 -DMCIDX_VERSION='"$(VERSION)"' $(LIBRARY_CFLAGS)
OWN_CFLAGS = -std=c11 -pthread $(WARNINGS) $(if $(WERROR),-Werror)
ifneq ($(SANITIZE),)
OWN_CPPFLAGS += -DMCIDX_SANITIZE
OWN_CFLAGS += -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
endif
# Asked for when a recipe needs them, so that `make deps test` sees what `deps` installed.
LIBRARY_CFLAGS = $(shell $(LIBRARIES) cflags)
LIBRARY_LIBS = $(shell $(LIBRARIES) libs)

# A recipe prints one short line, or with V=1 all of its command.
say = $(if $(filter 1,$(V)),,@printf '%-5s%s\n' $(1) $@;)
COMPILE = $(call say,cc)$(CC) $(OWN_CPPFLAGS) $(CPPFLAGS) $(OWN_CFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LINK = $(call say,link)$(CC) $(OWN_CFLAGS) $(CFLAGS) $(LDFLAGS) $^ -o $@ $(LIBRARY_LIBS) $(LDLIBS)

# The files with an ending, at any depth under those of the folders that are there.
find = $(sort $(shell find $(wildcard $(1)) -name '[!.]*$(2)'))
SQL := $(call find,schema,.sql)
CONSTANTS := src/store/format.h src/python/parameter.h
SOURCES := $(filter-out src/main.c,$(call find,src,.c))
GENERATED := $(BUILD)/gen/sql.o $(BUILD)/gen/traits.o
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(GENERATED)
C_FILES := $(call find,src tests,.[ch])
programs = $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard $(1))))
UNIT_TESTS := $(call programs,tests/unit/test_*.c)
BENCH_PROGRAMS := $(call programs,tests/bench/*.c)
FUZZ_PROGRAMS := $(call programs,tests/fuzz/fuzz_*.c)
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/%.tidy,$(filter %.c,$(C_FILES)))

.PHONY: all deps libraries objects macos demo test unit-test cli-test sanitize fuzz lint \
	quick-lint format bench install uninstall clean help
.DELETE_ON_ERROR:

all: $(BUILD)/mcidx ## build the program

deps: ## install the packages that are missing, with apt-get or Homebrew
	@packaging/deps.sh

# Runs before any compiler does, and after `deps` when both were asked for.
libraries: $(filter deps,$(MAKECMDGOALS))
	@$(LIBRARIES) check

$(BUILD)/mcidx: $(BUILD)/src/main.o $(BUILD)/libmcidx.a
	$(LINK)

# Appends, since objects from two folders may have one name.
$(BUILD)/libmcidx.a: $(OBJECTS)
	@rm -f $@
	$(call say,ar)$(AR) qcs $@ $^

$(BUILD)/%.o: %.c VERSION | libraries $(BUILD)/gen/sql.h
	@mkdir -p $(@D)
	$(COMPILE)

$(GENERATED): %.o: %.c | libraries $(BUILD)/gen/sql.h
	$(COMPILE)

$(BUILD)/gen/sql.c: schema/embed.awk $(CONSTANTS) $(SQL)
	@mkdir -p $(@D)
	$(call say,awk)awk -f schema/embed.awk $(CONSTANTS) $(SQL) </dev/null >$@

$(BUILD)/gen/traits.c: data/frameworks/embed.awk $(call find,data/frameworks,.txt)
	@mkdir -p $(@D)
	$(call say,awk)awk -f $^ </dev/null >$@

# Left alone when no name changed, so that editing a statement does not recompile its users.
$(BUILD)/gen/sql.h: $(BUILD)/gen/sql.c
	@awk -v part=header -f schema/embed.awk $(CONSTANTS) $(SQL) </dev/null >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(UNIT_TESTS): %: %.o $(BUILD)/libmcidx.a
	$(LINK) $(shell $(PKG_CONFIG) --libs cmocka)

$(BENCH_PROGRAMS): %: %.o $(BUILD)/libmcidx.a
	$(LINK)

objects: $(BUILD)/src/main.o $(OBJECTS)

# Sees macOS's headers, which zig brings, and of this machine's only the libraries' own.
macos: libraries ## compile every source for macOS, without linking; needs zig
	@$(LIBRARIES) headers build/macos/include
	$(MAKE) objects BUILD=build/macos CC='$(ZIG) cc -target aarch64-macos' WERROR=1 \
		CFLAGS='-O0 -fno-sanitize=undefined' CPPFLAGS='-isystem build/macos/include'

demo: $(BUILD)/mcidx ## index the package in data/, and ask about it
	@data/demo.sh '$(abspath $<)' $(BUILD)/demo

test: unit-test cli-test ## run the unit and command-line tests

unit-test: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

cli-test: $(BUILD)/mcidx $(BENCH_PROGRAMS)
	MCIDX='$(abspath $<)' MYPY='$(MYPY)' SANITIZE=$(SANITIZE) PYTHONDONTWRITEBYTECODE=1 \
		$(PYTEST) -q -p no:cacheprovider $(CLI_TESTS)

sanitize: ## run the tests under ASan with UBSan, and the threaded ones under TSan
	$(MAKE) test BUILD=build/asan SANITIZE=address,undefined
	$(MAKE) test BUILD=build/tsan SANITIZE=thread \
		CLI_TESTS='$(patsubst %,tests/cli/test_%.py,encodings updates faults long_searches)'

$(FUZZ_PROGRAMS): %: %.o $(BUILD)/libmcidx.a
	$(LINK) -fsanitize=fuzzer

FUZZERS ?= $(FUZZ_PROGRAMS:$(BUILD)/tests/fuzz/fuzz_%=%)
FUZZ_SECONDS ?= 600
fuzz: $(BUILD)/mcidx ## run each libFuzzer entry for FUZZ_SECONDS; needs clang
	$(MAKE) CC=clang BUILD=build/fuzz SANITIZE=fuzzer-no-link,address,undefined \
		$(FUZZERS:%=build/fuzz/tests/fuzz/fuzz_%)
	$(PYTHON) tests/fuzz/seed.py build/fuzz/corpus $<
	set -e; for name in $(FUZZERS); do mkdir -p build/fuzz/corpus/$$name; \
		FUZZ_FOLDER='$(abspath build/fuzz/corpus)' \
		build/fuzz/tests/fuzz/fuzz_$$name -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 \
			-print_final_stats=1 -artifact_prefix=build/fuzz/ build/fuzz/corpus/$$name; done

# A file is checked again only when its object is made again.
$(TIDY_STAMPS): $(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	clang-tidy --quiet $< -- $(OWN_CPPFLAGS) -std=c11 -fno-caret-diagnostics
	@touch $@

lint: quick-lint $(TIDY_STAMPS) ## run quick-lint, and clang-tidy on all C

quick-lint: ## check format, includes, scripts and the man page
	clang-format --dry-run --Werror $(C_FILES)
	tests/check-includes.sh
	shellcheck .ci/run $(call find,data packaging tests,.sh) packaging/completions/mcidx.bash
	mypy --strict --cache-dir=/dev/null tests/bench tests/fuzz
	mandoc -Tlint -Wwarning docs/mcidx.1

format: ## format all C
	clang-format -i $(C_FILES)

bench: $(BUILD)/mcidx ## time CACHE=..., beside BASELINE='command' [BASELINE_CACHE=...] and AGAINST=mcidx
	$(if $(CACHE),,$(error name a cache: make bench CACHE=path/to/.mypy_cache))
	@$(PYTHON) tests/bench/bench.py $< '$(CACHE)' \
		--baseline '$(BASELINE)' --baseline-cache '$(BASELINE_CACHE)' \
		$(if $(AGAINST),--against '$(AGAINST)')

# Each is SOURCE:DESTINATION, under the prefix.
INSTALLED := docs/mcidx.1:share/man/man1/mcidx.1 \
	packaging/completions/mcidx.bash:share/bash-completion/completions/mcidx \
	packaging/completions/_mcidx:share/zsh/site-functions/_mcidx \
	packaging/completions/mcidx.fish:share/fish/vendor_completions.d/mcidx.fish

install: $(BUILD)/mcidx ## install the program, man page and completions under DESTDIR and PREFIX
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $< "$(DESTDIR)$(PREFIX)/bin/mcidx"
	set -e; for pair in $(INSTALLED); do target="$(DESTDIR)$(PREFIX)/$${pair#*:}"; \
		install -d "$${target%/*}"; install -m 644 "$${pair%:*}" "$$target"; done

uninstall: ## remove what `install` put there
	set -e; for pair in :bin/mcidx $(INSTALLED); do rm -f "$(DESTDIR)$(PREFIX)/$${pair#*:}"; done

clean: ## remove everything that was built
	rm -rf build dist *.egg-info

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-12s%s\n", $$1, $$2 }' Makefile

-include $(wildcard $(patsubst %.c,$(BUILD)/%.d,gen/sql.c gen/traits.c $(filter %.c,$(C_FILES))))
