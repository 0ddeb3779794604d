/* Tells a teleport from a slow game's step, a stair or a fall. */
#include "predict/track/jumps.h"

/* The seconds that a move may have taken. A host may show a step over several frames, as no
 * movement and then all of it. After a longer rest nothing says how long a step is. */
static double time_to_move(const aim_tracker *tracker, double seconds) {
    static const double slow_step = 0.06; /* seconds: a 20 Hz server's */
    double since_moved = tracker->rested + seconds;
    if (tracker->beat.period > 0) return seconds + tracker->beat.period;
    return since_moved <= AK_LONGEST_BEAT ? since_moved : ak_max(seconds, slow_step);
}

/* How far a walker may rise or drop beyond its running speed: a stair, which takes no time, and as
 * much as it has been falling. */
static double climb_allowed(const aim_tracker *tracker, double seconds) {
    static const double least_jumps = 4 /* two radii */, stair_time = 0.05; /* seconds */
    static const uint32_t lately = 3;                                       /* samples */
    if (tracker->least_jump == 0 || tracker->def.flies) return 0;
    double falling = 0;
    for (uint32_t age = 0; age < lately && age + 1 < tracker->stored; age++) {
        const ak_sample *end = ak_sample_at(tracker, age), *start = ak_sample_at(tracker, age + 1);
        double drop = ak_dot(ak_sub(start->position, end->position), tracker->def.up);
        if (age + 1 < tracker->run || tracker->teleports > 1)
            falling = ak_max(falling, drop / (end->time - start->time));
    }
    return ak_max(least_jumps * tracker->least_jump, stair_time * tracker->def.teleport_speed) +
           falling * seconds;
}

bool ak_is_beyond_reach(const aim_tracker *tracker, aim_vec3 moved, double seconds) {
    static const double sigmas = 6; /* At a high rate, jitter alone is faster than any runner. */
    seconds = time_to_move(tracker, seconds);
    double far = tracker->def.teleport_speed * seconds + sigmas * ak_noise_level(&tracker->noise);
    double rise = ak_dot(moved, tracker->def.up), climb = climb_allowed(tracker, seconds);
    aim_vec3 rest = ak_along(moved, tracker->def.up, -ak_clamp(rise, -climb, climb));
    return ak_length(rest) > ak_max(far, tracker->least_jump);
}

void ak_count_teleport(aim_tracker *tracker, double time) {
    static const double soon = 1; /* seconds */
    if (time - tracker->teleported_at > soon) tracker->teleports = 0;
    tracker->teleports += tracker->teleports < UINT32_MAX;
    tracker->teleported_at = time;
}
