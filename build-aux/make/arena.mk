# The arena, its tests and its pictures. Its game and its studio build without SDL.

include build-aux/make/playtest.mk

ARENA_NEEDS   := sdl2 SDL2_ttf fontconfig
ARENA_LACKS   := $(strip $(foreach name,$(ARENA_NEEDS), \
                   $(shell $(PKG_CONFIG) --exists $(name) 2>/dev/null || echo $(name))))
ARENA_HAS_SDL := $(if $(ARENA_LACKS),,yes)
SCENE_SOURCES := $(sort $(wildcard src/playtest/scene/*.c))
ARENA_STUDIO  := $(sort $(wildcard demos/arena/studio/*.c))
ARENA_VIEW    := $(sort $(wildcard demos/arena/view/*.c))
VIEWER_MODEL  := $(sort $(wildcard demos/arena/viewer/*.c))
VIEWER_SCREEN := $(sort $(wildcard demos/arena/viewer/screen/*.c))
ARENA_MAIN    := demos/arena/main.c demos/arena/options.c
ARENA_FILM    := demos/arena/pictures/film.c
ARENA_CFLAGS  := -Idemos/arena -D_XOPEN_SOURCE=700 $(LUA_CFLAGS)
ARENA_TESTS   := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/arena/test_*.c))
SCENE_TESTS   := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/scene/test_*.c))

SCENE_OBJECTS  := $(call objects,$(SCENE_SOURCES)) $(PLAYTEST_OBJECTS)
STUDIO_OBJECTS := $(call objects,$(ARENA_STUDIO)) $(SCENE_OBJECTS)

.PHONY: demo pictures arena-left-out

$(BUILD)/obj/src/playtest/scene/%.o: PART_CFLAGS = -D_XOPEN_SOURCE=700 $(LUA_CFLAGS)
$(BUILD)/obj/demos/arena/%.o: PART_CFLAGS = $(ARENA_CFLAGS)
$(BUILD)/obj/tests/arena/%.o: PART_CFLAGS = $(TEST_CFLAGS) $(ARENA_CFLAGS)
$(SCENE_TESTS): $(SCENE_OBJECTS)
$(ARENA_TESTS): $(STUDIO_OBJECTS)

# The viewer's tests record small games of their own, and run one beside the arena.
VIEWER_GAMES := $(call objects,tests/viewer/games.c)
$(BUILD)/obj/tests/viewer/%.o: PART_CFLAGS = $(TEST_CFLAGS) $(ARENA_CFLAGS)
$(patsubst %.c,$(BUILD)/%,$(wildcard tests/viewer/test_*.c)): \
    $(VIEWER_GAMES) $(call objects,$(VIEWER_MODEL)) $(STUDIO_OBJECTS)
$(BUILD)/tests/viewer/host: $(VIEWER_GAMES)
test-programs: $(BUILD)/tests/viewer/host

ifeq ($(ARENA_HAS_SDL),yes)

ARENA_CFLAGS  += $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(ARENA_NEEDS)))
ARENA_PARTS   := $(call objects,$(ARENA_VIEW) $(VIEWER_MODEL) $(VIEWER_SCREEN)) $(STUDIO_OBJECTS) $(LIBRARY)
ARENA_LIBS    := $(shell $(PKG_CONFIG) --libs $(ARENA_NEEDS)) $(LIBRARY_LIBS)

all: $(BUILD)/arena

$(BUILD)/arena: $(call objects,$(ARENA_MAIN)) $(ARENA_PARTS)
	$(LINK) $^ $(ARENA_LIBS) -o $@

# Not named test_*.c, since those must build without SDL.
SDL_TESTS     := $(BUILD)/tests/arena/with_sdl $(BUILD)/tests/viewer/with_sdl
TEST_PROGRAMS += $(SDL_TESTS)
test-programs: $(SDL_TESTS)

$(BUILD)/tests/viewer/with_sdl: $(VIEWER_GAMES)
$(SDL_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(ARENA_PARTS)
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(filter-out %.o,$^) -lcmocka $(ARENA_LIBS) -o $@

$(BUILD)/viewer-bench: $(call objects,tests/viewer/bench.c) $(VIEWER_GAMES) $(ARENA_PARTS)
	$(LINK) $^ $(ARENA_LIBS) -o $@

.PHONY: bench-viewer
bench: bench-viewer
bench-viewer: $(BUILD)/viewer-bench ## Measure opening an hour's recording in the arena, and seeking in it
	@$(BUILD)/viewer-bench $(BUILD)/hour.aimrec

$(BUILD)/film: $(call objects,$(ARENA_FILM)) $(ARENA_PARTS)
	$(LINK) $^ $(ARENA_LIBS) -o $@

else

all: arena-left-out

arena-left-out:
	@echo "The arena is left out: pkg-config does not find $(ARENA_LACKS) (make deps installs what it needs)."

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
	$(BUILD)/aimkit eval behaviours/lead.lua traces/free*.csv \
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
