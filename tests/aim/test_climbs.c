/* Stairs, slopes and ledges as a game with a fixed step moves a player over them, seen at 60 frames
 * a second. The game judges each shot by where its player really is when the shot gets there. */
#include "support/rig.h"

enum { SECONDS = 14, MOST_STEPS = 60 * (SECONDS + 6) };

typedef struct climb {
    double rise, run; /* Of a stair; with no run, `rise` is the gradient of a slope. */
    double radius, height, speed, shot_speed, distance;
    double gravity, jump; /* With gravity, the player jumps whenever it can. */
} climb;

typedef struct game {
    rig rig; /* This comes first, since the callbacks' `user` points to it. */
    climb climb;
    double rate;
    aim_vec3 path[MOST_STEPS];
} game;

static double ground(const climb *c, double x) {
    return c->rise * (c->run > 0 ? floor(x / c->run) : x);
}

static double cast(void *user, aim_vec3 from, aim_vec3 to) {
    const climb *c = &((game *)user)->climb;
    double over = from.z - ground(c, from.x), dx = to.x - from.x, dz = to.z - from.z;
    if (over < 0) return 0;
    if (c->run == 0) return to.z < ground(c, to.x) ? over / (over - to.z + ground(c, to.x)) : 1;
    double start = 0;
    int way = dx > 0 ? 1 : -1;
    for (int n = (int)floor(from.x / c->run); start < 1; n += way) {
        double end = dx == 0 ? 1 : fmin(((n + (dx > 0)) * c->run - from.x) / dx, 1);
        if (from.z + start * dz < n * c->rise) return start;
        if (from.z + end * dz < n * c->rise) return (n * c->rise - from.z) / dz;
        start = end;
    }
    return 1;
}

static void play_out(game *g) {
    const climb *c = &g->climb;
    double stand = fmax(c->radius, c->height / 2), rate = 0;
    aim_vec3 at = {0.074 * c->radius, 0, stand};
    bool grounded = true;
    for (int n = 0; n < MOST_STEPS; n++) {
        g->path[n] = at;
        at.x += c->speed / g->rate;
        rate = (grounded ? c->jump : rate) - c->gravity / g->rate;
        at.z += rate / g->rate;
        grounded = c->gravity == 0 || at.z <= ground(c, at.x) + stand;
        if (grounded) at.z = ground(c, at.x) + stand;
    }
}

static bool meets(const game *g, aim_shot shot) {
    double steps = (g->rig.now + shot.flight_time) * g->rate;
    if (shot.status != AIM_OK || steps >= MOST_STEPS - 1) return false;
    const aim_vec3 *from = &g->path[(int)steps];
    aim_vec3 off = ak_sub(shot.point, ak_lerp(from[0], from[1], steps - floor(steps)));
    off.z = fmax(fabs(off.z) - fmax(g->climb.height / 2 - g->climb.radius, 0), 0);
    return ak_length(off) <= g->climb.radius;
}

/* Aims on every frame, from places all round the player. */
static double share_met(climb c, const char *script, double rate, bool casts) {
    game g = {.climb = c, .rate = rate};
    play_out(&g);
    rig *r = &g.rig;
    rig_init(r);
    r->world_def.ray_cast = casts ? cast : NULL;
    r->target_def.radius = c.radius;
    r->target_def.height = c.height;
    r->shooter_def.weapon.speed = c.shot_speed;
    rig_open(r, script);
    int met = 0, aimed = 0;
    for (int frame = 0; frame < 60 * SECONDS; frame++) {
        aim_vec3 at = g.path[(int)(frame * rate / 60 + 1e-9)];
        rig_see(r, frame / 60.0, at);
        if (frame < 240) continue;
        r->pose.position = ak_along(at, ak_vec(cos(2.4 * frame), sin(2.4 * frame), 0), c.distance);
        met += meets(&g, aim_shooter_aim(r->world, r->shooter, r->target, r->pose));
        aimed++;
    }
    rig_close(r);
    return (double)met / aimed;
}

static void assert_met(const climb *climbs, int count, const char *script, double least) {
    for (int n = 0; n < 4 * count; n++) {
        double rate = n & 1 ? 50 : 60, share = share_met(climbs[n / 4], script, rate, n & 2);
        if (share < least) fail_msg("climb %d, %g Hz, casts %d: %g", n / 4, rate, n & 2, share);
    }
}

static const climb stairs[] = {
    {16, 32, 14, 0, 180, 500, 300, 0, 0}, /* Each stair is higher than the body's centre. */
    {-16, 32, 14, 0, 180, 500, 300, 0, 0},
    {0.2, 0.4, 0.5, 1.8, 6, 25, 15, 0, 0},
    {0.2, 0.4, 0.5, 1.8, 6, 25, 40, 0, 0}, /* A flight spans more stairs than AK_LEGS. */
};

TEST(a_runner_on_stairs_is_met_with_or_without_a_ray_cast) {
    assert_met(stairs, 4, AIM("shot:lead()"), 0.995);
}

TEST(a_shooter_that_lags_still_sees_the_stairs) {
    assert_met(stairs, 4, AIM("shot:lead():lag(0.1)"), 0.99);
    assert_met(stairs, 4, AIM("shot:lead():lag(1)"), 0.99);
}

TEST(a_runner_who_tumbles_down_stairs_is_met) {
    const climb tumbles[] = {{-0.18, 0.28, 0.4, 1.8, 4, 25, 15, 20, 0},
                             {-0.18, 0.28, 0.4, 1.8, 4, 25, 40, 20, 0}};
    assert_met(tumbles, 2, AIM("shot:lead()"), 0.95);
}

TEST(hops_up_and_down_a_slope_are_met) {
    static const double degrees[] = {3, 10, 20, 30, -10, -20};
    climb slopes[6];
    for (int i = 0; i < 6; i++)
        slopes[i] = (climb){tan(degrees[i] * PI / 180), 0, 0.5, 0, 6, 25, 30, 20, 7};
    assert_met(slopes, 6, AIM("shot:lead()"), 0.9);
}

TEST(hops_up_ledges_are_met) {
    assert_met(&(climb){32, 96, 12, 48, 150, 600, 300, 1200, 400}, 1, AIM("shot:lead()"), 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_on_stairs_is_met_with_or_without_a_ray_cast),
        cmocka_unit_test(a_shooter_that_lags_still_sees_the_stairs),
        cmocka_unit_test(a_runner_who_tumbles_down_stairs_is_met),
        cmocka_unit_test(hops_up_and_down_a_slope_are_met),
        cmocka_unit_test(hops_up_ledges_are_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
