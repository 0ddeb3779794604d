/* A short recorded fight, for the tests of files and of replays. */
#ifndef TESTS_REPLAY_FIGHTS_H
#define TESTS_REPLAY_FIGHTS_H

#include "playtest/replay/replay.h"
#include "support/rig.h"

/* The rig's target walks along x = 30 at 4 a second, and is shot at five times a second. */
static inline void play_for(rig *r, double seconds) {
    for (long tick = lround(r->now * 60) + 1, last = tick + lround(seconds * 60); tick < last;
         tick++) {
        rig_see(r, (double)tick / 60, ak_vec(30, (double)tick / 15 - 10, 0));
        if (tick % 12 == 0) rig_fire(r);
    }
}

static inline Fight *must_open(const char *path) {
    Message why = {""};
    Fight *fight = fight_open(path, &why);
    assert_string_equal(why.text, "");
    return fight;
}

static inline Replay *must_replay(const Fight *fight, replay_def def) {
    Replay *replay = replay_open(fight, &def);
    assert_false(replay_run(replay, SIZE_MAX));
    assert_string_equal(replay->error.text, "");
    return replay;
}

static inline int count_outcomes(const fight_shots *shots, aim_outcome outcome) {
    int count = 0;
    for (uint32_t i = 0; i < shots->count; i++) count += shots->items[i].outcome == outcome;
    return count;
}

#endif
