# The aimkit command. It comes after arena.mk, which lists SCENE_OBJECTS.

include build-aux/make/playtest.mk

CLI_OBJECTS := $(call objects,$(sort $(wildcard src/cli/*.c src/cli/*/*.c)))

EXAMPLES    := $(wildcard examples/*.lua)

.PHONY: install-examples uninstall-examples

all: $(BUILD)/aimkit
install: install-examples
uninstall: uninstall-examples

install-examples:
	install -d $(call to_prefix,share/aimkit/examples)
	install -m 644 $(EXAMPLES) $(call to_prefix,share/aimkit/examples)

uninstall-examples:
	@rm -f $(foreach file,$(EXAMPLES),$(call to_prefix,share/aimkit/$(file)))
	@rmdir $(call to_prefix,share/aimkit/examples) 2>/dev/null || true

$(CLI_OBJECTS): PART_CFLAGS = -D_XOPEN_SOURCE=700 $(LUA_CFLAGS)

$(BUILD)/aimkit: $(CLI_OBJECTS) $(SCENE_OBJECTS) $(LIBRARY)
	$(LINK) $^ $(LIBRARY_LIBS) -o $@

$(patsubst %.c,$(BUILD)/%,$(wildcard tests/cli/test_*.c)): $(filter-out %/main.o,$(CLI_OBJECTS)) \
    $(SCENE_OBJECTS)
