/* Starting a recording destroys nothing, and a recording outlasts its file. */
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "playtest/files.h"
#include "replay/recordings.h"

static void assert_holds(const char *path, const char *text) {
    file_bytes bytes = file_read(path);
    assert_non_null(bytes.data);
    assert_string_equal(bytes.data, text);
    bytes_free(&bytes);
}

/* How many shots the recording has. Each must replay to the bit. */
static uint32_t shots_in(const char *path) {
    recorded_game *recording = must_open(path);
    game_replay *replay = must_replay(recording, (replay_def){0});
    assert_true(replay->identical);
    uint32_t count = recording->log.count;
    replay_close(replay);
    recording_close(recording);
    return count;
}

static void start_recording(rig *r) {
    rig_start(r, AIM("shot:lead():spread(1)"));
    assert_int_equal(aim_world_record(r->world, rig_path(r, "fight.aimrec")), AIM_OK);
}

TEST(a_path_that_holds_something_else_is_refused_and_the_recording_goes_on) {
    rig r;
    start_recording(&r);
    play_for(&r, 1);
    rig_write(&r, "guard.lua", "return {}");
    rig_write(&r, "notes.aimrec", "aimrec is the format");
    assert_int_equal(symlink("guard.lua", rig_path(&r, "link.aimrec")), 0);
    const char *const names[] = {"guard.lua", "notes.aimrec", "link.aimrec", "no/folder", "."};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_int_equal(aim_world_record(r.world, rig_path(&r, names[i])), AIM_CANNOT_RECORD);
    r.fail_from = r.allocations + 2, r.fail_count = 1;
    assert_int_equal(aim_world_record(r.world, rig_path(&r, "fight.aimrec")), AIM_CANNOT_RECORD);
    play_for(&r, 1);
    aim_world_record(r.world, NULL);
    assert_holds(rig_path(&r, "link.aimrec"), "return {}");
    assert_holds(rig_path(&r, "notes.aimrec"), "aimrec is the format");
    assert_false(path_exists(rig_path(&r, "guard.1.lua")));
    assert_int_equal(shots_in(rig_path(&r, "fight.aimrec")), 10);
    rig_close(&r);
}

TEST(an_earlier_recording_moves_only_to_a_name_that_nothing_has) {
    rig r;
    start_recording(&r);
    play_for(&r, 1);
    rig_write(&r, "fight.1.aimrec", "mine");
    rig_write(&r, "fight.2.aimrec", "");
    assert_int_equal(symlink("nowhere", rig_path(&r, "fight.3.aimrec")), 0);
    assert_int_equal(aim_world_record(r.world, rig_path(&r, "fight.aimrec")), AIM_OK);
    assert_holds(rig_path(&r, "fight.1.aimrec"), "mine");
    assert_holds(rig_path(&r, "fight.2.aimrec"), "");
    assert_true(path_is_link(rig_path(&r, "fight.3.aimrec")));
    assert_int_equal(shots_in(rig_path(&r, "fight.4.aimrec")), 5);
    rig_close(&r);
}

TEST(an_empty_file_is_used_and_a_link_is_followed) {
    rig r;
    rig_start(&r, AIM("shot:lead()"));
    rig_write(&r, "real.aimrec", "");
    assert_int_equal(symlink("real.aimrec", rig_path(&r, "link.aimrec")), 0);
    for (int seconds = 1; seconds <= 2; seconds++) {
        assert_int_equal(aim_world_record(r.world, rig_path(&r, "link.aimrec")), AIM_OK);
        play_for(&r, seconds);
    }
    aim_world_record(r.world, NULL);
    assert_true(path_is_link(rig_path(&r, "link.aimrec")));
    assert_int_equal(shots_in(rig_path(&r, "real.1.aimrec")), 5);
    assert_int_equal(shots_in(rig_path(&r, "real.aimrec")), 10);
    rig_close(&r);
}

/* ---- Games that start at once ---- */

enum { GAMES = 4, STARTS = 75 };

/* Each of a game's recordings is told from all the others by its seed. */
static int record_many(const char *path, uint64_t first_seed) {
    for (uint64_t seed = first_seed; seed < first_seed + STARTS; seed++) {
        aim_world_def def = aim_default_world_def();
        def.seed = seed;
        aim_world *world = aim_world_create(&def);
        aim_status status = aim_world_record(world, path);
        aim_world_destroy(world);
        if (status != AIM_OK) return 1;
    }
    return 0;
}

typedef struct seed_count {
    rig *r;
    int found[GAMES * STARTS];
} seed_count;

static void count_seed(void *user, const char *name) {
    seed_count *count = user;
    recorded_game *recording = must_open(rig_path(count->r, name));
    count->found[recording->world.seed]++;
    recording_close(recording);
}

TEST(games_that_start_on_one_path_at_once_each_keep_a_whole_recording) {
    rig r;
    rig_start(&r, AIM(""));
    const char *path = rig_path(&r, "fight.aimrec");
    int gate[2];
    assert_int_equal(pipe(gate), 0);
    for (uint64_t game = 0; game < GAMES; game++) {
        if (fork() != 0) continue;
        char byte;
        close(gate[1]);
        _exit(read(gate[0], &byte, 1) != 0 || record_many(path, game * STARTS));
    }
    close(gate[0]);
    close(gate[1]);
    for (int game = 0, status = -1; game < GAMES; game++) {
        assert_true(wait(&status) > 0);
        assert_int_equal(status, 0);
    }
    seed_count count = {.r = &r};
    folder_each(r.folder, ".aimrec", count_seed, &count);
    for (int seed = 0; seed < GAMES * STARTS; seed++) assert_int_equal(count.found[seed], 1);
    rig_close(&r);
}

/* ---- Going on in a new file ---- */

TEST(a_recording_that_is_deleted_or_emptied_goes_on_in_a_new_file) {
    for (int empties = 0; empties < 2; empties++) {
        rig r;
        start_recording(&r);
        play_for(&r, 1);
        const char *path = rig_path(&r, "fight.aimrec");
        assert_int_equal(empties ? truncate(path, 0) : unlink(path), 0);
        play_for(&r, 3);
        aim_world_record(r.world, NULL);
        assert_int_equal(r.warnings, 1);
        assert_contains(r.warning, "goes on in a new file");
        assert_between(shots_in(rig_path(&r, "fight.aimrec")), 13, 15);
        rig_close(&r);
    }
}

/* The file is filled with a hole, which takes no room on the disk, and is cut out afterwards. */
TEST(a_recording_near_the_limit_goes_on_in_a_new_file_and_loses_no_shot) {
    const off_t hole = AK_RECORDING_LIMIT - 50000000;
    rig r;
    start_recording(&r);
    play_for(&r, 2);
    size_t start = (size_t)path_look_up(rig_path(&r, "fight.aimrec")).size;
    assert_int_equal(truncate(rig_path(&r, "fight.aimrec"), (off_t)start + hole), 0);
    play_for(&r, 2);
    aim_world_record(r.world, NULL);
    assert_int_equal(r.warnings, 1);
    assert_contains(r.warning, "2 GB");

    static char bytes[100000];
    FILE *full = file_open(rig_path(&r, "fight.1.aimrec"));
    assert_int_equal(fread(bytes, 1, start, full), start);
    assert_int_equal(fseek(full, hole, SEEK_CUR), 0);
    size_t size = start + fread(bytes + start, 1, sizeof bytes - start, full);
    assert_int_equal(fclose(full), 0);
    uint32_t first = shots_in(rig_write_bytes(&r, "first.aimrec", bytes, size));
    assert_between(first, 10, 11);
    assert_int_equal(first + shots_in(rig_path(&r, "fight.aimrec")), 20);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_that_holds_something_else_is_refused_and_the_recording_goes_on),
        cmocka_unit_test(an_earlier_recording_moves_only_to_a_name_that_nothing_has),
        cmocka_unit_test(an_empty_file_is_used_and_a_link_is_followed),
        cmocka_unit_test(games_that_start_on_one_path_at_once_each_keep_a_whole_recording),
        cmocka_unit_test(a_recording_that_is_deleted_or_emptied_goes_on_in_a_new_file),
        cmocka_unit_test(a_recording_near_the_limit_goes_on_in_a_new_file_and_loses_no_shot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
