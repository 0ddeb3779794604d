/* An hour of four players and twenty enemies at 60 Hz takes under 100 MB. The test records a
 * minute, and scales that up. */
#include <stdio.h>

#include "support/random_defs.h"
#include "support/rig.h"

enum { PLAYERS = 4, ENEMIES = 20, RATE = 60, SECONDS = 60 };

typedef struct kind_of_game {
    const char *name;
    bool floats;      /* Its positions are floats, as in most engines. */
    bool has_floor;   /* Its ray cast meets a floor as well as walls. */
    bool with_bodies; /* Its enemies are targets too. */
    bool has_guns; /* The world flies the shots, among them two each of turrets, beams and missiles,
                      and a firework boss's. */
} kind_of_game;

typedef struct mover {
    aim_vec3 at, velocity;
    double heading, turn;
    aim_target body;
    aim_shooter gun;
} mover;

typedef struct game {
    kind_of_game kind;
    size_t bytes;
    uint64_t dice;
    mover movers[PLAYERS + ENEMIES];
} game;

static bool count_bytes(void *user, const void *bytes, size_t size) {
    (void)bytes;
    ((game *)user)->bytes += size;
    return true;
}

/* Two free-standing walls, at x = -8 and x = 8, and a floor a radius below the centres. */
static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    double clear = 1;
    for (int x = -8; x <= 8; x += 16) {
        double share = (x - from.x) / (to.x - from.x);
        if (share > 0 && share < clear && fabs(from.y + share * (to.y - from.y)) < 6) clear = share;
    }
    bool lands = ((game *)user)->kind.has_floor && from.z > -0.5 && to.z < -0.5;
    return lands ? fmin(clear, (from.z + 0.5) / (from.z - to.z)) : clear;
}

/* The float is volatile because GCC 12 drops a plain pair of casts when it vectorises them. */
static double as_float(double x) {
    volatile float rounded = (float)x;
    return rounded;
}

/* No mover ever stands still or keeps to a straight line, since either would record smaller. */
static void move(game *g, mover *m, double speed) {
    if (chance(&g->dice, 0.03)) m->turn = uniform(&g->dice, -4, 4);
    if (ak_length(m->at) > 25) m->heading = atan2(-m->at.y, -m->at.x);
    m->heading += m->turn / RATE;
    m->velocity = ak_vec(speed * cos(m->heading), speed * sin(m->heading), 0);
    m->at = ak_along(m->at, m->velocity, 1.0 / RATE);
    if (!g->kind.floats) return;
    m->at = ak_vec(as_float(m->at.x), as_float(m->at.y), 0);
    m->velocity = ak_vec(as_float(m->velocity.x), as_float(m->velocity.y), 0);
}

static void add_movers(game *g, aim_world *world) {
    static const char *const roster[] = {"grunt", "grunt",  "lead",    "grunt",  "tank",
                                         "laser", "rookie", "learner", "herder", "near_miss"};
    static const char *const guns[] = {"turret", "beam", "missile"};
    for (int i = 0; i < PLAYERS + ENEMIES; i++) {
        mover *m = &g->movers[i];
        *m = (mover){{uniform(&g->dice, -20, 20), uniform(&g->dice, -20, 20), 0}, .turn = 1};
        aim_target_def body = aim_default_target_def();
        body.radius = 0.5;
        body.team = i >= PLAYERS;
        if (i < PLAYERS || g->kind.with_bodies) m->body = aim_target_create(world, &body);
        if (i < PLAYERS) continue;
        const char *name = (g->kind.has_guns && i % 10 < 3 ? guns : roster)[i % 10];
        if (g->kind.has_guns && i == PLAYERS) name = "firework";
        char path[64];
        snprintf(path, sizeof path, "behaviours/%s.lua", name);
        aim_shooter_def gun = aim_default_shooter_def();
        gun.behaviour = aim_behaviour_load(world, path);
        gun.weapon.speed = 20;
        gun.weapon.lifetime = 3;
        gun.body = m->body;
        m->gun = aim_shooter_create(world, &gun);
        assert_null(aim_behaviour_error(world, gun.behaviour));
    }
}

static double megabytes_an_hour(kind_of_game kind) {
    game g = {kind, .dice = 1};
    aim_world_def def = aim_default_world_def();
    def.user = &g;
    def.write_recording = count_bytes;
    def.ray_cast = cast_ray;
    def.flies_shots = kind.has_guns;
    aim_world *world = aim_world_create(&def);
    add_movers(&g, world);
    assert_int_equal(aim_world_record(world, "counted"), AIM_OK);
    size_t start = g.bytes;
    int shots = 0;
    for (int tick = 0; tick < RATE * SECONDS; tick++) {
        aim_world_tick(world, (double)tick / RATE);
        for (mover *m = g.movers; m < g.movers + PLAYERS + ENEMIES; m++) {
            move(&g, m, m->gun.id ? 2 : 6);
            if (m->body.id) aim_target_observe(world, m->body, m->at);
            if (m->gun.id)
                shots += aim_shooter_act(world, m->gun,
                                         (aim_pose){.position = m->at, .velocity = m->velocity})
                             .count;
        }
        if (kind.has_guns) aim_world_fly(world);
    }
    aim_world_destroy(world);
    assert_true(shots > ENEMIES * SECONDS / 2);
    double megabytes = ((double)start + (double)(g.bytes - start) * 3600 / SECONDS) / 1e6;
    print_message("# %-44s %5.1f MB an hour, with %d shots a second\n", kind.name, megabytes,
                  shots / SECONDS);
    return megabytes;
}

TEST(an_hour_of_four_players_and_twenty_enemies_is_under_100_mb) {
    static const kind_of_game kinds[] = {
        {"floats, walls", true, false, false, false},
        {"doubles, walls", false, false, false, false},
        {"floats, walls and a floor", true, true, false, false},
        {"floats, walls, enemies that are targets too", true, false, true, false},
        {"floats, walls, a floor and those enemies", true, true, true, false},
        {"floats, walls, and guns that the world flies", true, false, false, true}};
    double most = 0;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        most = fmax(most, megabytes_an_hour(kinds[i]));
    assert_between(most, 1, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_four_players_and_twenty_enemies_is_under_100_mb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
