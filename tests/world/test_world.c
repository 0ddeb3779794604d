/* A world under misuse, and as a guest in someone else's program. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "record/record.h"
#include "support/rig.h"

static void assert_usable(rig *r) {
    rig_approach(r, moving(16, 0, 0, 12, 0));
    assert_vec_near(rig_fire(r).velocity, ak_vec(16, 12, 0), 1e-9);
}

static void assert_all_refuse(aim_world *world, aim_behaviour b, aim_target t, aim_shooter s,
                              aim_status why) {
    const aim_vec3 zero = {0, 0, 0};
    const aim_weapon weapon = {.speed = 1};
    const aim_target_def def = aim_default_target_def();
    const aim_draw draw = {0};
    const aim_pose pose = {.pellet = 1};
    char text[8];
    const aim_status statuses[] = {aim_behaviour_replace(world, b, "", 0),
                                   aim_behaviour_destroy(world, b),
                                   aim_target_observe(world, t, zero),
                                   aim_target_observe_at(world, t, 0, zero, NULL),
                                   aim_target_jump(world, t),
                                   aim_target_leave(world, t),
                                   aim_target_place(world, t, zero),
                                   aim_target_orient(world, t, ak_vec(1, 0, 0)),
                                   aim_target_set_def(world, t, &def),
                                   aim_target_face(world, t, zero),
                                   aim_target_set_number(world, t, "a", 1),
                                   aim_target_draw(world, t, 1, &draw),
                                   aim_target_destroy(world, t),
                                   aim_shooter_set_behaviour(world, s, b),
                                   aim_shooter_set_weapon(world, s, &weapon),
                                   aim_shooter_add_weapon(world, s, "a", &weapon),
                                   aim_shooter_set_param(world, s, "a", 1),
                                   aim_shooter_set_string_param(world, s, "a", "b"),
                                   aim_shooter_self_text(world, s, text, sizeof text),
                                   aim_shooter_reset_param(world, s, NULL),
                                   aim_shooter_set_number(world, s, "a", 1),
                                   aim_shooter_fire(world, s, t, pose).status,
                                   aim_shooter_aim(world, s, t, pose).status,
                                   aim_shooter_act(world, s, pose).status,
                                   aim_shooter_interrupt(world, s),
                                   aim_shooter_destroy(world, s),
                                   aim_shot_report(world, 0, AIM_HIT, 0),
                                   aim_shot_report_damage(world, 0, true, 1)};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert_int_equal(statuses[i], why);
    const int counts[] = {
        aim_behaviour_params(world, b, NULL, 0),  aim_behaviour_all_params(world, b, NULL, 0),
        aim_behaviour_presets(world, b, NULL, 0), aim_behaviour_has(world, b, AIM_METHOD_ATTACK),
        aim_shooter_params(world, s, NULL, 0),    aim_shooter_all_params(world, s, NULL, 0),
        aim_shooter_steps(world, s, NULL, 0),     aim_behaviour_has_read(world, b, "game.a")};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) assert_int_equal(counts[i], 0);
    assert_int_equal(aim_shooter_choose(world, s, pose).id, 0);
    assert_int_equal(aim_shooter_stats(world, s).fired, 0);
}

TEST(null_and_stale_handles_get_a_status) {
    rig r;
    rig_start(&r, AIM("shot:lead()"));
    aim_behaviour b = aim_behaviour_load(r.world, "behaviours/lead.lua");
    aim_target t = aim_target_create(r.world, &r.target_def);
    aim_shooter s = aim_shooter_create(r.world, &r.shooter_def);
    assert_all_refuse(NULL, b, t, s, AIM_BAD_HANDLE);
    assert_int_equal(aim_behaviour_destroy(r.world, b) | aim_target_destroy(r.world, t) |
                         aim_shooter_destroy(r.world, s),
                     AIM_OK);
    assert_true(aim_target_create(r.world, &r.target_def).id != t.id); /* The slot is used again. */
    assert_all_refuse(r.world, b, t, s, AIM_BAD_HANDLE);
    assert_contains(aim_world_error(r.world), "aim_shooter_stats: the shooter handle is stale");
    assert_all_refuse(r.world, (aim_behaviour){0}, (aim_target){0}, (aim_shooter){0},
                      AIM_BAD_HANDLE);
    aim_shot shot = aim_shooter_fire(r.world, r.shooter, t, r.pose);
    assert_true(!shot.fire && shot.status == AIM_BAD_HANDLE && ak_length(shot.direction) == 1);
    assert_usable(&r);
    rig_close(&r);
}

TEST(nan_and_backward_time_get_a_status_and_one_log_line) {
    rig r;
    rig_start(&r, AIM("shot:lead()"));
    for (int i = 1; i < 10; i++) {
        assert_int_equal(aim_target_observe(r.world, r.target, ak_vec(NAN, 0, 0)),
                         AIM_BAD_ARGUMENT);
        assert_int_equal(aim_world_tick(r.world, -i), AIM_TIME_BACKWARDS);
    }
    assert_int_equal(r.errors, 2);
    assert_int_equal(aim_world_tick(r.world, INFINITY), AIM_BAD_ARGUMENT);
    assert_int_equal(aim_target_observe_at(r.world, r.target, -1, ak_vec(0, 0, 0), NULL),
                     AIM_TIME_BACKWARDS);
    assert_int_equal(aim_target_observe_at(r.world, r.target, 1, ak_vec(0, 0, 0), NULL),
                     AIM_BAD_ARGUMENT);
    assert_int_equal(
        aim_shooter_fire(r.world, r.shooter, r.target, (aim_pose){.position.x = NAN}).status,
        AIM_BAD_ARGUMENT);
    assert_int_equal(
        aim_shooter_fire(r.world, r.shooter, aim_target_create(r.world, &r.target_def), r.pose)
            .status,
        AIM_NOT_OBSERVED);
    assert_usable(&r);
    rig_close(&r);
}

TEST(a_bad_def_names_its_field) {
    rig r;
    rig_start(&r, AIM(""));
    r.target_def.radius = 0;
    assert_false(aim_target_create(r.world, &r.target_def).id);
    assert_contains(aim_world_error(r.world), "aim_target_create: radius");
    r.shooter_def.weapon.speed = 0;
    assert_false(aim_shooter_create(r.world, &r.shooter_def).id);
    assert_contains(aim_world_error(r.world), "aim_shooter_create: weapon.speed");
    r.world_def.up = ak_vec(0, 0, 0);
    assert_null(aim_world_create(&r.world_def));
    assert_int_equal(r.errors, 3);
    rig_close(&r);
}

static void meddle(void *user, aim_log_level level, const char *message) {
    (void)level, (void)message;
    rig *r = user;
    size_t size = 0;
    r->errors++;
    assert_all_refuse(r->world, r->behaviour, r->target, r->shooter, AIM_BUSY);
    assert_int_equal(aim_world_clear(r->world), AIM_BUSY);
    assert_int_equal(aim_world_fly(r->world).status, AIM_BUSY);
    assert_int_equal(aim_world_save(r->world, NULL, 0, &size), AIM_BUSY);
    assert_false(aim_shooter_create(r->world, &r->shooter_def).id);
    aim_world_destroy(r->world);
}

TEST(a_call_from_a_callback_is_refused) {
    rig r;
    rig_init(&r);
    r.world_def.log = meddle;
    rig_open(&r, AIM("print('hello') shot:lead()"));
    assert_usable(&r);
    assert_int_equal(r.errors, 1);
    rig_close(&r);
}

TEST(a_cleared_world_plays_a_level_as_a_new_one_does) {
    rig r;
    rig_start(&r, AIM("self.n = (self.n or 0) + 1 shot:spread(20) print(self.n, shot.game.level)"));
    aim_shot first = rig_fire(&r);
    aim_world_set_number(r.world, "level", 1);
    rig_see(&r, 1, ak_vec(30, 0, 0));
    assert_int_equal(aim_world_clear(r.world), AIM_OK);
    assert_int_equal(rig_fire(&r).status, AIM_BAD_HANDLE);
    r.target = aim_target_create(r.world, &r.target_def);
    r.shooter = aim_shooter_create(r.world, &r.shooter_def);
    rig_see(&r, -5, ak_vec(30, 0, 0));
    assert_vec_near(rig_fire(&r).velocity, first.velocity, 0);
    assert_string_equal(r.printed, "1\tnil");
    assert_int_equal(aim_shot_report(r.world, first.id, AIM_HIT, 0), AIM_BAD_HANDLE);
    rig_close(&r);
}

TEST(a_shooter_whose_behaviour_is_destroyed_leads) {
    rig r;
    rig_start(&r, SCRIPT("function B:aim(shot) end function B:ended() error('gone') end"));
    rig_fire(&r);
    aim_behaviour_destroy(r.world, r.behaviour);
    rig_see(&r, 2, ak_vec(30, 0, 0));
    assert_usable(&r);
    assert_int_equal(r.errors, 0);
    rig_close(&r);
}

TEST(params_are_listed_and_set_from_c) {
    rig r;
    rig_start(&r, SCRIPT("B.params = {z = 2, rounds = {3, min = 1, max = 9, step = 1, doc = 'how "
                         "many'}, side = 'ahead'}\n"
                         "function B:aim() print(self.rounds, self.side) end"));
    aim_param params[2];
    assert_int_equal(aim_shooter_set_param(r.world, r.shooter, "rounds", 5), AIM_OK);
    assert_int_equal(aim_shooter_params(r.world, r.shooter, params, 2), 2);
    assert_string_equal(params[0].doc, "how many");
    assert_true(params[0].value == 5 && params[0].min == 1 && params[0].max == 9 &&
                params[0].step == 1);
    assert_true(strcmp(params[1].name, "z") == 0 && params[1].max == AIM_HUGE);
    assert_true(aim_behaviour_params(r.world, r.behaviour, params, 1) == 2 && params[0].value == 3);
    assert_int_equal(aim_shooter_set_param(r.world, r.shooter, "round", 5), AIM_BAD_ARGUMENT);
    assert_contains(aim_world_error(r.world), "did you mean 'rounds'?");
    assert_int_equal(aim_shooter_set_param(r.world, r.shooter, "rounds", 10), AIM_BAD_ARGUMENT);
    assert_int_equal(aim_target_set_number(r.world, r.target, "speed", 1), AIM_BAD_ARGUMENT);
    assert_string_equal(rig_says(&r), "5\tahead");
    aim_shooter_reset_param(r.world, r.shooter, "rounds");
    assert_string_equal(rig_says(&r), "3\tahead");
    rig_close(&r);
}

typedef struct sketch {
    aim_vec3 path_end, straight_end;
    int circles, labels;
} sketch;

static void sketch_line(void *user, aim_layer layer, aim_vec3 from, aim_vec3 to) {
    (void)from;
    assert_int_not_equal(layer, AIM_LAYER_RAW);
    if (layer == AIM_LAYER_TURNING) ((sketch *)user)->path_end = to;
    if (layer == AIM_LAYER_STRAIGHT) ((sketch *)user)->straight_end = to;
}

static void sketch_circle(void *user, aim_layer layer, aim_vec3 centre, double radius) {
    (void)layer, (void)centre, (void)radius;
    ((sketch *)user)->circles++;
}

static void sketch_text(void *user, aim_layer layer, aim_vec3 at, const char *text) {
    (void)layer, (void)at;
    ((sketch *)user)->labels += strcmp(text, "lead") == 0;
}

TEST(debug_drawing_shows_the_layers_asked_for) {
    rig r;
    sketch s = {0};
    aim_explanation why;
    aim_draw draw = {AIM_LAYER_ALL & ~AIM_LAYER_RAW, &s, sketch_line, sketch_circle, sketch_text};
    rig_start(&r, AIM("shot:lead()"));
    rig_approach(&r, moving(20, 0, 2, 0, 1));
    r.pose.explain = &why;
    rig_fire(&r);
    aim_target_draw(r.world, r.target, PI, &draw);
    aim_explanation_draw(&why, 1, &draw);
    assert_vec_near(s.path_end, ak_vec(20, 4, 0), 1e-8);
    assert_vec_near(s.straight_end, ak_vec(20 + 2 * PI, 0, 0), 1e-8);
    assert_true(s.circles == 3 && s.labels == 1);
    rig_close(&r);
}

static void sketch_shot(void *user, aim_layer layer, aim_vec3 from, aim_vec3 to) {
    if (layer == AIM_LAYER_EXPLANATION && from.x < 10) ((sketch *)user)->path_end = to;
}

TEST(the_whole_world_is_drawn_with_each_latest_shot_even_after_a_shift) {
    rig r;
    sketch s = {0};
    aim_draw draw = {AIM_LAYER_BODY | AIM_LAYER_EXPLANATION, &s, sketch_shot, sketch_circle,
                     sketch_text};
    rig_start(&r, AIM("shot:lead():mark(shot.target.position, 'lead')"));
    aim_target_create(r.world, &r.target_def); /* This one has no position to draw. */
    rig_approach(&r, moving(16, 0, 0, 12, 0));
    assert_int_equal(aim_world_draw(r.world, &draw), AIM_OK);
    assert_true(s.circles == 1 && s.labels == 0);
    rig_fire(&r);
    aim_shooter_aim(r.world, r.shooter, r.target, aim_pose_at(aim_vec(0, 9, 0)));
    aim_world_shift(r.world, aim_vec(0, 0, 5));
    aim_world_draw(r.world, &draw);
    assert_true(s.circles == 1 + 4 && s.labels == 2);
    assert_vec_near(s.path_end, ak_vec(16, 12, 5), 1e-9);
    assert_int_equal(aim_world_draw(r.world, NULL), AIM_BAD_ARGUMENT);
    rig_close(&r);
}

TEST(a_path_is_required_once_and_any_scripts_error_stands_for_the_world) {
    rig r;
    rig_start(&r, AIM("shot:lead()"));
    aim_behaviour lead = aim_behaviour_require(r.world, "behaviours/lead.lua");
    assert_true(lead.id && lead.id != r.behaviour.id);
    assert_int_equal(aim_behaviour_require(r.world, "behaviours/lead.lua").id, lead.id);
    assert_null(aim_world_script_error(r.world));
    aim_behaviour missing = aim_behaviour_require(r.world, "missing.lua");
    assert_int_equal(aim_behaviour_require(r.world, "missing.lua").id, missing.id);
    assert_non_null(strstr(aim_world_script_error(r.world), "missing.lua"));
    aim_behaviour_destroy(r.world, missing);
    assert_null(aim_world_script_error(r.world));
    assert_int_not_equal(aim_behaviour_require(r.world, "missing.lua").id, missing.id);
    assert_int_equal(aim_behaviour_require(r.world, NULL).id, 0);
    assert_null(aim_world_script_error(NULL));
    rig_close(&r);
}

static void note_hosts_format(void *user, aim_log_level level, const char *message) {
    (void)level;
    snprintf(((rig *)user)->printed, sizeof((rig *)user)->printed, "%s, host %.1f", message, 0.5);
}

/* `make test` compiles the locale into the build folder. */
TEST(the_hosts_locale_changes_nothing_and_is_left_alone) {
    char folder[512];
    snprintf(folder, sizeof folder, "%s/locale", getenv("BUILD") ? getenv("BUILD") : "build");
    setenv("LOCPATH", folder, 1);
    const char *set = setlocale(LC_ALL, "de_DE.UTF-8");
    unsetenv("LOCPATH");
    if (!set) skip();
    rig r;
    rig_init(&r);
    r.world_def.log = note_hosts_format;
    rig_open(&r, AIM("print(1.5 .. '', ('%.2f'):format(0.25), tonumber('2,5'), 'a' < 'B')"));
    rig_see(&r, 0, ak_vec(30, 0, 0));
    assert_string_equal(rig_says(&r), "1.5\t0.25\tnil\tfalse, host 0,5");
    aim_world_tick(r.world, -0.5);
    assert_contains(aim_world_error(r.world), "-0.500");
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
    rig_close(&r);
}

TEST(a_new_weapon_is_one_shooters_alone_and_allocates_nothing) {
    rig r;
    rig_start(&r, AIM("shot:lead()"));
    aim_shooter other = aim_shooter_create(r.world, &r.shooter_def);
    aim_weapon weapon = r.shooter_def.weapon;
    weapon.speed = 30;
    size_t before = r.allocations;
    assert_int_equal(aim_shooter_set_weapon(r.world, r.shooter, &weapon), AIM_OK);
    assert_int_equal(r.allocations, before);
    assert_near(rig_fire(&r).speed, 30, 0);
    assert_near(aim_shooter_fire(r.world, other, r.target, r.pose).speed, 20, 0);
    rig_close(&r);
}

TEST(a_range_of_zero_is_not_taken_for_the_default) {
    rig r;
    rig_start(&r, AIM("shot:lead()"));
    aim_shooter_def def = {.weapon = r.shooter_def.weapon, .team = 1};
    aim_shooter no_range = aim_shooter_create(r.world, &def);
    assert_contains(r.warning, "start from aim_default_shooter_def()");
    assert_contains(r.warning, "range are 0 unless set");
    assert_int_equal(aim_shooter_act(r.world, no_range, r.pose).phase, AIM_IDLE);
    assert_true(aim_shooter_fire(r.world, no_range, r.target, r.pose).fire);
    def.range = 31;
    assert_int_equal(aim_shooter_act(r.world, aim_shooter_create(r.world, &def), r.pose).count, 1);
    rig_close(&r);
}

static void count_warnings(void *user, aim_log_level level, const char *message) {
    assert_int_equal(level, AIM_LOG_WARNING);
    assert_contains(message, "weapon.wind does nothing");
    ((rig *)user)->warnings++;
}

TEST(a_warning_reaches_the_plain_log_as_a_warning) {
    rig r;
    rig_init(&r);
    r.world_def.log = count_warnings;
    r.world_def.log_message = NULL;
    r.shooter_def.weapon.wind.x = 1;
    rig_open(&r, AIM("shot:lead()"));
    assert_int_equal(r.warnings, 1);
    rig_close(&r);
}

TEST(an_explanation_says_whether_a_claim_was_made_and_granted) {
    static const struct {
        const char *source;
        aim_claim first, second;
    } rows[] = {
        {AIM("shot:lead()"), AIM_CLAIM_NONE, AIM_CLAIM_NONE},
        {AIM("shot:claim(1)"), AIM_CLAIM_GRANTED, AIM_CLAIM_REFUSED},
        {AIM("shot:claim(0, 'free') shot:claim(1)"), AIM_CLAIM_GRANTED, AIM_CLAIM_GRANTED},
        {AIM("if shot.total == 1 then shot:claim(1) end"), AIM_CLAIM_GRANTED, AIM_CLAIM_NONE},
        {AIM("shot:claim(1) error('no')"), AIM_CLAIM_NONE, AIM_CLAIM_NONE}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        rig r;
        aim_explanation why;
        rig_start(&r, rows[i].source);
        r.pose.explain = &why;
        aim_shooter_act(r.world, r.shooter, r.pose);
        assert_int_equal(why.claim, rows[i].first);
        aim_shooter_act(r.world, r.shooter, r.pose); /* It only waits, so it explains nothing. */
        assert_int_equal(why.claim, AIM_CLAIM_NONE);
        rig_fire(&r);
        assert_int_equal(why.claim, rows[i].second);
        rig_close(&r);
    }
}

static aim_shooter_def recorded_def;

/* The recorder writes the file's header first, and then one whole chunk at a time. */
static bool find_recorded_def(void *user, const void *bytes, size_t size) {
    static ak_packer packer;
    (void)user;
    ak_serializer io = {.in = bytes, .size = size, .at = AK_CHUNK_HEADER_SIZE};
    while (io.at < size && ak_serializer_ok(&io)) {
        ak_record record = {0};
        ak_pack_record(&io, &packer, &record);
        if (record.kind == AK_R_SHOOTER_CREATE) recorded_def = record.shooter_def;
    }
    return ak_serializer_ok(&io);
}

/* A replay takes a range of 0 in a def with no mark as unlimited, as release 0.2.0 played it. */
TEST(a_range_of_zero_is_recorded_with_the_mark_of_the_defaults) {
    rig r;
    rig_init(&r);
    r.world_def.write_recording = find_recorded_def;
    rig_open(&r, AIM("shot:lead()"));
    assert_int_equal(aim_world_record(r.world, "unused"), AIM_OK);
    aim_shooter_create(r.world, &(aim_shooter_def){.weapon = r.shooter_def.weapon, .catch_up = 1});
    aim_world_record(r.world, NULL);
    assert_true(recorded_def.range == 0 && recorded_def.catch_up == 1);
    assert_int_equal(recorded_def.from_defaults, r.shooter_def.from_defaults);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_and_stale_handles_get_a_status),
        cmocka_unit_test(nan_and_backward_time_get_a_status_and_one_log_line),
        cmocka_unit_test(a_bad_def_names_its_field),
        cmocka_unit_test(a_call_from_a_callback_is_refused),
        cmocka_unit_test(a_cleared_world_plays_a_level_as_a_new_one_does),
        cmocka_unit_test(a_shooter_whose_behaviour_is_destroyed_leads),
        cmocka_unit_test(params_are_listed_and_set_from_c),
        cmocka_unit_test(debug_drawing_shows_the_layers_asked_for),
        cmocka_unit_test(the_whole_world_is_drawn_with_each_latest_shot_even_after_a_shift),
        cmocka_unit_test(a_path_is_required_once_and_any_scripts_error_stands_for_the_world),
        cmocka_unit_test(the_hosts_locale_changes_nothing_and_is_left_alone),
        cmocka_unit_test(a_new_weapon_is_one_shooters_alone_and_allocates_nothing),
        cmocka_unit_test(a_range_of_zero_is_not_taken_for_the_default),
        cmocka_unit_test(a_warning_reaches_the_plain_log_as_a_warning),
        cmocka_unit_test(an_explanation_says_whether_a_claim_was_made_and_granted),
        cmocka_unit_test(a_range_of_zero_is_recorded_with_the_mark_of_the_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
