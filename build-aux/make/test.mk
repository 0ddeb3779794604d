# The tests. Each tests/*/test_*.c is a cmocka program, and each tests/*/test_*.lua a Lua one.

TEST_SOURCES  := $(sort $(wildcard tests/*/test_*.c))
TEST_SUPPORT  := $(BUILD)/tests/support.a
TEST_PROGRAMS  = $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
SLOW_SCRIPTS  := $(wildcard $(foreach folder,packaging released window,tests/$(folder)/test_*.lua))
TEST_SCRIPTS  := $(filter-out $(SLOW_SCRIPTS),$(sort $(wildcard tests/*/test_*.lua)))
TEST_CFLAGS    = -Itests -I. $(LUA_CFLAGS) -D_XOPEN_SOURCE=700
SANITIZE      := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

.PHONY: test test-all test-programs sanitized

$(BUILD)/obj/tests/%.o: PART_CFLAGS = $(TEST_CFLAGS)

$(TEST_SUPPORT): $(call objects,$(wildcard tests/support/*.c))
	@mkdir -p $(@D)
	$(AR) rcs $@ $^

# A part adds its own objects to a test by naming them as further prerequisites.
$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(LIB_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(TEST_SUPPORT) -lcmocka $(LUA_LIBS) $(SYSTEM_LIBS) -pthread -o $@

test-programs: all $(TEST_PROGRAMS)

sanitized:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZE)' test-programs

# A locale with decimal commas. Without Debian's locales package, its test is skipped.
$(BUILD)/locale:
	@mkdir -p $@ && localedef -i de_DE -f UTF-8 $@/de_DE.UTF-8 2>/dev/null || rm -rf $@

RUN_SUITES = BUILD=$(BUILD) JOBS=$(JOBS) $(LUA) tests/run.lua

# The slowest suites are listed first, so that no core is left waiting for one at the end.
test: ## Run the quick tests
	+@$(MAKE_IN_PARALLEL) test-programs $(BUILD)/locale
	@$(RUN_SUITES) $(TEST_SCRIPTS) $(TEST_PROGRAMS)

test-all: ## Run the quick tests, and those under sanitizers, of packaging, in a window and of old releases
	+@$(MAKE_IN_PARALLEL) test-programs sanitized $(BUILD)/locale
	-@$(MAKE) -s lua-source
	@$(RUN_SUITES) $(SLOW_SCRIPTS) $(patsubst $(BUILD)/%,$(BUILD)/sanitized/%,$(TEST_PROGRAMS)) \
	    $(TEST_SCRIPTS) $(TEST_PROGRAMS)
