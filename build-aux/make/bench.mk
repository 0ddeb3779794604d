# The benchmarks.

# The floor must be timed on the same build of Lua as the library's, and the static one is faster.
BENCH_LUA := $(or $(wildcard $(shell $(CC) -print-file-name=liblua5.4.a)),$(LUA_LIBS))

.PHONY: bench

$(BUILD)/bench: $(call objects,$(wildcard tests/bench/*.c)) $(LIBRARY)
	$(LINK) $^ $(BENCH_LUA) -lm -ldl -o $@

bench: $(BUILD)/bench ## Measure speed and memory against their targets
	@$(BUILD)/bench
