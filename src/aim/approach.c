/* Whether a shot comes near a body that follows its course. */
#include "aim/approach.h"

#include "predict/solve/pass.h"

enum { SCAN_PIECES = 24, MOST_SCAN_PIECES = 256 };

static aim_vec3 body_after(const ak_encounter *e, double flight_time) {
    ak_count_task(e->gun->effort, AK_TASK_COURSE_POINT);
    return ak_course_at(e->course, e->gun->weapon->windup + flight_time).position;
}

static aim_pass scan_between(const ak_encounter *e, const ak_flight *flight, double from, double to,
                             int pieces) {
    aim_pass best = {.distance = AIM_HUGE};
    double t0 = from;
    aim_vec3 p0 = body_after(e, from);
    for (int i = 1; i <= pieces; i++) {
        double t1 = from + (to - from) * i / pieces;
        aim_vec3 p1 = body_after(e, t1);
        aim_pass pass = ak_flight_pass(flight, e->stem, t0, p0, t1, p1);
        if (pass.distance < best.distance) best = pass;
        t0 = t1;
        p0 = p1;
    }
    return best;
}

/* For any course and any body: in chords, and then finer ones round the best. */
static double scan_for_closest(const ak_encounter *e, const ak_flight *flight) {
    static const double chord_turn = 0.1; /* radians */
    if (flight->hitscan) return scan_between(e, flight, 0, 0, 1).distance;
    double end = ak_min(e->seconds, flight->lifetime);
    double turns = fabs(e->course->motion.turn_rate) * end / chord_turn;
    int pieces =
        (int)ak_clamp(turns, e->course->rails ? 4 * SCAN_PIECES : SCAN_PIECES, MOST_SCAN_PIECES);
    double t = scan_between(e, flight, 0, end, pieces).time, span = end / pieces;
    return scan_between(e, flight, ak_max(t - span, 0), t + span, SCAN_PIECES).distance;
}

bool ak_comes_within(const ak_encounter *e, const ak_aim *aim, double distance) {
    ak_flight flight = ak_flight_aimed(e->gun, aim);
    double windup = e->gun->weapon->windup;
    /* Carried over a wind-up, what it gained by acceleration would start to turn. */
    bool steady =
        windup == 0 || !ak_turns(&e->course->motion) || ak_is_zero(e->course->motion.acceleration);
    if (steady && ak_course_is_one_motion(e->course)) {
        ak_obstacle body = {ak_motion_until(&e->course->motion, windup, INFINITY), e->stem,
                            distance, 0};
        if (!ak_flight_can_touch(&flight, &body, e->seconds, e->gun->effort)) return false;
        if (ak_is_zero(e->stem)) return true;
    }
    return scan_for_closest(e, &flight) < distance;
}
