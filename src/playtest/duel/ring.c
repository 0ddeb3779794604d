/* Where the duel's shooter stands: a new place on the ring for each volley, or for each attack. */
#include "playtest/duel/ring.h"

#include "math/trig.h"
#include "math/vec.h"

/* Steps of the golden angle spread any run of bearings evenly round the ring. */
aim_vec3 ring_place(const duel_setup *duel, aim_vec3 centre, size_t number) {
    ak_angle bearing = ak_sincos((double)number * AK_PI * (3 - sqrt(5)));
    return (aim_vec3){centre.x + duel->distance * bearing.cos,
                      centre.y + duel->distance * bearing.sin, centre.z};
}

static void read_steps(attacker *a, const test_world *test) {
    enum { MOST_STEPS = 1025 }; /* A script's, and the rest after an attack that takes no time. */
    aim_step steps[MOST_STEPS];
    int count = aim_shooter_steps(test->world, test->shooter, steps, MOST_STEPS);
    a->start = a->last_volley = a->end = -AIM_HUGE;
    for (int i = 0; i < count && i < MOST_STEPS; i++) {
        if (steps[i].kind == AIM_STEP_FIRE) a->last_volley = steps[i].end;
        a->end = steps[i].end;
    }
    if (count == 0) return;
    a->start = steps[0].start;
    a->aims_at_once = steps[0].kind == AIM_STEP_FIRE || steps[0].kind == AIM_STEP_LOCK;
}

/* One call can both end an attack and begin the next. If it has the old one's last volley, the move
 * waits for a row, unless the new one will aim in that call too. */
static bool moves_now(const attacker *a, double now) {
    if (a->places == 0 || a->must_move) return true;
    if (a->end > now + DUEL_TIME_SLACK) return false;
    return a->aims_at_once || a->last_volley <= a->acted + DUEL_TIME_SLACK;
}

aim_action attacker_act(attacker *a, const duel_setup *duel, const test_world *test,
                        const trace_row *row) {
    read_steps(a, test);
    double start = a->start;
    bool moves = moves_now(a, row->time);
    a->locked_from = a->place;
    a->was_locked = a->locked;
    if (moves) a->place = ring_place(duel, row->position, ++a->places);
    aim_action action =
        aim_shooter_act(test->world, test->shooter, (aim_pose){.position = a->place});
    aim_step first;
    bool began = aim_shooter_steps(test->world, test->shooter, &first, 1) > 0 &&
                 first.start > start + DUEL_TIME_SLACK;
    a->locked = action.phase == AIM_LOCKED;
    a->must_move = began && !moves && !a->locked;
    a->acted = row->time;
    return action;
}

/* A locked volley keeps its directions but leaves from the latest pose, which may have moved on. */
aim_shot attacker_shot(const attacker *a, const aim_action *action, int which) {
    aim_shot shot = action->shots[which];
    if (!a->was_locked || shot.index != action->shots[0].index) return shot;
    aim_vec3 back = ak_sub(a->locked_from, a->place);
    shot.origin = ak_add(shot.origin, back);
    shot.point = ak_add(shot.point, back);
    return shot;
}
