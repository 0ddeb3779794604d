# The arena, its tests and its pictures. Only demos/arena/sim/ builds without SDL.

include build-aux/make/playtest.mk

ARENA_HAS_SDL := $(shell $(PKG_CONFIG) --exists sdl2 SDL2_ttf 2>/dev/null && echo yes)
ARENA_SIM     := $(sort $(wildcard demos/arena/sim/*.c))
ARENA_VIEW    := $(sort $(wildcard demos/arena/view/*.c))
ARENA_MAIN    := demos/arena/main.c demos/arena/options.c
ARENA_FILM    := demos/arena/pictures/film.c
ARENA_SOURCES := $(ARENA_SIM)
ARENA_CFLAGS  := -Idemos/arena -D_XOPEN_SOURCE=700 $(LUA_CFLAGS)
ARENA_TESTS   := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/arena/test_*.c))

ARENA_SIM_OBJECTS := $(call objects,$(ARENA_SIM) $(wildcard src/playtest/trace/*.c))

.PHONY: demo pictures arena-left-out

$(BUILD)/obj/demos/arena/%.o: PART_CFLAGS = $(ARENA_CFLAGS)
$(BUILD)/obj/tests/arena/%.o: PART_CFLAGS = $(TEST_CFLAGS) $(ARENA_CFLAGS)
$(ARENA_TESTS): $(ARENA_SIM_OBJECTS)

ifeq ($(ARENA_HAS_SDL),yes)

ARENA_SOURCES += $(ARENA_VIEW) $(ARENA_MAIN) $(ARENA_FILM)
ARENA_CFLAGS  += $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags sdl2 SDL2_ttf))
ARENA_PARTS   := $(call objects,$(ARENA_VIEW)) $(ARENA_SIM_OBJECTS) $(LIBRARY)
ARENA_LIBS    := $(shell $(PKG_CONFIG) --libs sdl2 SDL2_ttf) $(LIBRARY_LIBS)

# Not named test_*.c, since those must build without SDL.
ARENA_SDL_TEST := $(BUILD)/tests/arena/with_sdl
TEST_PROGRAMS  += $(ARENA_SDL_TEST)

all: $(BUILD)/arena
test-programs: $(ARENA_SDL_TEST)

$(BUILD)/arena: $(call objects,$(ARENA_MAIN)) $(ARENA_PARTS)
	$(LINK) $^ $(ARENA_LIBS) -o $@

$(BUILD)/film: $(call objects,$(ARENA_FILM)) $(ARENA_PARTS)
	$(LINK) $^ $(ARENA_LIBS) -o $@

$(ARENA_SDL_TEST): $(call objects,tests/arena/with_sdl.c) $(ARENA_PARTS)
	@mkdir -p $(@D)
	$(LINK) $^ -lcmocka $(ARENA_LIBS) -o $@

else

all: arena-left-out

arena-left-out:
	@echo "The arena is left out: pkg-config finds no SDL2 and SDL2_ttf (make deps installs them)."

$(BUILD)/arena $(BUILD)/film: arena-left-out
	@false

endif

demo: ## Play the arena or, with no display, score a behaviour
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY)$(SDL_VIDEODRIVER)$(filter Darwin,$(shell uname)),)
	@$(MAKE) --no-print-directory $(BUILD)/arena
	AIMKIT_DATA=. $(BUILD)/arena
else
	@$(MAKE) --no-print-directory all
	@echo "There is no display for the arena, so here is lead.lua against recorded players."
	$(BUILD)/aimkit eval behaviours/lead.lua traces/*.csv \
	    --distance=384 --speed=700 --radius=27 --teleport-speed=2100
endif

pictures: $(BUILD)/film ## Redraw the arena's pictures in docs/images (needs ImageMagick)
	rm -rf $(BUILD)/pictures && mkdir -p $(BUILD)/pictures
	$(BUILD)/film $(BUILD)/pictures
	convert $(BUILD)/pictures/still.bmp -strip docs/images/arena.png
	convert $(BUILD)/pictures/still.bmp $(BUILD)/pictures/frame-??0.bmp -append \
	    +dither -colors 96 -unique-colors $(BUILD)/pictures/palette.png
	convert -delay 8 $(BUILD)/pictures/frame-*.bmp +dither -remap $(BUILD)/pictures/palette.png \
	    -layers Optimize docs/images/arena.gif
	rm -rf $(BUILD)/pictures
