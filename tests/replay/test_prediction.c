/* A replay with another script predicts what the game would have done with it. */
#include <glob.h>
#include <stdio.h>

#include "playtest/trace.h"
#include "replay/recordings.h"
#include "replay/walled_game.h"
#include "support/rig.h"

enum { SCRIPTS = 5 };

static const char *const scripts[SCRIPTS] = {"behaviours/direct.lua", "behaviours/lead.lua",
                                             "behaviours/learner.lua", "behaviours/near_miss.lua",
                                             "behaviours/rookie.lua"};

static void replay_with(const recorded_game *recording, const char *script, score *total) {
    game_replay *replay = must_replay(recording, (replay_def){.changes.behaviour = script});
    assert_int_equal(replay->marks.count, 0);
    for (uint32_t i = 0; i < replay->log.count; i++) score_count(total, &replay->log.items[i]);
    replay_close(replay);
}

static double percent(score total) {
    return 100 * score_hit_rate(&total);
}

/* Plays each script for real, and also replays it from recordings of the first two scripts. The
 * first of those casts no rays of its own, so its recording knows less of the walls. */
static void compare_on_deathmatches(bool corridors) {
    static walled_level level;
    score real[SCRIPTS] = {0}, predicted[2][SCRIPTS] = {0};
    glob_t paths;
    if (glob("../shared/traces/freedm-*.csv", 0, NULL, &paths) != 0) {
        print_message("# no ../shared, so only the shipped traces are played\n");
        assert_int_equal(glob("traces/freedm-*.csv", 0, NULL, &paths), 0);
    }
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        trace route;
        message_text why;
        rig scratch;
        rig_init(&scratch);
        assert_true(trace_read(paths.gl_pathv[i], &route, &why));
        walled_level_build(&level, &route, corridors);
        for (int s = 0; s < SCRIPTS; s++) {
            const char *path = s < 2 ? rig_path(&scratch, "fight.aimrec") : NULL;
            walled_game_play(&level, scripts[s], path, &real[s]);
            recorded_game *recording = path ? must_open(path) : NULL;
            for (int other = 0; path && other < SCRIPTS; other++)
                replay_with(recording, scripts[other], &predicted[s][other]);
            recording_close(recording);
        }
        trace_free(&route);
        rig_close(&scratch);
    }
    globfree(&paths);
    for (int s = 0; s < SCRIPTS; s++) {
        print_message("# %-26s %5.1f %% of %zu; replayed from direct %5.1f, from lead %5.1f\n",
                      scripts[s], percent(real[s]), real[s].scored, percent(predicted[0][s]),
                      percent(predicted[1][s]));
    }
    for (int s = 0; s < SCRIPTS; s++) {
        assert_near(percent(predicted[0][s]), percent(real[s]), s == 0 ? 0 : 1.5);
        assert_near(percent(predicted[1][s]), percent(real[s]), s == 1 ? 0 : 1.5);
    }
}

TEST(a_replayed_hit_rate_is_within_a_point_and_a_half_in_corridors) {
    compare_on_deathmatches(true);
}

TEST(a_replayed_hit_rate_is_within_a_point_and_a_half_among_pillars) {
    compare_on_deathmatches(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replayed_hit_rate_is_within_a_point_and_a_half_in_corridors),
        cmocka_unit_test(a_replayed_hit_rate_is_within_a_point_and_a_half_among_pillars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
