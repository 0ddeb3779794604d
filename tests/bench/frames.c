/* The cost of whole frames of an army: their median, their spikes, and how they grow. */
#include <stdlib.h>
#include <string.h>

#include "bench/bench.h"

enum { MOST_FRAMES = 3000, WARM_FRAMES = 150 };
enum { SHOOTERS = 10000, FRAMES = 240, SECOND = 60 };

/* ---- Under aim_shooter_fire ---- */

typedef struct spread {
    double median, rare; /* In floors; `rare` is the 99.9th percentile. */
} spread;

/* The floor is timed between the frames, so that a busy machine slows both alike. */
static spread time_and_close(battle *b, int frames) {
    static double times[MOST_FRAMES], floors[MOST_FRAMES];
    for (int i = 0; i < WARM_FRAMES; i++) battle_frame(b);
    for (int i = 0; i < frames; i++) {
        times[i] = battle_frame(b);
        if (i % 10 == 0) floors[i / 10] = floor_batch(NULL);
    }
    battle_close(b);
    double floor = percentile(floors, frames / 10, 0.5);
    return (spread){percentile(times, frames, 0.5) / floor,
                    percentile(times, frames, 0.999) / floor};
}

static spread time_frames(const char *script, double gravity, int shooters, int frames) {
    battle b;
    battle_open(&b, script, 100, shooters);
    b.def.weapon.gravity.z = -gravity;
    battle_arm(&b, &b.def.weapon);
    return time_and_close(&b, frames);
}

static double piled_floors(void) {
    battle b;
    battle_open(&b, "behaviours/lead.lua", 100, SHOOTERS);
    memset(b.places, 0, sizeof b.places);
    return time_and_close(&b, FRAMES).median;
}

/* The last release cannot fly shots, so its frame only referees them. */
static double flown_floors(void) {
    battle b;
    aim_world_def def = aim_default_world_def();
#ifndef LAST_RELEASE
    def.flies_shots = true;
#endif
    battle_open_in(&b, def, "behaviours/lead.lua", 100, SHOOTERS);
    b.flies = true;
    b.def.weapon.lifetime = 2;
    battle_arm(&b, &b.def.weapon);
    return time_and_close(&b, FRAMES).median;
}

#ifndef LAST_RELEASE
/* The median aim_world_fly with a shot of each shooter's in the air, too slow to arrive. */
static double fly_time(const char *script) {
    double times[SECOND];
    battle b;
    aim_world_def def = aim_default_world_def();
    def.flies_shots = true;
    battle_open_in(&b, def, script, 1, SHOOTERS);
    b.def.weapon.speed /= 4;
    battle_arm(&b, &b.def.weapon);
    battle_observe(&b);
    for (int n = 0; n < SHOOTERS; n++) battle_fire(&b, n);
    for (int i = 0; i < SECOND; i++) {
        b.tick++;
        b.places[0].y += b.def.weapon.speed / 4 / SECOND;
        battle_observe(&b);
        double start = nanoseconds();
        if (aim_world_fly(b.world).projectile_count != SHOOTERS) exit(2);
        times[i] = nanoseconds() - start;
    }
    battle_close(&b);
    return percentile(times, SECOND, 0.5);
}

void bench_homing(void) {
    double plain = INFINITY, homing = INFINITY;
    for (int i = 0; i < 5; i++) {
        plain = fmin(plain, fly_time("behaviours/lead.lua"));
        homing =
            fmin(homing, fly_time("return {aim = function(self, shot)\n"
                                  "shot:lead():rotate(shot:random() * 180 - 90):home(115) end}"));
    }
    report("10,000 homing shots in the air, over plain ones, with no ray_cast", homing / plain,
           "times");
}
#else
void bench_homing(void) {
}
#endif

void bench_frames(void) {
    static const char untidy[] =
        "return {aim = function(self, shot) self.last = {shot.from, 'shot ' .. shot.total}\n"
        "shot:at(shot.target.position + shot.target.velocity * 0.5) end}";
    spread tidy = time_frames("behaviours/lead.lua", 0, 10000, MOST_FRAMES);
    report("A frame of 10,000 shooters on lead.lua", tidy.median, "floors");
    report("  its 99.9th percentile, over its median", tidy.rare / tidy.median, "times");
    report("  with flies_shots", flown_floors(), "floors");
    report("  with the targets in one crowd, over that", piled_floors() / tidy.median, "times");
    report("The same on boss.lua", time_frames("behaviours/boss.lua", 0, 10000, 300).median,
           "floors");
    report("The same on lead.lua, with gravity",
           time_frames("behaviours/lead.lua", 300, 10000, 600).median, "floors");
    spread garbage = time_frames(untidy, 0, 10000, MOST_FRAMES / 2);
    report("The same on a script that makes 7 objects a shot", garbage.median, "floors");
    report("  its 99.9th percentile, over its median", garbage.rare / garbage.median, "times");
    double few = time_frames("behaviours/lead.lua", 0, 1000, 3000).median / 1000;
    double many = time_frames("behaviours/lead.lua", 0, 100000, 300).median / 100000;
    report("Cost per shooter at 100,000, over that at 1,000", many / few, "times");
}

/* ---- Under aim_shooter_act ---- */

#define ATTACK "attack = function(self, gun) gun:fire():wait(0.5) end,\n"

static const char plain[] =
    "return {params = {lead = 1},\n" ATTACK "aim = function(self, shot) shot:lead(self.lead) end}";
static const char with_state[] =
    "return {init = function(self) self.shots = 0 end,\n" ATTACK
    "reloaded = function(self) self.shots = self.shots or 0 end,\n"
    "aim = function(self, shot) self.shots = self.shots + 1 shot:lead() end}";

static void open_army(battle *b, const char *script, int targets, bool chooses) {
    battle_open(b, script, targets, SHOOTERS);
    b->acts = true;
    b->chooses = chooses;
    for (int i = 0; i < 2 * SECOND; i++) battle_frame(b);
}

static double frame_floors(battle *b) {
    double times[FRAMES], floors[FRAMES / 10];
    b->acted_shots = 0;
    for (int i = 0; i < FRAMES; i++) {
        times[i] = battle_frame(b);
        if (i % 10 == 0) floors[i / 10] = floor_batch(NULL);
    }
    if (b->acted_shots != 2 * SHOOTERS * FRAMES / SECOND) exit(2);
    return percentile(times, FRAMES, 0.5) / percentile(floors, FRAMES / 10, 0.5);
}

/* The slowest frame in the second after a reload, with the reload itself, in milliseconds. */
static double reload_frame(battle *b, const char *script) {
    double start = nanoseconds();
    if (aim_behaviour_replace(b->world, b->def.behaviour, script, strlen(script)) != AIM_OK)
        exit(2);
    battle_frame(b);
    double slowest = nanoseconds() - start;
    for (int i = 1; i < SECOND; i++) slowest = fmax(slowest, battle_frame(b));
    return slowest / 1e6;
}

/* The buffer is large enough for the save, so one call does it. */
static double save_batch(void *user) {
    static char buffer[2048 * SHOOTERS];
    battle *b = user;
    size_t size = 0;
    double start = nanoseconds();
    if (aim_world_save(b->world, buffer, sizeof buffer, &size) != AIM_OK) exit(2);
    return (nanoseconds() - start) / SHOOTERS;
}

static void report_army(const char *what, const char *script) {
    battle b;
    open_army(&b, script, 100, false);
    report(what, frame_floors(&b), "floors");
    report("  saving them, for each shooter", in_floors(save_batch, &b), "floors");
    report("  the slowest frame after a reload", reload_frame(&b, script), "ms");
    battle_close(&b);
}

static void report_choosers(const char *what, int targets) {
    battle b;
    open_army(&b, plain, targets, true);
    report(what, frame_floors(&b), "floors");
    battle_close(&b);
}

void bench_army(void) {
    report_army("A frame of 10,000 shooters under act", plain);
    report_army("The same with state, init and reloaded", with_state);
    report_choosers("The same when each chooses the nearest of 4 targets", 4);
    report_choosers("  or of 100", 100);
}
