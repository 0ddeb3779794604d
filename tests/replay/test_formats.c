/* A recording in each released format opens whole. */
#include "replay/fights.h"

/* Each is of tests/support/random_host.c, begun in mid-game, and the figures are that host's own.
 */
static const struct {
    const char *path;
    int fired;
    double sum_of_speeds;
} released[] = {{"tests/replay/recordings/format-1.aimrec", 64, 2600.3459625873661}};

TEST(a_recording_in_each_released_format_shows_its_shots_as_played_and_can_be_replayed) {
    for (size_t i = 0; i < sizeof released / sizeof *released; i++) {
        Fight *fight = must_open(released[i].path);
        Replay *replay = must_replay(fight, (replay_def){0});
        int fired = 0;
        double sum = 0;
        for (const fight_shot *s = fight->shots.items; s < fight->shots.items + fight->shots.count;
             s++) {
            fired += s->shot.fire;
            sum += ak_length(s->shot.velocity);
        }
        assert_int_equal(fired, released[i].fired);
        assert_near(sum, released[i].sum_of_speeds, 1e-9);
        assert_between(replay->shots.count, 0.9 * fight->shots.count, 1.1 * fight->shots.count);
        assert_int_equal(replay->marks.count, 0);
        replay_close(replay);
        fight_close(fight);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_recording_in_each_released_format_shows_its_shots_as_played_and_can_be_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
