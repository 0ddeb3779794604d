/* Allocations and bytes, as the host's allocator sees them. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "bench/bench.h"

/* Health falls over and over, which takes each stock behaviour through all of its phases. */
static void play_phases(battle *b, int frames) {
    for (int i = 0; i < frames; i++) {
        double health = 1 - i % 300 / 300.0;
        aim_target_set_number(b->world, b->targets[0], "health", health);
        aim_shooter_set_number(b->world, b->shooters[i % b->shooter_count], "health", health);
        battle_frame(b);
    }
}

static void count_allocations(const char *what, bool acts) {
    enum { SHOOTERS = 60, FRAMES = 3000 };
    glob_t scripts;
    if (glob("behaviours/*.lua", 0, NULL, &scripts) != 0) exit(2);
    size_t most = 0;
    for (size_t i = 0; i < scripts.gl_pathc; i++) {
        battle b;
        battle_open(&b, scripts.gl_pathv[i], 1, SHOOTERS);
        b.acts = b.chooses = acts;
        play_phases(&b, 2 * FRAMES);
        b.allocations = 0;
        play_phases(&b, FRAMES);
        if (b.allocations > most) most = b.allocations;
        battle_close(&b);
    }
    globfree(&scripts);
    report(what, (double)most, "calls");
}

static double kilobytes_to_load(const char *path) {
    battle b;
    battle_open(&b, "return {aim = function() end}", 0, 0);
    size_t before = b.bytes;
    aim_behaviour_load(b.world, path);
    double kilobytes = (double)(b.bytes - before) / 1024;
    battle_close(&b);
    return kilobytes;
}

static double bytes_with(int shooters) {
    battle b;
    battle_open(&b, "behaviours/lead.lua", 100, shooters);
    for (int i = 0; i < 600; i++) battle_frame(&b);
    double bytes = (double)b.bytes;
    battle_close(&b);
    return bytes;
}

static void turn_over(battle *b) {
    int shooter = b->tick * 7 % b->shooter_count, target = b->tick / 20 % b->target_count;
    aim_shooter_destroy(b->world, b->shooters[shooter]);
    b->shooters[shooter] = aim_shooter_create(b->world, &b->def);
    aim_shooter_set_param(b->world, b->shooters[shooter], "rate", 0.5);
    if (b->tick % 20 != 0) return;
    aim_target_def def = aim_default_target_def();
    def.radius = 27;
    aim_target_destroy(b->world, b->targets[target]);
    b->targets[target] = aim_target_create(b->world, &def);
}

/* Garbage makes memory rise and fall, so the peaks of two stretches are compared. */
static void soak(void) {
    enum { SHOOTERS = 3000, FRAMES = 10000000 / (SHOOTERS / 30) };
    static const char script[] = "return {params = {rate = 0.2}, aim = function(self, shot)\n"
                                 "self.from = shot.from shot:lead(self.rate) end}";
    battle b;
    battle_open(&b, script, 20, SHOOTERS);
    double peaks[4] = {0};
    for (int i = 0; i < FRAMES; i++) {
        turn_over(&b);
        battle_frame(&b);
        if (i % 500 == 0)
            aim_behaviour_replace(b.world, b.def.behaviour, script, sizeof script - 1);
        peaks[i / (FRAMES / 4)] = fmax(peaks[i / (FRAMES / 4)], (double)b.bytes);
    }
    battle_close(&b);
    report("Ten million shots: last quarter's peak over the second's", peaks[3] / peaks[1],
           "times");
    report("  left after aim_world_destroy", (double)b.bytes, "bytes");
}

void bench_memory(void) {
    count_allocations("Allocations in 6,000 warm shots, worst stock behaviour", false);
    count_allocations("  in 50 warm seconds of 60 shooters under act", true);
    report("Loading a behaviour, lead.lua", kilobytes_to_load("behaviours/lead.lua"), "KB");
    report("  grunt.lua, with an attack and presets", kilobytes_to_load("behaviours/grunt.lua"),
           "KB");
    report("  boss.lua, which requires three more", kilobytes_to_load("behaviours/boss.lua"), "KB");
    report("Memory per shooter, with its shots in flight",
           (bytes_with(10000) - bytes_with(0)) / 10000, "bytes");
    soak();
}
