/* A replay with the recorded scripts gives every shot its recorded bits, whatever the host did. */
#include <stdlib.h>

#include "replay/recordings.h"
#include "support/random_defs.h"
#include "support/random_host.h"

static void assert_same_outcomes(const recorded_game *recording, const game_replay *replay) {
    assert_int_equal(replay->log.count, recording->log.count);
    for (uint32_t i = 0; i < recording->log.count; i++) {
        const run_shot *played = &recording->log.items[i], *now = &replay->log.items[i];
        if (now->twin != played->serial) {
            fail_msg("shot %u, of %s at %.3f s, differs by %g", (unsigned)i,
                     recording->roster.behaviours.items[played->behaviour].name, played->time,
                     ak_distance(now->aim.velocity, played->aim.velocity));
        }
        if (now->aim.fire)
            assert_memory_equal(&now->aim.velocity, &played->aim.velocity, sizeof(aim_vec3));
        assert_int_equal(now->outcome, played->outcome);
        assert_near(now->launch, played->launch, 0);
        assert_near(now->ended, played->ended, 0);
        assert_int_equal(now->pellet * now->aim.fire, played->pellet);
        assert_string_equal(now->reason, played->reason);
    }
    assert_true(replay->identical);
}

/* Records a random game, and replays it. A second host plays the same game unrecorded, to show that
 * recording changes nothing. Returns how many shots the game had. */
static uint32_t record_and_replay(uint64_t seed, const char *path) {
    enum { STEPS = 700 };
    random_host host, unrecorded;
    uint64_t dice = seed;
    random_host_open(&host, seed);
    random_host_open(&unrecorded, seed);
    for (int step = 0, start = roll(&dice, STEPS / 2); step < STEPS; step++) {
        if (step == start) assert_int_equal(aim_world_record(host.world, path), AIM_OK);
        if (chance(&dice, 0.2)) random_host_look(&host, &dice);
        if (chance(&dice, 0.005)) random_host_restore(&host, false);
        random_host_call(&host);
        random_host_call(&unrecorded);
        assert_int_equal(host.digest, unrecorded.digest);
    }
    random_host_close(&unrecorded);
    random_host_close(&host);

    recorded_game *recording = must_open(path);
    game_replay *replay = must_replay(
        recording, (replay_def){.explained_pellet = (int)(seed % 3), .explains_holds = true});
    assert_same_outcomes(recording, replay);
    replay_close(replay);
    if (seed % 4 == 0) { /* A replay that asks for no explanations has the same shots too. */
        replay = must_replay(recording, (replay_def){0});
        assert_true(replay->identical);
        replay_close(replay);
    }
    uint32_t shots = recording->log.count;
    recording_close(recording);
    return shots;
}

/* To search longer, set AIMKIT_SEEDS=1000 in the environment. */
TEST(a_recording_begun_at_any_moment_changes_no_shot_and_replays_to_the_bit) {
    const char *asked = getenv("AIMKIT_SEEDS");
    uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 12, shots = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        rig scratch;
        rig_init(&scratch);
        shots += record_and_replay(seed, rig_path(&scratch, "fight.aimrec"));
        rig_close(&scratch);
    }
    assert_true(shots > 100 * seeds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_begun_at_any_moment_changes_no_shot_and_replays_to_the_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
