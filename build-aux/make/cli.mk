# The aimkit command. It comes after arena.mk, which lists SCENE_OBJECTS.

include build-aux/make/playtest.mk

CLI_OBJECTS := $(call objects,$(sort $(wildcard src/cli/*.c src/cli/*/*.c)))

all: $(BUILD)/aimkit

$(CLI_OBJECTS): PART_CFLAGS = -D_XOPEN_SOURCE=700 $(LUA_CFLAGS)

$(BUILD)/aimkit: $(CLI_OBJECTS) $(SCENE_OBJECTS) $(LIBRARY)
	$(LINK) $^ $(LIBRARY_LIBS) -o $@

$(patsubst %.c,$(BUILD)/%,$(wildcard tests/cli/test_*.c)): $(filter-out %/main.o,$(CLI_OBJECTS)) \
    $(SCENE_OBJECTS)
