# The arena, its tests and its pictures.

include build-aux/make/playtest.mk

ARENA_NEEDS   := sdl2 SDL2_ttf fontconfig
ARENA_LACKS   := $(strip $(foreach name,$(ARENA_NEEDS), \
                   $(shell $(PKG_CONFIG) --exists $(name) 2>/dev/null || echo $(name))))
ARENA_HAS_SDL := $(if $(ARENA_LACKS),,yes)
ARENA_CFLAGS  := -Idemos/arena -D_XOPEN_SOURCE=700 $(LUA_CFLAGS)
ARENA_SOURCES := $(sort $(wildcard $(foreach part,ui tuning play replay,demos/arena/$(part)/*.c)))

# These files need no SDL, so tests/arena/test_*.c build and run on a machine that lacks it.
ARENA_MODELS  := $(patsubst %,demos/arena/%.c, \
    ui/camera ui/canvas ui/notices ui/new_files \
    tuning/sliders tuning/shelf \
    play/script_log play/past_play play/selection play/compare play/catalogue play/turret_tuning \
    play/loading play/layout play/save_layout play/session \
    replay/levels replay/replay_tuning replay/versions replay/playback)

# The tests of replays record small games of their own, and run one beside the arena.
SMALL_GAMES   := $(call objects,tests/arena/small_games.c)

.PHONY: demo pictures arena-left-out

$(BUILD)/obj/demos/arena/%.o: PART_CFLAGS = $(ARENA_CFLAGS)
$(BUILD)/obj/tests/arena/%.o: PART_CFLAGS = $(TEST_CFLAGS) $(ARENA_CFLAGS)
$(patsubst %.c,$(BUILD)/%,$(wildcard tests/arena/test_*.c)): \
    $(call objects,$(ARENA_MODELS)) $(SMALL_GAMES) $(PLAYTEST_OBJECTS)
$(BUILD)/tests/arena/game_host: $(SMALL_GAMES)
test-programs: $(BUILD)/tests/arena/game_host

ifeq ($(ARENA_HAS_SDL),yes)

ARENA_CFLAGS  += $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(ARENA_NEEDS)))
ARENA_PARTS   := $(call objects,$(ARENA_SOURCES)) $(PLAYTEST_OBJECTS) $(LIBRARY)
ARENA_LIBS    := $(shell $(PKG_CONFIG) --libs $(ARENA_NEEDS)) $(LIBRARY_LIBS)
LINK_ARENA     = $(LINK) $(filter %.o,$^) $(filter-out %.o,$^) $(ARENA_LIBS) -o $@

all: $(BUILD)/arena

$(BUILD)/arena: $(call objects,demos/arena/main.c) $(ARENA_PARTS)
	$(LINK_ARENA)

# These two are not named test_*.c, since they need SDL.
SDL_TESTS     := $(BUILD)/tests/arena/play_with_sdl $(BUILD)/tests/arena/replay_with_sdl
TEST_PROGRAMS += $(SDL_TESTS)
test-programs: $(SDL_TESTS)

$(SDL_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(SMALL_GAMES) $(ARENA_PARTS)
	@mkdir -p $(@D)
	$(LINK_ARENA) -lcmocka

$(BUILD)/viewer-bench: $(call objects,tests/arena/viewer_bench.c) $(SMALL_GAMES) $(ARENA_PARTS)
	$(LINK_ARENA)

.PHONY: bench-viewer
bench: bench-viewer
bench-viewer: $(BUILD)/viewer-bench ## Measure opening an hour's recording in the arena, and seeking in it
	@SDL_VIDEODRIVER=dummy $(BUILD)/viewer-bench $(BUILD)/hour.aimrec

$(BUILD)/draw-pictures: $(call objects,demos/arena/pictures/pictures.c) $(ARENA_PARTS)
	$(LINK_ARENA)

else

all: arena-left-out

arena-left-out:
	@echo "The arena is left out: pkg-config does not find $(ARENA_LACKS) (make deps installs what it needs)."

$(BUILD)/arena $(BUILD)/draw-pictures: arena-left-out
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

pictures: $(BUILD)/draw-pictures $(BUILD)/tests/arena/game_host ## Redraw the arena's pictures in docs/images (needs ImageMagick)
	rm -rf $(BUILD)/pictures && mkdir -p $(BUILD)/pictures
	$(BUILD)/tests/arena/game_host flat 24 $(BUILD)/pictures/fight.aimrec \
	    $(patsubst %,behaviours/%.lua,grunt rookie shotgun near_miss sniper)
	SDL_VIDEODRIVER=dummy $(BUILD)/draw-pictures $(BUILD)/pictures
	convert $(BUILD)/pictures/play.bmp -strip docs/images/arena.png
	convert $(BUILD)/pictures/replay.bmp -strip docs/images/viewer.png
	convert $(BUILD)/pictures/tower.bmp -strip docs/images/storeys.png
	convert $(BUILD)/pictures/play.bmp $(BUILD)/pictures/frame-??0.bmp -append \
	    +dither -colors 96 -unique-colors $(BUILD)/pictures/palette.png
	convert -delay 8 $(BUILD)/pictures/frame-*.bmp +dither -remap $(BUILD)/pictures/palette.png \
	    -layers Optimize docs/images/arena.gif
	rm -rf $(BUILD)/pictures
