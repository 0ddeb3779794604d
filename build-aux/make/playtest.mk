# What the command and the arena share. Each of their files includes this one first.
ifndef PLAYTEST_OBJECTS

PLAYTEST_SOURCES := $(sort $(wildcard src/playtest/*.c src/playtest/*/*.c))

# The library hides its own names, so a program links the objects from base as well.
PLAYTEST_BASE    := $(addprefix src/base/,memory.c names.c serializer.c) \
                    $(wildcard src/record/*.c) src/math/trig.c
PLAYTEST_OBJECTS := $(call objects,$(PLAYTEST_SOURCES) $(PLAYTEST_BASE))

ifneq ($(IS_MINGW),)
PLAYTEST_OBJECTS += $(BUILD)/obj/manifest.o

$(BUILD)/obj/manifest.o: build-aux/windows/program.rc build-aux/windows/program.manifest
	@mkdir -p $(@D)
	$(firstword $(shell command -v $(MACHINE)-windres) windres) -I$(<D) $< $@
endif

$(call objects,$(PLAYTEST_SOURCES)): PART_CFLAGS = -D_XOPEN_SOURCE=700 $(LUA_CFLAGS)

PLAYTEST_TESTS := $(wildcard tests/playtest/test_*.c tests/replay/test_*.c tests/scene/test_*.c)
$(patsubst %.c,$(BUILD)/%,$(PLAYTEST_TESTS)): $(PLAYTEST_OBJECTS)

$(BUILD)/tests/replay/test_prediction: $(call objects,tests/replay/walled_game.c)

endif
