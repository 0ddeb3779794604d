/* A replay with another script, preset, param or number, and with the scripts on disk now. */
#include <stdio.h>

#include "replay/recordings.h"

#define TURNS(degrees)                                                                             \
    SCRIPT("B.params = { by = " #degrees " } B.presets = { wide = { by = 20 } }\n"                 \
           "function B:aim(shot) shot:lead():rotate(self.by + (shot.game.more or 0)) end")

static void start(rig *r, const char *source) {
    rig_init(r);
    rig_open_file(r, rig_write(r, "grunt.lua", source));
    play_for(r, 1);
    assert_int_equal(aim_world_record(r->world, rig_path(r, "fight.aimrec")), AIM_OK);
}

static recorded_game *finish(rig *r) {
    aim_world_record(r->world, NULL);
    return must_open(rig_path(r, "fight.aimrec"));
}

/* Replays the recording, and checks that each shot is turned this far from the played shot. */
static void assert_turned(const recorded_game *recording, replay_def def, double degrees) {
    game_replay *replay = must_replay(recording, def);
    assert_int_equal(replay->log.count, recording->log.count);
    for (uint32_t i = 0; i < recording->log.count; i++) {
        assert_near(bearing_of(replay->log.items[i].aim.velocity) -
                        bearing_of(recording->log.items[i].aim.velocity),
                    degrees, 1e-9);
    }
    assert_int_equal(replay->identical, degrees == 0);
    replay_close(replay);
}

TEST(a_preset_a_param_and_a_number_outweigh_the_games) {
    rig r;
    start(&r, TURNS(0));
    play_for(&r, 1);
    aim_world_set_number(r.world, "more", 0);
    aim_world_set_preset(r.world, "wide");
    aim_world_set_preset(r.world, NULL);
    play_for(&r, 1);
    recorded_game *recording = finish(&r);
    assert_turned(recording, (replay_def){0}, 0);
    assert_turned(recording, (replay_def){.changes.preset = "wide"}, 20);
    setting_list settings = {{{SET_PARAM, "by", 3, "3"}, {SET_GAME, "more", 4, "4"}}, 2};
    assert_turned(recording, (replay_def){.changes.settings = &settings}, 7);
    assert_turned(recording,
                  (replay_def){.changes = {.in_place_of = "tank", .settings = &settings}}, 4);
    recording_close(recording);
    rig_close(&r);
}

TEST(a_number_with_a_built_in_name_stops_the_replay_as_a_bad_setting) {
    rig r;
    start(&r, TURNS(0));
    play_for(&r, 1);
    recorded_game *recording = finish(&r);
    setting_list settings = {{{SET_TARGET, "distance", 7, "7"}}, 1};
    game_replay *replay = replay_open(recording, &(replay_def){.changes.settings = &settings});
    replay_run(replay, SIZE_MAX);
    assert_true(replay->failed && replay->bad_setting);
    assert_contains(replay->error.text, "distance");
    replay_close(replay);
    recording_close(recording);
    rig_close(&r);
}

TEST(another_script_takes_the_games_overrides_and_only_the_named_shooters) {
    rig r;
    char other[600];
    rig_init(&r);
    rig_open_file(&r, rig_write(&r, "grunt.lua", TURNS(0)));
    aim_shooter_set_param(r.world, r.shooter, "by", 2);
    aim_world_record(r.world, rig_path(&r, "fight.aimrec"));
    play_for(&r, 2);
    recorded_game *recording = finish(&r);
    const char *source =
        SCRIPT("B.params = { by = 9 } function B:aim(shot) shot:lead():rotate(3 * self.by) end");
    snprintf(other, sizeof other, "%s", rig_write(&r, "other.lua", source));
    assert_turned(recording, (replay_def){.changes.behaviour = other}, 4);
    assert_turned(recording, (replay_def){.changes = {other, "grunt"}}, 4);
    assert_turned(recording, (replay_def){.changes = {other, "tank"}}, 0);
    recording_close(recording);
    rig_close(&r);
}

TEST(the_games_own_script_by_name_keeps_its_self_from_the_snapshot) {
    rig r;
    char path[600];
    start(&r, AIM("self.n = (self.n or 0) + 1 shot:lead():rotate(self.n)"));
    play_for(&r, 2);
    recorded_game *recording = finish(&r);
    snprintf(path, sizeof path, "%s", rig_path(&r, "grunt.lua"));
    assert_turned(recording, (replay_def){.changes.behaviour = path}, 0);
    recording_close(recording);
    rig_close(&r);
}

TEST(a_script_comes_from_the_disk_if_asked_and_from_the_recording_if_it_is_gone) {
    rig r;
    start(&r, TURNS(0));
    play_for(&r, 2);
    recorded_game *recording = finish(&r);
    assert_turned(recording, (replay_def){.from_disk = true}, 0);
    rig_write(&r, "grunt.lua", TURNS(5));
    assert_turned(recording, (replay_def){.from_disk = true}, 5);
    assert_turned(recording, (replay_def){0}, 0);
    assert_int_equal(remove(rig_path(&r, "grunt.lua")), 0);
    assert_turned(recording, (replay_def){.from_disk = true}, 0);
    recording_close(recording);
    rig_close(&r);
}

TEST(reloads_errors_restores_and_levels_are_marked_and_time_runs_on_through_them) {
    static char saved[100000];
    rig r;
    size_t size = 0;
    start(&r, TURNS(0));
    aim_world_save(r.world, saved, sizeof saved, &size);
    const char *const versions[] = {TURNS(5), "return {", AIM("error('ouch')")};
    for (int i = 0; i < 3; i++) {
        play_for(&r, 1);
        rig_write(&r, "grunt.lua", versions[i]);
        rig_reload(&r, 3);
    }
    play_for(&r, 1);
    aim_world_restore(r.world, saved, size);
    r.now = 1;
    play_for(&r, 1);
    aim_world_clear(r.world);
    recorded_game *recording = finish(&r);
    const mark_kind kinds[] = {MARK_RELOAD, MARK_ERROR,   MARK_RELOAD,
                               MARK_ERROR,  MARK_RESTORE, MARK_LEVEL};
    const double times[] = {1, 2, 3, 3.2, 4, 5};
    assert_int_equal(recording->marks.count, 6);
    for (int i = 0; i < 6; i++) {
        assert_int_equal(recording->marks.items[i].kind, kinds[i]);
        assert_near(recording->marks.items[i].time, times[i], 0.04);
    }
    assert_contains(recording->marks.items[3].text, "grunt.lua:2: ouch");
    assert_int_equal(recording->roster.targets.count, 1);
    assert_turned(recording, (replay_def){0}, 0);
    recording_close(recording);
    rig_close(&r);
}

TEST(a_shot_that_differs_is_refereed_whatever_the_game_reported) {
    rig r;
    rig_init(&r);
    r.shooter_def.host_referees = true;
    rig_open(&r, AIM("shot:miss(3)"));
    aim_world_record(r.world, rig_path(&r, "fight.aimrec"));
    for (int tick = 1; tick <= 300; tick++) {
        rig_see(&r, tick / 60.0, ak_vec(30, tick / 15.0, 0));
        if (tick % 30 == 0 && tick <= 120) aim_shot_report(r.world, rig_fire(&r).id, AIM_HIT, 0);
    }
    recorded_game *recording = finish(&r);
    const char *const scripts[] = {NULL, "behaviours/near_miss.lua", "behaviours/lead.lua"};
    for (int i = 0; i < 3; i++) {
        game_replay *replay = must_replay(recording, (replay_def){.changes.behaviour = scripts[i]});
        assert_int_equal(count_outcomes(&replay->log, i == 1 ? AIM_MISS : AIM_HIT), 4);
        if (i == 1) assert_near(replay->log.items[0].gap, 1, 0.01);
        replay_close(replay);
    }
    recording_close(recording);
    rig_close(&r);
}

/* All 20 shots are well aimed, but the game reports only one in `every` as a hit. */
static recorded_game *record_with_hits_reported(rig *r, int every) {
    uint64_t ids[20];
    rig_init(r);
    r->shooter_def.host_referees = true;
    rig_open(r, AIM("shot:lead()"));
    aim_world_record(r->world, rig_path(r, "fight.aimrec"));
    for (int tick = 0; tick < 400; tick++) {
        rig_see(r, tick / 60.0, ak_vec(30, 0, 0));
        if (tick % 10 == 0 && tick < 200) ids[tick / 10] = rig_fire(r).id;
    }
    for (int i = 0; i < 20; i++)
        aim_shot_report(r->world, ids[i], i % every ? AIM_MISS : AIM_HIT, 0);
    return finish(r);
}

TEST(a_game_that_stops_shots_which_a_replay_cannot_see_is_warned_of) {
    for (int every = 1; every <= 4; every += 3) {
        rig r;
        message_text warning = {""};
        recorded_game *recording = record_with_hits_reported(&r, every);
        referee_check *check = referee_check_open(recording);
        assert_int_equal(referee_check_disagrees(check, &warning), every == 4);
        referee_check_close(check);
        if (every == 4)
            assert_contains(
                warning.text,
                "counted 25.0 % of its shots as hits, but a replay would count 100.0 %");
        game_replay *replay = must_replay(recording, (replay_def){.referees_all = true});
        assert_int_equal(count_outcomes(&replay->log, AIM_HIT), 20);
        replay_close(replay);
        recording_close(recording);
        rig_close(&r);
    }
}

TEST(a_check_of_the_referee_keeps_up_with_a_growing_recording) {
    rig r;
    message_text why, warning = {""};
    rig_init(&r);
    r.shooter_def.host_referees = true;
    rig_open(&r, AIM("shot:lead()"));
    aim_world_record(r.world, rig_path(&r, "fight.aimrec"));
    recorded_game *recording = must_open(rig_path(&r, "fight.aimrec"));
    referee_check *check = referee_check_open(recording);
    /* All 20 shots are well aimed, but the game reports only the first 5 as hits. */
    for (int tick = 0; tick < 400; tick++) {
        rig_see(&r, tick / 60.0, ak_vec(30, 0, 0));
        if (tick % 10 == 0 && tick < 200)
            aim_shot_report(r.world, rig_fire(&r).id, tick < 50 ? AIM_HIT : AIM_MISS, 0);
        recording_grow(recording, &why);
        bool disagrees = referee_check_disagrees(check, &warning);
        if (tick < 50) assert_false(disagrees);
    }
    assert_contains(warning.text, "25.0 % of its shots as hits, but a replay would count 100.0 %");
    referee_check_close(check);
    recording_close(recording);
    rig_close(&r);
}

static bool on_a_zigzag(void *user, aim_target target, double time, aim_vec3 *position) {
    (void)user, (void)target;
    *position = ak_vec(30, 8 * fabs(fmod(time, 2) - 1), 0);
    return true;
}

TEST(another_aim_at_a_target_on_rails_follows_the_path_that_it_took) {
    rig r;
    rig_init(&r);
    r.world_def.path = on_a_zigzag;
    rig_open(&r, AIM("shot:lead(0)"));
    aim_world_record(r.world, rig_path(&r, "fight.aimrec"));
    for (int tick = 0; tick <= 600; tick++) {
        aim_vec3 at;
        on_a_zigzag(NULL, r.target, tick / 60.0, &at);
        rig_see(&r, tick / 60.0, at);
        if (tick % 20 == 0 && tick < 400) rig_fire(&r);
    }
    recorded_game *recording = finish(&r);
    game_replay *replay =
        must_replay(recording, (replay_def){.changes.behaviour = "behaviours/lead.lua"});
    assert_true(count_outcomes(&recording->log, AIM_HIT) < 10);
    assert_int_equal(count_outcomes(&replay->log, AIM_HIT), 20);
    replay_close(replay);
    recording_close(recording);
    rig_close(&r);
}

/* The ground rises 1 in 3 from y = 0. */
static double height_of_ground(double y) {
    return fmax(y, 0) / 3 - 1;
}

static double cast_at_a_ramp(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    double clear = 0, blocked = 1;
    if (to.z >= height_of_ground(to.y)) return 1;
    for (int i = 0; i < 50; i++) {
        aim_vec3 at = ak_lerp(from, to, (clear + blocked) / 2);
        *(at.z >= height_of_ground(at.y) ? &clear : &blocked) = (clear + blocked) / 2;
    }
    return clear;
}

TEST(another_aim_finds_the_ramp_that_the_games_rays_found) {
    rig r;
    rig_init(&r);
    r.world_def.ray_cast = cast_at_a_ramp;
    r.pose.position.z = 6;
    rig_open(&r, AIM("shot:miss(1)"));
    aim_world_record(r.world, rig_path(&r, "fight.aimrec"));
    for (int tick = 0; tick <= 480; tick++) {
        double y = tick / 10.0 - 20;
        rig_see(&r, tick / 60.0, ak_vec(30, y, height_of_ground(y) + 1));
        if (tick % 10 == 0 && tick >= 60 && tick < 260) rig_fire(&r);
    }
    recorded_game *recording = finish(&r);
    setting_list aside = {{{SET_PARAM, "lead", 0.98, NULL}}, 1};
    game_replay *replay = must_replay(
        recording, (replay_def){.changes = {"behaviours/lead.lua", .settings = &aside}});
    assert_true(replay->setting_used[0]);
    assert_int_equal(count_outcomes(&replay->log, AIM_HIT), 20);
    replay_close(replay);
    recording_close(recording);
    rig_close(&r);
}

TEST(a_telegraphed_shot_has_the_stages_and_the_self_of_when_it_was_aimed) {
    rig r;
    start(&r,
          SCRIPT("function B:attack(gun) gun:track(0.2):lock(0.3):fire():wait(0.5) end\n"
                 "function B:aim(shot) self.n = (self.n or 0) + 1 shot:lead():rotate(self.n) end"));
    for (int tick = 61; tick < 250; tick++) {
        rig_see(&r, tick / 60.0, ak_vec(30, tick / 15.0 - 10, 0));
        aim_shooter_act(r.world, r.shooter, r.pose);
    }
    recorded_game *recording = finish(&r);
    game_replay *replay = must_replay(recording, (replay_def){.explained_pellet = 1});
    assert_true(replay->identical && replay->log.count == 3);
    const run_shot *last = &replay->log.items[2];
    aim_explanation why = shot_explain(last);
    assert_contains(last->why->self, "n = 8");
    assert_string_equal(why.stages[why.count - 1].verb, "rotate");
    assert_near(why.stages[why.count - 1].amount, 8, 0);
    assert_vec_near(why.stages[why.count - 1].direction, last->aim.direction, 1e-9);
    replay_close(replay);
    recording_close(recording);
    rig_close(&r);
}

TEST(a_runaway_in_a_recording_is_stopped_whatever_budget_the_file_asks_for) {
    rig r;
    rig_init(&r);
    r.world_def.budgets.instructions = (size_t)1 << 30;
    rig_open_file(&r, rig_write(&r, "grunt.lua", AIM("shot:lead()")));
    aim_world_record(r.world, rig_path(&r, "fight.aimrec"));
    play_for(&r, 1);
    recorded_game *recording = finish(&r);
    rig_write(&r, "grunt.lua", AIM("while true do end"));
    game_replay *replay = must_replay(recording, (replay_def){.from_disk = true});
    assert_int_equal(replay->marks.count, 1);
    assert_contains(replay->marks.items[0].text, "100000000");
    replay_close(replay);
    recording_close(recording);
    rig_close(&r);
}

/* near_miss leaves one radius of clear air, so it passes two radii from the centre. */
TEST(closest_passes_are_measured_along_the_trail_as_played_and_as_replayed) {
    rig r;
    start(&r, AIM("shot:lead()"));
    play_for(&r, 4);
    recorded_game *recording = finish(&r);
    game_replay *replay =
        must_replay(recording, (replay_def){.changes.behaviour = "behaviours/near_miss.lua"});
    recording_measure_passes(recording, &recording->log);
    recording_measure_passes(recording, &replay->log);
    const run_shot *played = &recording->log.items[0];
    assert_near(played->pass.radii, 0, 1e-6);
    assert_vec_near(played->pass.target_at, played->aim.point, 0.5);
    assert_near(replay->log.items[0].pass.radii, 2, 0.01);
    assert_true(isnan(recording->log.items[recording->log.count - 1].pass.radii));
    replay_close(replay);
    recording_close(recording);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preset_a_param_and_a_number_outweigh_the_games),
        cmocka_unit_test(a_number_with_a_built_in_name_stops_the_replay_as_a_bad_setting),
        cmocka_unit_test(another_script_takes_the_games_overrides_and_only_the_named_shooters),
        cmocka_unit_test(the_games_own_script_by_name_keeps_its_self_from_the_snapshot),
        cmocka_unit_test(
            a_script_comes_from_the_disk_if_asked_and_from_the_recording_if_it_is_gone),
        cmocka_unit_test(
            reloads_errors_restores_and_levels_are_marked_and_time_runs_on_through_them),
        cmocka_unit_test(a_shot_that_differs_is_refereed_whatever_the_game_reported),
        cmocka_unit_test(a_game_that_stops_shots_which_a_replay_cannot_see_is_warned_of),
        cmocka_unit_test(a_check_of_the_referee_keeps_up_with_a_growing_recording),
        cmocka_unit_test(another_aim_at_a_target_on_rails_follows_the_path_that_it_took),
        cmocka_unit_test(another_aim_finds_the_ramp_that_the_games_rays_found),
        cmocka_unit_test(a_telegraphed_shot_has_the_stages_and_the_self_of_when_it_was_aimed),
        cmocka_unit_test(a_runaway_in_a_recording_is_stopped_whatever_budget_the_file_asks_for),
        cmocka_unit_test(closest_passes_are_measured_along_the_trail_as_played_and_as_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
