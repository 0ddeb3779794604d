# libFuzzer on the three readers of outside bytes. Each corpus is kept in the build folder.

include build-aux/make/playtest.mk

FUZZ_SECONDS ?= 60
FUZZ_BUILD    = CC=clang BUILD=$(BUILD)/fuzz CFLAGS='-O1 -g $(SANITIZE) -fsanitize=fuzzer-no-link'

.PHONY: fuzz fuzzers

$(BUILD)/fuzz_save: $(call objects,tests/fuzz/fuzz_save.c) $(LIB_OBJECTS)
	$(LINK) -fsanitize=fuzzer $^ $(LUA_LIBS) $(SYSTEM_LIBS) -o $@

$(BUILD)/fuzz_trace $(BUILD)/fuzz_recording: $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o \
        $(PLAYTEST_OBJECTS) $(LIB_OBJECTS)
	$(LINK) -fsanitize=fuzzer $^ $(LUA_LIBS) $(SYSTEM_LIBS) -o $@

fuzzers: ## Build the fuzzers, without running them
	+@$(MAKE_IN_PARALLEL) $(FUZZ_BUILD) $(addprefix $(BUILD)/fuzz/fuzz_,save trace recording)

fuzz: fuzzers ## Fuzz the readers of saves, traces and recordings, for FUZZ_SECONDS each
	mkdir -p $(addprefix $(BUILD)/fuzz/,saves traces recordings)
	$(BUILD)/fuzz/fuzz_save -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
	    -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/saves tests/world/saves
	$(BUILD)/fuzz/fuzz_trace -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=2048 \
	    -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/traces traces
	$(BUILD)/fuzz/fuzz_recording -max_total_time=$(FUZZ_SECONDS) -timeout=30 \
	    -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/recordings tests/replay/recordings
