# The aimkit command.

include build-aux/make/playtest.mk

CLI_OBJECTS := $(call objects,$(sort $(wildcard src/cli/*.c src/cli/*/*.c)))

all: $(BUILD)/aimkit

$(CLI_OBJECTS): PART_CFLAGS = -D_XOPEN_SOURCE=700

$(BUILD)/aimkit: $(CLI_OBJECTS) $(PLAYTEST_OBJECTS) $(LIBRARY)
	$(LINK) $^ $(LIBRARY_LIBS) -o $@

$(patsubst %.c,$(BUILD)/%,$(wildcard tests/cli/test_*.c)): $(filter-out %/main.o,$(CLI_OBJECTS)) \
    $(PLAYTEST_OBJECTS)
