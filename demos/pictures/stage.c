/* The game behind the manual's pictures. It plays the orders on its standard input, one to a line,
 * and prints what the shots do. draw.lua gives the orders. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "aimkit.h"

enum { MOST = 8, MOST_NUMBERS = 8 };

typedef struct stage {
    aim_world *world;
    aim_weapon weapon;
    aim_target bodies[MOST];
    aim_shooter shooters[MOST];
    aim_vec3 posts[MOST], walls[MOST][2];
    int body_count, shooter_count, wall_count;
    bool has_failed;
} stage;

/* A wall is a line between two points. */
static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    const stage *s = user;
    double nearest = 1;
    for (int i = 0; i < s->wall_count; i++) {
        aim_vec3 a = s->walls[i][0], b = s->walls[i][1];
        double cross = (to.x - from.x) * (b.y - a.y) - (to.y - from.y) * (b.x - a.x);
        if (cross == 0) continue;
        double ray = ((a.x - from.x) * (b.y - a.y) - (a.y - from.y) * (b.x - a.x)) / cross;
        double wall = ((a.x - from.x) * (to.y - from.y) - (a.y - from.y) * (to.x - from.x)) / cross;
        if (ray >= 0 && ray < nearest && wall >= 0 && wall <= 1) nearest = ray;
    }
    return nearest;
}

static void fail_on_message(void *user, aim_log_level level, const char *message) {
    (void)level;
    fprintf(stderr, "%s\n", message);
    ((stage *)user)->has_failed = true;
}

static void print_ending(void *user, const aim_ending *ending) {
    (void)user;
    printf("ended %llu %d\n", (unsigned long long)ending->id, (int)ending->outcome);
}

static void print_place(const char *what, uint64_t id, aim_vec3 place) {
    printf("%s %llu %.3f %.3f\n", what, (unsigned long long)id, place.x, place.y);
}

static void act(stage *s, int n) {
    aim_pose pose = {s->posts[n], .forward = {0, 1, 0}};
    aim_action action = aim_shooter_act(s->world, s->shooters[n], pose);
    printf("barrel %d %.5f %.5f %d\n", n + 1, action.direction.x, action.direction.y,
           (int)action.phase);
    for (int i = 0; i < action.count; i++)
        print_place("shot", action.shots[i].id, action.shots[i].origin);
    for (int i = 0; i < action.coming_count; i++) print_place("coming", 0, action.coming[i].point);
    if (action.held_count > 0) puts("held");
    if (action.beam)
        print_place(action.beam_target.id ? "burn" : "beam", (uint64_t)n + 1, action.beam_end);
}

static void fly(stage *s) {
    aim_flights air = aim_world_fly(s->world);
    for (int i = 0; i < air.split_count; i++)
        print_place("shot", air.splits[i].shot.id, air.splits[i].shot.origin);
    for (int i = 0; i < air.projectile_count; i++)
        print_place("flies", air.projectiles[i].id, air.projectiles[i].position);
    for (int i = 0; i < air.impact_count; i++)
        print_place("stops", air.impacts[i].id, air.impacts[i].position);
}

static void begin(stage *s, const double *n) {
    aim_world_def def = aim_default_world_def();
    def.side_on = n[0] > 0;
    def.up = def.side_on ? aim_vec(0, 1, 0) : aim_vec(0, 0, 1);
    def.user = s;
    def.ray_cast = cast_ray;
    def.log = fail_on_message;
    def.shot_ended = print_ending;
    def.flies_shots = true;
    s->world = aim_world_create(&def);
    s->weapon = aim_default_weapon();
    s->weapon.speed = n[1];
    s->weapon.gravity.y = -n[2];
    s->weapon.blast = n[3];
    s->weapon.pellets = (int)n[4];
    s->weapon.interval = n[5];
    s->weapon.lifetime = n[6];
}

static void add_body(stage *s, const double *n) {
    aim_target_def def = aim_default_target_def();
    def.team = (int)n[0];
    def.radius = n[1];
    def.max_speed = n[2];
    def.teleport_speed = AIM_HUGE;
    s->bodies[s->body_count] = aim_target_create(s->world, &def);
    if (n[3] > 0) aim_target_set_number(s->world, s->bodies[s->body_count], "health", n[3]);
    s->body_count++;
}

static void add_shooter(stage *s, const char *script, const double *n) {
    aim_shooter_def def = aim_default_shooter_def();
    def.behaviour = aim_behaviour_require(s->world, script);
    def.weapon = s->weapon;
    s->posts[s->shooter_count] = aim_vec(n[0], n[1], 0);
    s->shooters[s->shooter_count++] = aim_shooter_create(s->world, &def);
}

static void obey(stage *s, const char *script, const char *order, const double *n) {
    if (strcmp(order, "begin") == 0) begin(s, n);
    if (strcmp(order, "body") == 0 && s->body_count < MOST) add_body(s, n);
    if (strcmp(order, "shooter") == 0 && s->shooter_count < MOST) add_shooter(s, script, n);
    if (strcmp(order, "wall") == 0 && s->wall_count < MOST) {
        s->walls[s->wall_count][0] = aim_vec(n[0], n[1], 0);
        s->walls[s->wall_count++][1] = aim_vec(n[2], n[3], 0);
    }
    if (strcmp(order, "tick") == 0) aim_world_tick(s->world, n[0]);
    if (strcmp(order, "tick") == 0) printf("tick %.5f\n", n[0]);
    if (strcmp(order, "see") == 0)
        aim_target_observe(s->world, s->bodies[(int)n[0] - 1], aim_vec(n[1], n[2], 0));
    if (strcmp(order, "act") == 0) act(s, (int)n[0] - 1);
    if (strcmp(order, "fly") == 0) fly(s);
}

int main(int argc, char **argv) {
    stage s = {0};
    char line[256];
    while (argc == 2 && fgets(line, sizeof line, stdin)) {
        double numbers[MOST_NUMBERS];
        char *end = line + strcspn(line, " \n"), *at = end;
        for (int i = 0; i < MOST_NUMBERS; i++) numbers[i] = strtod(at, &at);
        *end = '\0';
        obey(&s, argv[1], line, numbers);
    }
    aim_world_destroy(s.world);
    return argc != 2 || s.has_failed;
}
