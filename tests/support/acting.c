/* Runs a rig's shooter through aim_shooter_act. */
#include "support/acting.h"

void range_init(firing_range *f) {
    rig_init(&f->r);
    f->motion = moving(30, 0, 0, 0, 0);
    f->rate = 60;
    f->ticks = f->count = f->held = 0;
}

void range_open(firing_range *f, const char *source) {
    rig_open(&f->r, source);
    for (int tick = -(int)f->rate; tick < 0; tick++)
        rig_see(&f->r, tick / f->rate, motion_after(f->motion, tick / f->rate));
}

aim_action range_tick(firing_range *f) {
    double now = f->ticks++ / f->rate;
    aim_world_tick(f->r.world, f->r.now = now);
    aim_target_observe(f->r.world, f->r.target, motion_after(f->motion, now));
    f->action = aim_shooter_act(f->r.world, f->r.shooter, f->r.pose);
    for (int i = 0; i < f->action.count; i++) {
        assert_true(f->count < MOST_FIRED);
        f->times[f->count] = now;
        f->shots[f->count++] = f->action.shots[i];
    }
    for (int i = 0; i < f->action.held_count; i++, f->held++)
        memcpy(f->reason, f->action.held[i].reason, sizeof f->reason);
    return f->action;
}

void range_play_until(firing_range *f, double time) {
    while (f->ticks / f->rate < time - 1e-9) range_tick(f);
}
