/* What the arena's tests share: a scratch folder to work in, and a studio to play. */
#ifndef TESTS_ARENA_SCRATCH_H
#define TESTS_ARENA_SCRATCH_H

#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "playtest/scene/step.h"
#include "studio/compare.h"
#include "studio/dropping.h"
#include "studio/editing.h"
#include "studio/ghost.h"
#include "studio/loading.h"
#include "studio/reloading.h"
#include "studio/session.h"
#include "studio/sliders.h"

#include "support/check.h"

/* A test that runs in an empty folder of its own. */
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

/* Hits a player who stands still if `off` is 0, and misses by far if it is 40. */
#define POINTER(off)                                                                               \
    "local P = { params = { off = { " #off ", min = 0, max = 90 } } }\n"                           \
    "function P:aim(shot) shot:lead():rotate(self.off) end\n"                                      \
    "return P\n"

static struct {
    char root[PATH_SIZE];
    Path folder;
    Stock stock;
    Studio *studio;
    FILE *terminal; /* What it prints to, if a test listens. */
} scratch;

static inline int enter_scratch(__attribute__((unused)) void **state) {
    Message why;
    scratch.folder = path_of("/tmp/arena-test-XXXXXX");
    bool ready = getcwd(scratch.root, PATH_SIZE) &&
                 stock_locate(&scratch.stock, STOCK_SCENE, ".", ".", &why) &&
                 mkdtemp(scratch.folder.text);
    return ready ? chdir(scratch.folder.text) : -1;
}

static inline int remove_entry(const char *path, __attribute__((unused)) const struct stat *about,
                               __attribute__((unused)) int kind,
                               __attribute__((unused)) struct FTW *walk) {
    return remove(path);
}

static inline int leave_scratch(__attribute__((unused)) void **state) {
    studio_destroy(scratch.studio);
    scratch.studio = NULL;
    if (scratch.terminal) fclose(scratch.terminal);
    scratch.terminal = NULL;
    return chdir(scratch.root) || nftw(scratch.folder.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static inline void put_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static inline void assert_file(const char *path, const char *want) {
    Bytes got = file_read(path);
    assert_string_equal(got.data ? got.data : "(no file)", want);
    bytes_free(&got);
}

/* It lasts until the next is opened. */
static inline Studio *open_studio(const char *scene, const PathList *scripts) {
    studio_destroy(scratch.studio);
    scratch.studio =
        studio_create(&scratch.stock, scene, scripts, scratch.terminal, scratch.terminal);
    assert_non_null(scratch.studio);
    return scratch.studio;
}

/* `scene` is a stock name or a path. */
static inline Studio *open_scene(const char *scene) {
    static const PathList no_scripts;
    return open_studio(stock_or_path(&scratch.stock, STOCK_SCENE, scene).text, &no_scripts);
}

/* The same for a scene with these fields. */
static inline Studio *open_fields(const char *fields) {
    put_file("scene.lua", path_of("return { %s }", fields).text);
    Studio *studio = open_scene("scene.lua");
    assert_string_equal(studio->scene_error.what.text, "");
    return studio;
}

static inline void play_input(Studio *studio, double seconds, Input yours) {
    const Input inputs[MAX_PLAYERS] = {yours};
    for (long i = lround(seconds / STEP); i > 0; i--) studio_advance(studio, STEP, inputs);
}

static inline void play_with(Studio *studio, double seconds, Vec stick) {
    play_input(studio, seconds, (Input){.move = stick});
}

static inline void play(Studio *studio, double seconds) {
    play_with(studio, seconds, xy(0, 0));
}

static inline Slider slider_at(const Studio *studio, int index) {
    Slider sliders[MAX_PARAMS] = {0};
    assert_true(studio_sliders(studio, sliders) > index);
    return sliders[index];
}

static inline double rate_of(const Studio *studio, int index) {
    Tally tally = studio->game->turrets[index].hit_rate.tally;
    assert_true(tally.shots > 0);
    return tally_rate(tally);
}

#endif
