/* Such bodies are players, whose turns are mostly brief, and they often come over a network, whose
 * times are a little off. A wrong time changes the speed of a step, but not its direction. */
#include "predict/track/steady.h"

enum { STEADY_STEPS = 16 };

typedef struct ground_step {
    aim_vec3 moved;
    double length, seconds;
} ground_step;

static uint32_t list_steps(const ak_history *history, aim_vec3 up, ground_step *steps) {
    uint32_t count = 0;
    for (; count < STEADY_STEPS && count + 1 < history->count; count++) {
        const ak_sample *end = ak_history_at(history, count),
                        *start = ak_history_at(history, count + 1);
        aim_vec3 moved = ak_across(ak_sub(end->position, start->position), up);
        steps[count] = (ground_step){moved, ak_length(moved), end->time - start->time};
    }
    return count;
}

/* Whether its speed goes up and straight back down, far more than its heading swings. */
static bool times_jitter(const ground_step *steps, uint32_t count) {
    static const double lopsided = 6, least = 0.02 /* of its speed */;
    double along = 0, across = 0, size = 0;
    for (uint32_t i = 1; i + 1 < count; i++) {
        aim_vec3 v[3];
        for (uint32_t n = 0; n < 3; n++)
            v[n] = ak_scale(steps[i - 1 + n].moved, 1 / steps[i - 1 + n].seconds);
        aim_vec3 heading = ak_unit_or(v[1], ak_vec(0, 0, 0)), a = ak_sub(v[0], v[1]),
                 b = ak_sub(v[1], v[2]);
        double rebound = -ak_dot(a, heading) * ak_dot(b, heading);
        along += sqrt(ak_max(rebound, 0));
        across += sqrt(ak_max(-ak_dot(a, b) - rebound, 0));
        size += ak_length(v[1]);
    }
    return along > lopsided * across && along > least * size;
}

/* The heading and the bend come from the shape of the path, and only the speed from the times. */
static void follow_shape(const ground_step *steps, uint32_t count, aim_motion *motion) {
    /* Fitted. Only one of the newest step's two times is shared with another step, so it counts
     * less. */
    static const double memory = 0.16 /* seconds */, newest = 0.35;
    double length = 0, seconds = 0, weight = 1;
    for (uint32_t i = 0; i < count; i++) {
        double w = weight * (i == 0 ? newest : 1);
        length += w * steps[i].length;
        seconds += w * steps[i].seconds;
        weight *= ak_exp(-steps[i].seconds / memory);
    }
    double speed = length / seconds, between = (steps[0].length + steps[1].length) / 2;
    if (!(steps[0].length > 0 && speed > 0)) return;
    double bend = ak_dot(ak_spin_between(steps[1].moved, steps[0].moved, between), motion->axis);
    aim_vec3 chord = ak_scale(steps[0].moved, speed / steps[0].length);
    aim_motion steadied = *motion;
    steadied.velocity = ak_rotate(chord, motion->axis, bend * steps[0].length / 2);
    steadied.turn_rate = bend * speed;
    if (ak_motion_sane(&steadied)) *motion = steadied;
}

/* How much of a turn rate to expect to last: all, if it has been steady of late. */
static double lasting_turn(const ak_history *history, aim_vec3 up, double rate) {
    static const double chord = 0.07; /* seconds: fitted to people and cars */
    if (rate == 0) return 0;
    const ak_sample *ends[3] = {ak_history_at(history, 0)};
    uint32_t age = 0;
    for (int i = 1; i < 3; i++) {
        do {
            if (++age >= history->count) return rate;
            ends[i] = ak_history_at(history, age);
        } while (ends[i - 1]->time - ends[i]->time < chord);
    }
    aim_vec3 after = ak_across(ak_sub(ends[0]->position, ends[1]->position), up);
    aim_vec3 before = ak_across(ak_sub(ends[1]->position, ends[2]->position), up);
    double steady = ak_dot(ak_spin_between(before, after, (ends[0]->time - ends[2]->time) / 2), up);
    if (!(steady * rate > 0)) return 0;
    double agreement = ak_min(steady / rate, rate / steady);
    return (fabs(steady) < fabs(rate) ? steady : rate) * agreement;
}

void ak_steady_motion(const ak_history *history, aim_motion *motion) {
    ground_step steps[STEADY_STEPS];
    uint32_t count = list_steps(history, motion->axis, steps);
    if (count == STEADY_STEPS && times_jitter(steps, count)) follow_shape(steps, count, motion);
    motion->turn_rate = lasting_turn(history, motion->axis, motion->turn_rate);
}
