/* 10,000 shooters under aim_shooter_act: their frames, a reload of their script, and saving them.
 */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/bench.h"

enum { SHOOTERS = 10000, FRAMES = 240, SECOND = 60 };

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

/* The worst frame of the second that begins with aim_behaviour_replace, over the median of the
 * one before. */
static double replace_hitch(battle *b, const char *script) {
    double times[SECOND];
    for (int i = 0; i < SECOND; i++) times[i] = battle_frame(b);
    double ordinary = percentile(times, SECOND, 0.5), start = nanoseconds();
    if (aim_behaviour_replace(b->world, b->def.behaviour, script, strlen(script)) != AIM_OK)
        exit(2);
    double reloading = nanoseconds() - start;
    for (int i = 0; i < SECOND; i++) times[i] = battle_frame(b);
    times[0] += reloading;
    return percentile(times, SECOND, 1) / ordinary;
}

static void append(int file, const char *text) {
    if (write(file, text, strlen(text)) != (ssize_t)strlen(text)) exit(2);
}

/* The same for a new army whose file is edited, with aim_world_reload in every sixth frame. */
static double edit_hitch(const char *script) {
    char path[] = "/tmp/aimkit-bench-XXXXXX";
    int file = mkstemp(path), swapped = 0;
    append(file, script);
    battle b;
    open_army(&b, path, 100, false);
    double times[SECOND];
    for (int i = 0; i < SECOND; i++) times[i] = battle_frame(&b);
    double ordinary = percentile(times, SECOND, 0.5);
    append(file, " -- edited");
    for (int i = 0; i < SECOND; i++) {
        double start = nanoseconds();
        if (i % 6 == 0) swapped += aim_world_reload(b.world);
        times[i] = nanoseconds() - start;
        times[i] += battle_frame(&b);
    }
    battle_close(&b);
    if (close(file) != 0 || unlink(path) != 0 || swapped != 1) exit(2);
    return percentile(times, SECOND, 1) / ordinary;
}

/* Into a buffer that is large enough, so with one call. */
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
    report_time(what, frame_floors(&b), "floors", 35000);
    report_time("  saving them, for each shooter", in_floors(save_batch, &b), "floors", 60);
    report_time("  the worst frame from a replace on, over an ordinary one",
                replace_hitch(&b, script), "times", 5);
    report_time("  and from a second replace on", replace_hitch(&b, script), "times", 5);
    battle_close(&b);
    report_time("  and from the first edit of its file on", edit_hitch(script), "times", 5);
}

static void report_choosers(const char *what, int targets, double limit) {
    battle b;
    open_army(&b, plain, targets, true);
    report_time(what, frame_floors(&b), "floors", limit);
    battle_close(&b);
}

void bench_army(void) {
    report_army("A frame of 10,000 shooters under act", plain);
    report_army("The same with state, init and reloaded", with_state);
    report_choosers("The same when each chooses the nearest of 4 targets", 4, 35000);
    report_choosers("  or of 100", 100, 0);
}
