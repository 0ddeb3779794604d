/* What a script remembers gives the same aim after the origin has moved. */
#include "support/rig.h"

/* A shooter fires at a walker, who then hides. One of two such worlds is shifted, twice. */
static void check_shift_changes_no_aim(const char *source, const char *path) {
    const aim_vec3 offset = {-700, 250, 40};
    aim_vec3 aims[2];
    for (int shifts = 0; shifts <= 1; shifts++) {
        rig r;
        rig_init(&r);
        r.pose.position = ak_vec(3, -4, 0);
        if (source) rig_open(&r, source);
        if (path) rig_open_file(&r, path);
        for (int tick = 0; tick <= 30; tick++) {
            rig_see(&r, tick / 60.0, ak_vec(30, 5 + tick / 20.0, 0));
            rig_says(&r);
        }
        for (int i = 0; i < 2 * shifts; i++) {
            assert_int_equal(aim_world_shift(r.world, offset), AIM_OK);
            r.pose.position = ak_add(r.pose.position, offset);
            rig_save_and_restore(&r);
        }
        r.pose.hidden = true;
        aim_shot shot = rig_fire(&r);
        assert_int_equal(shot.status, AIM_OK);
        aims[shifts] = shot.direction;
        rig_close(&r);
    }
    assert_vec_near(aims[1], aims[0], 1e-9);
}

/* Remembers `what` while the target is in sight, and then aims at `point`. */
#define RECALL(what, point)                                                                        \
    "local aimkit, kept = require 'aimkit' " AIM(                                                  \
        "local target = shot.target if shot.visible then " what " else shot:at(" point ") end")

TEST(suppress_keeps_firing_at_the_same_spot) {
    check_shift_changes_no_aim(NULL, "behaviours/suppress.lua");
}

TEST(remembered_places_move_with_the_origin) {
    static const char *const scripts[] = {
        RECALL("self.a = {{target.position}} self.b = self.a[1][1]", "self.b"),
        RECALL("kept = target:predict(1)", "kept"),
        RECALL("self.a = shot:lead().point + {0, 1, 0}", "self.a"),
        RECALL("self.a = (target.last_seen + shot.from * 3) / 4 + target.velocity", "self.a"),
        RECALL("self.a = 0.9 * (self.a or target.position) + target.position * 0.1", "self.a"),
        RECALL("self.a = aimkit.intercept{from = shot.from, position = target.position, speed = "
               "9}.point",
               "self.a"),
        RECALL(
            "self.eye = self.eye or aimkit.tracker() self.eye:observe(shot.now, target.position)",
            "self.eye:predict(1)")};
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
        check_shift_changes_no_aim(scripts[i], NULL);
}

TEST(remembered_directions_and_offsets_stay_as_they_are) {
    static const char *const scripts[] = {
        RECALL("self.a = target.velocity", "target.position + self.a"),
        RECALL("self.a = target.position - shot.from", "shot.from + self.a"),
        RECALL("self.a = (target.position - shot.from):unit():cross(shot.up)",
               "shot.from + self.a"),
        RECALL("self.a = aimkit.vec(0, 2)", "target.position + self.a"),
        RECALL("self.eye = self.eye or aimkit.tracker() self.eye:observe(shot.now, target.position "
               "- shot.from)",
               "shot.from + self.eye:predict(1)")};
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
        check_shift_changes_no_aim(scripts[i], NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(suppress_keeps_firing_at_the_same_spot),
        cmocka_unit_test(remembered_places_move_with_the_origin),
        cmocka_unit_test(remembered_directions_and_offsets_stay_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
