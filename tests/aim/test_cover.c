/* Aiming among walls, boxes and blasts. Each shot is flown here in small steps, through a yard that
 * is given to the world in several units and with either z or y up. */
#include <stdlib.h>

#include "support/rig.h"

typedef struct block {
    aim_vec3 low, high;
} block;

typedef enum gun { BULLET, BEAM, LOB, GUNS } gun;

typedef struct yard {
    rig rig; /* This comes first, since the callbacks' `user` points to it. */
    double unit;
    bool y_up;
    block blocks[3];
    int block_count, rays;
    aim_vec3 eye, centre, velocity; /* The shooter; and the target, at the time of the shot. */
    aim_vec3 box, forward;          /* With no box, the target is a capsule 1.8 by 0.8. */
    aim_target ally;
    aim_vec3 ally_at;
} yard;

enum { STAGINGS = 3 * GUNS };

static aim_vec3 staged(const yard *y, aim_vec3 p) {
    return ak_scale(y->y_up ? ak_vec(p.y, p.z, p.x) : p, y->unit);
}

static aim_vec3 unstaged(const yard *y, aim_vec3 p) {
    return ak_scale(y->y_up ? ak_vec(p.z, p.x, p.y) : p, 1 / y->unit);
}

static double clear_share(const yard *y, aim_vec3 from, aim_vec3 to) {
    double first = 1;
    for (const block *b = y->blocks; b < y->blocks + y->block_count; b++) {
        const double start[] = {from.x, from.y, from.z}, end[] = {to.x, to.y, to.z};
        const double low[] = {b->low.x, b->low.y, b->low.z};
        const double high[] = {b->high.x, b->high.y, b->high.z};
        double enters = 0, leaves = 1;
        for (int k = 0; k < 3; k++) {
            double one = (low[k] - start[k]) / (end[k] - start[k]);
            double other = (high[k] - start[k]) / (end[k] - start[k]);
            enters = fmax(enters, fmin(one, other));
            leaves = fmin(leaves, fmax(one, other));
        }
        if (enters < leaves) first = fmin(first, enters);
    }
    return first;
}

static double cast_in_yard(void *user, aim_vec3 from, aim_vec3 to) {
    yard *y = user;
    y->rays++;
    return clear_share(y, unstaged(y, from), unstaged(y, to));
}

static void build(yard *y, aim_vec3 low, aim_vec3 high) {
    y->blocks[y->block_count++] = (block){low, high};
}

/* A floor at z = 0, a shooter whose eye is at 1.6, and a target that stands 20 away. */
static void lay_out(yard *y, int staging, double blast) {
    static const double units[] = {1, 1000, 0.001};
    *y = (yard){.unit = units[staging / GUNS],
                staging / GUNS == 1,
                .eye = {0, 0, 1.6},
                .centre = {20, 0, 0.9}};
    build(y, ak_vec(-1e4, -1e4, -10), ak_vec(1e4, 1e4, 0));
    rig_init(&y->rig);
    y->rig.world_def.up = y->y_up ? ak_vec(0, 1, 0) : ak_vec(0, 0, 1);
    y->rig.world_def.ray_cast = cast_in_yard;
    y->rig.target_def.radius = 0.4 * y->unit;
    y->rig.target_def.height = 1.8 * y->unit;
    y->rig.target_def.team = 1;
    y->rig.shooter_def.team = 2;
    aim_weapon *w = &y->rig.shooter_def.weapon;
    w->hitscan = staging % GUNS == BEAM;
    w->speed = w->hitscan ? 0 : 40 * y->unit;
    w->gravity = staged(y, ak_vec(0, 0, staging % GUNS == LOB ? -5 : 0));
    w->blast = blast * y->unit;
    w->lifetime = 5;
}

/* The script is a stock behaviour's path, or else source text. */
static void open_yard(yard *y, const char *script) {
    rig *r = &y->rig;
    r->target_def.box = ak_scale(y->box, y->unit);
    if (!ak_is_zero(y->box)) r->target_def.height = 0;
    (strstr(script, ".lua") ? rig_open_file : rig_open)(r, script);
    if (!ak_is_zero(y->forward)) aim_target_orient(r->world, r->target, staged(y, y->forward));
    if (!ak_is_zero(y->ally_at)) {
        aim_target_def def = r->target_def;
        def.team = r->shooter_def.team;
        y->ally = aim_target_create(r->world, &def);
    }
    for (int i = -10; i <= 0; i++) {
        rig_see(r, 1 + i / 50.0, staged(y, ak_along(y->centre, y->velocity, i / 50.0)));
        if (y->ally.id) aim_target_observe(r->world, y->ally, staged(y, y->ally_at));
    }
    r->pose.position = staged(y, y->eye);
}

static void close_yard(yard *y) {
    assert_null(rig_error(&y->rig));
    rig_close(&y->rig);
}

static double air_at(const yard *y, aim_vec3 point, double time) {
    aim_vec3 p = ak_sub(point, ak_along(y->centre, y->velocity, time)), f = y->forward;
    if (ak_is_zero(y->box)) return hypot(hypot(p.x, p.y), fmax(fabs(p.z) - 0.5, 0)) - 0.4;
    return ak_length(ak_vec(fmax(fabs(p.x * f.x + p.y * f.y) - y->box.x, 0),
                            fmax(fabs(p.y * f.x - p.x * f.y) - y->box.y, 0),
                            fmax(fabs(p.z) - y->box.z, 0)));
}

typedef struct ending {
    aim_vec3 point;
    double air, least_air; /* From the target: where the shot stopped, and at its closest. */
    bool touched;
} ending;

static ending fly(const yard *y, aim_shot shot) {
    const aim_weapon *w = &y->rig.shooter_def.weapon;
    ending end = {unstaged(y, shot.origin), .least_air = INFINITY};
    double clear = 1;
    for (int i = 1; i <= 8000 && clear == 1 && !end.touched; i++) {
        double time = i / 4000.0;
        aim_vec3 next = w->hitscan ? ak_along(shot.origin, shot.direction, 40 * y->unit * time)
                                   : shot_after(w, shot, time);
        clear = clear_share(y, end.point, unstaged(y, next));
        end.point = ak_lerp(end.point, unstaged(y, next), clear);
        end.air = air_at(y, end.point, w->hitscan ? 0 : time);
        end.least_air = fmin(end.least_air, end.air);
        end.touched = end.air <= 0;
    }
    return end;
}

static aim_shot fire_once(yard *y, const char *script) {
    open_yard(y, script);
    aim_shot shot = rig_fire(&y->rig);
    close_yard(y);
    return shot;
}

static aim_vec3 printed_place(const yard *y) {
    char *rest;
    double x = strtod(y->rig.printed, &rest), across = strtod(rest, &rest);
    return unstaged(y, ak_vec(x, across, strtod(rest, NULL)));
}

/* ---- Boxes ---- */

/* A hull of 40 by 4 that lies at this angle, with nothing else about. */
static void lay_out_hull(yard *y, int staging, int degrees) {
    lay_out(y, staging, 0);
    y->block_count = 0;
    y->centre = ak_vec(45, 0, 1.6);
    y->box = ak_vec(20, 2, 2);
    y->forward = ak_vec(cos(degrees * PI / 180), sin(degrees * PI / 180), 0);
    y->velocity = ak_scale(y->forward, degrees % 2 ? 3 : 0);
    y->rig.target_def.radius = 2 * y->unit;
    y->rig.target_def.max_speed = 4 * y->unit;
}

TEST(a_miss_clears_a_long_hull_by_its_gap_from_any_side) {
    static const char *const scripts[] = {AIM("shot:miss(0.5)"), AIM("shot:miss(0.5, 'behind')"),
                                          AIM("shot:miss(0.5, 'over')")};
    for (int i = 0; i < 24 * STAGINGS; i++) {
        yard y;
        lay_out_hull(&y, i / 24, 15 * i);
        aim_shot shot = fire_once(&y, scripts[(i + i / 24) % 3]);
        assert_int_equal(shot.status, AIM_OK);
        assert_near(fly(&y, shot).least_air, 1, 0.02);
    }
}

TEST(a_spared_hull_cannot_move_into_the_shot) {
    for (int i = 0; i < 12 * STAGINGS; i++) {
        yard y;
        lay_out_hull(&y, i / 12, 15 * i);
        aim_shot shot = fire_once(&y, AIM("shot:spare(80)"));
        assert_int_equal(shot.status, AIM_OK);
        double least = INFINITY;
        for (int way = 0; way < 12; way++) {
            y.velocity = ak_vec(4 * cos(way * PI / 6), 4 * sin(way * PI / 6), 0);
            least = fmin(least, fly(&y, shot).least_air);
        }
        assert_between(least, 1e-12, 1.5);
    }
}

TEST(a_wall_blocks_a_fixed_aim_however_long_the_target_is) {
    yard y;
    lay_out_hull(&y, 0, 0);
    build(&y, ak_vec(15, 1, 0), ak_vec(16, 99, 9));
    fire_once(&y, AIM("print(shot:at{25, 2, 1.6}.blocked, shot:lead().blocked)"));
    assert_string_equal(y.rig.printed, "true\tfalse");
}

/* ---- Blasts ---- */

static const char *const missers[] = {AIM("shot:miss(0.5)"), AIM("shot:spare()"),
                                      AIM("shot:lead():ground():accuracy(0)")};

TEST(a_deliberate_miss_keeps_its_burst_on_the_wall_behind_off_the_target) {
    for (int i = 0; i < 3 * STAGINGS; i++) {
        yard y;
        lay_out(&y, i / 3, 4);
        y.rig.target_def.max_speed = 2 * y.unit;
        build(&y, ak_vec(21, -99, 0), ak_vec(22, 99, 99));
        aim_shot shot = fire_once(&y, missers[i % 3]);
        assert_int_equal(shot.status, AIM_OK);
        bool could_run = i % 3 == 1 && i / 3 % GUNS != BEAM;
        assert_between(fly(&y, shot).air, could_run ? 5 : 4, i % 3 == 2 ? INFINITY : 5.5);
    }
}

TEST(among_random_walls_a_miss_that_has_no_caveat_does_no_harm) {
    uint64_t seed = 1;
    int sure = 0;
    for (int i = 0; i < 60 * STAGINGS; i++) {
        yard y;
        double blast = uniform(&seed, 0.5, 6);
        lay_out(&y, i / 60, blast);
        y.eye.z = uniform(&seed, 1, 12);
        y.centre.x = uniform(&seed, 4, 30);
        y.velocity = ak_vec(uniform(&seed, -4, 4), uniform(&seed, -4, 4), 0);
        y.rig.target_def.max_speed = 6 * y.unit;
        if (i % 2) y.box = ak_vec(3, 0.5, 0.9), y.forward = ak_vec(0.6, 0.8, 0);
        build(&y, ak_vec(y.centre.x + 6, -99, 0), ak_vec(99, 99, uniform(&seed, 1, 20)));
        build(&y, ak_vec(-9, uniform(&seed, 6, 9), 0), ak_vec(99, 99, 20));
        aim_shot shot = fire_once(&y, missers[i % 3]);
        if (shot.status != AIM_OK) continue;
        sure++;
        assert_between(fly(&y, shot).air, blast, INFINITY);
    }
    assert_between(sure, 50 * STAGINGS, 60 * STAGINGS);
}

TEST(the_status_says_when_no_aim_keeps_the_burst_off) {
    for (int i = 0; i < 3 * STAGINGS; i++) {
        yard y;
        lay_out(&y, i / 3, 4);
        y.rig.target_def.max_speed = 2 * y.unit;
        y.rig.shooter_def.weapon.bursts_at_aim = true;
        y.rig.shooter_def.weapon.blast *= 10;
        assert_int_equal(fire_once(&y, missers[i % 3]).status,
                         i % 3 == 1 ? AIM_NOT_GUARANTEED : AIM_TOO_CLOSE);
    }
}

TEST(tank_fires_past_an_ally_beside_it_and_holds_for_one_beside_its_target) {
    for (int i = 0; i < 4 * STAGINGS; i++) {
        yard y;
        lay_out(&y, i / 4, 4);
        const aim_vec3 places[] = {{0, 3, 0.9}, {20, 3, 0.9}, {10, 0, 0.9}, {20, 3, 0.9}};
        y.ally_at = places[i % 4];
        if (i % 4 == 3) build(&y, ak_vec(15, 1, 0), ak_vec(25, 2, 9)); /* It shields the ally. */
        assert_int_equal(fire_once(&y, "behaviours/tank.lua").fire, i % 4 == 0 || i % 4 == 3);
    }
}

TEST(the_impact_is_on_the_first_wall_or_body) {
    for (int i = 0; i < 3 * STAGINGS; i++) {
        yard y;
        lay_out(&y, i / 3, 0);
        y.velocity.y = 3;
        if (i % 3 > 0) build(&y, ak_vec(i % 3 == 1 ? 12 : 25, -99, 0), ak_vec(26, 99, 99));
        if (i % 3 == 1) y.blocks[1].high.x = 13;
        aim_shot shot =
            fire_once(&y, i % 3 == 2 ? AIM("local p = shot:miss(1).impact print(p.x, p.y, p.z)")
                                     : AIM("local p = shot:lead().impact print(p.x, p.y, p.z)"));
        assert_vec_near(printed_place(&y), fly(&y, shot).point, 0.06);
    }
}

/* ---- Cover ---- */

/* The first shot of the next second under aim_shooter_act, which checks sight. */
static aim_shot first_shot_acted(yard *y) {
    for (int i = 1; i <= 50; i++) {
        rig_see(&y->rig, 1 + i / 50.0, staged(y, y->centre));
        aim_action action = aim_shooter_act(y->rig.world, y->rig.shooter, y->rig.pose);
        if (action.count > 0) return action.shots[0];
    }
    return (aim_shot){.fire = false};
}

TEST(a_target_is_seen_and_hit_by_its_top_or_either_side) {
    static const char *const scripts[] = {"behaviours/grunt.lua", "behaviours/lead.lua",
                                          "behaviours/learner.lua"};
    static const block covers[] = {{{19, -9, 0}, {19.2, 9, 1.1}},
                                   {{19, -9, 0}, {19.2, 9, 1.75}},
                                   {{19, -9, 0}, {19.2, 0.2, 9}},
                                   {{19, -0.2, 0}, {19.2, 9, 9}}};
    for (int i = 0; i < 12 * STAGINGS; i++) {
        yard y;
        lay_out(&y, i / 12, 0);
        build(&y, covers[i % 4].low, covers[i % 4].high);
        open_yard(&y, scripts[i % 3]);
        if (i % 3 == 0) aim_shooter_set_param(y.rig.world, y.rig.shooter, "spread", 0);
        aim_shot shot = first_shot_acted(&y);
        assert_true(shot.fire && fly(&y, shot).touched);
        close_yard(&y);
    }
}

TEST(a_target_that_is_wholly_behind_a_wall_is_not_seen) {
    yard y;
    lay_out(&y, 0, 0);
    build(&y, ak_vec(19, -0.5, 0), ak_vec(19.2, 0.5, 1.85));
    open_yard(&y, "behaviours/grunt.lua");
    assert_false(first_shot_acted(&y).fire);
    close_yard(&y);
}

TEST(a_runner_behind_a_low_wall_is_hit) {
    for (int i = 0; i < STAGINGS; i++) {
        yard y;
        lay_out(&y, i, 0);
        y.velocity.y = 6;
        build(&y, ak_vec(19, -9, 0), ak_vec(19.2, 9, 1.1));
        assert_true(fly(&y, fire_once(&y, AIM("shot:lead()"))).touched);
    }
}

/* ---- shot:ground() and shot:shorten() ---- */

#define GROUND AIM("shot:lead():ground()")
#define SHORTEN AIM("shot:lead():shorten()")
#define BOTH AIM("shot:shorten():ground():lead()")

TEST(ground_aims_at_the_floor_under_the_led_target) {
    for (int i = 0; i < 2 * STAGINGS; i++) {
        yard y;
        lay_out(&y, i / 2, 3);
        y.velocity.y = 6;
        aim_shot shot = fire_once(&y, i % 2 ? GROUND : BOTH);
        y.centre.x = 99; /* The target dodges. */
        assert_vec_near(fly(&y, shot).point, ak_vec(20, 6 * shot.flight_time, 0), 0.02);
    }
}

TEST(ground_does_nothing_unless_a_burst_on_the_floor_would_hurt) {
    enum { NO_BLAST, HIGH_UP, FLOOR_HIDDEN, ON_A_LEDGE, PASSES_WALLS, NOT_WITHIN, CASES };
    for (int i = 0; i < CASES * STAGINGS; i++) {
        yard y;
        lay_out(&y, i / CASES, i % CASES == NO_BLAST ? 0 : 3);
        if (i % CASES == HIGH_UP || i % CASES == ON_A_LEDGE) y.centre.z += 3.1;
        if (i % CASES == FLOOR_HIDDEN) build(&y, ak_vec(18, -9, 0), ak_vec(19, 9, 0.5));
        if (i % CASES == ON_A_LEDGE) build(&y, ak_vec(19, -9, 0), ak_vec(25, 9, 3.1));
        y.rig.shooter_def.weapon.passes_walls = i % CASES == PASSES_WALLS;
        if (i % CASES == NOT_WITHIN) y.centre.z += 0.5;
        const char *script =
            i % CASES == NOT_WITHIN ? AIM("shot:ground(shot.target.radius)") : GROUND;
        assert_vec_near(unstaged(&y, fire_once(&y, script).point), y.centre, 1e-6);
    }
}

/* The corner at (10, 1) hides everything beyond y = 2 on the target's line. */
TEST(shorten_leads_as_far_as_the_corner_allows) {
    for (int i = 0; i < 2 * STAGINGS; i++) {
        if (i / 2 % GUNS == BEAM) continue;
        yard y;
        lay_out(&y, i / 2, 3);
        y.velocity.y = 8;
        build(&y, ak_vec(9, 1, 0), ak_vec(10, 99, 99));
        aim_shot shot = fire_once(&y, i % 2 ? SHORTEN : BOTH);
        assert_true(shot.fire);
        assert_vec_near(unstaged(&y, shot.point), ak_vec(20, 1.96, i % 2 ? 0.9 : 0), 0.04);
    }
}

/* The ally's side is at y = 5.6, so a burst of 3 on the floor must stay under y = 2.62. */
TEST(shorten_keeps_the_burst_off_an_ally_whom_the_target_runs_toward) {
    for (int i = 0; i < STAGINGS; i++) {
        if (i % GUNS == BEAM) continue;
        yard y;
        lay_out(&y, i, 3);
        y.velocity.y = 8;
        y.ally_at = ak_vec(20, 6, 0.9);
        aim_shot shot = fire_once(&y, BOTH);
        assert_true(shot.fire);
        assert_vec_near(unstaged(&y, shot.point), ak_vec(20, 2.58, 0), 0.07);
    }
}

TEST(shorten_holds_if_no_lead_is_open_and_safe) {
    enum { WALLED, TOO_NEAR, BESIDE_ALLY, BEHIND_ALLY, CLEAR, CASES };
    for (int i = 0; i < 2 * CASES * STAGINGS; i++) {
        yard y;
        int n = i / 2 % CASES;
        lay_out(&y, i / 2 / CASES, 3);
        y.velocity.y = 1;
        if (n == WALLED) build(&y, ak_vec(9, -99, 0), ak_vec(10, 99, 99));
        if (n == TOO_NEAR) y.centre.x = 2;
        if (n == BESIDE_ALLY) y.ally_at = ak_vec(20, -2, 0.9);
        if (n == BEHIND_ALLY) y.ally_at = ak_vec(10, 0.1, 0.9);
        assert_int_equal(fire_once(&y, i % 2 ? SHORTEN : BOTH).fire, n == CLEAR);
    }
}

TEST(a_body_that_is_nowhere_near_the_way_costs_no_rays) {
    int rays[2];
    for (int i = 0; i < 2; i++) {
        yard y;
        lay_out(&y, 0, 3);
        open_yard(&y, BOTH);
        aim_target other = aim_target_create(y.rig.world, &y.rig.target_def);
        for (int n = 1; n <= 10; n++) {
            rig_see(&y.rig, 1 + n / 50.0, y.centre);
            if (i) aim_target_observe(y.rig.world, other, ak_vec(10, 4 + n / 5.0, 0.9));
        }
        y.rays = 0;
        aim_shooter_aim(y.rig.world, y.rig.shooter, y.rig.target, y.rig.pose);
        rays[i] = y.rays;
        close_yard(&y);
    }
    assert_int_equal(rays[1], rays[0]);
}

/* A ray is priced at 100 of the default budget's 500,000 instructions. */
TEST(a_script_that_asks_for_ever_is_stopped_within_its_budget_of_rays) {
    static const char *const scripts[] = {
        AIM("while true do local _ = shot.impact end"),
        AIM("while true do local _ = shot.ally_in_line end"),
        AIM("while true do local _ = shot:lead():ground():shorten().point end"),
        AIM("while true do local _ = shot:miss(1).point end"),
        AIM("while true do local _ = shot:spare().point end")};
    for (int i = 0; i < 5 * GUNS; i++) {
        yard y;
        lay_out(&y, i / 5, 3);
        y.rig.target_def.max_speed = y.velocity.y = 2;
        y.ally_at = ak_vec(20, 2, 0.9);
        open_yard(&y, scripts[i % 5]);
        assert_int_equal(rig_fire(&y.rig).status, AIM_SCRIPT_ERROR);
        assert_contains(rig_error(&y.rig), "over the budget");
        assert_between(y.rays, 0, 5500);
        rig_close(&y.rig);
    }
}

/* ---- rocket.lua ---- */

#define ROCKET "behaviours/rocket.lua"

TEST(rocket_hurts_a_runner_who_stops_where_lead_does_not) {
    for (int i = 0; i < 2; i++) {
        yard y;
        lay_out(&y, 0, 3);
        y.velocity.y = 5;
        aim_shot shot = fire_once(&y, i ? ROCKET : "behaviours/lead.lua");
        y.velocity.y = 0;
        assert_int_equal(fly(&y, shot).air < 3, i);
    }
}

TEST(rocket_aims_at_the_body_of_a_target_in_the_air) {
    yard y;
    lay_out(&y, 0, 3);
    y.rig.target_def.flies = true;
    y.centre.z = 2.5;
    assert_true(fly(&y, fire_once(&y, ROCKET)).touched);
}

TEST(rocket_takes_its_own_blast_unless_its_health_is_low_and_never_hurts_an_ally) {
    static const struct {
        double health;
        bool has_ally, fires;
    } rows[] = {{NAN, false, true}, {0.05, false, false}, {1, false, true}, {1, true, false}};
    for (int i = 0; i < 4; i++) {
        yard y;
        lay_out(&y, 0, 3);
        y.centre.x = 2;
        if (rows[i].has_ally) y.ally_at = ak_vec(2, 2, 0.9);
        open_yard(&y, ROCKET);
        if (i > 0) aim_shooter_set_number(y.rig.world, y.rig.shooter, "health", rows[i].health);
        assert_int_equal(rig_fire(&y.rig).fire, rows[i].fires);
        close_yard(&y);
    }
}

/* ---- shot:guess() at a target in the air ---- */

/* The target swerves at random on the ground, and in its jumps of 0.8 s holds its course or always
 * turns back. It is shot at only in the air, with a flight of about half a second. */
static double hits_on_a_jumper(const char *script, bool turns_back) {
    yard y;
    lay_out(&y, 0, 0);
    open_yard(&y, script);
    uint64_t seed = 7;
    aim_vec3 at = y.centre, run = {0, 0, 0};
    for (int tick = 0; tick < 50 * 240; tick++) {
        double jumped = (tick % 120 - 80) / 50.0, heading = uniform(&seed, 0, 2 * PI);
        if (jumped <= 0 && uniform(&seed, 0, 1) < 0.1)
            run = ak_vec(7 * cos(heading), 7 * sin(heading), 0);
        if (turns_back && tick % 120 == 105) run = ak_scale(run, -1);
        at = ak_along(at, run, 1 / 50.0);
        at.z = 0.9 + (jumped > 0 ? 10 * jumped * (0.8 - jumped) : 0);
        rig_see(&y.rig, 1.02 + tick / 50.0, at);
        y.rig.pose.position = ak_vec(at.x - 20, at.y, 1.6);
        if (jumped > 0.1 && jumped < (turns_back ? 0.3 : 0.8) && tick % 4 == 0) rig_fire(&y.rig);
    }
    aim_stats stats = aim_shooter_stats(y.rig.world, y.rig.shooter);
    close_yard(&y);
    return (double)stats.hits / (double)stats.fired;
}

TEST(guess_is_no_worse_than_lead_at_a_target_in_the_air) {
    double lead = hits_on_a_jumper(AIM("shot:lead()"), false);
    assert_between(lead, 0.4, 0.9);
    assert_between(hits_on_a_jumper(AIM("shot:guess()"), false), lead - 0.005, 1);
}

TEST(guess_learns_a_habit_of_steering_in_the_air) {
    double lead = hits_on_a_jumper(AIM("shot:lead()"), true);
    assert_between(hits_on_a_jumper(AIM("shot:guess()"), true), lead + 0.15, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_miss_clears_a_long_hull_by_its_gap_from_any_side),
        cmocka_unit_test(a_spared_hull_cannot_move_into_the_shot),
        cmocka_unit_test(a_wall_blocks_a_fixed_aim_however_long_the_target_is),
        cmocka_unit_test(a_deliberate_miss_keeps_its_burst_on_the_wall_behind_off_the_target),
        cmocka_unit_test(among_random_walls_a_miss_that_has_no_caveat_does_no_harm),
        cmocka_unit_test(the_status_says_when_no_aim_keeps_the_burst_off),
        cmocka_unit_test(tank_fires_past_an_ally_beside_it_and_holds_for_one_beside_its_target),
        cmocka_unit_test(the_impact_is_on_the_first_wall_or_body),
        cmocka_unit_test(a_target_is_seen_and_hit_by_its_top_or_either_side),
        cmocka_unit_test(a_target_that_is_wholly_behind_a_wall_is_not_seen),
        cmocka_unit_test(a_runner_behind_a_low_wall_is_hit),
        cmocka_unit_test(ground_aims_at_the_floor_under_the_led_target),
        cmocka_unit_test(ground_does_nothing_unless_a_burst_on_the_floor_would_hurt),
        cmocka_unit_test(shorten_leads_as_far_as_the_corner_allows),
        cmocka_unit_test(shorten_keeps_the_burst_off_an_ally_whom_the_target_runs_toward),
        cmocka_unit_test(shorten_holds_if_no_lead_is_open_and_safe),
        cmocka_unit_test(a_body_that_is_nowhere_near_the_way_costs_no_rays),
        cmocka_unit_test(a_script_that_asks_for_ever_is_stopped_within_its_budget_of_rays),
        cmocka_unit_test(rocket_hurts_a_runner_who_stops_where_lead_does_not),
        cmocka_unit_test(rocket_aims_at_the_body_of_a_target_in_the_air),
        cmocka_unit_test(
            rocket_takes_its_own_blast_unless_its_health_is_low_and_never_hurts_an_ally),
        cmocka_unit_test(guess_is_no_worse_than_lead_at_a_target_in_the_air),
        cmocka_unit_test(guess_learns_a_habit_of_steering_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
