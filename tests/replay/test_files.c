/* A recording as a file: how it is written, cut short, damaged, followed and kept. */
#include <stdlib.h>

#include "playtest/files.h"
#include "replay/recordings.h"

static file_bytes record_for(rig *r, double seconds) {
    rig_start(r, AIM("shot:lead():spread(1)"));
    assert_int_equal(aim_world_record(r->world, rig_path(r, "fight.aimrec")), AIM_OK);
    play_for(r, seconds);
    assert_int_equal(aim_world_record(r->world, NULL), AIM_OK);
    return file_read(rig_path(r, "fight.aimrec"));
}

static void assert_refused(const char *path, const char *cause) {
    message_text why;
    assert_null(recording_open(path, &why));
    assert_contains(why.text, path);
    assert_contains(why.text, cause);
}

TEST(a_file_cut_at_any_byte_opens_up_to_its_last_whole_call) {
    rig r;
    file_bytes whole = record_for(&r, 1);
    uint32_t shots = 0, steps = 0;
    double time = -1;
    for (size_t size = 0; size <= whole.size; size += time < 0 ? 5 : 1) {
        message_text why;
        recorded_game *recording =
            recording_open(rig_write_bytes(&r, "cut.aimrec", whole.data, size), &why);
        if (!recording) {
            assert_contains(why.text, size == 0 ? "empty" : "cut short");
            assert_true(time < 0);
            continue;
        }
        assert_true(recording->log.count >= shots && recording->roster.time >= time);
        steps += recording->roster.time > time;
        if (recording->log.count > shots) {
            game_replay *replay = must_replay(recording, (replay_def){0});
            assert_true(replay->identical && replay->log.count == recording->log.count);
            replay_close(replay);
        }
        shots = recording->log.count, time = recording->roster.time;
        recording_close(recording);
    }
    assert_int_equal(shots, 5);
    assert_int_equal(steps, 60); /* The time grew at each tick, not only at each chunk. */
    bytes_free(&whole);
    rig_close(&r);
}

TEST(zeros_after_a_power_cut_are_taken_for_the_end) {
    rig r;
    file_bytes whole = record_for(&r, 2);
    char *longer = calloc(whole.size + 4096, 1);
    for (size_t lost = 0; lost < 200; lost += 50) {
        memset(longer, 0, whole.size);
        memcpy(longer, whole.data, whole.size - lost);
        recorded_game *recording =
            must_open(rig_write_bytes(&r, "zeros.aimrec", longer, whole.size + 4096));
        assert_between(recording->log.count, 9, 10);
        recording_close(recording);
    }
    free(longer);
    bytes_free(&whole);
    rig_close(&r);
}

TEST(a_change_to_any_byte_is_refused_by_name) {
    rig r;
    file_bytes whole = record_for(&r, 0.5);
    for (size_t at = 0; at < whole.size; at += at < 64 || at + 64 > whole.size ? 1 : 7) {
        whole.data[at] ^= 0x10;
        const char *cause =
            at < 6 ? "not an aimkit recording" : (at >= 8 && at < 12 ? "later release" : "damaged");
        assert_refused(rig_write_bytes(&r, "bad.aimrec", whole.data, whole.size), cause);
        whole.data[at] ^= 0x10;
    }
    assert_refused(rig_write(&r, "trace.aimrec", "t,x,y\n0,0,0\n"), "not an aimkit recording");
    assert_refused(rig_write(&r, "text.aimrec", "aimrec\n\1\0\0"), "line ends");
    assert_refused(rig_path(&r, "missing.aimrec"), "No such file");
    assert_refused(r.folder, "folder");
    assert_refused("/dev/zero", "device");
    bytes_free(&whole);
    rig_close(&r);
}

TEST(the_sound_start_of_a_damaged_file_opens_as_its_message_says) {
    rig r;
    message_text why;
    file_bytes whole = record_for(&r, 4);
    whole.data[whole.size - 30] ^= 1;
    assert_null(recording_open(rig_write_bytes(&r, "bad.aimrec", whole.data, whole.size), &why));
    size_t sound = strtoul(strstr(why.text, "Its first ") + 10, NULL, 10);
    recorded_game *recording = must_open(rig_write_bytes(&r, "start.aimrec", whole.data, sound));
    assert_between(recording->roster.time, 3.4, 4);
    recording_close(recording);
    bytes_free(&whole);
    rig_close(&r);
}

TEST(a_reader_is_never_half_a_second_behind_and_sees_a_new_recording_begin) {
    rig r;
    message_text why;
    rig_start(&r, AIM("shot:lead()"));
    aim_world_record(r.world, rig_path(&r, "fight.aimrec"));
    recorded_game *recording = must_open(rig_path(&r, "fight.aimrec"));
    game_replay *replay = must_replay(recording, (replay_def){0});
    for (int i = 0; i < 40; i++) {
        play_for(&r, 0.1);
        assert_between(recording_grow(recording, &why), GROWTH_NONE, GROWTH_MORE);
        assert_between(recording->roster.time, r.now - 0.5, r.now);
        replay_run(replay, SIZE_MAX);
        assert_true(replay->identical && replay->log.count == recording->log.count);
    }
    assert_between(recording->log.count, 18, 20);
    aim_world_record(r.world, rig_path(&r, "fight.aimrec"));
    play_for(&r, 9);
    assert_int_equal(recording_grow(recording, &why), GROWTH_REPLACED);
    replay_close(replay);
    recording_close(recording);
    rig_close(&r);
}

TEST(a_file_that_grows_a_few_bytes_at_a_time_reads_as_the_whole_does) {
    rig r;
    message_text why;
    file_bytes whole = record_for(&r, 2);
    size_t size = whole.size - 1200;
    recorded_game *recording = must_open(rig_write_bytes(&r, "slow.aimrec", whole.data, size));
    game_replay *replay = must_replay(recording, (replay_def){0});
    while (size < whole.size) {
        size = size + 5 < whole.size ? size + 5 : whole.size;
        rig_write_bytes(&r, "slow.aimrec", whole.data, size);
        assert_int_equal(recording_grow(recording, &why), GROWTH_MORE);
        replay_run(replay, SIZE_MAX);
    }
    assert_true(replay->identical && replay->log.count == 10 && recording->log.count == 10);
    replay_close(replay);
    recording_close(recording);
    bytes_free(&whole);
    rig_close(&r);
}

TEST(earlier_recordings_are_kept_under_numbered_names) {
    rig r;
    file_bytes first = record_for(&r, 1);
    for (int i = 0; i < 2; i++)
        assert_int_equal(aim_world_record(r.world, rig_path(&r, "fight.aimrec")), AIM_OK);
    file_bytes kept = file_read(rig_path(&r, "fight.1.aimrec"));
    assert_true(bytes_equal(first, kept));
    recording_close(must_open(rig_path(&r, "fight.2.aimrec")));
    assert_false(path_exists(rig_path(&r, "fight.3.aimrec")));
    bytes_free(&first);
    bytes_free(&kept);
    rig_close(&r);
}

TEST(a_path_that_cannot_be_written_is_refused_and_a_folder_is_not_moved) {
    rig r;
    rig_start(&r, AIM("shot:lead()"));
    assert_int_equal(aim_world_record(r.world, rig_path(&r, "no/folder.aimrec")),
                     AIM_CANNOT_RECORD);
    assert_contains(aim_world_error(r.world), "folder does not exist");
    assert_int_equal(aim_world_record(r.world, r.folder), AIM_CANNOT_RECORD);
    assert_int_equal(path_kind_of(r.folder), PATH_FOLDER);
    assert_int_equal(aim_world_record(r.world, ""), AIM_BAD_ARGUMENT);
    assert_int_equal(rig_fire(&r).status, AIM_OK);
    rig_close(&r);
}

static size_t room_left;

static bool write_until_full(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes;
    if (size > room_left) return false;
    room_left -= size;
    return true;
}

TEST(a_full_disk_stops_the_recording_with_one_log_line_and_not_the_game) {
    rig r;
    rig_init(&r);
    r.world_def.write_recording = write_until_full;
    rig_open(&r, AIM("shot:lead()"));
    room_left = 6000;
    assert_int_equal(aim_world_record(r.world, "anything"), AIM_OK);
    play_for(&r, 20);
    assert_int_equal(r.errors, 1);
    assert_int_equal(aim_shooter_stats(r.world, r.shooter).fired, 100);
    room_left = SIZE_MAX;
    assert_int_equal(aim_world_record(r.world, "anything"), AIM_OK);
    assert_true(room_left < SIZE_MAX);
    rig_close(&r);
}

TEST(no_failed_allocation_while_recording_stops_the_game_or_leaks) {
    for (size_t n = 1, failed = 1; failed; n++) {
        rig r;
        rig_init(&r);
        r.world_def.write_recording = write_until_full;
        rig_open(&r, AIM("shot:lead()"));
        play_for(&r, 3);
        room_left = SIZE_MAX;
        r.fail_from = r.allocations + n, r.fail_count = 1;
        aim_status status = aim_world_record(r.world, "anything");
        assert_true(status == AIM_OK || status == AIM_CANNOT_RECORD);
        play_for(&r, 1);
        failed = r.allocations >= r.fail_from;
        r.fail_count = 0;
        assert_int_equal(rig_fire(&r).status, AIM_OK);
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_at_any_byte_opens_up_to_its_last_whole_call),
        cmocka_unit_test(zeros_after_a_power_cut_are_taken_for_the_end),
        cmocka_unit_test(a_change_to_any_byte_is_refused_by_name),
        cmocka_unit_test(the_sound_start_of_a_damaged_file_opens_as_its_message_says),
        cmocka_unit_test(a_reader_is_never_half_a_second_behind_and_sees_a_new_recording_begin),
        cmocka_unit_test(a_file_that_grows_a_few_bytes_at_a_time_reads_as_the_whole_does),
        cmocka_unit_test(earlier_recordings_are_kept_under_numbered_names),
        cmocka_unit_test(a_path_that_cannot_be_written_is_refused_and_a_folder_is_not_moved),
        cmocka_unit_test(a_full_disk_stops_the_recording_with_one_log_line_and_not_the_game),
        cmocka_unit_test(no_failed_allocation_while_recording_stops_the_game_or_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
