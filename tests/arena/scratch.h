/* What the arena's tests share: a scratch folder to work in, and a session to play. */
#ifndef TESTS_ARENA_SCRATCH_H
#define TESTS_ARENA_SCRATCH_H

#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "play/play_session.h"
#include "support/check.h"

/* A test that runs in an empty folder of its own. */
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

/* A script that turns its lead by `off` degrees: it hits with 0, and misses by far with 40. */
#define POINTER(off)                                                                               \
    "local P = { params = { off = { " #off ", min = 0, max = 90 } } }\n"                           \
    "function P:aim(shot) shot:lead():rotate(self.off) end\n"                                      \
    "return P\n"

static struct {
    char root[SHORT_TEXT_SIZE];
    file_path folder;
    stock_folders stock;
    play_session *session;
    FILE *terminal; /* Where the session prints, or NULL. */
} scratch;

static inline int enter_scratch(__attribute__((unused)) void **state) {
    message_text why;
    scratch.folder = formatted("/tmp/arena-test-XXXXXX");
    bool ready = getcwd(scratch.root, SHORT_TEXT_SIZE) &&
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
    session_destroy(scratch.session);
    scratch.session = NULL;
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
    file_bytes got = file_read(path);
    assert_string_equal(got.data ? got.data : "(no file)", want);
    bytes_free(&got);
}

/* The session lasts until the next one is opened, or the test ends. */
static inline play_session *open_session(const char *scene, const path_list *scripts) {
    session_destroy(scratch.session);
    scratch.session =
        session_create(&scratch.stock, scene, scripts, scratch.terminal, scratch.terminal);
    assert_non_null(scratch.session);
    return scratch.session;
}

/* `scene` is a stock name or a path. */
static inline play_session *open_scene(const char *scene) {
    static const path_list no_scripts;
    return open_session(stock_or_path(&scratch.stock, STOCK_SCENE, scene).text, &no_scripts);
}

/* Writes a scene that has these fields, and opens it. */
static inline play_session *open_fields(const char *fields) {
    put_file("scene.lua", formatted("return { %s }", fields).text);
    play_session *session = open_scene("scene.lua");
    assert_string_equal(session->scene_fault.what.text, "");
    return session;
}

static inline void play_input(play_session *session, double seconds, player_input yours) {
    const player_input inputs[MAX_PLAYERS] = {yours};
    for (long i = lround(seconds / STEP); i > 0; i--) session_advance(session, STEP, inputs);
}

static inline void play_with(play_session *session, double seconds, aim_vec3 stick) {
    play_input(session, seconds, (player_input){.move = stick});
}

static inline void play(play_session *session, double seconds) {
    play_with(session, seconds, xy(0, 0));
}

/* Until a ring has wrapped round, and if no shot is held, shot n flies as projectile n - 1. */
static inline const game_projectile *projectile_of(const scene_game *game, uint64_t serial) {
    assert_int_equal(game->projectiles.at[serial - 1].serial, serial);
    return &game->projectiles.at[serial - 1];
}

static inline param_slider slider_at(const play_session *session, int index) {
    param_slider sliders[MAX_PARAMS] = {0};
    assert_true(session_sliders(session, sliders) > index);
    return sliders[index];
}

static inline double rate_of(const play_session *session, int index) {
    score total = session->game->turrets[index].score;
    assert_true(total.scored > 0);
    return score_hit_rate(&total);
}

#endif
