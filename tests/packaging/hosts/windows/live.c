/* A Windows game that records to fight.aimrec and polls mine.lua, until a file named stop appears.
 */
#include <aimkit.h>
#include <stdio.h>
#include <windows.h>

static void print_line(void *user, aim_log_level level, const char *text) {
    (void)user, (void)level;
    puts(text);
    fflush(stdout);
}

/* Polls all through the frame, so that whoever saves the script is likely to find it open. */
static void poll_for_a_frame(aim_world *world) {
    for (ULONGLONG end = GetTickCount64() + 16; GetTickCount64() < end;) aim_world_reload(world);
}

int main(void) {
    aim_world_def wd = aim_default_world_def();
    wd.log = print_line;
    aim_world *world = aim_world_create(&wd);
    if (aim_world_record(world, "fight.aimrec") != AIM_OK) return 1;
    aim_target_def td = aim_default_target_def();
    td.radius = 16;
    aim_target player = aim_target_create(world, &td);
    aim_shooter_def sd = aim_default_shooter_def();
    sd.behaviour = aim_behaviour_load(world, "mine.lua");
    sd.weapon.speed = 900;
    aim_shooter imp = aim_shooter_create(world, &sd);

    for (int tick = 0; tick < 60 * 600; tick++) {
        if (GetFileAttributesA("stop") != INVALID_FILE_ATTRIBUTES) break;
        aim_world_tick(world, tick / 60.0);
        aim_target_observe(world, player, (aim_vec3){300, tick / 60.0, 0});
        if (tick % 20 == 10) aim_shooter_fire(world, imp, player, (aim_pose){.position = {0}});
        poll_for_a_frame(world);
    }
    aim_world_destroy(world);
    return 0;
}
