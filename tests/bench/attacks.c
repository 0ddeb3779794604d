/* The cost of single calls of aim_shooter_act. */
#include <stdlib.h>

#include "bench/bench.h"

enum { RING = 360 };

void open_waiting_battle(battle *b) {
    battle_open(b, "return {attack = function(self, gun) gun:fire():wait(1e6) end}", 1, 200);
    b->acts = b->chooses = true;
    for (int i = 0; i < 120; i++) battle_frame(b);
}

double waiting_batch(void *user) {
    enum { TICKS = 10 };
    battle *b = user;
    aim_pose pose = {.position = {384, 0, 0}};
    double time = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        battle_move(b);
        battle_observe(b);
        double start = nanoseconds();
        for (int i = 0; i < b->shooter_count; i++) {
            if (aim_shooter_act(b->world, b->shooters[i], pose).phase != AIM_WAITING) exit(2);
        }
        time += nanoseconds() - start;
    }
    return time / (TICKS * b->shooter_count);
}

/* Times the call that fires the next ring. */
static double ring_batch(void *user) {
    for (battle *b = user;;) {
        battle_move(b);
        battle_observe(b);
        double start = nanoseconds();
        if (battle_act(b, 0) == RING) return (nanoseconds() - start) / RING;
    }
}

void bench_attacks(void) {
    static const char ring[] = "return {attack = function(self, gun) gun:fire(360):wait(1) end,\n"
                               "aim = function(self, shot) shot:heading(shot.pellet) end}";
    battle b;
    open_waiting_battle(&b);
    report_time("aim_shooter_act, waiting", in_floors(waiting_batch, &b), "floors", 1.5);
    battle_close(&b);
    battle_open(&b, ring, 1, 1);
    report_time("aim_shooter_act, a ring of 360, for each pellet", in_floors(ring_batch, &b),
                "floors", 15);
    battle_close(&b);
}
