/* The cost of whole frames: their median, their spikes, and how they grow with the army. */
#include "bench/bench.h"

enum { MOST_FRAMES = 3000, WARM_FRAMES = 150 };

typedef struct spread {
    double median, rare; /* In floors; `rare` is the 99.9th percentile. */
} spread;

/* A median is set beside the floor's median, so that a busy machine slows both. */
static spread time_frames(const char *script, double gravity, int shooters, int frames) {
    static double times[MOST_FRAMES], floors[MOST_FRAMES];
    battle b;
    battle_open(&b, script, 100, shooters);
    b.def.weapon.gravity.z = -gravity;
    battle_arm(&b, &b.def.weapon);
    for (int i = 0; i < WARM_FRAMES; i++) battle_frame(&b);
    for (int i = 0; i < frames; i++) {
        times[i] = battle_frame(&b);
        if (i % 10 == 0) floors[i / 10] = floor_batch(NULL);
    }
    battle_close(&b);
    double floor = percentile(floors, frames / 10, 0.5);
    return (spread){percentile(times, frames, 0.5) / floor,
                    percentile(times, frames, 0.999) / floor};
}

void bench_frames(void) {
    static const char untidy[] =
        "return {aim = function(self, shot) self.last = {shot.from, 'shot ' .. shot.total}\n"
        "shot:at(shot.target.position + shot.target.velocity * 0.5) end}";
    spread tidy = time_frames("behaviours/lead.lua", 0, 10000, MOST_FRAMES);
    report_time("A frame of 10,000 shooters on lead.lua", tidy.median, "floors", 25000);
    report_time("  its 99.9th percentile, over its median", tidy.rare / tidy.median, "times", 3);
    report_time("The same on boss.lua", time_frames("behaviours/boss.lua", 0, 10000, 300).median,
                "floors", 0);
    report_time("The same on lead.lua, with gravity",
                time_frames("behaviours/lead.lua", 300, 10000, 600).median, "floors", 0);
    spread garbage = time_frames(untidy, 0, 10000, MOST_FRAMES / 2);
    report_time("The same on a script that makes 7 objects a shot", garbage.median, "floors", 0);
    report_time("  its 99.9th percentile, over its median", garbage.rare / garbage.median, "times",
                3);
    double few = time_frames("behaviours/lead.lua", 0, 1000, 3000).median / 1000;
    double many = time_frames("behaviours/lead.lua", 0, 100000, 300).median / 100000;
    report_time("Cost per shooter at 100,000, over that at 1,000", many / few, "times", 2);
}
