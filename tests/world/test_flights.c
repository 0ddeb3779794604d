/* What stops a shot, whom it hurts, and the shots that the world flies. Unless a test says
 * otherwise, shots go from the origin along +x at 20, and the target is a ball of radius 1 at 30.
 */
#include "support/rig.h"

#define LEAD AIM("shot:lead()")
#define WIDE AIM("shot:at({30, 3, 0})")
#define LEVEL AIM("shot:at({30, 0, 0})")

enum { MOST_BODIES = 8, MOST_IMPACTS = 16 };

static rig r;

/* Body 0 is the rig's target. */
static struct {
    double rate, wall_x, floor_z;
    int rays, body_count, ending_count, impact_count;
    bool backwards; /* The bodies are observed last first. */
    struct {
        aim_target target;
        aim_vec3 at, velocity;
        bool unseen;
    } bodies[MOST_BODIES];
    aim_ending ending; /* The latest. */
    double ended_at;
    aim_flights air;
    aim_impact impacts[MOST_IMPACTS];
} g;

static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    g.rays++;
    return cast_at_wall_and_floor(from, to, g.wall_x, g.floor_z);
}

static void keep_ending(void *user, const aim_ending *ending) {
    (void)user;
    g.ending = *ending;
    g.ended_at = r.now;
    g.ending_count++;
}

static aim_weapon *prepare(bool flies_shots) {
    rig_init(&r);
    memset(&g, 0, sizeof g);
    g.rate = 60;
    g.wall_x = g.floor_z = -1e6;
    r.world_def.flies_shots = flies_shots;
    r.world_def.ray_cast = cast_ray;
    r.world_def.shot_ended = keep_ending;
    r.shooter_def.weapon.lifetime = 4;
    r.shooter_def.weapon.damage = 10;
    return &r.shooter_def.weapon;
}

static aim_target add_body(aim_vec3 at) {
    aim_target target = g.body_count ? aim_target_create(r.world, &r.target_def) : r.target;
    g.bodies[g.body_count].at = at;
    g.bodies[g.body_count++].target = target;
    assert_int_equal(aim_target_observe(r.world, target, at), AIM_OK);
    return target;
}

static void open_range(const char *script) {
    rig_open(&r, script);
    add_body(ak_vec(30, 0, 0));
}

static void fly(void) {
    if (!r.world_def.flies_shots) return;
    g.air = aim_world_fly(r.world);
    assert_int_equal(g.air.status, AIM_OK);
    for (int i = 0; i < g.air.impact_count; i++) g.impacts[g.impact_count++] = g.air.impacts[i];
}

static void play(double seconds) {
    for (long ticks = lround(seconds * g.rate); ticks > 0; ticks--) {
        aim_world_tick(r.world, r.now += 1 / g.rate);
        for (int n = 0; n < g.body_count; n++) {
            int i = g.backwards ? g.body_count - 1 - n : n;
            g.bodies[i].at = ak_along(g.bodies[i].at, g.bodies[i].velocity, 1 / g.rate);
            if (!g.bodies[i].unseen)
                aim_target_observe(r.world, g.bodies[i].target, g.bodies[i].at);
        }
        fly();
    }
}

/* Plays the shot in flight to its end, and checks its outcome. */
static void expect(double damage, aim_stopper by) {
    play(5);
    assert_int_equal(g.ending_count, 1);
    assert_int_equal(g.ending.outcome, damage > 0 ? AIM_HIT : AIM_MISS);
    assert_near(g.ending.damage, damage, 1e-6);
    assert_int_equal(g.ending.stopped_by, by);
    aim_stats stats = aim_shooter_stats(r.world, r.shooter);
    assert_true(stats.hits == (damage > 0) && stats.hits + stats.misses == 1 && !stats.in_flight);
    assert_near(stats.damage, damage, 1e-6);
    assert_int_equal(r.errors + r.warnings, 0);
    rig_close(&r);
}

static void shoot_and_expect(double damage, aim_stopper by) {
    assert_true(rig_fire(&r).fire);
    expect(damage, by);
}

static void assert_impact(int n, aim_target target, double damage, bool direct) {
    assert_true(n < g.impact_count);
    assert_int_equal(g.impacts[n].target.id, target.id);
    assert_near(g.impacts[n].damage, damage, 1e-6);
    assert_int_equal(g.impacts[n].direct, direct);
}

/* ---- What stops a shot ---- */

enum { BULLET, HITSCAN, LOB, ROCKET, WOUND_UP, DRAGGED, SLIDING, KINDS, WAYS = 3 * 2 * KINDS };

/* Each kind of weapon, at three rates, with and without flies_shots. */
static aim_weapon *prepare_way(int way) {
    static const double rates[] = {1, 20, 144};
    aim_weapon *w = prepare(way % 2);
    int kind = way / 6;
    g.rate = rates[way / 2 % 3];
    if (kind == HITSCAN) w->speed = 0, w->hitscan = true;
    if (kind == LOB) w->gravity.z = -0.5;
    if (kind == ROCKET) w->speed = 1, w->thrust = 40, w->top_speed = 30;
    if (kind == WOUND_UP) w->windup = 0.7, w->muzzle = 2;
    if (kind == DRAGGED) w->drag = 0.3;
    if (kind == SLIDING) w->friction = 5.5;
    return w;
}

TEST(a_wall_stops_every_kind_of_shot_that_does_not_pass_walls) {
    for (int way = 0; way < 2 * WAYS; way++) {
        bool passes = prepare_way(way / 2)->passes_walls = way % 2;
        open_range(LEVEL);
        g.wall_x = 15;
        shoot_and_expect(passes ? 10 : 0, passes ? AIM_BY_BODY : AIM_BY_WALL);
        if (!r.world_def.flies_shots || passes) continue;
        assert_impact(0, (aim_target){0}, 0, false);
        assert_near(g.impacts[0].position.x, 15, 1e-9);
    }
}

TEST(a_body_stops_every_kind_of_shot_and_only_its_target_stops_one_that_passes_bodies) {
    for (int way = 0; way < 2 * WAYS; way++) {
        bool passes = prepare_way(way / 2)->passes_bodies = way % 2;
        open_range(LEAD);
        add_body(ak_vec(20, 0, 0));
        aim_target nearer = add_body(ak_vec(10, 0, 0));
        shoot_and_expect(passes ? 10 : 0, AIM_BY_BODY);
        assert_int_equal(g.ending.direct, passes);
        if (!r.world_def.flies_shots) continue;
        assert_int_equal(g.impact_count, 1);
        assert_impact(0, passes ? r.target : nearer, 10, true);
        assert_near(ak_distance(g.impacts[0].position, ak_vec(passes ? 30 : 10, 0, 0)), 1, 1e-6);
    }
}

TEST(a_wall_or_a_body_behind_the_target_does_not_save_it) {
    for (int way = 0; way < WAYS; way++) {
        prepare_way(way);
        open_range(LEAD);
        add_body(ak_vec(30.1, 0, 0));
        g.wall_x = 31;
        shoot_and_expect(10, AIM_BY_BODY);
    }
}

TEST(a_shot_passes_its_shooters_body_and_any_that_it_starts_inside) {
    for (int way = 0; way < WAYS; way++) {
        prepare_way(way);
        open_range(LEAD);
        r.shooter_def.body = add_body(ak_vec(10, 0, 0));
        r.shooter = aim_shooter_create(r.world, &r.shooter_def);
        r.target_def.radius = 3;
        add_body(ak_vec(1, 0, 0));
        add_body(ak_vec(2.5, 0, 0));
        rig_fire(&r);
        fly();
        expect(10, AIM_BY_BODY);
    }
}

TEST(a_shot_ends_with_its_lifetime) {
    for (int flies = 0; flies < 2; flies++) {
        prepare(flies)->lifetime = 1.01;
        open_range(LEVEL);
        shoot_and_expect(0, AIM_BY_NOTHING);
        assert_near(g.ending.gap, 30 - 20.2 - 1, 1e-9);
    }
    assert_vec_near(g.impacts[0].position, ak_vec(20.2, 0, 0), 1e-9);
}

TEST(a_miss_is_known_once_it_has_passed_and_its_shot_flies_on) {
    for (int flies = 0; flies < 2; flies++) {
        prepare(flies);
        open_range(WIDE);
        g.wall_x = 60;
        shoot_and_expect(0, AIM_BY_NOTHING);
        assert_between(g.ended_at, 1.5, 1.7);
    }
    assert_vec_near(g.impacts[0].position, ak_vec(60, 6, 0), 1e-9);
}

TEST(the_order_of_observing_changes_nothing_and_ties_go_to_the_oldest) {
    for (int way = 0; way < 2 * WAYS; way++) {
        prepare_way(way / 2);
        g.backwards = way % 2;
        open_range(LEAD);
        aim_target older = add_body(ak_vec(30, 0, 0));
        r.target = way % 4 < 2 ? older : r.target;
        shoot_and_expect(r.target.id == older.id ? 0 : 10, AIM_BY_BODY);
    }
    for (int backwards = 0; backwards < 2; backwards++) {
        prepare(false);
        g.backwards = backwards;
        g.rate = 4;
        open_range(LEAD);
        add_body(ak_vec(14, 4, 0));
        rig_fire(&r);
        play(0.5);
        g.bodies[1].velocity.y = -20; /* It steps into the line within the tick of the meeting. */
        expect(0, AIM_BY_BODY);
    }
}

TEST(shots_wait_for_an_unobserved_body_until_the_next_fire_act_or_tick) {
    for (int call = 0; call < 3; call++) {
        prepare(false);
        open_range(LEAD);
        add_body(ak_vec(0, 50, 0));
        rig_fire(&r);
        play(1.4);
        rig_see(&r, 1.5, ak_vec(30, 0, 0));
        assert_int_equal(g.ending_count, 0);
        if (call == 0) rig_fire(&r);
        if (call == 1) aim_shooter_act(r.world, r.shooter, r.pose);
        if (call == 2) aim_world_tick(r.world, 1.6);
        assert_int_equal(g.ending_count, 1);
        rig_close(&r);
    }
}

/* The target is on the line only at the middle packet, which is when the shot gets there. */
TEST(late_packets_that_come_together_are_each_a_step_of_the_targets_way) {
    prepare(false);
    open_range(LEVEL);
    aim_target other = add_body(ak_vec(0, 50, 0));
    rig_fire(&r);
    aim_world_tick(r.world, r.now = 2);
    for (int i = 0; i < 3; i++)
        aim_target_observe_at(r.world, r.target, 1.3 + 0.2 * i, ak_vec(30, i == 1 ? 0 : 3, 0),
                              NULL);
    aim_target_observe(r.world, other, ak_vec(0, 50, 0));
    expect(10, AIM_BY_BODY);
}

TEST(a_door_that_opens_or_closes_ahead_of_a_shot_counts) {
    for (int way = 0; way < 4; way++) {
        bool opens = way / 2;
        prepare(way % 2);
        open_range(LEVEL);
        g.wall_x = opens ? 20 : -1;
        rig_fire(&r);
        play(0.5);
        g.wall_x = opens ? -1 : 20;
        expect(opens ? 10 : 0, opens ? AIM_BY_BODY : AIM_BY_WALL);
    }
}

TEST(a_door_that_closes_ahead_of_a_rocket_keeps_its_blast_off) {
    prepare(false)->blast = 4;
    open_range(AIM("shot:at({29, 0, -2})"));
    g.floor_z = -2;
    rig_fire(&r);
    play(0.5);
    g.wall_x = 20;
    expect(0, AIM_BY_WALL);
}

TEST(a_thin_wall_is_found_wherever_it_stands) {
    for (int x = 1; x < 80; x++) {
        prepare(true);
        g.rate = 4;
        open_range(AIM("shot:at({10, 0, 0})"));
        g.bodies[0].at.y = 9;
        g.wall_x = x;
        rig_fire(&r);
        play(5);
        assert_near(g.impacts[0].position.x, x, 1e-9);
        rig_close(&r);
    }
}

TEST(refereeing_a_straight_shot_takes_two_rays_at_most) {
    for (int way = 0; way < 3; way++) {
        prepare(false);
        g.rate = 240;
        open_range(way == 0 ? WIDE : LEVEL);
        g.wall_x = way == 1 ? 15 : 100;
        rig_fire(&r);
        g.rays = 0;
        play(5);
        assert_between(g.rays, 1, 2);
        rig_close(&r);
    }
}

/* ---- Blasts ---- */

TEST(a_blast_falls_off_with_the_distance_to_each_surface_and_a_wall_shields_from_it) {
    for (int way = 0; way < WAYS; way++) {
        prepare_way(way)->blast = 4;
        open_range(AIM("shot:at({30, 3, 0})"));
        g.wall_x = 30;
        g.bodies[0].at.x = 29;
        aim_target_jump(r.world, r.target);
        aim_target_observe(r.world, r.target, g.bodies[0].at);
        add_body(ak_vec(31.5, 3, 0));
        aim_target beside = add_body(ak_vec(28.5, 5, 0));
        add_body(ak_vec(29, 8.1, 0));
        double damage = 10 * (1 - (sqrt(10) - 1) / 4);
        rig_fire(&r);
        play(5);
        assert_true(g.ending.outcome == AIM_HIT && !g.ending.direct && g.ending.gap == 0);
        assert_near(g.ending.damage, damage, 0.01); /* One ray stands for part of an arc. */
        rig_close(&r);
        if (!r.world_def.flies_shots) continue;
        assert_int_equal(g.impact_count, 2);
        assert_impact(0, r.target, g.ending.damage, false);
        assert_int_equal(g.impacts[1].target.id, beside.id);
        assert_near(g.impacts[1].damage, 10 * (1 - 1.5 / 4), 0.01);
    }
}

TEST(a_shot_that_a_bystander_stops_still_hurts_its_target_by_its_blast) {
    for (int flies = 0; flies < 2; flies++) {
        aim_weapon *weapon = prepare(flies);
        weapon->blast = 4;
        weapon->radius = 0.5;
        open_range(LEAD);
        add_body(ak_vec(27.5, 0, 0));
        shoot_and_expect(2.5, AIM_BY_BODY);
    }
    assert_impact(0, g.bodies[1].target, 10, true);
    assert_impact(1, r.target, 2.5, false);
}

TEST(flak_bursts_at_its_aim_point) {
    for (int way = 0; way < WAYS; way++) {
        aim_weapon *weapon = prepare_way(way);
        weapon->blast = 4;
        weapon->bursts_at_aim = true;
        open_range(WIDE);
        shoot_and_expect(5, AIM_BY_NOTHING);
    }
}

TEST(a_script_hears_how_its_shot_ended) {
    static const char *const heard[] = {"true\ttrue\t10.0\tbody\t2.0",
                                        "false\tfalse\t0.0\twall\t1.0",
                                        "false\tfalse\t0.0\tnil\t2.0"};
    for (int way = 0; way < 3; way++) {
        prepare(false);
        g.rate = 1;
        open_range(SCRIPT("function B:aim(shot) shot:at({30, 0, 0}) end function B:ended(o)\n"
                          "print(o.hit, o.direct, o.damage, o.stopped_by, o.now) end"));
        if (way == 1) g.wall_x = 15;
        if (way == 2) g.bodies[0].velocity.y = 5;
        rig_fire(&r);
        play(3);
        assert_string_equal(r.printed, heard[way]);
        assert_int_equal(r.warnings, 0);
        rig_close(&r);
    }
}

/* ---- Bodies that change ---- */

TEST(a_crouch_lets_a_shot_in_flight_pass_overhead) {
    for (int crouches = 0; crouches < 2; crouches++) {
        prepare(false);
        r.target_def.height = 6;
        r.pose.position.z = 2;
        open_range(AIM("shot:at({30, 0, 2})"));
        rig_fire(&r);
        play(1);
        r.target_def.height = crouches ? 3 : 6;
        assert_int_equal(aim_target_set_def(r.world, r.target, &r.target_def), AIM_OK);
        expect(crouches ? 0 : 10, crouches ? AIM_BY_NOTHING : AIM_BY_BODY);
    }
}

TEST(a_new_def_keeps_the_targets_history_and_may_change_its_side) {
    rig_start(&r, LEAD);
    rig_approach(&r, moving(30, 0, 0, 5, 0));
    r.target_def.team = r.shooter_def.team;
    aim_target_set_def(r.world, r.target, &r.target_def);
    assert_near(rig_fire(&r).velocity.y, 5, 1e-9);
    assert_int_equal(aim_shooter_choose(r.world, r.shooter, r.pose).id, 0);
    rig_close(&r);
}

TEST(a_box_lies_along_x_until_it_is_oriented) {
    for (int way = 0; way < 2 * WAYS; way++) {
        bool turned = way % 2;
        prepare_way(way / 2);
        open_range(LEAD);
        r.target_def.box = ak_vec(5, 0.5, 2);
        aim_target box = add_body(ak_vec(15, 4, 0));
        if (turned) aim_target_orient(r.world, box, ak_vec(0, 3, 0));
        shoot_and_expect(turned ? 0 : 10, AIM_BY_BODY);
        if (r.world_def.flies_shots && turned) assert_near(g.impacts[0].position.x, 14.5, 1e-6);
    }
}

TEST(a_placed_body_is_met_where_it_is_and_aimed_at_where_it_was_seen) {
    for (int flies = 0; flies < 2; flies++) {
        prepare(flies);
        open_range(LEAD);
        aim_target_place(r.world, r.target, ak_vec(30, 4, 0));
        assert_near(rig_fire(&r).velocity.y, 0, 0);
        for (int tick = 1; tick <= 120; tick++) {
            rig_see(&r, tick / 60.0, ak_vec(30, 0, 0));
            aim_target_place(r.world, r.target, ak_vec(30, 4, 0));
            fly();
        }
        expect(0, AIM_BY_NOTHING);
        assert_near(g.ending.gap, 3, 1e-9);
    }
}

TEST(a_target_that_has_left_is_not_attacked_and_its_shots_are_void_and_fly_on) {
    for (int flies = 0; flies < 2; flies++) {
        prepare(flies);
        open_range(LEAD);
        add_body(ak_vec(50, 0, 0));
        rig_fire(&r);
        play(1);
        assert_int_equal(aim_target_leave(r.world, r.target), AIM_OK);
        assert_int_equal(aim_shooter_choose(r.world, r.shooter, r.pose).id, g.bodies[1].target.id);
        assert_int_equal(rig_fire(&r).status, AIM_NOT_OBSERVED);
        g.bodies[0].unseen = true;
        play(2);
        aim_stats stats = aim_shooter_stats(r.world, r.shooter);
        assert_true(stats.fired == 1 && stats.hits + stats.misses + stats.in_flight == 0);
        aim_target_observe(r.world, r.target, ak_vec(30, 9, 0));
        assert_vec_near(rig_fire(&r).point, ak_vec(30, 9, 0), 1e-9);
        rig_close(&r);
    }
    assert_impact(0, g.bodies[1].target, 10, true);
}

TEST(a_body_stops_the_shot_that_kills_it_and_no_later_one) {
    for (int way = 0; way < 4; way++) {
        bool is_target = way / 2, is_early = way % 2;
        prepare(false);
        g.rate = 4;
        open_range(LEAD);
        add_body(ak_vec(is_target ? 50 : 28, 0, 0));
        rig_fire(&r);
        play(is_early ? 1 : 1.25);
        aim_world_tick(r.world, r.now += 0.25);
        aim_target_leave(r.world, g.bodies[!is_target].target);
        g.bodies[!is_target].unseen = true;
        play(1);
        assert_int_equal(g.ending.outcome, is_target ? (is_early ? AIM_VOID : AIM_HIT)
                                                     : (is_early ? AIM_HIT : AIM_MISS));
        rig_close(&r);
    }
}

/* ---- The host's reports ---- */

TEST(reported_damage_over_zero_is_a_hit) {
    for (int damage = 0; damage < 2; damage++) {
        prepare(false);
        r.shooter_def.host_referees = true;
        open_range(LEAD);
        uint64_t id = rig_fire(&r).id;
        play(2);
        assert_int_equal(aim_shot_report_damage(r.world, id, false, 0.25 * damage), AIM_OK);
        assert_int_equal(aim_shot_report_damage(r.world, id, false, 1), AIM_BAD_HANDLE);
        expect(0.25 * damage, AIM_BY_NOTHING);
    }
}

TEST(with_host_referees_the_world_only_moves_a_shot_until_it_is_reported) {
    prepare(true);
    r.shooter_def.host_referees = true;
    open_range(LEVEL);
    g.wall_x = 15;
    uint64_t id = rig_fire(&r).id;
    play(2);
    assert_int_equal(g.air.projectile_count, 1);
    assert_near(g.air.projectiles[0].position.x, 40, 1e-9);
    aim_shot_report(r.world, id, AIM_HIT, 0);
    expect(10, AIM_BY_BODY);
    assert_int_equal(g.air.projectile_count + g.impact_count, 0);
}

/* ---- aim_world_fly ---- */

TEST(a_projectile_appears_after_its_windup_and_follows_its_arc) {
    aim_weapon *weapon = prepare(true);
    weapon->windup = 0.5;
    weapon->gravity.z = -5;
    open_range(LEAD);
    aim_shot shot = rig_fire(&r);
    play(0.25);
    assert_int_equal(g.air.projectile_count, 0);
    play(1.25);
    const aim_projectile *p = g.air.projectiles;
    assert_true(g.air.projectile_count == 1 && p->id == shot.id && p->shooter.id == r.shooter.id);
    assert_string_equal(p->tag, "");
    assert_vec_near(p->position, shot_after(weapon, shot, 1), 1e-9);
    assert_vec_near(p->velocity, ak_add(shot.velocity, weapon->gravity), 1e-9);
    expect(10, AIM_BY_BODY);
}

TEST(a_shot_outlives_its_shooter_its_target_and_a_save) {
    prepare(true);
    open_range(LEAD);
    aim_target behind = add_body(ak_vec(50, 0, 0));
    rig_fire(&r);
    play(0.5);
    aim_shooter_destroy(r.world, r.shooter);
    aim_target_destroy(r.world, r.target);
    g.bodies[0].unseen = true;
    rig_save_and_restore(&r);
    play(3);
    assert_impact(0, behind, 10, true);
    assert_int_equal(g.impacts[0].shooter.id, r.shooter.id);
    rig_close(&r);
}

TEST(the_world_carries_an_unobserved_body_forward_for_its_shots) {
    prepare(true);
    open_range(LEAD);
    g.bodies[0].velocity.y = 5;
    play(1);
    rig_fire(&r);
    play(1.25);
    g.bodies[0].unseen = true;
    expect(10, AIM_BY_BODY);
}

TEST(the_arrays_last_whatever_else_is_called) {
    prepare(true);
    open_range(SCRIPT("function B:attack(gun) gun:fire(1, 'dart'):wait(1) end"));
    while (g.air.impact_count == 0) {
        aim_shooter_act(r.world, r.shooter, r.pose);
        play(1 / g.rate);
    }
    aim_projectile projectile = g.air.projectiles[0];
    for (int i = 0; i < 500; i++) rig_fire(&r);
    aim_world_clear(r.world);
    rig_save_and_restore(&r);
    aim_behaviour_destroy(r.world, r.behaviour);
    assert_vec_near(g.air.projectiles[0].position, projectile.position, 0);
    assert_string_equal(g.air.projectiles[0].tag, "dart");
    assert_string_equal(g.air.impacts[0].tag, "dart");
    fly();
    assert_int_equal(g.air.projectile_count + g.air.impact_count, 0);
    rig_close(&r);
}

TEST(shots_move_with_the_origin) {
    for (int flies = 0; flies < 2; flies++) {
        prepare(flies);
        open_range(LEVEL);
        add_body(ak_vec(25, 0, 0));
        rig_fire(&r);
        play(1);
        aim_world_shift(r.world, ak_vec(100, 7, 0));
        for (int i = 0; i < 2; i++) g.bodies[i].at = ak_add(g.bodies[i].at, ak_vec(100, 7, 0));
        expect(0, AIM_BY_BODY);
    }
    assert_vec_near(g.impacts[0].position, ak_vec(124, 7, 0), 1e-6);
}

TEST(only_a_world_that_flies_shots_warns_of_the_default_lifetime_or_takes_aim_world_fly) {
    for (int flies = 0; flies < 2; flies++) {
        prepare(flies)->lifetime = aim_default_weapon().lifetime;
        open_range(LEAD);
        assert_int_equal(r.warnings, flies);
        if (flies) assert_contains(r.warning, "lifetime");
        assert_int_equal(aim_world_fly(r.world).status, flies ? AIM_OK : AIM_BAD_ARGUMENT);
        rig_close(&r);
    }
}

TEST(only_a_host_that_does_not_fly_its_shots_is_told_to_however_long_its_ticks) {
    for (int flies = 0; flies < 2; flies++) {
        for (int step = 1; step <= 100; step *= 10) {
            prepare(true);
            open_range(LEAD);
            for (int tick = 1; tick <= 20; tick++) {
                rig_fire(&r);
                rig_see(&r, tick * step, ak_vec(30, 0, 0));
                if (flies) aim_world_fly(r.world);
            }
            if (flies) assert_int_equal(r.warnings, 0);
            if (!flies && step < 100) assert_contains(r.warning, "call aim_world_fly");
            rig_close(&r);
        }
    }
}

TEST(a_flight_that_lacks_memory_is_made_up_for_by_the_next) {
    for (size_t failure = 1; failure <= 2; failure++) {
        prepare(true);
        open_range(LEAD);
        rig_fire(&r);
        rig_see(&r, 2, ak_vec(30, 0, 0));
        r.fail_from = r.allocations + failure;
        r.fail_count = 1;
        assert_int_equal(aim_world_fly(r.world).status, AIM_NO_MEMORY);
        r.errors = 0;
        expect(10, AIM_BY_BODY);
        assert_int_equal(g.impact_count, 1);
    }
}

TEST(a_warm_world_flies_its_shots_without_allocating) {
    prepare(true)->blast = 4;
    open_range(SCRIPT("function B:aim(shot) shot:lead() end\n"
                      "function B:ended(outcome) self.by = outcome.stopped_by end"));
    add_body(ak_vec(30, 3, 0));
    size_t warm = 0;
    for (int shots = 0; shots < 4000; shots++) {
        if (shots == 2000) warm = r.allocations;
        rig_fire(&r);
        g.impact_count = 0;
        play(0.1);
    }
    assert_int_equal(r.allocations, warm);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_stops_every_kind_of_shot_that_does_not_pass_walls),
        cmocka_unit_test(
            a_body_stops_every_kind_of_shot_and_only_its_target_stops_one_that_passes_bodies),
        cmocka_unit_test(a_wall_or_a_body_behind_the_target_does_not_save_it),
        cmocka_unit_test(a_shot_passes_its_shooters_body_and_any_that_it_starts_inside),
        cmocka_unit_test(a_shot_ends_with_its_lifetime),
        cmocka_unit_test(a_miss_is_known_once_it_has_passed_and_its_shot_flies_on),
        cmocka_unit_test(the_order_of_observing_changes_nothing_and_ties_go_to_the_oldest),
        cmocka_unit_test(shots_wait_for_an_unobserved_body_until_the_next_fire_act_or_tick),
        cmocka_unit_test(late_packets_that_come_together_are_each_a_step_of_the_targets_way),
        cmocka_unit_test(a_door_that_opens_or_closes_ahead_of_a_shot_counts),
        cmocka_unit_test(a_door_that_closes_ahead_of_a_rocket_keeps_its_blast_off),
        cmocka_unit_test(a_thin_wall_is_found_wherever_it_stands),
        cmocka_unit_test(refereeing_a_straight_shot_takes_two_rays_at_most),
        cmocka_unit_test(
            a_blast_falls_off_with_the_distance_to_each_surface_and_a_wall_shields_from_it),
        cmocka_unit_test(a_shot_that_a_bystander_stops_still_hurts_its_target_by_its_blast),
        cmocka_unit_test(flak_bursts_at_its_aim_point),
        cmocka_unit_test(a_script_hears_how_its_shot_ended),
        cmocka_unit_test(a_crouch_lets_a_shot_in_flight_pass_overhead),
        cmocka_unit_test(a_new_def_keeps_the_targets_history_and_may_change_its_side),
        cmocka_unit_test(a_box_lies_along_x_until_it_is_oriented),
        cmocka_unit_test(a_placed_body_is_met_where_it_is_and_aimed_at_where_it_was_seen),
        cmocka_unit_test(a_target_that_has_left_is_not_attacked_and_its_shots_are_void_and_fly_on),
        cmocka_unit_test(a_body_stops_the_shot_that_kills_it_and_no_later_one),
        cmocka_unit_test(reported_damage_over_zero_is_a_hit),
        cmocka_unit_test(with_host_referees_the_world_only_moves_a_shot_until_it_is_reported),
        cmocka_unit_test(a_projectile_appears_after_its_windup_and_follows_its_arc),
        cmocka_unit_test(a_shot_outlives_its_shooter_its_target_and_a_save),
        cmocka_unit_test(the_world_carries_an_unobserved_body_forward_for_its_shots),
        cmocka_unit_test(the_arrays_last_whatever_else_is_called),
        cmocka_unit_test(shots_move_with_the_origin),
        cmocka_unit_test(
            only_a_world_that_flies_shots_warns_of_the_default_lifetime_or_takes_aim_world_fly),
        cmocka_unit_test(only_a_host_that_does_not_fly_its_shots_is_told_to_however_long_its_ticks),
        cmocka_unit_test(a_flight_that_lacks_memory_is_made_up_for_by_the_next),
        cmocka_unit_test(a_warm_world_flies_its_shots_without_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
