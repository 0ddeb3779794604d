/* A replay that referees a game's shots afresh counts what the game's own hit detection counted. */
#include "playtest/score.h"
#include "replay/recordings.h"
#include "support/skirmish.h"

#define LEAD "behaviours/lead.lua"

/* With `as_played`, this leaves out each shot that the game did not score, since its target died.
 */
static score score_of_replay(const recorded_game *recording, replay_def def, bool as_played) {
    score total = {0};
    game_replay *replay = must_replay(recording, def);
    for (uint32_t i = 0; i < replay->log.count; i++) {
        if (!as_played || shot_is_scored(&recording->log.items[i]))
            score_count(&total, &replay->log.items[i]);
    }
    replay_close(replay);
    return total;
}

static void assert_alike(const char *what, score replayed, skirmish_result game) {
    double hits = 100.0 * game.hits / (game.fired - game.wasted);
    double damage = game.damage / (game.fired - game.wasted);
    print_message("# %-28s hits %5.1f for %5.1f, damage a shot %6.3f for %6.3f\n", what,
                  100 * score_hit_rate(&replayed), hits, replayed.damage / (double)replayed.scored,
                  damage);
    assert_near(100 * score_hit_rate(&replayed), hits, 2);
    assert_near(replayed.damage / (double)replayed.scored, damage, 0.05 * damage);
}

/* Records the game, and replays it with another script, or with its own if that is NULL. */
static void check_replay(const char *what, skirmish def, const char *other) {
    rig scratch;
    rig_init(&scratch);
    def.shots = 1000;
    def.script = def.script ? def.script : LEAD;
    def.recording = rig_path(&scratch, "fight.aimrec");
    def.host_referees = !def.flies_shots;
    skirmish_result game = play_skirmish(def);
    recorded_game *recording = must_open(def.recording);
    game_replay *same = must_replay(recording, (replay_def){0});
    assert_true(same->identical);
    replay_close(same);
    if (other) {
        def.script = other;
        def.recording = NULL;
        game = play_skirmish(def);
    }
    replay_def afresh = {.changes.behaviour = other, .referees_all = true};
    assert_alike(what, score_of_replay(recording, afresh, def.deaths != NOBODY_DIES), game);
    recording_close(recording);
    rig_close(&scratch);
}

TEST(walls_a_mob_boxes_and_blasts_replay_within_two_points_and_a_twentieth_of_the_damage) {
    check_replay("walls", (skirmish){.walls = true}, NULL);
    check_replay("a mob", (skirmish){.mob = true}, NULL);
    check_replay("boxes", (skirmish){.walls = true, .boxes = true}, NULL);
    check_replay("rockets", (skirmish){.walls = true, .rockets = true}, NULL);
    check_replay("all, flown by the world",
                 (skirmish){.walls = true, .mob = true, .rockets = true, .flies_shots = true},
                 NULL);
    check_replay("y up, in millimetres",
                 (skirmish){.walls = true, .rockets = true, .y_up = true, .unit = 1000}, NULL);
}

TEST(the_shot_that_kills_replays_as_a_hit_however_the_game_tells_of_a_death) {
    check_replay("the dead leave", (skirmish){.walls = true, .deaths = DEAD_LEAVE}, NULL);
    check_replay("the dead go unobserved", (skirmish){.deaths = DEAD_GO_UNOBSERVED}, NULL);
    check_replay("the dead are destroyed", (skirmish){.deaths = DEAD_ARE_DESTROYED}, NULL);
}

TEST(a_recording_of_level_shots_knows_the_floor_well_enough_for_low_aims) {
    skirmish def = {.script = "behaviours/direct.lua", .walls = true, .rockets = true};
    check_replay("rocket.lua from direct.lua", def, "behaviours/rocket.lua");
}

/* ---- A death in mid-flight ---- */

/* Two shots go along +x at a target that walks away from x = 30, and dies before they get there. A
 * body stands in their way, and dies before they get to that. */
static void play_two_deaths(const char *path, skirmish_death how) {
    aim_world_def def = aim_default_world_def();
    aim_world *world = aim_world_create(&def);
    aim_target_def body = aim_default_target_def();
    aim_shooter_def gun = aim_default_shooter_def();
    gun.weapon.speed = 20;
    aim_target targets[] = {aim_target_create(world, &body), aim_target_create(world, &body)};
    aim_shooter shooter = aim_shooter_create(world, &gun);
    const int dies_at[] = {90, 40};
    assert_int_equal(aim_world_record(world, path), AIM_OK);
    for (int tick = 0; tick < 240; tick++) {
        aim_world_tick(world, tick / 60.0);
        for (int i = 0; i < 2; i++) {
            aim_vec3 at = ak_vec(i == 0 ? 30 + tick / 30.0 : 10, 0, 0);
            if (tick < dies_at[i]) aim_target_observe(world, targets[i], at);
            if (tick == dies_at[i] && how == DEAD_LEAVE) aim_target_leave(world, targets[i]);
            if (tick == dies_at[i] && how == DEAD_ARE_DESTROYED)
                aim_target_destroy(world, targets[i]);
        }
        if (tick == 30 || tick == 60)
            aim_shooter_fire(world, shooter, targets[0], (aim_pose){.pellet = 0});
    }
    aim_world_destroy(world);
}

TEST(the_dead_are_carried_forward_for_the_shots_at_them_and_stop_no_others) {
    for (skirmish_death how = DEAD_LEAVE; how <= DEAD_ARE_DESTROYED; how++) {
        rig scratch;
        rig_init(&scratch);
        const char *path = rig_path(&scratch, "deaths.aimrec");
        play_two_deaths(path, how);
        recorded_game *recording = must_open(path);
        assert_int_equal(count_outcomes(&recording->log, AIM_HIT), 0);
        assert_int_equal(score_of_replay(recording, (replay_def){.referees_all = true}, false).hits,
                         2);
        recording_close(recording);
        rig_close(&scratch);
    }
}

/* ---- A door ---- */

static double cast_at_door(void *is_shut, aim_vec3 from, aim_vec3 to) {
    double share = (20 - from.x) / (to.x - from.x);
    return *(bool *)is_shut && share >= 0 && share < 1 ? share : 1;
}

/* A gunner fires twice a second through a doorway at a target that stands still. The door is shut
 * for every other 10 seconds. Returns the hits. */
static uint64_t play_at_door(const char *path) {
    bool is_shut = false;
    aim_world_def def = aim_default_world_def();
    def.user = &is_shut;
    def.ray_cast = cast_at_door;
    aim_world *world = aim_world_create(&def);
    aim_target_def body = aim_default_target_def();
    aim_shooter_def gun = aim_default_shooter_def();
    gun.weapon.speed = 100;
    aim_target target = aim_target_create(world, &body);
    aim_shooter shooter = aim_shooter_create(world, &gun);
    assert_int_equal(aim_world_record(world, path), AIM_OK);
    for (int tick = 0; tick < 60 * 60; tick++) {
        is_shut = tick / 600 % 2;
        aim_world_tick(world, tick / 60.0);
        aim_target_observe(world, target, ak_vec(30, 0, 0));
        if (tick % 30 == 5) aim_shooter_fire(world, shooter, target, (aim_pose){.pellet = 0});
    }
    uint64_t hits = aim_shooter_stats(world, shooter).hits;
    aim_world_destroy(world);
    return hits;
}

TEST(a_door_opens_and_shuts_in_a_replay_when_it_did_in_the_game) {
    rig scratch;
    rig_init(&scratch);
    const char *path = rig_path(&scratch, "door.aimrec");
    assert_int_equal(play_at_door(path), 60);
    recorded_game *recording = must_open(path);
    /* This script's shots differ by a hair, so the game was never asked about their ways. */
    const char *other =
        rig_write(&scratch, "other.lua", "return { aim = function(_, shot) shot:rotate(0.1) end }");
    assert_int_equal(
        score_of_replay(recording, (replay_def){.changes.behaviour = other}, false).hits, 60);
    recording_close(recording);
    rig_close(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            walls_a_mob_boxes_and_blasts_replay_within_two_points_and_a_twentieth_of_the_damage),
        cmocka_unit_test(the_shot_that_kills_replays_as_a_hit_however_the_game_tells_of_a_death),
        cmocka_unit_test(a_recording_of_level_shots_knows_the_floor_well_enough_for_low_aims),
        cmocka_unit_test(the_dead_are_carried_forward_for_the_shots_at_them_and_stop_no_others),
        cmocka_unit_test(a_door_opens_and_shuts_in_a_replay_when_it_did_in_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
