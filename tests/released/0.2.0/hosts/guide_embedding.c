#include <aimkit.h>
#include <stdio.h>

static aim_world *world;
static aim_behaviour imp_aim;

static void on_log(void *user, aim_log_level level, const char *message) {
    (void)user, (void)level;
    fprintf(stderr, "aimkit: %s\n", message);
}

static void start_game(void) {
    aim_world_def def = aim_default_world_def(); /* up is +z */
    def.log = on_log;                            /* Without it you will not see mistakes. */
    world = aim_world_create(&def);
    imp_aim = aim_behaviour_load(world, "behaviours/lead.lua");
    aim_world_record(world, "fight.aimrec"); /* in development: the tools then tune on your game */
}

static aim_target add_player(void) {
    aim_target_def def = aim_default_target_def();
    def.radius = 16;
    def.max_speed = 600;
    return aim_target_create(world, &def);
}

static aim_shooter add_imp(void) {
    aim_shooter_def def = aim_default_shooter_def();
    def.behaviour = imp_aim;
    def.weapon.speed = 350;
    def.weapon.interval = 1.5; /* for a script that has no attack of its own */
    return aim_shooter_create(world, &def);
}
static void tick(int count, aim_target player, aim_vec3 centre) {
    aim_world_tick(world, count / 60.0);
    aim_target_observe(world, player, centre);
}

static void frame(int frames_drawn) { /* in development, and while the game is paused too */
    if (frames_drawn % 6 == 0) aim_world_reload(world);
}

static void think(aim_shooter imp, aim_vec3 from) {
    aim_action action = aim_shooter_act(world, imp, (aim_pose){.position = from});
    for (int i = 0; i < action.count; i++) {
        aim_shot shot = action.shots[i];
        printf("spawn at %g, %g with velocity %.0f, %.0f\n", shot.origin.x, shot.origin.y,
               shot.velocity.x, shot.velocity.y);
    }
}

int main(void) {
    start_game();
    aim_target player = add_player();
    aim_shooter imp = add_imp();
    for (int count = 0; count < 180; count++) {
        tick(count, player, (aim_vec3){336, 98 * (count / 60.0 - 1), 0});
        frame(count);
        if (count >= 60) think(imp, (aim_vec3){0, 0, 0});
    }
    int hits = (int)aim_shooter_stats(world, imp).hits;
    aim_world_destroy(world);
    return hits == 1 ? 0 : 1;
}
