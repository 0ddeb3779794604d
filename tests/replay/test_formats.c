/* A recording in each released format opens whole. */
#include "playtest/score.h"
#include "replay/recordings.h"

/* Format 1 is of a game of tests/support/random_host.c, begun in mid-game, whose host counted the
 * figures as it played. Format 2 has a test of its own below. */
static const struct {
    const char *path;
    int fired;
    double sum_of_speeds;
} released[] = {{"tests/replay/recordings/format-1.aimrec", 64, 2600.3459625873661}};

TEST(a_recording_in_each_released_format_shows_its_shots_as_played_and_can_be_replayed) {
    for (size_t i = 0; i < sizeof released / sizeof *released; i++) {
        recorded_game *recording = must_open(released[i].path);
        game_replay *replay = must_replay(recording, (replay_def){0});
        int fired = 0;
        double sum = 0;
        for (const run_shot *s = recording->log.items;
             s < recording->log.items + recording->log.count; s++) {
            fired += s->aim.fire;
            sum += ak_length(s->aim.velocity);
        }
        assert_int_equal(fired, released[i].fired);
        assert_near(sum, released[i].sum_of_speeds, 1e-9);
        assert_between(replay->log.count, 0.9 * recording->log.count, 1.1 * recording->log.count);
        assert_int_equal(replay->marks.count, 0);
        replay_close(replay);
        recording_close(recording);
    }
}

/* The game is demos/arena/pictures/tower.h, with the stock beam, missile and firework. The figures
 * are its shooters' stats. */
TEST(a_recording_of_format_2_has_its_beams_missiles_splits_names_and_walls) {
    recorded_game *recording = must_open("tests/replay/recordings/format-2.aimrec");
    const shot_log *log = &recording->log;
    score total;
    assert_true(score_logs(&log, 1, NULL, &total));
    assert_int_equal(total.fired, 109);
    assert_int_equal(total.hits, 17);
    assert_near(total.damage, 22.333333333333332, 1e-9);
    unsigned kinds = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        kinds |= log->items[i].aim.kind;
        if (shot_is_scored(&log->items[i]))
            assert_int_equal(log->items[i].way.count > 1, shot_has_way(&log->items[i]));
    }
    assert_int_equal(kinds, AIM_SHOT_STEERS | AIM_SHOT_SPLITS | AIM_SHOT_BEAM);
    assert_string_equal(roster_target_name(&recording->roster, 0).text, "Ada");
    double to_floor =
        survey_cast(recording_survey_at(recording, 0), 0, ak_vec(530, 0, 200), ak_vec(530, 0, 100));
    assert_near(to_floor, 0.4, 0.001);
    game_replay *replay = must_replay(recording, (replay_def){0});
    assert_between(replay->log.count, 0.9 * log->count, 1.1 * log->count);
    assert_int_equal(replay->marks.count, 0);
    replay_close(replay);
    recording_close(recording);
}

/* Release 0.2.0 recorded this game, whose two shooters' defs began as zeroes. Both left `range` at
 * 0, and the first left `catch_up` at 0 too. The game also set a target's number named "distance",
 * which later releases refuse. */
TEST(a_recording_of_zeroed_defs_and_a_built_in_name_replays_to_the_bit) {
    recorded_game *recording = must_open("tests/world/saves/zeroed-defs-0.2.0.aimrec");
    game_replay *replay = must_replay(recording, (replay_def){0});
    assert_true(replay->identical);
    score by_shooter[2];
    assert_true(score_groups(&replay->log, NULL, BY_SHOOTER, by_shooter, 2));
    assert_true(by_shooter[0].fired >= 4 && by_shooter[1].fired >= 4);
    replay_close(replay);
    recording_close(recording);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_recording_in_each_released_format_shows_its_shots_as_played_and_can_be_replayed),
        cmocka_unit_test(a_recording_of_format_2_has_its_beams_missiles_splits_names_and_walls),
        cmocka_unit_test(a_recording_of_zeroed_defs_and_a_built_in_name_replays_to_the_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
