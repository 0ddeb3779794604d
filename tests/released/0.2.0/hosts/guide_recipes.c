#include <aimkit.h>
#include <math.h>

static const double tick = 1.0 / 60;

typedef struct game {
    aim_world *world;
    aim_target player;
    aim_shooter enemy;
} game;

static game new_game(double shot_speed) {
    aim_world_def world = aim_default_world_def();
    aim_target_def player = aim_default_target_def();
    aim_shooter_def enemy = aim_default_shooter_def();
    enemy.weapon.speed = shot_speed;
    game g = {.world = aim_world_create(&world)};
    g.player = aim_target_create(g.world, &player);
    g.enemy = aim_shooter_create(g.world, &enemy);
    return g;
}
static const double map_size = 100;

/* The copy of x that is nearest to `near`. Do the same for each axis that wraps. */
static double nearest_copy(double x, double near) {
    return near + remainder(x - near, map_size);
}

static bool hits_across_the_edge(void) {
    game g = new_game(20);
    double unwrapped = 90;
    for (int n = 0; n < 600; n++) {
        double on_map = fmod(90 + 8 * n * tick, map_size); /* It leaves on the right. */
        unwrapped = nearest_copy(on_map, unwrapped);
        aim_world_tick(g.world, n * tick);
        aim_target_observe(g.world, g.player, (aim_vec3){unwrapped, 20, 0});
        aim_pose pose = {.position = {nearest_copy(5, unwrapped), 0, 0}};
        if (n == 70 || n == 80) aim_shooter_fire(g.world, g.enemy, g.player, pose);
    }
    bool both = aim_shooter_stats(g.world, g.enemy).hits == 2;
    aim_world_destroy(g.world);
    return both;
}
static const double squash = 0.5;

static aim_vec3 to_ground(double x, double y) {
    return (aim_vec3){x, y / squash, 0};
}

static bool hits_on_a_tilted_floor(void) {
    game g = new_game(25);
    for (int n = 0; n <= 60; n++) { /* On screen it runs up at 3.5, and ends at (24, 0). */
        aim_world_tick(g.world, n * tick);
        aim_target_observe(g.world, g.player, to_ground(24, 3.5 * (n * tick - 1)));
    }
    aim_pose pose = {.position = to_ground(0, 0)};
    aim_shot shot = aim_shooter_fire(g.world, g.enemy, g.player, pose);
    double screen_vx = shot.velocity.x, screen_vy = shot.velocity.y * squash;
    aim_world_destroy(g.world);
    return hypot(screen_vx - 24, screen_vy - 3.5) < 1e-6; /* They meet a second later. */
}
static bool homes_on_a_weaver(void) {
    const double speed = 20;
    game g = new_game(speed);
    aim_turret nose = aim_default_turret();
    nose.yaw.rate = 4; /* radians a second */
    aim_vec3 at = {0, 0, 0};
    bool hit = false;
    for (int n = 0; n < 180 && !hit; n++) {
        aim_vec3 player = {30, 20 + 4 * sin(2 * n * tick), 0};
        aim_world_tick(g.world, n * tick);
        aim_target_observe(g.world, g.player, player);
        hit = hypot(player.x - at.x, player.y - at.y) < 1;

        aim_shot wanted = aim_shooter_aim(g.world, g.enemy, g.player, (aim_pose){.position = at});
        aim_turret_turn(&nose, wanted.direction, tick);
        aim_vec3 heading = aim_turret_direction(&nose);
        at.x += heading.x * speed * tick;
        at.y += heading.y * speed * tick;
    }
    aim_world_destroy(g.world);
    return hit;
}

int main(void) {
    return hits_across_the_edge() && hits_on_a_tilted_floor() && homes_on_a_weaver() ? 0 : 1;
}
