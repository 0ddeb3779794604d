# The benchmarks. They are built twice: on today's library, and on the last release's, from git.

ROUNDS   ?= 3
SECTIONS ?=

LAST_RELEASE := $(shell tail -n 1 build-aux/releases.txt)
LAST_VERSION := $(word 1,$(LAST_RELEASE))
LAST_TREE    := $(BUILD)/release-$(LAST_VERSION)

BENCH_SOURCES := $(wildcard tests/bench/*.c)

# The floor must be timed on the same build of Lua as the library's, and the static one is faster.
BENCH_LIBS := $(or $(wildcard $(shell $(CC) -print-file-name=liblua5.4.a)),$(LUA_LIBS)) -lm -ldl

.PHONY: bench

$(BUILD)/bench: $(call objects,$(BENCH_SOURCES)) $(LIBRARY)
	$(LINK) $^ $(BENCH_LIBS) -o $@

$(LAST_TREE)/build/libaimkit.a:
	@git cat-file -e $(word 2,$(LAST_RELEASE)) || \
	    { echo "make bench needs a git clone that has release $(LAST_VERSION)" >&2; exit 1; }
	rm -rf $(LAST_TREE) && mkdir -p $(LAST_TREE)
	git archive $(word 2,$(LAST_RELEASE)) | tar -xf - -C $(LAST_TREE)
	+$(MAKE) -C $(LAST_TREE) BUILD=build build/libaimkit.a

# The release's own header must be found before today's.
$(LAST_TREE)/build/bench: $(BENCH_SOURCES) tests/bench/bench.h $(LAST_TREE)/build/libaimkit.a
	$(LINK) -DLAST_RELEASE -I$(LAST_TREE)/src $(BASE_CFLAGS) $(TEST_CFLAGS) $(filter-out %.h,$^) $(BENCH_LIBS) -o $@

bench: ## Measure speed and memory, beside the last release's
	+@$(MAKE_IN_PARALLEL) -s $(BUILD)/bench $(LAST_TREE)/build/bench
	@$(LUA) tests/bench/compare.lua $(ROUNDS) $(abspath $(BUILD)/bench) \
	    $(LAST_VERSION) $(LAST_TREE) $(abspath $(LAST_TREE)/build/bench) $(SECTIONS)
