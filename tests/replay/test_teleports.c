/* A replay finds the same teleports in a target's movement as the game's tracker did, and no
 * others. */
#include "replay/recordings.h"

enum { RATE = 120, SHOTS = 10 };

typedef void observer(rig *r, int tick);

/* Recording begins with the target already there. Every shot has ended by the last tick. */
static recorded_game *record(rig *r, observer *observe) {
    rig_open(r, AIM("shot:lead()"));
    for (int tick = 0; tick < 6 * RATE; tick++) {
        if (tick == RATE / 2) aim_world_record(r->world, rig_path(r, "fight.aimrec"));
        observe(r, tick);
        bool fires = tick >= RATE && tick < 3 * RATE && tick % (2 * RATE / SHOTS) == 0;
        if (fires) rig_fire(r);
    }
    aim_world_record(r->world, NULL);
    return must_open(rig_path(r, "fight.aimrec"));
}

/* Records a game, checks how many teleports its trail has and that a replay referees its shots as
 * the world did, and closes the rig. */
static void assert_jumps(rig *r, observer *observe, int expected) {
    recorded_game *recording = record(r, observe);
    const position_trail *trail = &recording->target_trails.items[0];
    int teleports = 0;
    for (uint32_t i = 1; i < trail->points.count; i++)
        teleports += trail->points.items[i].teleported;
    assert_int_equal(teleports, expected);

    game_replay *replay = must_replay(recording, (replay_def){.referees_all = true});
    assert_int_equal(count_outcomes(&recording->log, AIM_VOID) > 0, expected > 0);
    assert_int_equal(replay->log.count, SHOTS);
    for (int i = 0; i < SHOTS; i++)
        assert_int_equal(replay->log.items[i].outcome, recording->log.items[i].outcome);
    replay_close(replay);
    recording_close(recording);
    rig_close(r);
}

/* The target walks at 4 a second, and rises half a radius each quarter of a second. */
static void climb_stairs(rig *r, int tick) {
    double time = (double)tick / RATE;
    rig_see(r, time, ak_vec(30, 4 * time, floor(4 * time) * r->target_def.radius / 2));
}

TEST(a_stair_is_no_teleport_for_a_target_from_a_snapshot) {
    rig r;
    rig_init(&r);
    r.target_def.max_speed = 5;
    assert_jumps(&r, climb_stairs, 0);
}

/* The target walks at 4 a second, but its place changes only 20 times a second. So in the frames
 * that show a change, it seems to move at 24 a second. */
static void step_slowly(rig *r, int tick) {
    rig_see(r, (double)tick / RATE, ak_vec(30, 0.2 * floor(tick / 6.0), 0));
}

TEST(a_slow_servers_step_is_no_teleport) {
    rig r;
    rig_init(&r);
    r.target_def.teleport_speed = 12;
    assert_jumps(&r, step_slowly, 0);
}

/* The target is observed twice at each time. The second place is a hair from the first, except at
 * 2 s, where it is a respawn 20 away. */
static void correct_each_place(rig *r, int tick) {
    double time = (double)tick / RATE, y = 4 * time;
    rig_see(r, time, ak_vec(30, y + 0.01 + 20 * (tick > 2 * RATE), 0));
    aim_target_observe(r->world, r->target, ak_vec(30, y + 20 * (tick >= 2 * RATE), 0));
}

TEST(a_second_place_for_one_time_is_a_teleport_only_if_it_is_far_from_the_one_before) {
    rig r;
    rig_init(&r);
    r.target_def.teleport_speed = 12;
    assert_jumps(&r, correct_each_place, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stair_is_no_teleport_for_a_target_from_a_snapshot),
        cmocka_unit_test(a_slow_servers_step_is_no_teleport),
        cmocka_unit_test(
            a_second_place_for_one_time_is_a_teleport_only_if_it_is_far_from_the_one_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
