# Builds build/mcidx. `make help` lists the targets.

CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= python3
# Debian's name, so that the tests find what `deps` installed whichever Python is first on PATH.
PYTEST ?= pytest-3

# Each configuration has its own folder: make BUILD=build/asan SANITIZE=address,undefined
BUILD ?= build
SANITIZE ?=

VERSION := $(shell cat VERSION)
LIBRARIES := sqlite3 libuv libmd

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wno-overlength-strings -Wno-missing-field-initializers
OWN_CPPFLAGS = -Isrc -I$(BUILD)/gen -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 \
	-DMCIDX_VERSION='"$(VERSION)"' $(LIBRARY_CFLAGS)
OWN_CFLAGS = -std=c11 -pthread $(WARNINGS) $(if $(WERROR),-Werror)
ifneq ($(SANITIZE),)
OWN_CPPFLAGS += -DMCIDX_SANITIZE
OWN_CFLAGS += -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
endif
# Asked for when a recipe needs them, so that `make deps test` sees what `deps` installed.
LIBRARY_CFLAGS = $(shell $(PKG_CONFIG) --cflags $(LIBRARIES))
LIBRARY_LIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lm

COMPILE = $(CC) $(OWN_CPPFLAGS) $(CPPFLAGS) $(OWN_CFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LINK = $(CC) $(OWN_CFLAGS) $(CFLAGS) $(LDFLAGS) $^ -o $@ $(LIBRARY_LIBS) $(LDLIBS)

SQL := $(sort $(wildcard schema/*.sql schema/*/*.sql))
SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/gen/sql.o
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/test_*.c)))

.PHONY: all deps libraries test unit-test cli-test clean help
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/mcidx ## build the program

deps: ## install the Debian packages that are missing for building and testing
	@packaging/deps.sh install

# Runs before any compiler does, and after `deps` when both were asked for.
libraries: $(filter deps,$(MAKECMDGOALS))
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' PKG_CONFIG='$(PKG_CONFIG)' packaging/deps.sh check

$(BUILD)/mcidx: $(BUILD)/src/main.o $(BUILD)/libmcidx.a
	$(LINK)

$(BUILD)/libmcidx.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c VERSION | libraries $(BUILD)/gen/sql.h
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/gen/sql.o: $(BUILD)/gen/sql.c | libraries $(BUILD)/gen/sql.h
	$(COMPILE)

$(BUILD)/gen/sql.c: schema/embed.awk $(SQL)
	@mkdir -p $(@D)
	awk -f schema/embed.awk $(SQL) </dev/null >$@

# Left alone when no name changed, so that editing a statement does not recompile its users.
$(BUILD)/gen/sql.h: $(BUILD)/gen/sql.c
	@awk -v part=header -f schema/embed.awk $(SQL) </dev/null >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(BUILD)/libmcidx.a
	$(LINK) $(shell $(PKG_CONFIG) --libs cmocka)

test: unit-test cli-test ## run the unit and command-line tests

unit-test: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

cli-test: $(BUILD)/mcidx
	MCIDX=$(abspath $<) PYTHONDONTWRITEBYTECODE=1 $(PYTEST) -q -p no:cacheprovider tests/cli $(PYTEST_FLAGS)

clean: ## remove everything that was built
	rm -rf build dist

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 12

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
