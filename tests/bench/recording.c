/* What aim_world_record adds to calls and to a frame. The bytes are discarded, so no disk is timed.
 */
#include <stdlib.h>

#include "bench/bench.h"

enum { SECOND = 60 };

/* A whole second, so that it has its share of the shots and of the writes. */
static double frame_batch(void *user) {
    double time = 0;
    for (int i = 0; i < SECOND; i++) time += battle_frame(user);
    return time / SECOND;
}

static void report_both(const char *what, batch work, battle *b) {
    report_time(what, in_floors(work, b), "floors", 0);
    if (aim_world_record(b->world, "bench.aimrec") != AIM_OK) exit(2);
    report_time("  while recording", in_floors(work, b), "floors", 0);
}

void bench_recording(void) {
    battle b;
    battle_open(&b, "behaviours/lead.lua", 100, 0);
    report_both("aim_target_observe", observe_batch, &b);
    battle_close(&b);
    open_waiting_battle(&b);
    report_both("aim_shooter_act, waiting", waiting_batch, &b);
    battle_close(&b);
    battle_open(&b, "behaviours/lead.lua", 1, 200);
    report_both("aim_shooter_fire, lead.lua", fire_batch, &b);
    battle_close(&b);
    battle_open(&b, "behaviours/grunt.lua", 4, 20);
    b.acts = b.chooses = true;
    report_both("A frame of 4 players and 20 enemies on grunt.lua", frame_batch, &b);
    size_t before = b.recorded;
    for (int i = 0; i < SECOND; i++) frame_batch(&b);
    report_time("  a minute of its recording", (double)(b.recorded - before) / 1024, "KB", 0);
    battle_close(&b);
}
