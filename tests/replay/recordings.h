/* Helpers that play a short game, open its recording and replay it. */
#ifndef TESTS_REPLAY_RECORDINGS_H
#define TESTS_REPLAY_RECORDINGS_H

#include "playtest/replay/replay.h"
#include "support/rig.h"

/* Plays on for some seconds. The rig's target walks along x = 30 at 4 a second, and is shot at five
 * times a second. */
static inline void play_for(rig *r, double seconds) {
    for (long tick = lround(r->now * 60) + 1, last = tick + lround(seconds * 60); tick < last;
         tick++) {
        rig_see(r, (double)tick / 60, ak_vec(30, (double)tick / 15 - 10, 0));
        if (tick % 12 == 0) rig_fire(r);
    }
}

static inline recorded_game *must_open(const char *path) {
    message_text why = {""};
    recorded_game *recording = recording_open(path, &why);
    assert_string_equal(why.text, "");
    return recording;
}

static inline game_replay *must_replay(const recorded_game *recording, replay_def def) {
    game_replay *replay = replay_open(recording, &def);
    assert_false(replay_run(replay, SIZE_MAX));
    assert_string_equal(replay->error.text, "");
    return replay;
}

static inline int count_outcomes(const shot_log *log, aim_outcome outcome) {
    int count = 0;
    for (uint32_t i = 0; i < log->count; i++) count += log->items[i].outcome == outcome;
    return count;
}

#endif
