# The tests. Each tests/*/test_*.c is a cmocka program, and each tests/*/test_*.lua a Lua one.

TEST_SOURCES  := $(sort $(wildcard tests/*/test_*.c))
TEST_SUPPORT  := $(BUILD)/tests/support.a
TEST_PROGRAMS  = $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
TEST_SCRIPTS  := $(sort $(wildcard tests/*/test_*.lua))
TEST_CFLAGS    = -Itests -I. $(LUA_CFLAGS) -D_XOPEN_SOURCE=700
SANITIZE      := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

.PHONY: test test-programs sanitized

$(BUILD)/obj/tests/%.o: PART_CFLAGS = $(TEST_CFLAGS)

$(TEST_SUPPORT): $(call objects,$(wildcard tests/support/*.c))
	@mkdir -p $(@D)
	$(AR) rcs $@ $^

# A part adds its own objects to a test by naming them as further prerequisites.
$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(LIB_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(TEST_SUPPORT) -lcmocka $(LUA_LIBS) -lm -pthread -o $@

test-programs: all $(TEST_PROGRAMS)

sanitized:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZE)' test-programs

# A locale with decimal commas. Without Debian's locales package, its test is skipped.
$(BUILD)/locale:
	@mkdir -p $@ && localedef -i de_DE -f UTF-8 $@/de_DE.UTF-8 2>/dev/null || rm -rf $@

test: test-programs sanitized $(BUILD)/locale ## Run the tests, and the C ones again under ASan and UBSan
	@BUILD=$(BUILD) $(LUA) tests/run.lua $(TEST_PROGRAMS) \
	    $(patsubst $(BUILD)/%,$(BUILD)/sanitized/%,$(TEST_PROGRAMS)) $(TEST_SCRIPTS)
