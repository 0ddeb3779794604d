/* A console's game: it gives the library its scripts, and sets the locale of its environment. */
#include <aimkit.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

static const char SCRIPT[] =
    "print(0.5 + 1, tonumber('2.25'), tonumber('2,25'), tonumber('0x.8'), tonumber('z', 36))\n"
    "print(('%5.2f %g %s'):format(1.5, 0.25, 'a,b'), ('aZ'):upper(), ('aZ'):lower(), 'B' < 'a')\n"
    "return { aim = function(self, shot) shot:lead() end }\n";

static ptrdiff_t read_packed(void *user, const char *path, char *buffer, size_t capacity) {
    (void)user;
    if (strcmp(path, "packed.lua") != 0) return -1;
    if (capacity >= sizeof SCRIPT - 1) memcpy(buffer, SCRIPT, sizeof SCRIPT - 1);
    return sizeof SCRIPT - 1;
}

static void print_line(void *user, aim_log_level level, const char *text) {
    (void)user, (void)level;
    puts(text);
}

static bool count_bytes(void *user, const void *bytes, size_t size) {
    (void)bytes;
    *(size_t *)user += size;
    return true;
}

int main(void) {
    setlocale(LC_ALL, "");
    printf("the host prints %.1f\n", 0.5);
    aim_world_def def = aim_default_world_def();
    def.log = print_line;
    aim_world *bare = aim_world_create(&def);
    aim_behaviour_load(bare, "behaviours/lead.lua");
    aim_world_record(bare, "fight.aimrec");
    aim_world_destroy(bare);

    size_t recorded = 0;
    def.user = &recorded;
    def.write_recording = count_bytes;
    def.read_file = read_packed;
    aim_world *world = aim_world_create(&def);
    aim_behaviour_load(world, "packed.lua");
    aim_status status = aim_world_record(world, "fight.aimrec");
    aim_world_destroy(world);
    return status != AIM_OK || recorded == 0;
}
