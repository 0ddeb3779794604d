/* A recording names no user and no working folder, and its scripts are still found. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "playtest/files.h"
#include "replay/recordings.h"

#define GAME "zoe smith/my game"

/* The path to record to, the path of the script, and the working folder. One that begins with a
 * slash is taken from the rig's folder. */
typedef struct layout {
    const char *recording, *script, *working;
    bool by_callback;
} layout;

static const layout layouts[] = {
    {"fight.aimrec", "scripts/guard.lua", "/" GAME, false},
    {"logs/fight.aimrec", "./scripts/guard.lua", "/" GAME, false},
    {"scripts/lib/fight.aimrec", "/" GAME "/scripts/guard.lua", "/" GAME, false},
    {"../fight.aimrec", "../scripts/guard.lua", "/" GAME "/logs", false},
    {"/" GAME "/logs/fight.aimrec", "/" GAME "/scripts/guard.lua", "/", false},
    {"fight.aimrec", "scripts/guard.lua", "/" GAME, true},
    {"logs/fight.aimrec", "/" GAME "/scripts/guard.lua", "/" GAME, true},
    /* These three are outside the game's folder, and so do not move with it. */
    {"/out/fight.aimrec", "scripts/guard.lua", "/" GAME, false},
    {"/out/fight.aimrec", "/" GAME "/scripts/guard.lua", "/out", false},
    {"/out/fight.aimrec", "/" GAME "/scripts/guard.lua", "/" GAME, true},
};

static FILE *hosts_file;

static bool write_to_hosts_file(void *user, const void *bytes, size_t size) {
    (void)user;
    return fwrite(bytes, 1, size, hosts_file) == size;
}

static file_path placed(rig *r, const char *path) {
    return formatted("%s", path[0] == '/' ? rig_path(r, path + 1) : path);
}

static void make_game(rig *r) {
    const char *const folders[] = {"out",        "zoe smith",     GAME,
                                   GAME "/logs", GAME "/scripts", GAME "/scripts/lib"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        assert_int_equal(mkdir(rig_path(r, folders[i]), 0777), 0);
    rig_write(r, GAME "/scripts/lib/fault.lua", "return function(text) error(text) end");
    rig_write(r, GAME "/scripts/guard.lua",
              "local fault = require 'lib.fault'\n" AIM(
                  "if shot.index == 3 then fault(select(2, pcall(fault, 'oops'))) end\n"
                  "shot:lead():spread(1)"));
}

/* The game has a snapshot, an error with a traceback, a restore, a failed reload, and two refusals
 * that name paths. Returns the recording's whole path. */
static file_path record_game(rig *r, layout how) {
    char own_folder[SHORT_TEXT_SIZE];
    assert_non_null(getcwd(own_folder, sizeof own_folder));
    rig_init(r);
    make_game(r);
    assert_int_equal(chdir(placed(r, how.working).text), 0);
    file_path path = placed(r, how.recording);
    if (how.by_callback) r->world_def.write_recording = write_to_hosts_file;
    hosts_file = how.by_callback ? file_create(path.text) : NULL;
    rig_open_file(r, placed(r, how.script).text);
    assert_int_equal(aim_world_record(r->world, path.text), AIM_OK);
    play_for(r, 1);
    rig_save_and_restore(r);
    if (!how.by_callback) aim_world_record(r->world, rig_path(r, "zoe smith"));
    aim_world_set_number(r->world, rig_path(r, "zoe smith/x"), 1);
    rig_write(r, GAME "/scripts/lib/fault.lua", "require 'missing'");
    rig_reload(r, 3);
    play_for(r, 1);
    aim_world_record(r->world, NULL);
    if (hosts_file) assert_int_equal(fclose(hosts_file), 0);
    char *whole = path_resolve(path.text);
    path = formatted("%s", whole);
    free(whole);
    assert_int_equal(chdir(own_folder), 0);
    return path;
}

static bool file_has(const char *path, const char *text) {
    file_bytes bytes = file_read(path);
    bool has = false;
    for (size_t at = 0; at < bytes.size; at++)
        has |= strncmp(bytes.data + at, text, strlen(text)) == 0;
    bytes_free(&bytes);
    return has;
}

static void assert_finds_scripts(const char *path, const char *game) {
    recorded_game *recording = must_open(path);
    game_replay *replay = must_replay(recording, (replay_def){0});
    assert_true(replay->identical && replay->log.count == 10);
    assert_contains(recording->marks.items[0].text, "fault.lua:1: ");
    assert_contains(recording->marks.items[0].text, "guard.lua:3");
    for (uint32_t i = 0; i < 2; i++) {
        char *found = recording_find_script(recording, replay->scripts.items[i].path);
        assert_contains(found, game);
        free(found);
    }
    replay_close(replay);
    recording_close(recording);
}

TEST(no_layout_leaves_a_private_name_in_a_recording_or_hides_its_scripts) {
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        rig r;
        file_path path = record_game(&r, layouts[i]);
        assert_false(file_has(path.text, "smith"));
        assert_false(file_has(path.text, "my game"));
        assert_false(file_has(path.text, path_name(r.folder)));
        assert_finds_scripts(path.text, GAME "/scripts/");

        const char *inside = strstr(path.text, GAME);
        assert_int_equal(rename(rig_path(&r, GAME), rig_path(&r, "moved")), 0);
        if (inside) {
            file_path moved = formatted("%s/moved%s", r.folder, inside + strlen(GAME));
            assert_finds_scripts(moved.text, "/moved/scripts/");
        }
        rig_close(&r);
    }
}

/* Release 0.2.0 kept the working folder whole, and every path as the game gave it. */
TEST(the_paths_of_an_older_recording_are_from_its_working_folder) {
    rig r;
    rig_init(&r);
    make_game(&r);
    recorded_game *recording = must_open("tests/replay/recordings/format-1.aimrec");
    file_path logs = placed(&r, "/" GAME "/logs"),
              whole = placed(&r, "/" GAME "/scripts/guard.lua");
    recording->folder = logs.text;
    const char *const paths[] = {"../scripts/guard.lua", "..\\scripts\\guard.lua", whole.text};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        char *found = recording_find_script(recording, paths[i]);
        assert_contains(found, GAME "/scripts/guard.lua");
        free(found);
    }
    recording_close(recording);
    rig_close(&r);
}

TEST(a_new_version_from_another_folder_takes_over_the_snapshot) {
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        rig r;
        recorded_game *recording = must_open(record_game(&r, layouts[i]).text);
        file_path draft = formatted("%s", rig_write(&r, "out/guard.lua", AIM("shot:hold()")));
        game_replay *replay = must_replay(recording, (replay_def){.changes.behaviour = draft.text});
        assert_true(replay->log.count == 10 && !replay->log.items[0].aim.fire);
        replay_close(replay);
        recording_close(recording);
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_layout_leaves_a_private_name_in_a_recording_or_hides_its_scripts),
        cmocka_unit_test(the_paths_of_an_older_recording_are_from_its_working_folder),
        cmocka_unit_test(a_new_version_from_another_folder_takes_over_the_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
