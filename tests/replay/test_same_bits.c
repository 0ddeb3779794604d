/* A replay with the recorded scripts gives every shot its recorded bits, whatever the host did. */
#include <stdlib.h>

#include "replay/fights.h"
#include "support/random_defs.h"
#include "support/random_host.h"

static void assert_same_outcomes(const Fight *fight, const Replay *replay) {
    assert_int_equal(replay->shots.count, fight->shots.count);
    for (uint32_t i = 0; i < fight->shots.count; i++) {
        const fight_shot *played = &fight->shots.items[i], *now = &replay->shots.items[i];
        if (now->played != i) {
            fail_msg("shot %u, of %s at %.3f s, differs by %g", (unsigned)i,
                     fight->cast.behaviours.items[played->behaviour].name, played->time,
                     ak_distance(now->shot.velocity, played->shot.velocity));
        }
        if (now->shot.fire)
            assert_memory_equal(&now->shot.velocity, &played->shot.velocity, sizeof(aim_vec3));
        assert_int_equal(now->outcome, played->outcome);
        assert_near(now->launch, played->launch, 0);
        assert_near(now->ended, played->ended, 0);
        assert_int_equal(now->pellet * now->shot.fire, played->pellet);
        assert_string_equal(now->reason, played->reason);
    }
    assert_true(replay->identical);
}

/* Returns how many shots it had. Its twin is not recorded, and must not differ. */
static uint32_t record_and_replay(uint64_t seed, const char *path) {
    enum { STEPS = 700 };
    random_host host, twin;
    uint64_t dice = seed;
    random_host_open(&host, seed);
    random_host_open(&twin, seed);
    for (int step = 0, start = roll(&dice, STEPS / 2); step < STEPS; step++) {
        if (step == start) assert_int_equal(aim_world_record(host.world, path), AIM_OK);
        if (chance(&dice, 0.2)) random_host_look(&host, &dice);
        if (chance(&dice, 0.005)) random_host_restore(&host, false);
        random_host_call(&host);
        random_host_call(&twin);
        assert_int_equal(host.digest, twin.digest);
    }
    random_host_close(&twin);
    random_host_close(&host);

    Fight *fight = must_open(path);
    Replay *replay = must_replay(
        fight, (replay_def){.explained_pellet = (int)(seed % 3), .explains_holds = true});
    assert_same_outcomes(fight, replay);
    replay_close(replay);
    replay = must_replay(fight, (replay_def){0});
    assert_true(replay->identical);
    uint32_t shots = fight->shots.count;
    replay_close(replay);
    fight_close(fight);
    return shots;
}

/* AIMKIT_SEEDS=1000 makes a longer search. */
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
