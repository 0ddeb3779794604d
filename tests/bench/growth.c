/* Work whose cost must grow no faster than the job. Each row is at a usual size, and then at ten
 * times that size. */
#include <stdlib.h>
#include <string.h>

#include "bench/bench.h"

enum { SECOND = 60, SPACING = 4 /* between neighbours in a crowd */ };

/* Shooters that stand in a square, SPACING apart, and the targets that they attack. */
typedef struct crowd {
    aim_world *world;
    aim_shooter *shooters;
    aim_target *bodies, *enemies; /* `bodies` is NULL unless the shooters are targets too. */
    int shooter_count, enemy_count, tick;
    bool walled; /* A wall stands between the shooters and their enemies. */
} crowd;

static void *allocate(int count, size_t size) {
    void *items = calloc((size_t)count + 1, size);
    if (!items) exit(2);
    return items;
}

static aim_vec3 shooter_place(const crowd *c, int n) {
    int side = (int)ceil(sqrt(c->shooter_count)), column = n % side, row = n / side;
    return (aim_vec3){-SPACING * column, SPACING * row, 0};
}

/* The enemies pace up and down along the square's east side, beyond x = 10. */
static aim_vec3 enemy_place(const crowd *c, int n) {
    double side = SPACING * sqrt(c->shooter_count);
    return (aim_vec3){20, side * n / c->enemy_count + 2 * sin(c->tick / 30.0), 0};
}

static double cast_at_wall(void *user, aim_vec3 from, aim_vec3 to) {
    const crowd *c = user;
    return c->walled && from.x < 10 && to.x > 10 ? (10 - from.x) / (to.x - from.x) : 1;
}

static aim_target add_target(aim_world *world, int team) {
    aim_target_def def = aim_default_target_def();
    def.radius = 0.5;
    def.team = team;
    return aim_target_create(world, &def);
}

static aim_behaviour load_text(aim_world *world, const char *name, const char *source) {
    return aim_behaviour_load_source(world, name, source, strlen(source));
}

/* `script` is a path, or Lua source if it has a space in it. */
static void crowd_open(crowd *c, const char *script, int shooters, int enemies, bool has_bodies) {
    aim_world_def def = aim_default_world_def();
    def.user = c;
    def.ray_cast = cast_at_wall;
    *c = (crowd){aim_world_create(&def),
                 allocate(shooters, sizeof(aim_shooter)),
                 .bodies = has_bodies ? allocate(shooters, sizeof(aim_target)) : NULL,
                 .enemies = allocate(enemies, sizeof(aim_target)),
                 shooters,
                 enemies};
    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.behaviour = strchr(script, ' ') ? load_text(c->world, "bench.lua", script)
                                            : aim_behaviour_load(c->world, script);
    if (aim_behaviour_error(c->world, shooter.behaviour)) exit(2);
    shooter.weapon.speed = 100;
    shooter.weapon.damage = 0; /* A tower would otherwise spare a target that is doomed. */
    for (int n = 0; n < enemies; n++) c->enemies[n] = add_target(c->world, 0);
    for (int n = 0; n < shooters; n++) {
        if (has_bodies) shooter.body = c->bodies[n] = add_target(c->world, shooter.team);
        c->shooters[n] = aim_shooter_create(c->world, &shooter);
    }
}

static void crowd_close(crowd *c) {
    aim_world_destroy(c->world);
    free(c->shooters);
    free(c->bodies);
    free(c->enemies);
}

static void crowd_observe(crowd *c) {
    aim_world_tick(c->world, (double)++c->tick / SECOND);
    for (int n = 0; n < c->enemy_count; n++)
        aim_target_observe(c->world, c->enemies[n], enemy_place(c, n));
    for (int n = 0; c->bodies && n < c->shooter_count; n++)
        aim_target_observe(c->world, c->bodies[n], shooter_place(c, n));
}

/* The average frame of a whole second, in which every shooter acts. */
static double crowd_batch(void *user) {
    crowd *c = user;
    double start = nanoseconds();
    for (int frame = 0; frame < SECOND; frame++) {
        crowd_observe(c);
        for (int n = 0; n < c->shooter_count; n++)
            aim_shooter_act(c->world, c->shooters[n], (aim_pose){.position = shooter_place(c, n)});
    }
    return (nanoseconds() - start) / SECOND;
}

static double crowd_floors(crowd *c) {
    crowd_batch(c);
    double floors = in_floors(crowd_batch, c);
    crowd_close(c);
    return floors;
}

/* ---- Looking for targets and allies ---- */

static double tower_floors(int towers, bool walled) {
    crowd c;
    crowd_open(&c, "behaviours/tower.lua", towers, 100, false);
    c.walled = walled;
    return crowd_floors(&c);
}

/* Each shooter aims at a place 20 ahead, so that its line of fire is as long in any crowd. */
static double ally_floors(int shooters) {
    static const char script[] = "return {attack = function(self, gun) gun:track(1e6):fire() end,\n"
                                 "aim = function(self, shot) shot:at(shot.from + {20, 7})\n"
                                 "if shot.ally_in_line then shot:hold() end end}";
    crowd c;
    crowd_open(&c, script, shooters, 1, true);
    return crowd_floors(&c);
}

/* ---- Saving many behaviours ---- */

static double save_batch(void *world) {
    enum { CAPACITY = 1 << 26 };
    static char buffer[CAPACITY];
    size_t size = 0;
    double start = nanoseconds();
    if (aim_world_save(world, buffer, sizeof buffer, &size) != AIM_OK) exit(2);
    return nanoseconds() - start;
}

static double save_floors(int behaviours) {
    enum { SHOOTERS_EACH = 10 };
    aim_world_def def = aim_default_world_def();
    aim_world *world = aim_world_create(&def);
    aim_target target = add_target(world, 0);
    aim_target_observe(world, target, (aim_vec3){20, 0, 0});
    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.weapon.speed = 100;
    for (int i = 0; i < behaviours; i++) {
        char name[32];
        snprintf(name, sizeof name, "enemy%d.lua", i);
        shooter.behaviour =
            load_text(world, name, "return {aim = function(self, shot) self.n = shot.total end}");
        for (int n = 0; n < SHOOTERS_EACH; n++)
            aim_shooter_fire(world, aim_shooter_create(world, &shooter), target, (aim_pose){0});
    }
    double floors = in_floors(save_batch, world);
    aim_world_destroy(world);
    return floors;
}

/* ---- An empty level after a full one ---- */

/* The new level has one shooter, which finds nothing to attack. */
static double empty_level_floors(int earlier_targets) {
    crowd c;
    crowd_open(&c, "behaviours/lead.lua", 1, earlier_targets, false);
    crowd_observe(&c);
    aim_world_clear(c.world);
    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.weapon.speed = 100;
    c.shooters[0] = aim_shooter_create(c.world, &shooter);
    c.enemy_count = 0;
    return crowd_floors(&c);
}

/* ---- Rays for a shot that takes no lead ---- */

/* Stairs that rise 0.2 for each 0.3 along y. Each ray is followed in small steps. */
static double stair_height(double y) {
    return 0.2 * floor(y / 0.3);
}

static double cast_at_stairs(void *user, aim_vec3 from, aim_vec3 to) {
    enum { STEPS = 4096 };
    ++*(long *)user;
    for (int i = 0; i < STEPS; i++) {
        double share = (double)i / STEPS;
        if (from.z + (to.z - from.z) * share < stair_height(from.y + (to.y - from.y) * share))
            return share;
    }
    return 1;
}

static double rays_on_stairs(double range) {
    long rays = 0;
    aim_world_def def = aim_default_world_def();
    def.user = &rays;
    def.ray_cast = cast_at_stairs;
    aim_world *world = aim_world_create(&def);
    aim_target target = add_target(world, 0);
    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.behaviour =
        load_text(world, "bench.lua", "return {aim = function(self, shot) shot:lead(0) end}");
    shooter.weapon.speed = 20;
    aim_vec3 at = {0, 0, 0};
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        at.y = 3.0 * tick / SECOND;
        at.z = stair_height(at.y) + 0.9;
        aim_world_tick(world, (double)tick / SECOND);
        aim_target_observe(world, target, at);
    }
    rays = 0;
    aim_pose pose = {.position = {range, at.y, at.z}};
    if (!aim_shooter_fire(world, aim_shooter_create(world, &shooter), target, pose).fire) exit(2);
    aim_world_destroy(world);
    return (double)rays;
}

void bench_growth(void) {
    report("A frame of 500 towers that fire at 100 creeps", tower_floors(500, false), "floors");
    report("  with the creeps out of sight", tower_floors(500, true), "floors");
    report("  of 5,000 towers, with the creeps out of sight", tower_floors(5000, true), "floors");
    report("A frame of 50 allies that track and read ally_in_line", ally_floors(50), "floors");
    report("  of 500", ally_floors(500), "floors");
    report("Saving 200 behaviours, with ten shooters each", save_floors(200), "floors");
    report("  2,000", save_floors(2000), "floors");
    report("A frame of an empty level", empty_level_floors(0), "floors");
    report("  after a level of 2,000 targets", empty_level_floors(2000), "floors");
    report("  after a level of 20,000", empty_level_floors(20000), "floors");
    report("Rays for lead(0), at a target on stairs 20 away", rays_on_stairs(20), "rays");
    report("  200 away", rays_on_stairs(200), "rays");
}
