# The aimkit command. It writes JSON with cJSON, and is left out if that is not installed.

include build-aux/make/playtest.mk

CLI_HAS_CJSON := $(shell $(PKG_CONFIG) --exists libcjson 2>/dev/null && echo yes)
CLI_OBJECTS   := $(call objects,$(sort $(wildcard src/cli/*.c)))

.PHONY: command-left-out

$(CLI_OBJECTS): PART_CFLAGS = -D_XOPEN_SOURCE=700 $(LUA_CFLAGS) $(CJSON_CFLAGS)

$(BUILD)/tests/cli/test_escape: $(call objects,src/cli/escape.c)
$(BUILD)/tests/cli/test_param_search: $(call objects,src/cli/param_search.c src/playtest/text.c)

ifeq ($(CLI_HAS_CJSON),yes)

CJSON_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags libcjson))
CJSON_LIBS   := $(shell $(PKG_CONFIG) --libs libcjson)

all: $(BUILD)/aimkit

$(BUILD)/aimkit: $(CLI_OBJECTS) $(PLAYTEST_OBJECTS) $(LIBRARY)
	$(LINK) $^ $(CJSON_LIBS) $(LIBRARY_LIBS) -o $@

else

all: command-left-out

command-left-out:
	@echo "The aimkit command is left out: pkg-config does not find libcjson (make deps installs it)."

$(BUILD)/aimkit: command-left-out
	@false

endif
