# Settings and shared rules. Each file in build-aux/make/ builds one part; `make help` lists the targets.

BUILD  ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# Distributions disagree on the name of Lua's pkg-config file.
LUA_PC     := $(firstword $(foreach name,lua5.4 lua-5.4 lua54 lua, \
                $(shell $(PKG_CONFIG) --exists '$(name) >= 5.4 $(name) < 5.5' 2>/dev/null && echo $(name))))
LUA_CFLAGS ?= $(if $(LUA_PC),$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LUA_PC))))
LUA_LIBS   ?= $(if $(LUA_PC),$(shell $(PKG_CONFIG) --libs $(LUA_PC)))
LUA        ?= lua5.4

# Fused multiply-add, or the x87 unit of 32-bit x86, would make results differ between machines.
SSE2_CFLAGS := $(if $(filter __i386__,$(shell $(CC) $(CFLAGS) -dM -E - </dev/null 2>/dev/null)),-msse2 -mfpmath=sse)
BASE_CFLAGS := -std=c11 -ffp-contract=off $(SSE2_CFLAGS) -fno-math-errno -Wall -Wextra -Isrc
COMPILE      = $(CC) $(BASE_CFLAGS) $(PART_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK         = $(CC) $(CFLAGS) $(LDFLAGS)

# Tests and benchmarks are built on every core, unless the user gave make a -j of their own.
JOBS            ?= $(shell getconf _NPROCESSORS_ONLN)
MAKE_IN_PARALLEL = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean help deps

all: ## Build the library, the command, the Lua module and, if SDL and fontconfig are installed, the arena

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

clean: ## Remove all that was built
	rm -rf $(BUILD)

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' Makefile build-aux/make/*.mk | sed -E 's/:.*## /\t/' | sort | \
	    awk -F'\t' '{ printf "  %-14s %s\n", $$1, $$2 }'

deps: ## Install what is missing for the targets named after it, on Debian or Ubuntu
	@build-aux/scripts/deps $(AFTER_DEPS)
	@$(if $(AFTER_DEPS),$(MAKE) --no-print-directory $(AFTER_DEPS))

# pkg-config is asked as this file is read, so targets named beside `deps` go to a second make.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
AFTER_DEPS := $(filter-out deps,$(MAKECMDGOALS))
$(filter-out clean help,$(AFTER_DEPS)): deps ; @:
else
include build-aux/make/library.mk build-aux/make/test.mk
include $(filter-out build-aux/make/library.mk build-aux/make/test.mk,$(sort $(wildcard build-aux/make/*.mk)))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
endif
